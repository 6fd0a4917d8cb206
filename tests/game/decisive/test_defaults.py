"""A fixed factor, a lone rating, and what an attack remembers."""

from fractions import Fraction

import pytest


@pytest.fixture
def game(new_game):
    game = new_game("decisive")
    game.run("add Al pc Strength=4 Agility=3 Ranged=2 Melee=1 gear:bow=5 gear:sling=1")
    game.run("add Orc Strength=3 Agility=2 Ranged=5 Dodge=1 gear:shield=4", "add Imp Dodge=3")
    return game


@pytest.mark.parametrize(
    "line",
    [
        "al strength/ fixed=strength vs orc strength/",
        "al strength/ vs orc strength/ fixed=attr",
        "al strength vs orc strength",
        "al fixed=strength vs orc",
    ],
)
def test_arm_wrestling_is_strength_against_strength(game, line):
    """4 against 3 wins unless the other's fudge die is the higher, as it is in 3 of 9."""
    assert "Al wins 66.67%" in game.run(f"odds oppose {line}")["text"]
    game.run(f"oppose {line}")
    assert [throw.factor for throw in game.rolls] == ["attribute"] * 2


@pytest.mark.parametrize(("own", "fixed"), [("fixed=luck", "luck"), ("fixed=none", None)])
def test_the_other_side_may_have_its_own(game, own, fixed):
    game.run(f"oppose al strength vs orc strength/ {own}")
    assert [throw.attempt.fixed for throw in game.rolls] == ["attribute", fixed]


def test_a_fixed_factor_reaches_an_answer_and_comes_with_an_amendment(game):
    game.run("task al strength", "oppose orc strength/dodge")
    game.run("oppose al agility/ranged vs orc agility/dodge", "amend fixed=skill")
    assert [throw.factor for throw in game.rolls] == ["attribute"] * 2 + ["skill"] * 2


def test_luck_needs_no_rating(game):
    assert Fraction(game.run("odds al fixed=luck")["chance"]) == Fraction(1, 2)
    assert game.run("task al fixed=luck luck=4 fudge=0")["success"]
    assert "Roll what" in game.refuses("task al fixed=skill")
    assert "nobody called" in game.refuses("task bob fixed=luck")


def test_a_typed_factor_die_is_not_overruled_by_a_lone_rating(game):
    game.run("task al strength factor=luck")
    assert game.rolls[-1].factor == "luck"


def assists(game):
    return [throw.attempt.rating("assist", 0).value for throw in game.rolls[-2:]]


def test_an_attack_takes_the_gear_last_used_with_that_skill(game):
    game.run("task al agility/ranged bow", "task al agility/ranged")
    game.run("attack al agility/ranged vs orc agility/dodge shield")
    assert assists(game) == [5, 4]
    for words, expected in (
        ("melee", 0),
        ("ranged sling", 1),
        ("ranged", 1),
        ("ranged gear=none", 0),
    ):
        game.run(f"attack al agility/{words} vs orc")
        assert assists(game) == [expected, 4]
    game.run("set orc gear:shield=none", "attack al agility/ranged vs orc")
    assert [throw.attempt.assists for throw in game.rolls[-2:]] == [(), ()]


def test_a_target_makes_their_last_defence_or_else_it_is_asked_for(game):
    assert "How does Orc defend?" in game.refuses("attack al agility/ranged vs orc")
    game.run("attack imp 2/2 vs orc agility/dodge", "attack al agility/ranged vs orc")
    assert game.rolls[-1].attempt.skill.name == "Dodge"
    assert "How does Imp defend?" in game.refuses("attack al agility/ranged vs imp")
