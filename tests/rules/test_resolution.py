"""Resolving a task. Expected values are the rulebooks' own, or worked out from them."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foresight_tui.rules.foresight.edition import CURRENT, FIRST
from foresight_tui.rules.foresight.opposed import opposed_odds
from foresight_tui.rules.foresight.quality import Quality, block
from foresight_tui.rules.foresight.task import Modifier, Task, odds_of, quality_of

editions = st.sampled_from([CURRENT, FIRST])
tasks = st.builds(Task, st.integers(0, 60), st.integers(-3, 18))


def test_amys_shot(game):
    odds = game.run("odds 17x4 -2 -2 +1 +2 +1")
    assert (odds["ef"], odds["sc"], odds["limits"]) == (4, 68, [6, 17, 34, 68])
    assert odds["chances"] == {"1": 6, "2": 11, "3": 17, "4": 34, "7": 28, "10": 4}


@pytest.mark.parametrize(
    ("rules", "task", "ef", "sc"),
    [
        ("current", "13x1 -2", 0.25, 3),
        ("current", "10x6 +10 -4", 12, 120),
        ("current", "26x1 -3", 0.5, 10),
        ("current", "22x5", 5, 100),
        ("current", "23x5", 6, 120),
        ("current", "5x5 +20", 15, 75),
        ("current", "13x1 -1", 0.5, 7),
        ("current", "18x1 -3", 0, 0),
        ("current", "10x5 very hard", 2, 20),
        ("current", "10x8 near impossible", 1, 10),
        ("current", "10x5 trivial", 10, 100),
        ("1986", "15x6 -1", 5, 75),
        ("1986", "10x6 +5 -2", 9, 90),
        ("1986", "26x5 +9", 10, 260),
        ("1986", "10x7 near impossible", 1, 10),
        ("1986", "10x5 very difficult brilliant", 5, 50),
        ("1986", "2x1 -2", 0.25, 1),
    ],
)
def test_ease_and_chance(new_game, rules, task, ef, sc):
    odds = new_game(rules).run(f"odds {task}")
    assert (odds["ef"], odds["sc"]) == (ef, sc)


def test_the_1986_example_with_heavy_gravity(new_game):
    game = new_game("1986")
    odds = game.run("add Ash EVA=15 HY=3", "scene HY", "odds ash eva -1")
    assert (odds["sc"], odds["limits"]) == (75, [7, 15, 37, 75])
    assert [d for d in range(1, 101) if quality_of(d, 75, FIRST) == 10] == [80, 90, 100]


def test_limits_after_the_99_and_100_rules(new_game):
    assert new_game("1986").run("odds 25x5")["limits"] == [12, 25, 62, 99]
    assert new_game().run("odds 20x15")["limits"] == [30, 75, 98, 99]
    assert new_game().run("odds 3x1")["limits"] == [0, 0, 1, 3]


@pytest.mark.parametrize(
    ("task", "qr"),
    [("17x4 =00", 10), ("20x6 =100", 7), ("20x15 =99", 4), ("17x4 =69", 7), ("17x4 =70", 10)],
)
def test_the_top_of_the_die(game, task, qr):
    assert game.run(f"task {task}")["qr"] == qr


@pytest.mark.parametrize(
    ("rules", "yields"),
    [("current", [100, 80, 50, 25, 25, 25]), ("1986", [100, 90, 75, 50, 20, 0])],
)
def test_stakes(new_game, rules, yields):
    game = new_game(rules)
    dice, times, products = (
        [1, 10, 25, 50, 51, 60],
        [30, 45, 60, 120, 120, 120],
        "+3 +2 +1 +0 −3 −6",
    )
    for die, share, seconds, pm in zip(dice, yields, times, products.split(), strict=True):
        assert f"yield {share}%" in game.run(f"task 10x5 yield ={die}")["text"]
        if rules == "current":
            assert f"PM {pm}" in game.run(f"task 10x5 product ={die}")["text"]
        before = game.campaign.scene.clock
        game.run(f"task 10x5 time=1m ={die}", "spend")
        assert game.campaign.scene.clock - before == seconds


def test_a_hidden_failure_looks_like_a_qr4(game):
    assert "yield 25%" in game.run("task 10x5 yield secret =51")["text"]


def test_build_against_and_pm_are_three_offers(game):
    game.run("task 10x5 =10 as=plan")
    assert [game.run(f"odds 10x5 {offer}")["ef"] for offer in ("build", "against", "pm")] == [
        8,
        2,
        7,
    ]
    game.run("task 10x5 =50")
    assert game.run("odds 10x5 build")["ef"] == 6
    assert game.run("odds 10x5 build=plan")["ef"] == 8


def test_a_task_may_need_qr3(game):
    assert not game.run("task 10x5 qr3 =26")["success"]
    assert game.run("task 10x5 qr3 =25")["success"]


def test_a_botch_spoils_the_approach(game):
    game.run("add Amy pc", "task amy search =100")
    assert "spoiled" in game.run("task amy search =5")["text"]
    assert "spoiled" not in game.run("task amy search =5")["text"]


def test_random_quality(game):
    assert [game.run(f"qr ={d}")["qr"] for d in range(1, 11)] == [1, 2, 3, 3, 3, 4, 4, 4, 4, 4]


def test_opposed_odds(game):
    text = game.run("odds 17x4 vs 12x5")["text"]
    assert "First wins 41.61%   tie 24.34%   Second wins 34.05%" in text


@pytest.mark.parametrize(
    ("line", "winner", "words"),
    [
        ("17x4 =20 vs 12x5 =50", "first", "by 1 step"),
        ("17x4 =60 vs 12x5 =6", "second", "by 3 steps"),
        ("17x4 =60 vs 12x5 =50", "tie", "A tie"),
        ("17x4 =60 vs 12x5 =50 tiebreak", "first", "higher Score"),
        ("17x4 =69 vs 12x5 =70", "first", "both failed"),
    ],
)
def test_opposed_today(game, line, winner, words):
    result = game.run(f"oppose {line}")
    assert result["winner"] == winner
    assert words in result["text"]


def test_opposed_in_1986(new_game):
    game = new_game("1986")
    result = game.run("oppose 17x4 =20 vs 12x5 =37")
    assert (result["second"]["sc"], result["winner"]) == (36, "first")
    assert game.run("oppose 17x4 =20 vs 12x5 =36")["winner"] == "second"
    result = game.run("oppose 17x4 =69 vs 12x5 =99")
    assert (result["second"]["sc"], result["winner"]) == (12 * 7, "tie")


@pytest.mark.parametrize(
    ("attack", "row"),
    [
        (1, [None, 4, 3, 2, 1, 1]),
        (2, [None, None, 4, 3, 2, 1]),
        (3, [None, None, None, 4, 3, 2]),
        (4, [None, None, None, None, 4, 3]),
    ],
)
def test_block(attack, row):
    assert [block(Quality(attack), defence) for defence in Quality] == row


@given(tasks, editions)
def test_the_chances_cover_the_die_and_success_is_the_sc(task, edition):
    odds = odds_of(task, edition)
    assert sum(odds.spread.chances.values()) == 100
    assert odds.chance_of(4) == Fraction(min(odds.sc, 99), 100)


@given(tasks, editions, st.integers(1, 98))
def test_a_bonus_never_makes_a_roll_worse(task, edition, die):
    plain, helped = (odds_of(t, edition).sc for t in (task, task.plus(Modifier("help", 1))))
    assert quality_of(die, helped, edition) <= quality_of(die, plain, edition)


@given(tasks, tasks)
def test_opposition_is_even_handed_today(first, second):
    forward, back = opposed_odds(first, second, CURRENT), opposed_odds(second, first, CURRENT)
    assert sum(forward.values()) == 1
    assert (forward["first"], forward["tie"]) == (back["second"], back["tie"])
