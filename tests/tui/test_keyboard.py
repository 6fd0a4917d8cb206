"""Terminal input means the same however the link cuts it up."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from foresight_tui.tui.terminal.keyboard import LONGEST_PASTE, PASTE_END, PASTE_START, Keyboard
from tests.tables import BACKSPACE, DOWN, ESC, UP

MEANINGS = {
    "u": ["u"],
    "李": ["李"],
    " ": [" "],
    "\r": ["enter"],
    "\t": ["tab"],
    "\x03": ["ctrl+c"],
    BACKSPACE: ["backspace"],
    ESC: ["escape"],
    UP: ["up"],
    DOWN: ["down"],
    "\x1bOD": ["left"],
    "\x1b[Z": ["shift+tab"],
    "\x1b[6~": ["pagedown"],
    "\x1b[<0;12;3M": [("MouseDown", 11, 2)],
    "\x1b[<65;1;1M": [("MouseScrollDown", 0, 0)],
    f"{PASTE_START}u\r{UP}Q{PASTE_END}": [("paste", f"u\r{UP}Q")],
    # What a terminal says of itself is nobody's typing.
    "\x1b[I": [],
    "\x1b[?2026;2$y": [],
    "\x1b[?65;1;2;3;4;6;7;8;9;15;18;21;22;28;29;42;44c": [],
}


def meaning(event):
    if isinstance(event, events.Paste):
        return "paste", event.text
    if isinstance(event, events.MouseEvent):
        return type(event).__name__, event.x, event.y
    return event.key


def read(*chunks):
    keyboard = Keyboard()
    found = [event for chunk in chunks for event in keyboard.feed(chunk)]
    return [meaning(event) for event in (*found, *keyboard.time_out())]


def cut(text, places):
    ends = [0, *sorted(place % (len(text) + 1) for place in places), len(text)]
    return [text[start:end] for start, end in pairwise(ends)]


cuts = st.lists(st.integers(0, 400))


@given(st.lists(st.sampled_from(list(MEANINGS))), cuts)
def test_every_key_arrives_once_and_in_order(keys, places):
    text, expected = "".join(keys), [each for key in keys for each in MEANINGS[key]]
    assert read(text) == read(*text) == read(*cut(text, places)) == expected


@given(
    st.lists(st.sampled_from([*"\x1b\x1b[[O;<0129~$AMmu\x00\x9b", PASTE_START, PASTE_END])), cuts
)
def test_noise_means_the_same_in_any_chunks(pieces, places):
    text = "".join(pieces)
    assert read(text) == read(*text) == read(*cut(text, places))


def test_alt_and_a_key_is_escape_and_then_the_key():
    assert read(f"{ESC}x{ESC}{UP}") == ["escape", "x", "escape", "up"]


@pytest.mark.parametrize(
    ("start", "rest", "expected"),
    [
        ("\x1b[", "A", "up"),
        (f"{PASTE_START}u{ESC}", PASTE_END[1:], ("paste", "u")),
    ],
)
def test_a_stall_inside_a_sequence_does_not_turn_it_into_keys(start, rest, expected):
    keyboard = Keyboard()
    found = [*keyboard.feed(start), *keyboard.time_out(), *keyboard.feed(rest)]
    assert [meaning(event) for event in found] == [expected]


def test_a_huge_paste_is_cut_short_and_none_of_it_becomes_keys():
    chunks = [PASTE_START, *["u" * LONGEST_PASTE] * 3, f"{PASTE_END}x"]
    assert read(*chunks) == [("paste", "u" * LONGEST_PASTE), "x"]
