"""Splits terminal input into keys, clicks and pastes, the same however it is chunked.

Left to split a burst itself, Textual's parser turns an Esc into "^", and spells out as keys both a
paste's escape codes and any sequence that it does not know.
"""

from codecs import getincrementaldecoder
from collections.abc import Iterator
from unicodedata import category

from textual import events
from textual.message import Message

from foresight_tui.tui.terminal.sequences import (
    BROKEN,
    COMPLETE,
    DOUBTFUL,
    ESCAPE,
    PASTE_END,
    PASTE_START,
    UNFINISHED,
    WITH_ALT,
    mouse_event,
    name_of,
)

LONGEST_PASTE = 100_000  # characters, of up to four bytes each
LONGEST_HELD = 64  # bytes of a reply, which is only going to be dropped
# Starts the name of a key that is Alt and that key while a line is open, and otherwise two keys.
ESCAPE_OR_ALT = "escape+"
# Not a key: the last Esc has turned out to be the start of a sequence that the link held up.
NOT_ESCAPE = "not escape"


class Keyboard:
    def __init__(self, term: str = "") -> None:
        self._linux_console = term.startswith("linux")
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._held = b""
        self._given = b""  # what a pause has just made into keys, perhaps wrongly
        self._pasted: bytes | None = None

    @property
    def waiting(self) -> bool:
        """Whether it holds something that is keys, unless more follows at once."""
        if self._pasted is not None or not self._held:
            return False
        # One byte alone, between two pauses, is somebody typing.
        return len(self._held) == 1 or not UNFINISHED.match(self._given + self._held)

    def feed(self, data: bytes) -> Iterator[Message]:
        data, self._held, position = self._held + data, b"", 0
        if self._given and not data.startswith(ESCAPE):
            whole = self._given + data
            if COMPLETE.match(whole):
                yield _key(NOT_ESCAPE)
                data = whole
            elif UNFINISHED.match(whole) or DOUBTFUL.match(whole):
                self._held = data
                return
        self._given = b""
        while position < len(data):
            if self._pasted is not None:
                end = data.find(PASTE_END, position)
                stop = end if end >= 0 else max(position, len(data) - len(PASTE_END))
                self._pasted = (self._pasted + data[position:stop])[: 4 * LONGEST_PASTE]
                if end < 0:
                    self._held = data[stop:]
                    return
                yield events.Paste(self._pasted.decode(errors="ignore")[:LONGEST_PASTE])
                self._pasted, position = None, end + len(PASTE_END)
            elif not data.startswith(ESCAPE, position):
                end = data.find(ESCAPE, position)
                stop = end if end >= 0 else len(data)
                yield from self._typed(data[position:stop])
                position = stop
            elif found := COMPLETE.match(data, position):
                position = found.end()
                yield from self._sequence(found[0])
            elif found := WITH_ALT.match(data, position):
                position = found.end()
                yield self._with_alt(found[0][1:].decode())
            elif UNFINISHED.match(data, position):
                rest = data[position:]
                self._held = rest[:LONGEST_HELD] + rest[LONGEST_HELD:][-1:]
                return
            elif DOUBTFUL.match(data, position):
                self._held = data[position:]
                return
            elif found := BROKEN.match(data, position):
                position = found.end()
            else:
                yield _key("escape")
                position += 1

    def time_out(self) -> Iterator[Message]:
        """Nothing followed, so what is held was typed. Half a sequence waits for its rest."""
        if self.waiting:
            held, self._held = self._held, b""
            self._given = held[held.rfind(ESCAPE) :] if ESCAPE in held else b""
            yield from self._typed(held)

    def _typed(self, data: bytes) -> Iterator[Message]:
        for character in self._decode(data):
            if category(character) != "Cc":
                yield _key(character)
            elif character.isascii():
                yield _key(name_of(character))

    def _sequence(self, sequence: bytes) -> Iterator[Message]:
        if sequence == PASTE_START:
            self._pasted = b""
        elif name := name_of(sequence.decode("latin-1")):
            yield _key(name)
        elif event := mouse_event(sequence):
            yield event

    def _with_alt(self, rest: str) -> Message:
        if rest == "\t" and self._linux_console:
            return _key("shift+tab")
        return _key(ESCAPE_OR_ALT + (name_of(rest) or rest))


def _key(name: str) -> events.Key:
    return events.Key(name, name if len(name) == 1 else None)
