"""Lines as word processors and shells write them."""

import pytest


@pytest.mark.parametrize("quotes", ["“”", "‘’", "''", "„“", "«»", "””", '""'])
def test_any_pair_of_quotes_holds_a_name_or_a_value(game, quotes):
    game.run("add {0}Amy O'Neil{1} pc notes={0}Former officer{1}".format(*quotes))
    amy = game["amy"]
    assert (amy.name, amy.kind, amy.notes) == ("Amy O'Neil", "pc", "Former officer")


@pytest.mark.parametrize("name", ["O'Neil", "D’Arcy O’Neil", "'Arry", "Jones'"])
def test_an_apostrophe_is_part_of_a_name(game, name):
    assert game.run(f"add {name}")["name"] == name


def test_quotes_inside_straight_ones_are_text(game):
    assert game.run("add \"Jo “Lefty” 'L' Ek\"")["name"] == "Jo “Lefty” 'L' Ek"


def test_a_curly_quote_left_open_is_refused(game):
    assert "not closed" in game.refuses("add “Big Jo pc")


@pytest.mark.parametrize("modifier", ["−2", "–2", "- 2", "-2“long range”"])
def test_a_minus_may_be_a_dash_or_stand_apart(game, modifier):
    assert game.run(f"odds 17x4 {modifier}")["sc"] == 34


def test_a_field_and_a_familiarity_may_share_a_name(game):
    game.run("add Amy field:Medicine=+2 familiarities=Medicine", "set amy familiarity:medicine=+1")
    assert [(t.kind, t.value) for t in game["amy"].traits] == [("field", 2), ("familiarity", 1)]
    assert game.run("odds amy IN medicine")["ef"] == 7
    game.run("set amy familiarity:medicine=none")
    assert [t.kind for t in game["amy"].traits] == ["field"]
