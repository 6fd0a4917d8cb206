"""The one line that text is typed on."""

import re
from collections.abc import Callable, Sequence

from foresight_tui.commands.core.desk import LONGEST_LINE
from foresight_tui.errors import Refusal
from foresight_tui.text import clean

CANCELS = ("escape", "ctrl+g", "ctrl+c")
_WORD_BEFORE = re.compile(r"\S*\s*")


class Prompt:
    def __init__(
        self,
        command: str,
        text: str = "",
        back: int = 0,
        default: Callable[[str], str] | None = None,
    ) -> None:
        self.default = default  # gives what a hotkey puts before the text
        self.command = command  # empty on the command line
        self.text = text
        self.cursor = len(text) - back
        self.error = ""
        self.offers: Sequence[str] = ()  # whole texts that Tab or the arrows are going through
        self.offer = -1
        self.recalling = False
        self.stem = text  # the text from which those were found

    def lead(self, text: str) -> str:
        return self.default(text) if self.default else ""

    def before(self, text: str) -> str:
        return f"{self.command} {self.lead(text)}" if self.command else ""

    @property
    def line(self) -> str:
        return self.before(self.text) + self.text

    def insert(self, text: str) -> None:
        text = clean(text)
        if len(self.line) + len(text) > LONGEST_LINE:
            raise Refusal(f"A line can have at most {LONGEST_LINE:,} characters.")
        self._splice(self.cursor, self.cursor, text)

    def edit(self, key: str) -> None:
        cursor, size = self.cursor, len(self.text)
        before, after = (
            _WORD_BEFORE.match(self.text[:cursor][::-1].lstrip()),
            _WORD_BEFORE.match(self.text, cursor),
        )
        assert before and after
        word_start = len(self.text[:cursor].rstrip()) - len(before[0].rstrip())
        moves = {
            "left": cursor - 1,
            "right": cursor + 1,
            "home": 0,
            "ctrl+a": 0,
            "end": size,
            "ctrl+e": size,
            "ctrl+left": word_start,
            "ctrl+right": after.end(),
        }
        cuts = {
            "backspace": (cursor - 1, cursor),
            "delete": (cursor, cursor + 1),
            "ctrl+d": (cursor, cursor + 1),
            "ctrl+w": (word_start, cursor),
            "ctrl+u": (0, cursor),
            "ctrl+k": (cursor, size),
        }
        if key in moves:
            self.cursor = max(0, min(size, moves[key]))
        elif key in cuts:
            self._splice(max(0, cuts[key][0]), cuts[key][1], "")

    def cycle(self, offers: Sequence[str], step: int, recalling: bool = False) -> None:
        """Go through these in place of the text, and at last come back to what was typed."""
        if not self.offers or recalling != self.recalling:
            self.offers, self.offer, self.stem = offers, -1, self.text
        self.recalling = recalling
        if recalling:
            self.offer = max(-1, min(len(self.offers) - 1, self.offer + step))
        else:
            self.offer = (self.offer + 1 + step) % (len(self.offers) + 1) - 1
        self.text = self.offers[self.offer] if self.offer >= 0 else self.stem
        self.cursor, self.error = len(self.text), ""
        if len(self.offers) == 1 and not recalling:
            self.offers = ()

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor, self.error, self.offers, self.offer = start + len(text), "", (), -1
