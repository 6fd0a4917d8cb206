"""The shapes of the escape sequences that terminals send, and what each one means."""

import re

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser

ESCAPE = b"\x1b"
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"
# Only a terminal starts a string like this: OSC, DCS and APC replies.
_REPLY = rb"(?: \]\d+; | \][lL] | P\d*[$+!>=@] | _G )"
_TEXT = rb"[^\x00-\x1f]*+"


def _after_escape(pattern: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"\x1b(?:%b)" % pattern, re.VERBOSE | re.DOTALL)


COMPLETE = _after_escape(
    rb"""
      \[M...                            # an old mouse report, in three raw bytes
    | \[\[[@-~]                         # the Linux console's F1 to F5
    | \[\d+\$                           # rxvt's shifted keys
    | \[(?![M\[])[\x20-?]*+[@-~]        # CSI
    | O(?: [\d;]*+[@-~] | \x20 )        # SS3
    | \]%b\x07                          # OSC may end with a bell
    | [\]P_^X]%b\x1b\\                  # OSC, DCS, APC, PM and SOS
    """
    % (_TEXT, _TEXT)
)
# Alt and a key that edits the line, which are the same bytes as Esc and then that key.
WITH_ALT = _after_escape(rb"[bfd\x7f\x08\t] | \x1b(?: [\[O][CD] | \[3~ )")
# The start of a sequence, whose rest is waited for however long the link stalls.
UNFINISHED = _after_escape(
    rb"(?: \[M.{0,2} | \[\[ | \[[\x20-?]*+ | O[\d;]*+ | \x1b(?:\[3?|O) | [\]P]\d+ | %b%b\x1b? )\Z"
    % (_REPLY, _TEXT)
)
# Either the start of a sequence, or Esc and perhaps some typing. Only a pause tells which.
DOUBTFUL = _after_escape(rb"(?: \x1b? | [\]P_^X]%b\x1b? )\Z" % _TEXT)
# The start of a sequence that something else broke into.
BROKEN = _after_escape(rb"\[\[ | \[[\x20-?]*+ | %b%b" % (_REPLY, _TEXT))

_OLD_MOUSE = b"\x1b[M"
_MOUSE = re.compile(rb"\x1b\[<\d{1,4};\d{1,4};\d{1,4}[Mm]")
# Where Textual's list is silent, or differs from terminfo.
_OUR_NAMES = {
    "\x1bOl": ",",
    "\x1bOX": "=",
    "\x1bO ": " ",
    "\x1bOI": "tab",
    "\x1bOb": "ctrl+down",
    "\x1b[167;5u": "",
    "\x1b[7^": "ctrl+home",
    "\x1b[8^": "ctrl+end",
    "\x1b[5;7~": "alt+ctrl+pageup",
    "\x1b[5;8~": "alt+ctrl+shift+pageup",
}


def name_of(sequence: str) -> str:
    """A key's name, or the character that it types, or nothing."""
    if sequence in _OUR_NAMES:
        return _OUR_NAMES[sequence]
    keys = ANSI_SEQUENCES_KEYS.get(sequence)
    if isinstance(keys, tuple):
        # Textual lists Alt and an arrow as two keys, the first of them Esc.
        return f"alt+{keys[1].value}" if len(keys) > 1 else keys[0].value
    return keys if isinstance(keys, str) else ""


def mouse_event(sequence: bytes) -> events.MouseEvent | None:
    if sequence.startswith(_OLD_MOUSE):
        sequence = b"\x1b[<%d;%d;%dM" % tuple(byte - 32 for byte in sequence[len(_OLD_MOUSE) :])
    if not _MOUSE.fullmatch(sequence):
        return None
    event = XTermParser().parse_mouse_code(sequence.decode())
    return event if isinstance(event, events.MouseEvent) else None
