"""1986 tasks that lean on another roll, on the surroundings or on a field."""

import pytest


@pytest.fixture
def game(new_game):
    return new_game("1986")


# Against SC 75, these rolls are QR1, 2, 3, 4, 7 and 10.
@pytest.mark.parametrize(
    ("die", "build", "against", "pm"),
    [(7, 60, 15, 105), (15, 45, 30, 90), (20, 30, 45, 75), (75, 15, 60, 60), (76, 0, 105, 0),
     (80, 0, 150, 0)],
)  # fmt: skip
def test_build_is_minus_qr_against_is_the_bef_and_pm_is_the_designs(game, die, build, against, pm):
    game.run(f"task 15x5 ={die} as=plan")
    for ending in ("", "=plan"):
        offers = ("build", "against", "pm")
        chances = [game.run(f"odds 15x5 {offer}{ending}")["sc"] for offer in offers]
        assert chances == [build, against, pm]


def test_other_modifiers_still_count_against_a_result(game):
    game.run("add Al Search=15 wounds=1", "task 15x5 =20")
    assert game.run("odds al search against +2")["ef"] == 3 - 1 + 2


@pytest.mark.parametrize(("die", "made"), [(7, "PM +2"), (75, "PM −1"), (76, "does not work")])
def test_a_product_is_read_from_the_design_table(game, die, made):
    assert made in game.run(f"task 15x5 product ={die}")["text"]


@pytest.mark.parametrize(
    ("dice", "chance", "winner"),
    [((81, 95), 70, "tie"), ((81, 35), 70, "second"), ((81, 36), 70, "tie"),
     ((90, 50), 100, "second"), ((25, 15), 30, "second"), ((25, 16), 30, "first")],
)  # fmt: skip
def test_the_second_always_rolls_at_the_firsts_qr_and_scan_needs_qr3(game, dice, chance, winner):
    game.run("add Al Stealth=10", "add Bo Scan=10")
    contest = game.run("oppose al stealth ={} vs bo scan ={}".format(*dice))
    assert (game.rolls[-1].sc, contest["winner"]) == (chance, winner)


@pytest.mark.parametrize(
    ("sheet", "scene", "skill", "ease"),
    [
        ("LT=3 NL=3 UR=3", "EX VC SB", "scan", 0 + 3),
        ("LT=3 NL=3 UR=3", "EX VC SB", "fatigue", 0 + 2),
        ("LT=3 NL=3 UR=3", "HY CD SU", "scan", 1 + 3),
        ("LT=3 NL=3 UR=3", "HY CD SU", "fatigue", 1 + 2),
        ("LT=3 Climbing=10", "NW SB", "climbing", 2 + 1 + 1),
        ("LT=3 UR=3 Climbing=10", "EX", "climbing", 2 + 0 + 1),
        ("UR=2", "SU", "scan", 0 + 3),
        ("UR=3 SU=0", "SU", "scan", 0 + 3),
        ("UNLV=3", "UNMV", "scan", 1 + 3),
        ("UNLV=3", "FLLV", "scan", 1 + 3),
        ("UNLV=3", "FLMV", "scan", 0 + 3),
        ("", "EX VC SB", "scan", 2 + 3),
    ],
)
def test_an_unlisted_slot_is_1_beside_a_3_and_otherwise_0(game, sheet, scene, skill, ease):
    assert game.run(f"add Al {sheet}", f"scene {scene}", f"odds al {skill}")["ef"] == ease


def test_the_sheet_shows_the_slot_that_is_rolled(game):
    assert "G HY 1" in game.run("add Al LT=3", "scene HY", "show al")["text"]


@pytest.mark.parametrize(
    ("task", "ease"),
    [
        ("recall/biology", 5 - 3),
        ("recall/history", 5 - 1),
        ("search/biology", 5 - 3),
        ("search/tracking", 5 - 2),
        ("dancing/folk", 4 - 2),
    ],
)
def test_a_missing_field_costs_its_groups_modifier(game, task, ease):
    game.run("add Al Recall=20 Dancing=10 field:History=-1")
    assert game.run(f"odds al {task}")["ef"] == ease


@pytest.mark.parametrize(
    "roll",
    [
        "task al handguns relic ={}",
        "oppose al handguns relic ={} vs bo scan",
        "oppose bo stealth =95 vs al handguns relic ={}",
        "attack al vs bo pistol relic ={}",
    ],
)
def test_any_qr1_or_qr2_with_a_strange_thing_makes_it_more_familiar(game, roll):
    game.run("add Al Handguns=10 familiarity:relic=-2", "add Bo")
    for die, value in ((99, -2), (1, -1)):
        game.run(roll.format(die))
        assert game["al"].traits[0].value == value
