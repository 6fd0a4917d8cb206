"""First aid, in both editions. The doctor has Repair 18x5 and a medical field, so SC is 18 × EF."""

from collections import Counter
from fractions import Fraction

import pytest

from foresight_tui.tui.assist import palette
from tests.tables import modifiers

DOC = "add Doc pc repair=18x5 field:Medicine=0"


@pytest.fixture(params=["current", "1986"])
def ward(request, new_game):
    game = new_game(request.param)
    game.run(DOC, "add Amy pc", "set amy wounds=5")
    return game


def state(game, name="amy"):
    shown = game.run(f"show {name}")
    return shown["wounds"], "stable" in shown["conditions"]


def test_each_wound_level_above_three_costs_one(ward):
    chances = [ward.run(f"set amy wounds={n}", "odds aid doc vs amy")["sc"] for n in range(1, 6)]
    assert chances == [90, 90, 90, 72, 54]


def test_a_field_and_a_kit_count_once_whether_named_or_not(ward):
    ward.run("set doc field:Medicine=none")
    assert modifiers(ward.run("odds aid doc amy")) == {
        "no medical field": -2,
        "patient's wounds": -2,
    }
    ward.run('set doc field:"Emergency Medical"=-1 gear:Medkit=+2 gear:Toolkit=+3')
    for line in ("odds aid doc vs amy", "odds aid doc vs amy medkit emergency"):
        assert ward.run(line)["ef"] == 5 - 2 - 1 + 2
    assert ward.run("odds aid doc vs amy no:medkit")["ef"] == 5 - 2 - 1


@pytest.mark.parametrize(
    ("die", "after"),
    [(5, (4, True)), (10, (4, True)), (27, (5, True)), (54, (5, True)), (55, (5, False))],
)
def test_success_leaves_them_stable_and_a_good_one_takes_a_level_off(ward, die, after):
    result = ward.run(f"aid doc vs amy ={die}")
    assert (result["sc"], result["roll"], result["success"]) == (54, die, die <= 54)
    assert state(ward) == after


def test_a_botch_adds_a_level(ward):
    ward.run("aid doc vs amy =60")
    assert state(ward) == (6, False)


def test_it_takes_minutes(ward):
    start = ward.campaign.scene.clock
    ward.run("aid doc vs amy =20", "spend")
    assert ward.campaign.scene.clock == start + 5 * 60


def test_there_is_one_success_for_each_injury(ward):
    assert "has had first aid" in ward.run("aid doc vs amy =1", "aid doc vs amy =1")["text"]
    assert state(ward) == (4, True)
    ward.run("damage amy wounds=1")
    assert state(ward) == (5, False)
    ward.run("aid doc vs amy =1")
    assert state(ward) == (4, True)


@pytest.mark.parametrize("level", [4, 5])
def test_no_recovery_roll_makes_a_stable_patient_worse(ward, level):
    ward.run(f"set amy wounds={level}", "aid doc vs amy =50")
    ward.run(f"clock +{ward.campaign.book.track.interval(level)}s")
    assert (ward.run("amend =100")["qr"], state(ward)) == (10, (level, True))
    assert all(change <= 0 for _, change in ward["amy"].course)


def test_a_stable_patient_who_cannot_recover_does_not_hold_up_the_clock(table):
    table.run(DOC, "add Amy pc", "set amy wounds=7", "aid doc vs amy =18")
    start = table.campaign.scene.clock
    table.run("clock +30d")
    assert (table.campaign.scene.clock - start, state(table)) == (30 * 86400, (7, True))


def test_it_calls_off_the_worsening_that_a_botched_shock_roll_settled(new_game):
    game = new_game("1986")
    game.run(DOC, "add Amy pc", "set amy wounds=4", "clock +1m")
    assert "then wound 5" in game.run("amend =100")["text"]
    game.run("aid doc vs amy =50", "clock +10h")
    assert state(game) == (4, True)


@pytest.mark.parametrize("stable", ["no", "yes"])
def test_the_odds_are_those_of_the_hundred_real_rolls(ward, stable):
    ward.run("set amy wounds=4", f"set amy stable={stable}")
    odds, before, seen = ward.run("odds aid doc vs amy")["outcomes"], state(ward), Counter()
    results = {(3, True): "better", (4, True): "stable", (5, False): "worse", before: "no change"}
    for die in range(1, 101):
        ward.run(f"aid doc vs amy ={die}")
        seen[results[state(ward)]] += Fraction(1, 100)
        ward.run("undo")
    assert {result: Fraction(chance) for result, chance in odds.items() if chance != "0"} == seen
    assert seen["worse"] == Fraction(3, 100)  # 80, 90 and 100, against SC 72


def test_it_can_be_amended(ward):
    ward.run("add Bo pc", "set bo wounds=2", "aid doc vs amy =60")
    assert (ward.run("amend +1")["qr"], state(ward)) == (4, (5, True))
    ward.run("amend =1")
    assert state(ward) == (4, True)
    ward.run("amend target=bo")
    assert (state(ward), state(ward, "bo")) == ((5, False), (1, True))


@pytest.mark.parametrize("line", ["aid amy", "heal amy", "medic vs amy", "first aid doc amy"])
def test_the_partys_best_medic_gives_it(ward, line):
    ward.run("add Bo pc repair=12x5", f"{line} =20")
    assert (ward.rolls[-1].task.name, state(ward)) == ("Doc", (5, True))


def test_another_ability_or_a_bare_score(ward):
    ward.run("set doc Surgery=12x6")
    lines = ("doc vs amy surgery", "doc surgery vs amy", "12x6 vs amy", "doc vs amy 12x6")
    assert {ward.run(f"odds aid {line}")["sc"] for line in lines} == {12 * (6 - 2)}


@pytest.mark.parametrize(
    ("setting", "reason"),
    [("wounds=0", "no wound"), ("wounds=+9", "is dead"), ("machine", "is a machine")],
)
def test_refusals(ward, setting, reason):
    ward.run("house death=6", f"set amy {setting.replace('+9', '6')}")
    assert reason in ward.refuses("aid doc vs amy")


def test_treat_rolls_nothing(ward):
    ward.run("treat amy 2")
    assert (state(ward), ward.rolls) == ((3, False), [])


def test_the_players_learn_nothing_of_an_npcs_wounds_or_of_secret_aid(new_game):
    recaps = set()
    for wounds in (2, 5):
        game = new_game()
        game.run(DOC, "add Amy pc wounds=3", f"add Voss wounds={wounds}", "aid doc vs voss =60")
        game.run(f"aid doc vs amy secret ={wounds * 19}")
        recaps.add(game.run("recap players")["text"])
    (recap,) = recaps
    assert "first aid for Voss · rolled 60" in recap


@pytest.mark.parametrize("word", ["heal", "medic", "first", "first aid"])
def test_the_palette_leads_to_it(table, word):
    assert palette(table.board, word)[0].name == "aid"


@pytest.mark.parametrize("tab", "13")
def test_one_key_from_the_characters_and_combat_tabs(table, tab):
    table.run(DOC, "add Amy pc", "prepare party", "init doc=1 amy=40", "set amy wounds=5")
    assert "stable 41%" in table.type(f"{tab}/amy\rH")
    table.type("=20\r")
    assert state(table) == (5, True)
