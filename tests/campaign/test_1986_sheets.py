"""The 1986 sheet: skills, familiarities and derived values."""

from fractions import Fraction
from math import floor

import pytest

from foresight_tui.campaign.abilities import ability_of, fatigue_points, level_limit
from foresight_tui.campaign.condition import net_speed, unarmed_dc
from foresight_tui.rules.foresight.first import body
from foresight_tui.rules.foresight.skills import FAMILIARITY_SLOTS, SKILLS_1986
from tests.tables import modifiers

# Name, formula, BEF and limit.
SKILLS = [
    line.split("; ")
    for line in """\
Acrobatics; AG/2; G+2; 1.5
Aircraft; DX+PC/2; G+2; 1
Animal Training; EM/1; 5; 1
Artistic Composition; EM+PC/4; 4; 1.5
Artistic Depiction; DX/2; 5; 1.5
Charisma; AP+EM/2; T+2; 1
Climbing; ST+AG/2; E+G+1; 1
Confidence; Cha+WP/4; T+2; 1.5
Dancing; AG+PC/2; G+2; 1
Diagnose; IN/2; 4; 1.5
Disguise; IN+EM/4; 5; 1.5
Empathy; EM/1; 5; 1
EVA; AG/1; G+3; 1
Fatigue; EN+WP/2; T+2; 1
Gambling; PC+WP/2; T+1; 1
Groundcraft; DX+PC/2; E+4; 1
Handguns; DX+PC/2; 5; 1
Heavy Weapons; IN/1; G+2; 1
Implement; IN/2; 4; 1.5
Initiative; IN+PC/2; E+3; 1
Jumping; ST+AG/2; G+2; 1
Literary Composition; EM+PC/4; 4; 1.5
Literary Execution; IN/1; 5; 1
Longarms; DX+PC/2; 5; 1
Mechanical Ranged Weapons; DX+PC/4; G+2; 1.5
Melee Weapons; AG+PC/4; G+2; 1.5
Musical Composition; IN+EM/4; 4; 1.5
Musical Performance; DX/2; 5; 1.5
Navigation; IN+PC/2; E+3; 1
Pain Resistance; EN+WP/2; T+2; 1
Personal Flyer; AG+PC/2; G+2; 1
Pickpocket; DX/1; 4; 1
Recall; IN/2; 5; 1.5
Repair; IN+DX/2; 6; 1
Riding; AG+WP/2; E+3; 1
Running; ST+EN/2; E+G+1; 1
Scan; PC/1; E+3; 1
Search; IN+PC/2; E+3; 1
Seduction; Cha+WP/2; T+1; 1
Sporting Skills; AG+PC/2; G+2; 1
Starship Functions; IN/1; 5; 1
Starship Tactics; IN/2; 5; 1.5
Stealth; AG+PC/2; E+3; 1
Survival; IN+WP/4; E+3; 1.5
Swimming; ST+EN/2; 5; 1
Teaching; EM+WP/2; T+2; 1
Throwing; DX+PC/2; G+2; 1
Unarmed Combat; AG+PC/4; G+1; 1.5
Watercraft; IN+PC/2; E+4; 1""".splitlines()
]
# Far enough apart that a wrong attribute or letter would show, even when quartered.
VALUES = {"ST": 5, "EN": 10, "DX": 15, "AG": 20, "IN": 25, "PC": 30, "WP": 35, "EM": 40, "AP": 45}
LETTERS = {"G": 3, "T": 0, "E": 1}
# Level and PCS.
SRIKKANTH = {
    "Fatigue": (10, 18),
    "Pain Resistance": (10, 18),
    "Initiative": (10, 24),
    "Search": (10, 24),
    "Scan": (10, 22),
    "Empathy": (10, 22),
    "Dancing": (6, 15),
    "Aircraft": (11, 21),
    "Groundcraft": (6, 16),
    "Implement": (26, 34),
    "Recall": (26, 34),
    "Repair": (18, 30),
    "Charisma": (11, 21),
    "Handguns": (12, 22),
    "Personal Flyer": (11, 20),
}


def half_up(number):
    return floor(number + Fraction(1, 2))


def levels(skills):
    return " ".join(f"{name.replace(' ', '_')}=L{level}" for name, level in skills)


@pytest.fixture
def game(new_game):
    return new_game("1986")


@pytest.fixture
def srikkanth(game):
    learnt = levels((name, level) for name, (level, _) in SRIKKANTH.items())
    game.run(f"add Srikkanth pc ST=9 EN=5 DX=7 AG=5 IN=16 PC=12 WP=11 EM=12 AP=8 {learnt}")
    return game


def test_all_49_skills_have_their_formula_bef_and_limit(game):
    attributes = " ".join(f"{code}={value}" for code, value in VALUES.items())
    learnt = levels((row[0], 3) for row in SKILLS)
    game.run(f"add Ada {attributes} HY=3 CD=0 SU=1 {learnt}", "scene HY CD SU")
    shown, expected, found = game.run("show ada")["skills"], {}, {}
    for name, formula, ease, limit in SKILLS:
        codes, divisor = formula.split("/")
        parts = [{**VALUES, "Cha": 3}[code] for code in codes.split("+")]
        expected[name] = (
            half_up(Fraction(sum(parts), int(divisor)) + 3),
            sum(LETTERS[term] if term in LETTERS else int(term) for term in ease.split("+")),
            half_up(max(parts) * Fraction(limit) + 2),
        )
    for name, skill in shown.items():
        found[name] = skill["score"], skill["bef"], level_limit(game.campaign, game["ada"], name)
    assert len(expected) == 49
    assert found == expected


