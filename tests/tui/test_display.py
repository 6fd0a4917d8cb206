"""Colours, widths and the clipboard, which differ from one terminal to the next."""

import base64

import pytest
from rich.color import ColorSystem
from wcwidth import wcswidth, wcwidth

from foresight_tui.tui.pager import Pager
from foresight_tui.tui.screen_commands import LONGEST_COPY
from foresight_tui.tui.terminal.colours import colours_of
from tests.tables import LEFT


@pytest.mark.parametrize(
    ("terms", "system"),
    [
        ("alacritty foot foot-extra wezterm xterm-ghostty xterm-direct", ColorSystem.TRUECOLOR),
        ("xterm-256color-italic screen.alacritty nsterm mlterm", ColorSystem.EIGHT_BIT),
        ("xterm linux vt100 screen", ColorSystem.STANDARD),
    ],
)
def test_a_terminal_is_known_by_its_name(terms, system):
    assert {colours_of(term) for term in terms.split()} == {system}


@pytest.mark.parametrize(
    "name",
    ["⚔\ufe0f Knight ❤\ufe0f", "👍🏽 Knight", "👩\u200d🚀 Knight", "1\ufe0f\u20e3 Kn\u200dight"],
)
def test_joined_emoji_leave_the_borders_in_line_however_a_terminal_counts_them(table, name):
    table.run(f'add "{name}" pc', f"tell {name} waves")
    for keys in ("1", "2", "6", f"m{name}", LEFT * 8):
        screen = table.type(keys)
        assert "Knight" in screen
        for row in screen.splitlines():
            assert sum(map(wcwidth, row)) == wcswidth(row) == 80, row
    assert [each.name for each in table.campaign.characters.values()] == [name]


def test_a_page_too_long_for_the_clipboard_is_refused_with_how_to_write_a_file(table):
    table.board.pager = Pager("Recap", ["é" * 600] * 1000)
    screen = table.type("y")
    assert "1.2 MB, that is too long" in screen and ":recap gm FILE.md" in screen
    assert "Copied" not in screen and not table.board.clipboard


def test_the_longest_copy_fits_in_what_tmux_will_take(table):
    table.board.result = "x" * LONGEST_COPY
    assert "Copied" in table.type("y")
    assert len(b"52;c;" + base64.b64encode(table.board.clipboard.encode())) < 2**20
