"""What Textual paints, and what the mouse does to it."""

from random import Random

import pyte
import pytest

from foresight_tui.tui.app import ForeSightApp
from foresight_tui.tui.frame import Frame
from foresight_tui.tui.panes.prompt_line import typed
from foresight_tui.tui.prompt import Prompt
from tests.displays import Display
from tests.tables import BACKSPACE, DOWN, ESC, LEFT, keys_of


def display_of(table):
    return Display.of(table.frame, table.board.size)


def mouse(table, button, text, ending="M", beyond=0):
    """What a terminal sends for the mouse at this text."""
    y, row = next((y, row) for y, row in enumerate(table.screen.splitlines()) if text in row)
    return f"\x1b[<{button};{row.index(text) + 1 + beyond};{y + 1}{ending}"


def send(table, keys):
    return display_of(table).send(keys_of(keys))


def click(table, text):
    return send(table, mouse(table, 0, text) + mouse(table, 0, text, "m"))


def test_clicks_work_while_a_line_is_open_and_leave_it_as_it_was(new_table):
    table = new_table(sample=True)
    table.type("mhalf a")
    assert "Roster" in click(table, "Characters")
    assert "─ Teo Marlow" in click(table, "Teo Marlow")
    assert table.board.prompt.text == "half a"
    assert "Noted: half a" in click(table, "Enter run")


def test_a_click_picks_from_the_palette(table):
    table.type(":pa")
    click(table, "pause ")
    assert table.board.prompt.text == "pause "


def test_dragging_over_text_copies_it(table):
    table.type("mthe butler did it\r6")
    drag = [(0, "M", 0), (32, "M", 3), (32, "M", 6), (0, "m", 6)]
    display = display_of(table)
    for step in [mouse(table, button, "butler", end, beyond) for button, end, beyond in drag]:
        display.send(keys_of(step))
    assert display.app.clipboard.strip() == "butler"


def test_the_wheel_scrolls_a_list_and_a_key_brings_the_cursor_back(table):
    table.run("spawn thug 60")
    assert "▸T1 " in table.type("1\x07")
    assert "T1 " not in send(table, mouse(table, 65, "T5 ") * 5).split("╰")[0].split("\n", 2)[2]
    assert "▸T2 " in table.type("j")


def test_the_wheel_takes_the_notes_cursor_along(new_table):
    table = new_table(sample=True)
    table.type("8")
    reading = table.board.tabs["notes"].browsing.reading
    first = reading.target
    screen = send(table, mouse(table, 65, first.text[:20]) * 12)
    assert reading.target is not first and first.text[:20] not in screen
    assert any(row[22:].startswith("│▸") for row in screen.splitlines())


def test_a_title_is_never_read_as_markup(table):
    assert "─ [bold]Eve[/] ─" in table.type(':add "[bold]Eve[/]" pc\r1')


@pytest.mark.parametrize("size", [(80, 23), (140, 40), (60, 16)])
def test_painting_only_the_changes_leaves_what_a_whole_paint_would(new_table, size, monkeypatch):
    table, random = new_table(sample=True), Random(3)
    table.run('add "李小龍" pc', 'add "Zoë 🎲" pc', "init")
    table.board.size = size
    display, terminal = display_of(table), pyte.Screen(*size)
    stream = pyte.Stream(terminal)

    def paint(screen, update):
        if update:
            stream.feed(update.render_segments(display.app.console).replace("\n", "\r\n"))

    monkeypatch.setattr(display.app, "_display", paint)
    display.send(keys_of("\x0c"))
    keys = [
        *"1234567jjkl?zzn+-",
        ESC,
        DOWN,
        "t",
        "t李 pc",
        "m龍é",
        "\r",
        "\r",
        BACKSPACE,
        LEFT,
        "5",
    ]
    for _ in range(120):
        painted = display.send(keys_of(random.choice(keys)))
        assert "\n".join(terminal.display) == painted
        # Nor has a key that seemed only to edit the line left anything else behind.
        assert table.screen == painted


