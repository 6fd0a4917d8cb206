"""Searching every page, a little at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from foresight_tui.adventure.folder import Folder
from foresight_tui.errors import Refusal
from foresight_tui.text import clean, fold, unadorned

MOST_HITS = 500
SLICE = 20_000  # characters
BEFORE, LONGEST = 24, 200


class Hit(NamedTuple):
    page: str
    line: int
    text: str  # empty where it is the page's name that matches


class Search:
    """Case and accents are ignored. A hit is a line with every word, or else a page with them."""

    def __init__(self, folder: Folder, query: str, first: str = "") -> None:
        self.query = query
        self.hits: list[Hit] = []
        self.unread: list[str] = []  # why some pages were left out
        self.over = False
        self.done = 0.0
        self._words = fold(query).split()
        self._work = self._search(folder, first)

    def go_on(self) -> bool:
        """Returns whether there was more to do."""
        if self.over:
            return False
        self.done = next(self._work, 1)
        self.over = self.done == 1 or len(self.hits) >= MOST_HITS
        del self.hits[MOST_HITS:]
        return True

    def _has_all(self, folded: str) -> bool:
        return all(word in folded for word in self._words)

    def _search(self, folder: Folder, first: str) -> Iterator[float]:
        for stem, names in folder.by_stem.items():
            if self._words[0] in stem and self._has_all(stem):
                self.hits += (Hit(name, 0, "") for name in names)
        others = (name for name in folder.names if name != first)
        for nth, name in enumerate([first, *others] if first in folder.rows else others):
            try:
                for _ in self._search_page(name, folder.text(name)):
                    yield nth / len(folder.names)
            except Refusal as refusal:
                self.unread.append(str(refusal))

    def _search_page(self, name: str, text: str) -> Iterator[None]:
        start, line, missing, earlier = 0, 0, set(self._words), len(self.hits)
        nearest: Hit | None = None
        while start < len(text):
            end = text.find("\n", start + SLICE) + 1 or len(text)
            part = text[start:end]
            folded = unadorned(part)
            missing -= {word for word in missing if word in folded}
            if self._words[0] in folded:
                lines = zip(part.split("\n"), folded.split("\n"), strict=True)
                for n, (words, plain) in enumerate(lines, line):
                    if self._words[0] in plain and (not nearest or self._has_all(plain)):
                        hit = Hit(name, n, _around(words, plain.index(self._words[0])))
                        nearest = nearest or hit
                        if self._has_all(plain):
                            self.hits.append(hit)
            start, line = end, line + part.count("\n")
            yield None
        if nearest and not missing and len(self.hits) == earlier:
            self.hits.append(nearest)


def _around(line: str, place: int) -> str:
    start = line.rfind(" ", 0, place - BEFORE) + 1 if place > 2 * BEFORE else 0
    start = max(start, place - 2 * BEFORE)
    return ("…" if start else "") + clean(line[start : start + LONGEST]).strip()
