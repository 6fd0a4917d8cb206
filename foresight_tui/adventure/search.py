"""Searching every page, a little at a time."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, compress, cycle, islice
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


def _has_all(folded: bytes, words: list[bytes]) -> bool:
    return all(map(folded.__contains__, words))


class Lines:
    """A page's, and where each starts in its folded text."""

    def __init__(self, text: str, folded: bytes) -> None:
        self.texts = text.split("\n")
        lengths = (len(line) + 1 for line in folded.split(b"\n"))
        self.starts = array("L", accumulate(lengths, initial=0))


class Index:
    """Each page's text with no case or accents, as it was when it was last read."""

    def __init__(self) -> None:
        self.pages: dict[str, tuple[Stamp, bytes]] = {}
        self._size = 0
        self._lines: dict[str, Lines] = {}  # of long pages, which are slow to read again
        # Every word of a batch of short pages, once. A search passes over most batches by this.
        self._vocabularies: dict[str, bytes] = {}

    def is_current(self, folder: Folder, name: str) -> bool:
        return name in self.pages and self.pages[name][0] == folder.stamp(name)

    def read(self, folder: Folder, name: str) -> Iterator[bytes | None]:
        """Yields between slices, and last of all the folded text."""
        self._forget(name)
        stamp, text, parts = folder.stamp(name), folder.text(name), []
        for start in range(0, len(text), SLICE):
            if start:
                yield None
            parts.append(unadorned(text[start : start + SLICE]).encode(errors="replace"))
        folded = b"".join(parts)
        self._forget(name)  # another search may have read it meanwhile
        if self._size + len(folded) <= MOST_INDEXED:
            self.pages[name] = stamp, folded
            self._size += len(folded)
            if len(text) > SLICE:
                self._lines[name] = Lines(text, folded)
        yield folded

    def catch_up(self, folder: Folder, names: Iterable[str]) -> bool:
        """Read again any of these that has changed. Returns whether there was one."""
        stale = {name for name in names if name in self.pages and not self.is_current(folder, name)}
        for name in stale:
            with suppress(Refusal):
                list(self.read(folder, name))
        return bool(stale)

    def _forget(self, name: str) -> None:
        self._size -= len(self.pages.pop(name, (None, b""))[1])
        self._lines.pop(name, None)
        self._vocabularies.pop(name, None)

    def lines(self, folder: Folder, name: str, folded: bytes) -> Lines:
        return self._lines.get(name) or Lines(folder.text(name), folded)

    def fill(self, folder: Folder) -> Iterator[object]:
        for name in folder.names:
            if name not in self.pages and self._size < MOST_INDEXED - SLICE:
                with suppress(Refusal):
                    yield from self.read(folder, name)
        due = [n for n in folder.names if n not in self._vocabularies and n not in self._lines]
        for start in range(0, len(due), BATCH):
            yield from self._list_words(due[start : start + BATCH])

    def _list_words(self, names: list[str]) -> Iterator[None]:
        pages = {name: self.pages[name] for name in names if name in self.pages}
        words: set[bytes] = set()
        for _, folded in pages.values():
            words.update(folded.split())
            yield None
        vocabulary = b" ".join(words)
        # In a script without spaces, it would be as long as the pages.
        if 2 * len(vocabulary) < sum(len(folded) for _, folded in pages.values()):
            unchanged = (name for name, page in pages.items() if self.pages.get(name) is page)
            self._vocabularies |= dict.fromkeys(unchanged, vocabulary)

    def may_hold(self, names: list[str], words: list[bytes]) -> list[str]:
        """Those that had all these words when last read, and long ones, which are scanned once."""
        vocabularies = list(map(self._vocabularies.get, names))
        likely = {each for each in set(vocabularies) if each is None or _has_all(each, words)}
        return [
            name
            for name in compress(names, map(likely.__contains__, vocabularies))
            if name in self._lines or (name in self.pages and _has_all(self.pages[name][1], words))
        ]


class Search:
    """Case and accents are ignored. A hit is a line with every word, or else a page with them."""

    def __init__(self, folder: Folder, index: Index, query: str, first: str = "") -> None:
        self.hits: list[Hit] = []
        self.unread: list[str] = []  # why some pages were left out
        self.done = 0.0
        self._folder, self._index = folder, index
        self._turns = cycle(folder.names)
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

    def is_stale(self, folder: Folder, suspect: str = "") -> bool:
        """Each time, it looks at one more batch of pages, and at the one that is suspected."""
        if folder is not self._folder:
            return True
        batch = islice(self._turns, min(BATCH, len(folder.names))) if self.done == 1 else ()
        return self._index.catch_up(folder, (suspect, *batch))

    def _search(self, first: str) -> Iterator[float]:
        """What the index points to comes first, and then whatever has changed behind its back."""
        folder = self._folder
        for stem in [stem for stem in folder.by_stem if self._query[0] in stem]:
            if _has_all(stem.encode(), self._words):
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
                    due = self._index.may_hold(batch, self._words)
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
            place = folded.find(self._words[0])
            if place >= 0 and _has_all(folded, self._words[1:]):
                lines = self._index.lines(self._folder, name, folded)
                yield from self._list_hits(name, folded, lines, place)
        except Refusal as refusal:
            self.unread.append(str(refusal))

    def _list_hits(self, name: str, folded: bytes, lines: Lines, place: int) -> Iterator[None]:
        earlier, nearest = len(self.hits), list[Hit]()
        while place >= 0:
            line = bisect_right(lines.starts, place) - 1
            start, end = lines.starts[line : line + 2]
            whole = _has_all(folded[start:end], self._words)
            if line < len(lines.texts) and (whole or not nearest):
                before = len(folded[start:place].decode(errors="replace"))
                hit = Hit(name, line, _around(lines.texts[line], before))
                (self.hits if whole else nearest).append(hit)
                if not len(self.hits) % 20:
                    yield None
            place = folded.find(self._words[0], end)
        if len(self.hits) == earlier:
            self.hits += nearest
        yield None


def _around(line: str, place: int) -> str:
    start = line.rfind(" ", 0, place - BEFORE) + 1 if place > 2 * BEFORE else 0
    start = max(start, place - 2 * BEFORE)
    return ("…" if start else "") + clean(line[start : start + LONGEST]).strip()