def test_srikkanth_has_his_15_pcs_values(srikkanth):
    shown = srikkanth.run("show sri")["skills"]
    assert {n: shown[n]["score"] for n in SRIKKANTH} == {n: v[1] for n, v in SRIKKANTH.items()}


def test_srikkanth_is_at_his_limit_in_three_skills(srikkanth):
    campaign, sheet = srikkanth.campaign, srikkanth["sri"]
    full = {n for n, (level, _) in SRIKKANTH.items() if level >= level_limit(campaign, sheet, n)}
    assert full == {"Implement", "Recall", "Repair"}
    assert "above its limit of 18" in srikkanth.run("set sri Repair=L19")["text"]


def test_srikkanths_derived_values(srikkanth):
    srikkanth.run("set sri LT=3", "scene LT")
    text = srikkanth.run("show sri")["text"]
    for value in ("speed 2", "UCDC 2", "carries 8/16/32 kg", "fatigue 18/18"):
        assert value in text
    srikkanth.run("set sri fatigue=0")
    for rest, points in (("breather", 3), ("meal", 13), ("sleep", 18)):
        srikkanth.run(f"rest sri {rest}")
        assert fatigue_points(srikkanth.campaign, srikkanth["sri"]) == points


def test_an_aptitude_makes_srikkanths_implement_ease_5(srikkanth):
    assert srikkanth.run("set sri talent:Implement=+1", "odds sri implement")["ef"] == 5


def test_the_unskilled_roll_the_formula_at_two_less(game):
    skills = game.run("add Ada DX=10 PC=11", "show ada")["skills"]
    assert skills["Handguns"] == {"score": 11, "bef": 3}
    assert skills["Scan"] == {"score": 12, "bef": 5}  # everyone has it at level 1


def test_scores_follow_the_attributes_and_the_charisma_level(game):
    game.run("add Ada WP=10 Confidence=L2")
    assert game.run("show ada")["skills"]["Confidence"]["score"] == 5
    assert game.run("set ada Charisma=L6 WP=14", "show ada")["skills"]["Confidence"]["score"] == 7


@pytest.mark.parametrize(
    ("slot", "level", "skill", "bef"),
    [("UR", 3, "Scan", 6), ("UR", 1, "Scan", 4), ("HO", 1, "Fatigue", 3)],
)
def test_the_scene_picks_the_familiarity(game, slot, level, skill, bef):
    assert (
        game.run(f"add Ada {slot}={level}", "show ada")["skills"][skill]["bef"] == bef - level + 2
    )
    assert game.run(f"scene {slot}", "show ada")["skills"][skill]["bef"] == bef


def test_there_are_4_gravities_5_temperatures_and_22_environments():
    assert {k: len(slots) for k, slots in FAMILIARITY_SLOTS.items()} == {"G": 4, "T": 5, "E": 22}


def test_the_books_worked_task(game):
    odds = game.run("add Ada AG=12 EVA=L3 LT=3", "scene LT", "odds ada eva -1")
    assert (odds["ef"], odds["sc"], odds["limits"]) == (5, 75, [7, 15, 37, 75])
    assert odds["chances"]["10"] == 3


def test_only_empathy_and_scan_fail_on_qr4(game):
    game.run("add Ada Scan=10 Search=10")
    assert not game.run("task ada scan =50")["success"]
    assert game.run("task ada search =50")["success"]
    assert {n for n, rule in SKILLS_1986.items() if rule.needs < 4} == {"Empathy", "Scan"}


def test_six_skills_start_secret(game):
    game.run("add Ada pc")
    secret = {n for n, *_ in SKILLS if ability_of(game.campaign, game["ada"], n).secret}
    assert secret == {"Charisma", "Confidence", "Disguise", "Empathy", "Scan", "Search"}
    assert "Search" not in game.run("task ada search =5", "recap players")["text"]


def test_a_helmet_dims_the_eyes_and_nothing_else(game):
    game.run("add Ada armour=invulnasuit")
    assert modifiers(game.run("odds ada initiative")) == {"helmet": -1}
    assert modifiers(game.run("odds ada handguns")) == {}


@pytest.mark.parametrize(
    ("sheet", "speed"),
    [
        ("", 3),
        ("load=laden armour=kevlar", 1),
        ("load=burdened", 1),
        ("armour=vest", 3),
        ("armour=kevlar EVA=L4", Fraction(5, 2)),
        ("armour=kevlar EVA=L12", 3),
        ("wounds=2", 1),
        ("fatigue=0", 1),
    ],
)
def test_net_speed_from_1_plus_g(game, sheet, speed):
    game.run(f"add Ada AG=14 PC=14 {sheet}")
    assert net_speed(game.campaign, game["ada"]) == speed


def test_ucdc_and_the_unladen_limit_follow_strength():
    strengths = range(1, 19)
    assert [body.unarmed_dc(n) for n in strengths] == [
        *[0] * 5, *[1] * 3, *[2] * 4, 3, 3, 4, 4, 5, 5,
    ]  # fmt: skip
    pairs = [kg for kg in (2, 3, 4, 6, 8, 12, 16, 24, 32) for _ in range(2)]
    assert [body.unladen_limit(n) for n in strengths] == pairs


@pytest.mark.parametrize(
    ("condition", "ucdc"),
    [("wounds=1", 4), ("wounds=2", 3), ("wounds=3", 2), ("wounds=2 fatigue=0", 1)],
)
def test_wounds_and_fatigue_weaken_a_blow(game, condition, ucdc):
    game.run(f"add Ada ST=16 {condition}")
    assert unarmed_dc(game.campaign, game["ada"]) == ucdc
