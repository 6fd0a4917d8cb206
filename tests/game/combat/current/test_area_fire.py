"""Area fire, and doing more or less than one thing at a time. Amy shoots at SC 68, with DC 8."""

from fractions import Fraction

import pytest

from tests.tables import modifiers


def wounds(game):
    return [game[name].wounds for name in ("g1", "g2", "g3")]


@pytest.mark.parametrize(("die", "caught"), [(6, 12), (17, 6), (34, 4), (68, 3), (69, 0)])
def test_each_is_hit_one_time_in_qr(guarded, die, caught):
    hits = 0
    for face in range(1, 13):
        hits += guarded.run(f"area amy vs g1 ={die} exposure={face} random=10")["wounds"]
        guarded.run("undo")
    assert hits == caught


def test_each_hit_has_a_random_qr_of_its_own(guarded):
    guarded.run("set g3 armour=none", "area g1-g3 =17 exposure=1,7,6 random=1,3")
    assert wounds(guarded) == [4, 0, 2]
    assert guarded.run("amend =69")["success"] is False
    assert wounds(guarded) == [0, 0, 0]


def test_its_odds(guarded):
    caught = (6 + Fraction(11, 2) + Fraction(17, 3) + Fraction(34, 4)) / 100
    odds = guarded.run("odds area amy vs foes")["targets"]["G1"]
    tenths = {"1w": 5, "2w": 3, "3w": 1, "4w": 1}
    expected = {"miss": 1 - caught} | {grade: caught * n / 10 for grade, n in tenths.items()}
    assert {grade: Fraction(chance) for grade, chance in odds.items()} == expected


def test_the_players_hear_nothing_of_hidden_targets(guarded):
    guarded.run("hide g2", "area amy vs g1 g2 =1")
    recap = guarded.run("recap players")["text"]
    assert "area fire" in recap.partition("Amy · Pistol")[2]
    assert "G2" not in recap.partition("Amy · Pistol")[2]


@pytest.mark.parametrize(
    ("line", "reason"),
    [("area", "Who is exposed"), ("area g1 knife", "needs a gun"), ("area g1 at=head", "aimed")],
)
def test_refusals(guarded, line, reason):
    assert reason in guarded.refuses(line)


@pytest.mark.parametrize("line", ["task amy search", "attack amy g1", "area amy vs g1"])
@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("concentrating", 1),
        ("both", -1),
        ("triple", -2),
        ("triple second", -3),
        ("triple third", -4),
    ],
)
def test_tasks_at_once(guarded, line, words, value):
    assert modifiers(guarded.run(f"odds {line} {words}"))[words] == value


def test_three_at_once_earn_no_warning_but_a_fourth_does(guarded):
    ranks = ("triple", "triple second", "triple third", "triple third")
    warned = ["already" in guarded.run(f"attack amy g1 {r} =99")["text"] for r in ranks]
    assert warned == [False, False, False, True]


def test_concentrating_takes_the_whole_turn(guarded):
    guarded.run("attack amy g1 concentrating =99")
    assert "already" in guarded.run("act amy secondary")["text"]


@pytest.mark.parametrize(
    ("line", "used"), [("g1", 3), ("g1-g3 zed", 4), ("g1-g3 ammo=10", 10), ("g1 ammo=1", 1)]
)
def test_it_uses_a_round_for_each_one_exposed_and_at_least_three(guarded, line, used):
    guarded.run("add Zed", "count amy pistol 20")
    guarded.run(f"area amy vs {line} =99")
    assert guarded["amy"].counters == {"Pistol": 20 - used}
    guarded.run("amend ammo=6")
    assert guarded["amy"].counters == {"Pistol": 14}
