"""The composer and the tabs."""

import re

import pytest


def test_the_composer_shows_the_chance_of_each_factor_and_fudge_face(table):
    table.type("2abow\n")
    assert table.row("bow 3").split()[-4:-1] == ["0%", "0%", "100%"]
    assert table.row("d6").split()[-4:-1] == ["33%", "50%", "67%"]
    assert "7/12 = 58% against difficulty 4" in table.screen
    assert "2 kudos" in table.screen


@pytest.mark.parametrize(
    ("keys", "difficulty"), [("++-", 5), ("d7\n", 7), ("adiff=6\n+", 7), ("d1\n--", 0)]
)
def test_the_composer_sets_the_difficulty(table, keys, difficulty):
    screen = table.type(f"2{keys}")
    assert f"Difficulty {difficulty}" in screen
    assert f"against difficulty {difficulty}" in screen


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("=skill -\n", "Skill decided it: Ranged 4, fudge −1 · 3 against 4 → failure"),
        ("v=luck + 2\n", "Luck decided it: 2, fudge +1, advantage +1 · 4 against 4"),
        ("f=0\n", "Attribute decided it: Agility 4, fudge 0"),
        ("lljjljjjj =asst 0\n", "Assist decided it: Teo Marlow's Melee 4"),
        ("abow\nj=asst 0\n", "Assist decided it: no help 0"),
        ("n3/5\n=skill 0\n", "Skill decided it: 5"),
    ],
)
def test_the_composer_takes_typed_dice(table, keys, result):
    assert result in table.type(f"2{keys}")


def test_the_kudo_line_shows_which_die_is_worth_rerolling(table):
    assert "A new fudge die succeeds 2/3" in table.type("2=skill -\nK")
    assert "1 kudo left" in table.type("fu\n")


def test_the_tabs_that_the_game_lacks_are_not_shown(table):
    tabs = re.findall(r"\d \w+", table.screen.splitlines()[0])
    assert tabs == ["1 Characters", "2 Task", "3 Combat", "6 Log", "7 Rules", "8 Notes"]
