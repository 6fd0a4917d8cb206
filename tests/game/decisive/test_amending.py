"""Amending and retargeting Decisive Factor rolls."""

import pytest


@pytest.fixture
def archer(new_table):
    game = new_table("decisive")
    game.run("add Amy pc Agility=3 Ranged=2", "add Bo Agility=2 Melee=1 gear:shield=2")
    game.run("add Cy Agility=1 Melee=4 Wits=5 Notice=1 gear:sword=3")
    return game


def test_a_decisive_attack_is_retargeted_with_its_dice_and_none_of_the_old_gear(archer):
    dice = "factor=skill fudge=0"
    archer.run(f"attack amy agility/ranged {dice} vs bo agility/melee shield {dice}")
    archer.run("retarget cy")
    assert [throw.total for throw in archer.rolls] == [2, 4]
    assert archer.rolls[1].attempt.assists == ()
    assert archer["bo"].defence is None


def test_a_new_decisive_target_makes_their_own_last_defence(archer):
    archer.run("attack amy agility/ranged vs cy wits/notice sword")
    archer.run("attack amy agility/ranged vs bo agility/melee")
    archer.run("attack amy agility/ranged vs bo", "retarget cy")
    own, _, again = (throw.attempt for throw in archer.rolls[1::2])
    assert again == own


def test_a_new_decisive_target_makes_the_defence_that_was_typed(archer):
    archer.run("attack amy agility/ranged vs cy wits/notice")
    archer.run("attack amy agility/ranged vs bo agility/melee", "retarget cy")
    assert archer.rolls[-1].attempt.skill.name == "Melee"


def test_the_equals_key_corrects_decisive_dice_as_they_are_typed(new_table):
    table = new_table("decisive", sample=True)
    table.type("tines agility/ranged factor=skill fudge=-1\r=luck + 5\r")
    assert [(each.factor, each.total) for each in table.rolls] == [("luck", 6)]


def test_a_decisive_contest_has_no_target(archer):
    archer.run("oppose amy agility/ranged vs bo agility/melee")
    assert "not an attack" in archer.refuses("retarget cy")


def test_the_first_roller_spends_a_kudo_after_being_opposed(new_table):
    table = new_table("decisive")
    table.run("add Al pc Wits=3 Sneak=2 kudos=2", "add Orc Wits=3 Notice=3")
    table.run(
        "task al wits/sneak factor=skill fudge=0", "oppose orc wits/notice factor=skill fudge=0"
    )
    assert "wins" in " ".join(table.desk.preview("kudo al").lines)
    table.run("kudo al factor=luck luck=5")
    assert [throw.total for throw in table.rolls] == [5, 3]
    assert table["al"].kudos == 1
    assert "Al wins" in table.log[-2] + table.log[-1]


def test_a_decisive_roll_is_handed_over_with_the_new_rollers_ratings(new_game):
    game = new_game("decisive")
    game.run("add Amy pc Wits=2 skill:Notice=1", "add Bo pc Wits=2 skill:Notice=4")
    game.run("task amy wits/notice factor=skill fudge=-1", "amend who=bo")
    (throw,) = game.rolls
    assert (throw.attempt.name, throw.total) == ("Bo", 3)


def test_a_mistyped_kudo_die_is_corrected(new_game):
    game = new_game("decisive")
    game.run("add Amy pc Wits=2 skill:Notice=4", "award amy")
    game.run("task amy wits/notice factor=skill fudge=-1", "kudo fudge=1", "amend fudge=0")
    assert game.rolls[-1].total == 4
