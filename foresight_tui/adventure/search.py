"""Searching every page, a little at a time."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from foresight_tui.adventure.folder import Folder, Stamp
from foresight_tui.errors import Refusal
from foresight_tui.text import clean, fold, unadorned

MOST_HITS = 500
MOST_INDEXED = 32 * 2**20  # bytes; pages past this are read for each search
SLICE = 50_000  # characters
BATCH = 200  # pages
BEFORE, LONGEST = 24, 200


class Hit(NamedTuple):
    page: str
    line: int
    text: str  # empty where it is the page's name that matches


class Index:
    """Each page's text with no case or accents, as it was when it was last read."""

    def __init__(self) -> None:
        self.pages: dict[str, tuple[Stamp, bytes]] = {}
        self._size = 0
        self._lines: dict[str, list[str]] = {}  # of long pages, which are slow to read again

    def is_current(self, folder: Folder, name: str) -> bool:
        return name in self.pages and self.pages[name][0] == folder.stamp(name)

    def read(self, folder: Folder, name: str) -> Iterator[bytes | None]:
        """Yields between slices, and last of all the folded text."""
        stamp, text, parts = folder.stamp(name), folder.text(name), []
        for start in range(0, len(text), SLICE):
            if start:
                yield None
            parts.append(unadorned(text[start : start + SLICE]).encode(errors="replace"))
        folded = b"".join(parts)
        self._size -= len(self.pages.pop(name, (None, b""))[1])
        self._lines.pop(name, None)
        if self._size + len(folded) <= MOST_INDEXED:
            self.pages[name] = stamp, folded
            self._size += len(folded)
            if len(text) > SLICE:
                self._lines[name] = text.split("\n")
        yield folded

    def lines(self, folder: Folder, name: str) -> list[str]:
        return self._lines.get(name) or folder.text(name).split("\n")

    def fill(self, folder: Folder) -> Iterator[object]:
        for name in folder.names:
            if name not in self.pages and self._size < MOST_INDEXED - SLICE:
                with suppress(Refusal):
                    yield from self.read(folder, name)


class Search:
    """Case and accents are ignored. A hit is a line with every word, or else a page with them."""

    def __init__(self, folder: Folder, index: Index, query: str, first: str = "") -> None:
        self.hits: list[Hit] = []
        self.unread: list[str] = []  # why some pages were left out
        self.done = 0.0
        self._folder, self._index = folder, index
        self._query = fold(query).split()
        self._words = [word.encode() for word in self._query]
        self._work = self._search(first) if self._query else iter(())

    def go_on(self) -> bool:
        """Returns whether there was more to do."""
        if self.done == 1:
            return False
        self.done = next(self._work, 1) if len(self.hits) < MOST_HITS else 1
        del self.hits[MOST_HITS:]
        return True

    def _has_all(self, folded: bytes) -> bool:
        return all(map(folded.__contains__, self._words))

    def _search(self, first: str) -> Iterator[float]:
        """What the index points to comes first, and then whatever has changed behind its back."""
        folder, known, word = self._folder, self._index.pages, self._words[0]
        for stem in [stem for stem in folder.by_stem if self._query[0] in stem]:
            if self._has_all(stem.encode()):
                self.hits += (Hit(name, 0, "") for name in folder.by_stem[stem])
        names = sorted(folder.names, key=first.__ne__)
        searched: set[str] = set()
        for sweep in (0, 1):
            for start in range(0, len(names), BATCH):
                done, batch = (sweep + start / len(names)) / 2, names[start : start + BATCH]
                if sweep:
                    stale = (n for n in batch if n not in searched)
                    due = [n for n in stale if not self._index.is_current(folder, n)]
                else:
                    likely = (n for n in batch if n in known and word in known[n][1])
                    due = [n for n in likely if self._has_all(known[n][1])]
                for name in due:
                    searched.add(name)
                    yield from (done for _ in self._search_page(name))
                yield done

    def _search_page(self, name: str) -> Iterator[object]:
        try:
            if self._index.is_current(self._folder, name):
                folded = self._index.pages[name][1]
            else:
                for read in self._index.read(self._folder, name):
                    folded = read or b""
                    yield None
            if self._has_all(folded):
                yield from self._list_hits(name, folded, self._index.lines(self._folder, name))
        except Refusal as refusal:
            self.unread.append(str(refusal))

    def _list_hits(self, name: str, folded: bytes, lines: list[str]) -> Iterator[None]:
        line, end, earlier, nearest = 0, 0, len(self.hits), list[Hit]()
        while (place := folded.find(self._words[0], end)) >= 0:
            start = folded.rfind(b"\n", 0, place) + 1
            line += folded.count(b"\n", max(0, end - 1), start)
            end = folded.find(b"\n", place) + 1 or len(folded)
            if line < len(lines) and ((whole := self._has_all(folded[start:end])) or not nearest):
                before = len(folded[start:place].decode(errors="replace"))
                hit = Hit(name, line, _around(lines[line], before))
                (self.hits if whole else nearest).append(hit)
                if not len(self.hits) % 20:
                    yield None
        if len(self.hits) == earlier:
            self.hits += nearest
        yield None


def _around(line: str, place: int) -> str:
    start = line.rfind(" ", 0, place - BEFORE) + 1 if place > 2 * BEFORE else 0
    start = max(start, place - 2 * BEFORE)
    return ("…" if start else "") + clean(line[start : start + LONGEST]).strip()
