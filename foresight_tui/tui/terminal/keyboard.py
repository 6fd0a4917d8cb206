"""Splits terminal input into keys, clicks and pastes, the same however it is chunked.

Textual's parser names each complete sequence. Left to split a burst itself, it turns an Esc into
"^" and lets a paste's escape codes through as keys.
"""

import re
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

ESCAPE = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
LONGEST_PASTE = 100_000
LONGEST_KEY = 24  # Textual's parser would spell a much longer sequence out as keys
_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]?[@-~]|O[A-DFHP-S])")
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]*[ -/]?|O)?\Z")


class Keyboard:
    def __init__(self) -> None:
        self._pending = ""
        self._pasted: str | None = None

    @property
    def waiting(self) -> bool:
        """Whether it holds what may be the Esc key, or the start of something longer."""
        return self._pasted is None and self._pending == ESCAPE

    def feed(self, text: str) -> Iterator[Message]:
        text, self._pending, position = self._pending + text, "", 0
        while position < len(text):
            if self._pasted is not None:
                end = text.find(PASTE_END, position)
                stop = end if end >= 0 else max(position, len(text) - len(PASTE_END))
                self._pasted = (self._pasted + text[position:stop])[:LONGEST_PASTE]
                if end < 0:
                    self._pending = text[stop:]
                    return
                yield events.Paste(self._pasted)
                self._pasted, position = None, end + len(PASTE_END)
            elif text[position] != ESCAPE:
                yield from _named(text[position])
                position += 1
            elif sequence := _SEQUENCE.match(text, position):
                position = sequence.end()
                if sequence[0] == PASTE_START:
                    self._pasted = ""
                else:
                    yield from _named(sequence[0])
            elif _UNFINISHED.match(text, position):
                self._pending = text[position:]
                return
            else:
                yield events.Key("escape", ESCAPE)
                position += 1

    def time_out(self) -> Iterator[Message]:
        """Nothing followed, so it was the Esc key. Half a longer sequence waits for its rest."""
        if self.waiting:
            self._pending = ""
            yield events.Key("escape", ESCAPE)


def _named(sequence: str) -> Iterator[Message]:
    if sequence.isprintable():
        yield events.Key(sequence, sequence)
    elif len(sequence) <= LONGEST_KEY:
        found = XTermParser().feed(sequence)
        yield from (each for each in found if isinstance(each, events.Key | events.MouseEvent))
