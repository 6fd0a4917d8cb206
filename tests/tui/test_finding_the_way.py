"""The key sheet, the palette's other words and the first start."""

import pytest

from foresight_tui.tui.assist import palette
from foresight_tui.tui.tabs.lineup import NUMBERS
from foresight_tui.tui.welcome import welcome

CANCEL = "\x07"
every_rule_set = pytest.mark.parametrize("rules", ["current", "1986", "decisive"])


@every_rule_set
@pytest.mark.parametrize("size", [(80, 23), (140, 40)])
def test_every_key_of_a_tab_is_on_one_screen(new_table, rules, size):
    table = new_table(rules, sample=True)
    table.board.size = size
    for name, tab in table.board.tabs.items():
        words = " ".join(table.type(f"{CANCEL}{CANCEL}{NUMBERS[tab.name]}?").split())
        for key, binding in table.board.keymap.on(table.campaign.rules, name).items():
            assert f"{key} {binding.key.hint}" in words, name
        assert "ctrl+l redraw" in words


def test_the_key_sheet_searches_every_command_as_it_is_typed(table):
    screen = table.type("2?/bandage")
    assert "Roll first aid" in screen and "H on the Characters tab" in screen
    assert "On the Task tab" in table.type(CANCEL)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ammo", "count"),
        ("xp", "count"),
        ("clue", "thread"),
        ("magic", "cast"),
        ("spell", "cast"),
        ("chase", "chase"),
        ("first aid", "aid"),
        ("heal", "aid"),
        ("medic", "aid"),
    ],
)
def test_the_palette_knows_a_gms_words(table, typed, meant):
    assert meant in [each.name for each in palette(table.board, typed)[:2]]
    assert f" {meant} " in table.type(f":{typed}").partition("Commands")[2]


def test_a_word_of_two_is_picked_or_run(table):
    table.type(":first a\t")
    assert table.board.prompt.text == "aid "
    table.run("add Doc pc Repair=18", "add Amy pc wounds=3")
    table.type(f"{CANCEL}:first aid doc vs amy =2\r")
    assert table["amy"].stable


def test_a_gms_word_that_is_no_command_names_the_one_meant(game):
    assert "Try count" in game.refuses("ammo amy 12")
    assert "count " in game.run("help ammo")["text"]


@pytest.mark.parametrize(
    ("number", "logged"), [(0, "17×4"), (1, "Rain ticks on the tin roof"), (2, "Nine begins")]
)
def test_each_thing_that_a_first_start_suggests_works(new_table, number, logged):
    table = new_table(sample=True)
    welcome(table.board)
    suggestion = table.board.message[0].splitlines()[1 + number]
    assert suggestion in table.screen
    table.type(suggestion.partition("Enter")[0].replace(" ", "") + "\r")
    assert logged in " ".join(table.log[3:])


def test_eight_tabs_fit_eighty_columns_by_their_full_names(table):
    for number in "12345678":
        bar = " ".join(table.type(number).splitlines()[0].split())
        assert (
            bar == "1 Characters 2 Task 3 Combat 4 Interaction 5 Procedures 6 Log 7 Rules 8 Notes"
        )
