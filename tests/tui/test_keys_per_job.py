"""The commonest jobs take no more keys than docs/speed.md says. Enter counts."""

import pytest

from tests.tui.test_seat import Seated


def does(screen, keys, most):
    assert len(keys) <= most
    screen.type(keys)


@pytest.mark.parametrize("keys", ["tf r m br\r", "llj j jj r"])
def test_a_task_with_three_modifiers_that_were_used_before(new_table, keys):
    table = new_table(sample=True)
    table.run("task ines firearms -2range -2moving +1braced")
    does(table, keys, 10)
    _, roll = table.rolls
    named = {each.name: each.value for each in roll.task.modifiers if each.value}
    assert (roll.task.ability, named) == ("Firearms", {"range": -2, "moving": -2, "braced": 1})


def test_a_forgotten_modifier(table):
    table.type("t17x4 =60\r")
    does(table, "e-1\r", 4)
    assert [(roll.sc, roll.success) for roll in table.rolls] == [(17 * 3, False)]


def test_five_foes_and_then_an_attack_through_wound_and_pain_roll(table):
    table.run("house reroll-initiative=off", "add Guard template firearms=20x15 weapon=pistol")
    table.run("add Amy pc", "fight amy", "answer 50")
    table.type("3")
    does(table, "+gu 5\r", 6)
    assert len(table.run("order")["order"]) == 1 + 5
    table.type("n")
    does(table, "aamy\r\r", 6)
    assert table["amy"].wounds
    assert "pain roll" in table.log[-1]


def test_a_prepared_roll_from_the_open_note(new_table):
    table = new_table(sample=True)
    table.type("8jj")
    does(table, "\r", 1)
    assert [roll.task.ability for roll in table.rolls] == ["Search"]


def test_a_players_answer_and_none_for_the_gm(new_table):
    table = new_table(sample=True)
    table.run("ask ines search")
    does(Seated(table, "ines"), "\r", 1)
    table.board.poll()
    assert [(roll.task.name, roll.task.ability) for roll in table.rolls] == [
        ("Ines Calder", "Search")
    ]
