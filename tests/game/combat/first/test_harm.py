"""1986 damage, pain, the wound track, recovery and fatigue."""

from fractions import Fraction

import pytest

from foresight_tui.campaign.abilities import fatigue_points
from foresight_tui.campaign.order import combatant_of
from foresight_tui.rules.foresight.damage import Harm, Hit, harm_1986, location_of
from foresight_tui.rules.foresight.gear import Protection
from foresight_tui.rules.foresight.quality import Quality, random_quality
from tests.tables import modifiers

TABLE = {
    1: "S 1 1 2 2 3 3 4 4 5 5 6 6 7",
    2: "S S 1 1 2 2 3 3 4 4 5 5 5 6",
    3: "S S S 1 1 1 2 2 3 3 3 4 4 4",
    4: "- S S S 1 1 1 1 2 2 2 2 3 3",
}


@pytest.fixture
def game(new_game):
    """Pain Resistance is 15 × 4, recovery is EN 10 × 3, and fatigue runs 3, 9 and 16."""
    game = new_game("1986")
    game.run("add Ada pc EN=10 WP=10 AG=12 Pain_Resistance=L5 Fatigue=L6")
    return game


def harm(cell):
    return {"-": Harm(), "S": Harm(0, pain=True)}.get(cell) or Harm(int(cell), pain=True)


def points(game):
    return fatigue_points(game.campaign, game["ada"])


@pytest.mark.parametrize("quality", TABLE)
@pytest.mark.parametrize("dc", range(14))
def test_every_cell_of_the_damage_table(quality, dc):
    expected = harm(TABLE[quality].split()[dc])
    assert harm_1986(Hit(dc), Quality(quality), Protection(), 1, "chest") == expected


@pytest.mark.parametrize(
    ("dc", "quality", "armour", "where", "cell"),
    [
        (20, 2, (0, 0), "chest", "9"),
        (15, 4, (0, 0), "chest", "3"),
        (2, 1, (3, 0), "chest", "-"),
        (3, 1, (3, 0), "chest", "S"),
        (2, 1, (0, 1), "chest", "S"),
        (0, 1, (0, 1), "chest", "-"),
        (10, 1, (4, 2), "chest", "1"),
        (2, 1, (0, 0), "head", "2"),
        (0, 1, (0, 0), "head", "S"),
        (2, 1, (0, 1), "head", "S"),
    ],
)
def test_big_hits_armour_absorption_and_the_head(dc, quality, armour, where, cell):
    assert harm_1986(Hit(dc), Quality(quality), Protection(*armour), 1, where) == harm(cell)


def test_the_two_d10_tables():
    assert [location_of(d10) for d10 in range(1, 11)] == [
        "left leg", "right leg", *["abdomen"] * 2, *["chest"] * 3, "left arm", "right arm", "head",
    ]  # fmt: skip
    assert [random_quality(d10) for d10 in range(1, 11)] == [1, 2, 3, 3, 3, 4, 4, 4, 4, 4]


def test_a_specific_shot_shifts_the_die_by_up_to_4():
    assert [location_of(d10, "head") for d10 in (6, 5, 1)] == ["head", "right arm", "chest"]


@pytest.mark.parametrize(
    ("how", "wounds"),
    [
        ("location=5", 2),
        ("location=5 type=melee", 4),
        ("location=3 type=beam", 4),
        ("location=1", 5),
    ],
)
def test_a_vest_counts_by_type_and_only_where_it_is_worn(game, how, wounds):
    assert game.run("set ada armour=vest", f"damage ada dc=9 qr=1 {how}")["wounds"] == wounds


def test_an_arm_and_a_leg_add_up_to_one_medium_wound(game):
    game.run("damage ada dc=2 qr=1 location=8 pain=1")
    assert "now 2 Medium" in game.run("damage ada dc=2 qr=1 location=1 pain=1")["text"]
    assert modifiers(game.run("odds ada st")) == {"wounds": -2}


@pytest.mark.parametrize(("die", "senses"), [(45, "clear"), (46, "stunned"), (50, "unconscious")])
def test_pain_resistance_counts_the_new_wound(game, die, senses):
    game.run(f"damage ada dc=2 qr=1 location=5 pain={die}")
    assert (game.rolls[-1].sc, game["ada"].senses) == (45, senses)


def test_a_stun_check_alone_wounds_nobody_and_no_effect_rolls_nothing(game):
    game.run("damage ada dc=0 qr=4 location=5")
    assert not game.rolls
    game.run("damage ada dc=1 qr=4 location=5 pain=61")
    assert (game["ada"].wounds, game["ada"].senses) == (0, "stunned")


def test_each_unhealed_hit_to_the_abdomen_hampers_pain_resistance(game):
    game.run("damage ada dc=4 qr=1 location=3 pain=1")
    assert game.rolls[-1].sc == 15  # 4 − 2 wounds − 1 hit
    game.run("treat ada 2", "damage ada dc=2 qr=1 location=5 pain=1")
    assert game.rolls[-1].sc == 45


@pytest.mark.parametrize(
    ("location", "die", "posture", "drops"),
    [
        (1, 46, "prone", False),
        (1, 45, "standing", False),
        (8, 46, "standing", True),
        (5, 50, "prone", False),
    ],
)
def test_a_failed_pain_roll_fells_or_disarms(game, location, die, posture, drops):
    game.run("fight ada vs Zed")
    text = game.run(f"damage ada dc=2 qr=1 location={location} pain={die}")["text"]
    assert combatant_of(game.campaign, game["ada"].id).posture == posture
    assert ("drops what the left arm holds" in text) == drops


