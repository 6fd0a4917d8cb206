"""Amending a line that rolled for several: all of it, or one roll."""

import pytest

from tests.tables import dice_of


def test_each_roll_of_a_group_that_an_amendment_changed_stays_marked(game):
    game.run("add Amy pc Search=10x5", "add Bo pc Search=10x5", "task party search")
    game.run("amend who=amy =45")
    assert ["amended" in text for text in game.log[-2:]] == [True, False]
    game.run("amend -1")
    assert game.log[-2].endswith("amended -1 (was QR4)") and "amended -1" in game.log[-1]
    game.run("amend who=bo =45")
    assert game.log[-2].endswith("amended -1 (was QR4)") and "who=bo" in game.log[-1]


def test_one_roll_of_an_encounter_is_amended(game):
    game.run("add Amy pc", "add Bo", "encounter amy vs bo")
    before = {roll.task.name: roll.die for roll in game.rolls}
    game.run("amend who=bo =1")
    assert {roll.task.name: roll.die for roll in game.rolls} == before | {"Bo": 1}


@pytest.mark.parametrize(
    ("change", "totals", "edge"),
    [
        ("cautious", [6, 8], "range or initiative"),
        ("vs ambush", [8, 4], "surprise"),
        ("scan=1,35", [5, 8], "surprise or initiative"),
    ],
)
def test_an_encounter_takes_a_stance_or_its_dice(game, change, totals, edge):
    game.run("add Amy pc", "add Bo", "set amy bo PC=10 Stealth=10x5")
    line = "encounter amy vs bo scan=35,35 stealth=35,35"
    assert game.run(line)["totals"] == [8, 8]  # 35 against 50 is QR4, four times
    reply = game.run(f"amend {change}")
    assert (reply["totals"], reply["edge"]) == (totals, edge)
    assert reply["text"].splitlines()[0].endswith(f"amended {change}")


def test_an_encounter_takes_another_terrain(game):
    game.run("add Amy pc", "add Bo", "encounter amy vs bo terrain=1")
    reply = game.run("amend terrain=4")
    assert (reply["contact"], reply["observation"]) == (20, 125)


def test_an_encounter_refuses_what_is_about_no_one_side_or_roll(game):
    game.run("add Amy pc", "add Bo", "encounter amy vs bo")
    assert "Pick one with who=" in game.refuses("amend -1")
    assert "had 2 sides" in game.refuses("amend vs vs ambush")


def test_a_party_or_one_of_it_takes_another_ability(game):
    game.run("add Amy pc", "add Bo pc", "party search -1 =10 =20", "amend ability=stealth")
    assert [roll.task.ability for roll in game.rolls] == ["Stealth", "Stealth"]
    game.run("amend who=bo ability=pc")
    assert [roll.task.ability for roll in game.rolls] == ["Stealth", "PC"]
    assert dice_of(game) == [10, 20]
    assert "of its own" in game.refuses("amend who=bo ability=search -1")


def test_a_partys_secret_skill_stays_secret_under_another_ability(new_table):
    game = new_table("1986")
    game.run("add Amy pc", "add Bo pc", "party charisma", "amend who=bo ability=stealth")
    game.run("amend ability=pc")
    assert [roll.task.secret for roll in game.rolls] == [True, True]


def test_who_picks_among_those_for_whom_a_line_rolled_one_by_one(game):
    game.run("add Amy pc", "add Bo pc", "add Cy pc", "exert amy bo cy =10 =20 =30")
    assert "Amy, Bo or Cy" in game.refuses("amend =1")
    game.run("amend who=bo =2", "amend who=amy =1", "amend who=cy =3", "amend =4")
    assert dice_of(game) == [1, 2, 4]


def test_who_picks_on_either_side_of_a_groups_contest(game):
    game.run("add Amy pc", "add Bo pc", "add Cy", "add Di")
    game.run("oppose party stealth =1 =2 vs cy di pc =40 =41")
    assert "Cy wins" in game.run("amend who=bo =100")["text"]
    game.run("amend who=cy =99")
    assert dice_of(game) == [1, 100, 99, 41]


def test_one_of_a_partys_rolls_is_picked_by_who(game):
    game.run("add Amy pc", "add Bo pc", "party search =10 =20")
    assert "Bo" in game.run("amend who=bo =30")["text"]
    assert dice_of(game) == [10, 30]
    assert "Amy or Bo" in game.refuses("amend =5")


def test_one_roll_of_several_says_what_it_cannot_take(game):
    game.run("add Amy", "add Bo", "damage amy bo dc=9 qr=3")
    assert "To change qr=, pick no roll, or undo" in game.refuses("amend who=bo qr=1")
