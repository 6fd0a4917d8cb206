"""Terminal input means the same however the link cuts it up."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from foresight_tui.tui.terminal.keyboard import LONGEST_PASTE, Keyboard
from tests.tables import BACKSPACE, DOWN, ESC, PASTE_END, PASTE_START, UP

MEANINGS = {
    "u": ["u"],
    "李": ["李"],
    " ": [" "],
    "\r": ["enter"],
    "\t": ["tab"],
    "\x03": ["ctrl+c"],
    f"x{BACKSPACE}": ["x", "backspace"],
    f"{ESC}u": ["escape", "u"],
    f"{ESC}{ESC}1": ["escape", "escape", "1"],
    f"{ESC}{DOWN}": ["escape", "down"],
    f"{ESC}Xu\r": ["escape", "X", "u", "enter"],
    f"{ESC}P17x4\r": ["escape", "P", *"17x4", "enter"],
    f"{ESC}b": ["escape+b"],
    f"{ESC}{BACKSPACE}": ["escape+backspace"],
    f"{ESC}{ESC}[D": ["escape+left"],
    "\x1b[1;3D": ["alt+left"],
    "\x1b[[B": ["f2"],
    "\x1b[3$": ["shift+delete"],
    "\x1b[7^": ["ctrl+home"],
    "\x1bOu": ["5"],
    "\x1b[M u%": [("MouseDown", 84, 4)],
    "\x1b[M`!!": [("MouseScrollUp", 0, 0)],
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
    "\x1b]11;rgb:0000/0000/0000\x07": [],
    "\x1bP>|tmux 3.3a\x1b\\": [],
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
    chunks = [chunk.encode() if isinstance(chunk, str) else chunk for chunk in chunks]
    found = [event for chunk in chunks for event in keyboard.feed(chunk)]
    return [meaning(event) for event in (*found, *keyboard.time_out())]


def cut(text, places):
    text = text.encode()
    ends = [0, *sorted(place % (len(text) + 1) for place in places), len(text)]
    return [text[start:end] for start, end in pairwise(ends)]


cuts = st.lists(st.integers(0, 400))


@given(st.lists(st.sampled_from(list(MEANINGS))), cuts)
def test_every_key_arrives_once_and_in_order(keys, places):
    text, expected = "".join(keys), [each for key in keys for each in MEANINGS[key]]
    assert read(text) == read(*text) == read(*cut(text, places)) == expected


@given(
    st.lists(
        st.sampled_from([*"\x1b\x1b[[OP]\\\x07\r;<0129~$ADMbmu\x00\x9b", PASTE_START, PASTE_END])
    ),
    cuts,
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
    found = [*keyboard.feed(start.encode()), *keyboard.time_out(), *keyboard.feed(rest.encode())]
    assert [meaning(event) for event in found] == [expected]


def test_a_huge_paste_is_cut_short_and_none_of_it_becomes_keys():
    chunks = [PASTE_START, *["u" * LONGEST_PASTE] * 3, f"{PASTE_END}x"]
    assert read(*chunks) == [("paste", "u" * LONGEST_PASTE), "x"]


def test_a_huge_reply_is_dropped_whole():
    assert read("\x1b]52;c;", *["dXV1" * 10_000] * 3, ESC, "\\x") == ["x"]


@pytest.mark.parametrize("start", ["\x1b[1;", "\x1b[<0;12", "\x1b[[", "\x1b]11;rgb", "\x1bP1$r0"])
def test_a_sequence_that_is_cut_short_is_dropped_and_the_next_key_arrives(start):
    assert read(f"{start}{UP}") == ["up"]
    assert read(f"{start}\r") == ["enter"]


def test_an_old_mouse_report_far_to_the_right_takes_no_key_with_it():
    assert read(b"\x1b[M \xc3\xa9u\x1b[M \x00\xe4u") == [("MouseDown", 162, 136), "u", "u"]


@pytest.mark.parametrize("keys", ["u", "b", "Ou", "[A", "]1", "P1", "Xu"])
def test_keys_typed_one_by_one_after_esc_each_arrive_without_waiting_for_the_next(keys):
    keyboard = Keyboard()
    for key, name in [(ESC, "escape"), *zip(keys, keys, strict=True)]:
        found = [*keyboard.feed(key.encode()), *keyboard.time_out()]
        assert [meaning(event) for event in found] == [name]


def test_the_linux_consoles_shift_tab_is_one_key():
    assert [event.key for event in Keyboard("linux").feed(b"\x1b\t")] == ["shift+tab"]
