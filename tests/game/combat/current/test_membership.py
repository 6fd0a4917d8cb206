"""Who is in a fight: copies, templates and what outlasts it."""

from tests.tables import modifiers


def test_labels_are_never_reused(game):
    game.run("join guard 6", "set g2 wounds=2", "leave g2")
    assert "G7" in game.run("join guard")["order"]
    assert "G2" in game.run("join g2", "join guard 3")["order"]
    assert game["g2"].wounds == 2
    game.run("remove g1")
    assert "nobody called" in game.refuses("show g1")


def test_a_template_reaches_only_fights_not_yet_begun(guarded):
    guarded.run("prepare party vs guard 2 name=Later", "set g5 melee=8", "set guard melee=18")
    assert [guarded[n].skills["Melee"].score for n in ("g1", "g4", "g5")] == [12, 18, 8]
    guarded.run("init", "set guard melee=20")
    assert guarded["g4"].skills["Melee"].score == 18


def test_wounds_follow_someone_out_of_a_fight(game):
    game.run("set cy wounds=3", "leave cy", "end", "add Voss")
    assert modifiers(game.run("meet voss cy")) == {"wounds": -3}
    game.run("fight cy vs voss")
    assert game.rolls[-2].sc == 18


def test_renaming_and_removing_mid_fight(table):
    table.run(
        "add Amy pc", "fight amy vs thug 2", "answer 1", "attack amy t1 =1", "effect t1 Lit 2"
    )
    table.run("rename amy Amelia", "remove t1")
    table.restart()
    assert "Amelia" in table.type("3")
    assert "Fists at T1" in table.type("6")
    assert "T1" not in table.run("next", "next", "next", "next", "next", "order")["order"]


def test_ending_clears_the_extras_that_are_not_kept(guarded):
    guarded.run("set g1 wounds=6", "rename g2 Sergeant", "join guard", "end keep g3")
    names = {character.name for character in guarded.campaign.characters.values()}
    assert names == {"Amy", "Bo", "Cy", "Di", "Guard", "Sergeant", "G3"}
    assert "G1: wound 6 Dying" in guarded.log[-1]


def test_a_new_name_is_not_taken_for_a_plural(game):
    assert {"G1", "G2"} <= set(game.run("join 2 guards")["order"])
    assert "Gus" in game.run("join Gus")["order"]
