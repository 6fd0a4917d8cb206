"""Today's exhaustion: domains and collapse."""

from tests.tables import modifiers


def test_at_five_they_have_collapsed(game):
    game.run("add Amy pc", "add Bo pc", "set amy fatigue=4")
    assert game.run("show amy")["conditions"] == []
    assert "has collapsed" in game.run("exert amy =99 toughness=1")["text"]
    assert "collapsed" in game.run("show amy")["conditions"]
    for line in ("task amy search", "attack amy bo", "gather amy mana", "oppose amy st vs bo st"):
        assert "Amy is collapsed" in game.run(f"odds {line}")["text"]
    assert game.run("prepare party", "init amy=1 bo=40")["turn"] == "Bo"
    game.run("rest amy helped")
    assert game.run("show amy")["conditions"] == []


def test_a_pool_counts_in_full_on_a_skill_that_is_cast_with_it(game):
    game.run("add Amy pc Incantation=12x5 mana=3", "set amy weave:incantation=mana")
    assert modifiers(game.run("odds amy incantation")) == {"exhaustion": -3}
    game.run("set amy weave:Incantation=none")
    assert modifiers(game.run("odds amy incantation")) == {"exhaustion": -2}
