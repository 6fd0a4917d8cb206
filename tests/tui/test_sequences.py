"""No sequence that a terminal sends is ever spelt out as hotkeys."""

import re
import shutil
import subprocess
from random import Random

import pytest
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

from foresight_tui.commands.registry import every_command
from foresight_tui.tui import router
from foresight_tui.tui.terminal.keyboard import Keyboard

# Textual also lists Esc Esc, and Esc with a digit or sign, which to us are type-ahead.
TEXTUALS = [key.encode() for key in ANSI_SEQUENCES_KEYS if key[:2] in ("\x1b[", "\x1bO")]
WORD_KEYS = [b"\x1bb", b"\x1bf", b"\x1bd", b"\x1b\x7f", b"\x1b\x08", b"\x1b\x1b[D", b"\x1b\x1bOC"]
REPORTS = [
    b"\x1b[M u%",
    b"\x1b[M#\xff\xc3",
    b"\x1b[<0;12;3M",
    b"\x1b[<0;-1;3m",
    b"\x1b[32;12;3M",
    b"\x1b[I",
    b"\x1b[O",
    b"\x1b[12;40R",
    b"\x1b[?1u",
    b"\x1b[?2026;2$y",
    b"\x1b[4;2$y",
    b"\x1b[>1;4000;29c",
    b"\x1b[8;23;80t",
    b"\x1b[27;5;13~",
    b"\x1b[117;3u",
    b"\x1bO2P",
    b"\x1bO1;5R",
    b"\x1b]11;rgb:1e1e/1e1e/2e2e\x07",
    b"\x1b]52;c;dW5kbw==\x1b\\",
    "\x1b]lüber Ü\x1b\\".encode(),
    b"\x1bP1$r0;1m\x1b\\",
    b"\x1bP1+r524742=38\x1b\\",
    b"\x1bP>|XTerm(380)\x1b\\",
    b"\x1bP!|00000000\x1b\\",
    b"\x1b_Gi=1;OK\x1b\\",
    b"\x1b[200~uQ\x1b[201~",
    b"\x1b[201~",
]
# A stall just after one of these lets it through alone, in case the GM has bound it.
STARTS = set("]P_")
ENTER = b"\x1bOM"
KNOWN = [each for each in (*TEXTUALS, *REPORTS) if each != ENTER]
TERMINALS = (
    "xterm-256color xterm-xfree86 tmux-256color screen-256color linux rxvt rxvt-unicode putty "
    "st-256color vte-256color konsole alacritty kitty iTerm2.app ms-terminal mintty vt220"
).split()
CAPABILITIES = {
    "kcuu1": "up",
    "kcud1": "down",
    "kcub1": "left",
    "kcuf1": "right",
    "khome": "home",
    "kend": "end",
    "kpp": "pageup",
    "knp": "pagedown",
    "kdch1": "delete",
    "kbs": "backspace",
    "kcbt": "shift+tab",
    "kent": "enter",
    "kLFT5": "ctrl+left",
    "kRIT5": "ctrl+right",
    "kDC5": "ctrl+delete",
    **{f"kf{n}": f"f{n}" for n in range(1, 13)},
}


@pytest.fixture
def hotkeys(monkeypatch):
    """Every key that gets as far as the hotkeys."""
    pressed, hotkey = [], router._hotkey
    monkeypatch.setattr(router, "_hotkey", lambda b, key: (pressed.append(key), hotkey(b, key)))
    return pressed


def events_of(*reads, term=""):
    """With a stall after each read."""
    keyboard = Keyboard(term)
    return [event for read in reads for event in (*keyboard.feed(read), *keyboard.time_out())]


def terminfo_keys(term):
    if not shutil.which("infocmp"):
        pytest.skip("ncurses is not installed")
    entry = subprocess.run(["infocmp", "-x", "-1", term], capture_output=True)
    if entry.returncode:
        pytest.skip(f"terminfo has no {term}")

    # An escape is \E, ^I is ctrl+i, and a backslash before anything else only quotes it.
    def unquoted(found):
        return found[1].replace(b"E", b"\x1b") if found[1] else bytes([found[0][1] ^ 64])

    return {
        name.decode(): re.sub(rb"\\(.)|\^.", unquoted, value)
        for name, value in re.findall(rb"\t(k\w+)=(.*),", entry.stdout)
        if name != b"kmous"
    }


def test_no_hotkey_of_ours_is_the_start_of_a_sequence():
    assert not {key.key for each in every_command() for key in each.keys} & {*STARTS, *"[OX^"}


def test_a_stall_at_any_byte_of_any_sequence_leaves_the_line_as_if_it_came_whole(table, hotkeys):
    for sequence in KNOWN:
        lines = set()
        for place in range(len(sequence)):
            table.board.ask("note", "the old lamp", back=4)
            table.apply(events_of(sequence[:place], sequence[place:] + b"u"))
            lines.add(table.board.prompt.text)
        assert len(lines) == 1 and set(hotkeys) <= STARTS, sequence
        assert len(lines.pop()) <= len("the old lamp" + "uQ" + "u")


@pytest.mark.parametrize("seed", range(20))
def test_no_run_of_sequences_in_an_open_line_fires_a_hotkey_however_it_is_split(
    table, hotkeys, seed
):
    random = Random(seed)
    table.board.ask("note", "the old lamp")
    for _ in range(40):
        groups = random.choices([KNOWN, REPORTS, WORD_KEYS, ["uQ7é李".encode()]], k=4)
        data = b"".join(map(random.choice, groups))
        ends = sorted(random.choices(range(len(data)), k=random.randrange(len(data))))
        keyboard = Keyboard()
        chunks = [data[a:b] for a, b in zip([0, *ends], [*ends, len(data)], strict=True)]
        table.apply([event for chunk in chunks for event in keyboard.feed(chunk)])
        assert table.board.prompt and not hotkeys, chunks
    assert table.log == []


def test_only_the_keypad_types_a_character():
    typing = {
        sequence
        for sequence in (*TEXTUALS, *REPORTS)
        if any(getattr(event, "character", None) for event in events_of(sequence))
    }
    assert typing == {b"\x1bO%c" % key for key in b"jkmnopqrstuvwxy"}


@pytest.mark.parametrize("term", TERMINALS)
def test_every_key_in_terminfo_is_one_key_or_none_and_the_usual_ones_are_named(term):
    keys = terminfo_keys(term)
    for name, sequence in keys.items():
        found = [event.key for event in events_of(sequence, term=term)]
        if sequence.startswith(b"\x1b\x1b") and name not in ("kLFT3", "kRIT3"):
            assert found[0] == "escape" and len(found) == 2  # the same bytes as Esc and that key
        elif name in CAPABILITIES and sequence != b"\x1a":
            assert found == [CAPABILITIES[name]], name
        else:
            assert len(found) <= 1 and "escape" not in found, name
