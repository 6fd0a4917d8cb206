"""The chances of plain, opposed and rerolled dice."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foresight_tui.rules.decisive import factors
from foresight_tui.rules.decisive.factors import Attempt, Rating, Throw


def attempt(attribute, skill, assist, difficulty, edge=0, fixed=None):
    ratings = Rating("", attribute), Rating("", skill)
    return Attempt(*ratings, difficulty, (Rating("", assist),), edge > 0, edge < 0, fixed)


ratings, edges = st.integers(0, 9), st.integers(-1, 1)


sheets = st.tuples(ratings, ratings, ratings, st.integers(-2, 12), edges)


@pytest.mark.parametrize(
    ("edge", "chance"),
    [
        ("", "5/12"),
        ("adv", "13/18"),
        ("dis", "1/6"),
        ("adv adv", "13/18"),
        ("adv adv dis", "5/12"),
        ("fixed=skill", "2/3"),
        ("fixed=asst", "0/1"),
        ("fixed=luck", "1/2"),
        ("fixed=skill adv", "1/1"),
        ("factor=attr", "1/3"),
    ],
)
def test_the_chance_of_attribute_3_skill_4_and_assist_2_against_4(game, edge, chance):
    assert game.run(f"odds 3/4 diff=4 assist=2 {edge}")["chance"] == chance


@given(sheets)
def test_the_chance_agrees_with_a_formula(sheet):
    attribute, skill, assist, difficulty, edge = sheet

    def thirds(rating):
        return Fraction(min(3, max(0, rating + edge - difficulty + 2)), 3)

    luck = sum(map(thirds, range(1, 7))) / 6
    expected = (2 * thirds(attribute) + 2 * thirds(skill) + thirds(assist) + luck) / 6
    assert factors.chance_of(attempt(*sheet)) == expected


@given(ratings, ratings, ratings, st.integers(0, 10))
def test_advantage_is_one_step_of_difficulty(attribute, skill, assist, difficulty):
    easier = factors.chance_of(attempt(attribute, skill, assist, difficulty - 1))
    assert factors.chance_of(attempt(attribute, skill, assist, difficulty, edge=1)) == easier
    assert easier >= factors.chance_of(attempt(attribute, skill, assist, difficulty))


@given(sheets)
def test_the_grid_of_factor_and_fudge_faces_averages_to_the_chance(sheet):
    grid = product(factors.FACTOR_DIE, factors.FUDGE_DIE)
    cells = [factors.chance_on(attempt(*sheet), factor, fudge) for factor, fudge in grid]
    assert sum(cells) / 18 == factors.chance_of(attempt(*sheet))


@given(sheets, sheets)
def test_opposed_odds_mirror_and_give_ties_to_the_attacker_or_caster(one, other):
    first, second = attempt(*one), attempt(*other)
    mixed = factors.opposed_odds(first, second, "mixed")
    assert sum(mixed.values()) == 1
    assert factors.opposed_odds(second, first, "mixed")["second"] == mixed["first"]
    for rule in ("combat", "magic"):
        expected = {"first": 1 - mixed["second"], "tie": 0, "second": mixed["second"]}
        assert factors.opposed_odds(first, second, rule) == expected


def test_opposed_odds_of_two_fixed_factors(game):
    # 4 + fudge against 3 + fudge: of nine pairs, one loses and two tie.
    odds = game.run("odds oppose 4/0 fixed=attr vs 3/0 fixed=attr")["odds"]
    assert odds == {"first": "2/3", "tie": "2/9", "second": "1/9"}


def test_rolled_dice_land_as_often_as_the_odds_say(game):
    rolls = [game.run("task 3/4 diff=4 assist=2") for _ in range(360)]
    # Three standard deviations either side of 150 and 60.
    assert 122 <= sum(roll["success"] for roll in rolls) <= 178
    assert 39 <= sum(roll["factor"] == "luck" for roll in rolls) <= 81
    assert {roll["luck"] for roll in rolls} == {None, 1, 2, 3, 4, 5, 6}


def test_the_chance_of_a_reroll_keeps_the_other_dice():
    throw = Throw(attempt(3, 4, 2, 4), "attribute", 0)
    assert factors.chance_on_reroll(throw, "fudge") == Fraction(1, 3)
    assert factors.chance_on_reroll(throw, "factor") == Fraction(2, 6) + Fraction(1, 12)
