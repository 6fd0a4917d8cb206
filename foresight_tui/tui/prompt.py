"""The one line that text is typed on."""

from collections.abc import Callable, Sequence
from unicodedata import category

from foresight_tui.commands.desk import LONGEST_LINE
from foresight_tui.errors import Refusal
from foresight_tui.text import clean
from foresight_tui.tui.glyphs import next_glyph

CANCELS = ("escape", "ctrl+g", "ctrl+c")


def _in_word(character: str) -> bool:
    """As in a shell, a word is letters and digits. Accents and joiners belong to it."""
    return character.isalnum() or category(character) in ("Mn", "Mc", "Cf")


def _past_word(text: str, inside: Callable[[str], bool] = _in_word) -> int:
    """How far it is to the end of the first word."""
    start = next((n for n, each in enumerate(text) if inside(each)), len(text))
    return next((n for n in range(start, len(text)) if not inside(text[n])), len(text))


def _word_left(text: str, cursor: int) -> int:
    return cursor - _past_word(text[:cursor][::-1])


def _word_right(text: str, cursor: int) -> int:
    return cursor + _past_word(text[cursor:])


def _space_left(text: str, cursor: int) -> int:
    return cursor - _past_word(text[:cursor][::-1], lambda each: not each.isspace())


# Where each key takes the cursor, and how far from the cursor each key deletes.
_MOVES: dict[str, Callable[[str, int], int]] = {
    "left": lambda text, cursor: next_glyph(text, cursor, -1),
    "right": lambda text, cursor: next_glyph(text, cursor, 1),
    **dict.fromkeys(("home", "ctrl+a"), lambda text, cursor: 0),
    **dict.fromkeys(("end", "ctrl+e"), lambda text, cursor: len(text)),
    **dict.fromkeys(("alt+b", "alt+left", "ctrl+left"), _word_left),
    **dict.fromkeys(("alt+f", "alt+right", "ctrl+right"), _word_right),
}
_CUTS: dict[str, Callable[[str, int], int]] = {
    "backspace": lambda text, cursor: max(0, cursor - 1),
    **dict.fromkeys(("delete", "ctrl+d"), _MOVES["right"]),
    "alt+backspace": _word_left,
    **dict.fromkeys(("alt+d", "alt+delete", "ctrl+delete"), _word_right),
    "ctrl+w": _space_left,
    "ctrl+u": _MOVES["home"],
    "ctrl+k": _MOVES["end"],
}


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

    def entered(self) -> str:
        """What Enter runs."""
        return self.line

    def insert(self, text: str) -> None:
        text = clean(text)
        if len(self.line) + len(text) > LONGEST_LINE:
            raise Refusal(f"A line can have at most {LONGEST_LINE:,} characters.")
        self._splice(self.cursor, self.cursor, text)

    def edit(self, key: str) -> None:
        if key in _MOVES:
            self.cursor = _MOVES[key](self.text, self.cursor)
        elif key in _CUTS:
            start, end = sorted((self.cursor, _CUTS[key](self.text, self.cursor)))
            self._splice(start, end, "")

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
