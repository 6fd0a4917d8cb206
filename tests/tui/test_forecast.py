"""The forecast in the fight's border."""

import re

import pytest

FIGURES = re.compile(r"party wins (~?)[<>]?([0-9]+)% · a PC dies")


@pytest.fixture
def table(new_table):
    table = new_table(sample=True)
    table.type(":end\r:prepare ines vs thug\r:forecast on\r3")
    return table


def test_it_refines_and_then_stops(table):
    table.run("join thug")
    assert not FIGURES.search(table.screen), "an old figure is never shown"
    notes = []
    while table.board.work():
        notes.append(table.board.tab.forecast.note)
    shown = [note for note in dict.fromkeys(notes) if note]
    assert [FIGURES.match(note)[1] for note in shown] == ["~"] * (len(shown) - 1) + [""]
    assert 2 <= len(shown) <= 4
    assert shown[-1] in table.screen
    assert not table.board.work()


def test_it_follows_changes_and_agrees_with_the_typed_one(table):
    before = FIGURES.search(table.screen)[2]
    after = FIGURES.search(table.type(":set ines wounds=3\r3"))[2]
    assert int(after) < int(before)
    assert int(after) == pytest.approx(100 * table.run("forecast")["wins"]["Party"], abs=3)
    assert FIGURES.search(table.type("u3"))[2] == before


def test_a_note_does_not_restart_it(table):
    table.run("note the porter lies")
    assert FIGURES.search(table.screen)
    assert not table.board.work()


def test_the_setting_turns_it_off_and_is_remembered(table):
    assert not FIGURES.search(table.type(":forecast off\r"))
    table.restart()
    assert not FIGURES.search(table.type("3"))
    assert FIGURES.search(table.type(":forecast on\r"))


def test_a_typed_forecast_opens_as_a_page_and_esc_stops_a_long_one(table):
    assert "50 fights" in table.type(":forecast runs=50\r")
    table.type("\x07")
    for stop in ("ctrl+g", "Q"):
        table.board.run("forecast runs=1000000")
        assert table.board.jobs
        table.frame.press(stop)
        assert not table.board.jobs
    assert table.board.done
    assert not table.board.pager