@pytest.mark.parametrize(
    ("state", "die", "after"),
    [
        ("stunned", 60, "clear"),
        ("stunned", 61, "stunned"),
        ("unconscious", 12, "clear"),
        ("unconscious", 13, "unconscious"),
    ],
)
def test_stun_needs_qr4_and_a_faint_qr2(game, state, die, after):
    game.run(f"set ada state={state}", f"recover ada ={die}")
    assert game["ada"].senses == after


def test_a_stun_weapon_deals_hours_and_no_wounds(game):
    game.run("damage ada dc=6 qr=1 stun location=5", "@+179m")
    assert (game["ada"].wounds, game["ada"].senses) == (0, "stunned")
    game.run("@+1m")
    assert game["ada"].senses == "clear"


@pytest.mark.parametrize(("level", "hours"), [(1, 24), (2, 120), (3, 720)])
@pytest.mark.parametrize(("die", "change"), [(30, -1), (31, 0), (40, 1)])
def test_natural_recovery_is_en_at_a_flat_3(game, level, hours, die, change):
    game.run(f"set ada wounds={level}", "pin -3fog", f"@+{hours - 1}h")
    assert not game.rolls
    game.run(f"@+1h ={die}")
    assert ([roll.sc for roll in game.rolls], game["ada"].wounds) == ([30], level + change)


def test_weeks_of_recovery_follow_the_level_and_undo_at_once(game):
    game.run("set ada wounds=3", "@+35d =1,1,1")
    assert game["ada"].wounds == 1
    game.run("undo")
    assert game["ada"].wounds == 3


@pytest.mark.parametrize(
    ("die", "hours", "after"), [(6, 1, 3), (60, 4, 3), (61, 7, 3), (70, 10, 5)]
)
def test_shock_is_one_roll_and_then_qr_hours(game, die, hours, after):
    game.run("set ada wounds=4", f"@+1m ={die}", f"@+{hours * 60 - 1}m")
    assert game.run("show ada")["conditions"] == ["incapacitated"]
    game.run("@+1m")
    assert ([roll.sc for roll in game.rolls], game["ada"].wounds) == ([60], after)


def test_treatment_ends_the_course_of_shock(game):
    game.run("set ada wounds=4", "@+1m =70", "treat ada", "@+11h")
    assert game["ada"].wounds == 3


def test_someone_who_fainted_does_not_stay_out_for_days(game):
    game.run("set ada wounds=1 state=unconscious", "@+2d =1")
    assert game.run("show ada")["conditions"] == []


@pytest.mark.parametrize(("die", "after"), [(6, 4), (7, 5), (60, 5), (61, 6)])
def test_the_dying_roll_every_hour(game, die, after):
    game.run("set ada wounds=5", f"@+1h ={die}")
    assert game["ada"].wounds == after


def test_the_clock_stops_for_the_dying(game):
    start = game.run("set ada wounds=5", "clock")["clock"]
    assert game.run("@+3d =30")["clock"] == start + 3600


def test_level_6_is_death_and_nothing_more_is_rolled(game):
    game.run("damage ada dc=13 qr=1 location=5", "@+3d")
    assert (game.run("show ada")["conditions"], game.rolls) == (["dead"], [])


def test_medical_repair_takes_levels_off_as_the_clock_runs(game):
    game.run('add Doc Repair=30 field:"Emergency Medical"=0', "set ada wounds=3")
    game.run("begin obvious doc vs ada", "step =1", "@+20d")
    assert game["ada"].wounds == 0


def test_a_wilderness_encounter_makes_the_surprised_declare_first(game):
    game.run("encounter ada vs Wolf scan=100,1 stealth=100,1")
    assert "Party (QR1), then Foes (QR7)" in game.run("init ada=1 wolf=99")["text"]


@pytest.mark.parametrize(
    ("load", "costs"),
    [
        ("unladen", [2, 4, 8, 16, 32]),
        ("laden", [3, 6, 12, 24, 48]),
        ("burdened", [6, 12, 24, 48, 96]),
    ],
)
def test_an_hour_of_exercise(game, load, costs):
    game.run(f"set ada Fatigue=100x4 load={load}")
    for pace, cost in zip(("amble", "stroll", "jog", "run", "sprint"), costs, strict=True):
        game.run(f"exercise ada {pace} 1h")
        assert 100 - points(game) == cost
        game.run("undo")


def test_16_fatigue_lasts_a_four_hour_stroll(game):
    assert "fatigue 0 after 4h" in game.run("exercise ada stroll 5h")["text"]
    assert points(game) == 0


def test_a_medium_wound_turns_a_run_into_a_stroll_at_the_same_cost(game):
    assert "strolls: fatigue 8" in game.run("set ada wounds=2", "exercise ada run 30m")["text"]


def test_running_out_costs_2_and_then_1_until_sleep(game):
    game.run("set ada wounds=1 fatigue=0.5")
    assert points(game) == Fraction(1, 2)
    assert modifiers(game.run("odds ada st")) == {"wounds": -1}
    game.run("exercise ada amble 15m")
    assert modifiers(game.run("odds ada st")) == {"wounds": -1, "fatigue": -2}
    for rest, left, penalty in (("breather", 3, -1), ("nap", 9, -1), ("sleep", 16, 0)):
        odds = game.run(f"rest ada {rest}", "odds ada st")
        assert (points(game), modifiers(odds).get("fatigue", 0)) == (left, penalty)


def test_rest_never_lowers_fatigue_and_its_time_can_be_spent(game):
    start = game.run("set ada fatigue=12", "rest ada meal", "clock")["clock"]
    assert points(game) == 12
    assert game.run("spend", "clock")["clock"] == start + 3600
