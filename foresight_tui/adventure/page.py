"""One page. A long one is read only as far as it is needed, or while the app is idle."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

from foresight_tui.adventure.blocks import Contents, Link, spoken
from foresight_tui.text import fold
lazy from foresight_tui.adventure.reader import Reader

_NOT_A_LETTER = re.compile(r"[\W_]+")
_NUMBERED = re.compile(r"(.+)-([0-9]{1,4})")


class Page(Contents):
    def __init__(self, name: str, source: str, checked: Callable[[str], str]) -> None:
        """`checked` gives a line as it is to be run, or refuses what a note may not do."""
        super().__init__()
        self.name = name  # its path in the folder, with no ending
        self.source = source
        self.done = 0.0
        self._reading = Reader(source, self, checked).read()

    def read_on(self) -> bool:
        """One more stretch. Returns whether there was one."""
        if self.done == 1:
            return False
        self.done = next(self._reading, 1)
        return True

    def read_until(self, enough: Callable[[], object]) -> None:
        while not enough() and self.read_on():
            pass

    def read_all(self) -> Iterator[float]:
        while self.read_on():
            if self.done < 1:
                yield self.done

    def whole(self) -> Page:
        self.read_until(lambda: False)
        return self

    def has_reached(self, line: int) -> bool:
        return self.done == 1 or (bool(self.blocks) and self.blocks[-1].line > line)

    @property
    def title(self) -> str:
        self.read_until(lambda: self.blocks)
        # Only a heading that comes before any words names the whole page.
        first = next((b for b in self.blocks[:10] if b.cells and spoken(b.cells[0])), None)
        return spoken(first.cells[0]) if first and first.level == 1 else stem_of(self.name)

    def block_at(self, line: int) -> int:
        self.read_until(lambda: self.has_reached(line))
        return max(0, bisect_right(self.blocks, line, key=lambda block: block.line) - 1)

    def headings_to(self, block: int) -> int:
        """How many there are as far as this block."""
        return bisect_right(self.headings, block)

    def heading_over(self, block: int) -> int | None:
        nth = self.headings_to(block)
        return self.headings[nth - 1] if nth else None

    def line_of(self, heading: str) -> int | None:
        """By its words, by GitHub's anchor for it, or by Obsidian's ^id for a paragraph."""
        if heading.startswith("^"):
            found = re.search(rf"{re.escape(heading)}[ \t]*$", self.source, re.MULTILINE)
            return self.source.count("\n", 0, found.start()) if found else None
        if (line := next(self._lines_of(heading), None)) is not None:
            return line
        again = _NUMBERED.fullmatch(heading)
        lines = list(self._lines_of(again[1]))[int(again[2]) :] if again else []
        return lines[0] if lines else None

    def _lines_of(self, heading: str) -> Iterator[int]:
        wanted, seen = _letters(heading), 0
        while seen < len(self.headings) or self.read_on():
            fresh, seen = self.headings[seen:], len(self.headings)
            blocks = (self.blocks[index] for index in fresh)
            yield from (b.line for b in blocks if _letters(spoken(b.cells[0])) == wanted)

    @property
    def links(self) -> list[Link]:
        pieces = (piece for block in self.blocks for cell in block.cells for piece in cell)
        return list(dict.fromkeys(piece.to for piece in pieces if isinstance(piece.to, Link)))


def stem_of(name: str) -> str:
    return name.rpartition("/")[2]


def _letters(heading: str) -> str:
    return _NOT_A_LETTER.sub("", fold(heading)) or heading