def test_live_odds_stay_up_between_modifiers_and_repaint_nothing_behind_them(table, monkeypatch):
    table.run("add Amy pc")
    table.type("t17x")
    display, painted = display_of(table), []

    def paint(screen, update):
        painted.append(update.render_segments(display.app.console) if update else "")

    monkeypatch.setattr(display.app, "_display", paint)
    for key in "4-2+1range=3":
        assert "─ 17×4" in display.send(keys_of(key)), key
    assert "SC 51" in "".join(painted)
    assert "Who" not in "".join(painted)


def test_a_pane_that_cannot_be_drawn_leaves_the_rest_of_the_screen(table, monkeypatch):
    monkeypatch.setattr("tests.displays.SteppedApp.fault", ForeSightApp.fault)
    monkeypatch.setattr(type(table.board.tab), "_odds", lambda self, width: {}["x"])
    screen = Display.of(Frame(table.board)).text
    assert "fault in ForeSight TUI itself" in screen
    assert "─ Who" in screen


def test_a_tall_screen_keeps_the_room_of_a_long_message_until_the_tab_changes(new_table):
    def rows_below_the_tab():
        return next(n for n, row in enumerate(table.screen.splitlines()[::-1]) if "╰" in row)

    table = new_table(sample=True)
    table.board.size = (140, 40)
    table.board.say("one\ntwo\nthree\nfour")
    assert rows_below_the_tab() == 4 + 2
    table.board.say("five")
    assert rows_below_the_tab() == 4 + 2
    table.type("6")
    assert rows_below_the_tab() == 2 + 2


def test_a_key_is_laid_out_and_painted_only_once_though_it_resizes_scrollbars(
    new_table, monkeypatch
):
    table, done = new_table(sample=True), []
    table.board.say("one")
    display = display_of(table)
    display.app.screen.screen_layout_refresh_signal.subscribe(
        display.app, lambda _: done.append("layout"), immediate=True
    )
    monkeypatch.setattr(display.app, "_display", lambda _, update: update and done.append("paint"))
    table.board.say("one\ntwo\nthree")
    assert "three" in table.screen
    assert sorted(done) == ["layout", "paint"]


def test_the_form_and_its_preview_follow_each_key(table):
    table.type("1a")
    display = display_of(table)
    for key in "Amy":
        screen = display.send(keys_of(key))
    assert "─ Amy ─" in screen


def test_a_form_with_no_room_for_its_text_does_not_hang():
    assert typed(Prompt("", "Amy"), 0)[0] == ("", "text")


def test_a_title_that_goes_by_the_width_is_that_of_the_width_on_show(new_table):
    table = new_table(sample=True)
    send(table, "1")
    assert "─ The party ─" in display_of(table).send(keys_of("v"))


def test_the_rules_tab_copies_the_table_that_the_wheel_has_reached(table):
    table.type("7y")
    first = table.board.clipboard
    assert "1 of" not in send(table, mouse(table, 65, "Ease ladder") * 20).replace("11 of", "")
    table.type("y")
    assert table.board.clipboard != first


@pytest.mark.parametrize("rules", ["current", "1986", "decisive"])
@pytest.mark.parametrize("size", [(80, 23), (140, 40)])
def test_boxes_fill_every_tab_of_an_empty_campaign(new_table, rules, size):
    """Nothing is sure to paint over what another tab has left in a gap."""
    table = new_table(rules)
    table.board.size = size
    for key in "12345678":
        table.type(key)
        screen = display_of(table).app.screen
        cells = ((x, y) for x in range(0, size[0], 5) for y in range(size[1]))
        assert not [cell for cell in cells if screen.get_widget_at(*cell)[0] is screen], key


def test_one_lines_odds_do_not_stay_up_for_the_next_in_a_burst(table):
    assert "SC 68" in table.type("t17x4")
    assert "Odds" not in table.type("\x071a")


def test_e_on_the_log_tab_keeps_to_the_row_under_the_cursor(new_table):
    table = new_table(sample=True)
    table.type("tines search=30\rtteo melee=50\r6ke-1\re-1\rje+1\r")
    changes = [sum(each.value for each in roll.task.modifiers) for roll in table.rolls]
    assert changes == [-2, 1]
