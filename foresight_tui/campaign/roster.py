"""Finding characters by name, quickly enough for every key of a large campaign."""

import re
from bisect import bisect_left, insort
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from foresight_tui.campaign.character import Character
from foresight_tui.text import capital, fold, word_starts

GROUPS = ("PCs", "Absent", "NPCs", "Templates")
_GROUP_OF = {"npc": 2, "template": 3}
_LABEL = re.compile(r"[^\W\d]+[0-9]+")
REBUILD_AFTER = 50
# Scripts that are written without spaces are taken a character at a time.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"


@cache
def name_word() -> re.Pattern[str]:
    """It is slow to compile, and most starts never need it."""
    return re.compile(f"[{_UNSPACED}]|[^\\W_{_UNSPACED}]+")


class Row(NamedTuple):
    group: int
    stem: str  # sorts G2 before G10
    length: int
    name: str
    id: int
    words: str  # empty for a numbered label, which matches only whole


def row_of(character: Character) -> Row:
    name = fold(character.name)
    group, stem = _GROUP_OF.get(character.kind, int(character.absent)), name.rstrip("0123456789")
    words = "" if stem != name and _LABEL.fullmatch(name) else word_starts(name)
    return Row(group, stem, len(name), name, character.id, words)


def name_words(name: str) -> list[str]:
    return name_word().findall(fold(name))


def label_prefix(template: str, barred: set[str]) -> str:
    """The shortest start of the template's last word that is not another's."""
    word = "".join(filter(str.isalpha, template.split()[-1])) or "Extra"
    prefixes = [capital(word[:length]) for length in range(1, len(word) + 1)]
    return next((prefix for prefix in prefixes if prefix not in barred), prefixes[-1])


def position(rows: list[Row], character: Character | None) -> int:
    """Where someone is among these rows, or −1."""
    row = bisect_left(rows, row_of(character)) if character else len(rows)
    return row if character and row < len(rows) and rows[row].id == character.id else -1


class Roster:
    def __init__(self, rows: list[Row], ids: dict[str, int]) -> None:
        self.rows = rows
        self.ids = ids
        self.starting = lru_cache(maxsize=64)(self._starting)
        self.matching = lru_cache(maxsize=256)(self._matching)
        self._by_word: dict[str, tuple[int, ...]] | None = None

    @classmethod
    def of(cls, characters: Mapping[int, Character]) -> Roster:
        rows = sorted(map(row_of, characters.values()))
        return cls(rows, {row.name: row.id for row in rows})

    def changed(self, changes: Sequence[tuple[Character | None, Character | None]]) -> Roster:
        rows, ids = self.rows.copy(), self.ids.copy()
        for old, new in changes:
            if old:
                row = rows.pop(bisect_left(rows, row_of(old)))
                if ids.get(row.name) == row.id:
                    del ids[row.name]
            if new:
                insort(rows, row := row_of(new))
                ids[row.name] = row.id
        roster = Roster(rows, ids)
        if self._by_word is not None:
            roster._by_word = by_word = self._by_word.copy()
            for old, new in changes:
                for word in name_words(old.name) if old else ():
                    by_word[word] = tuple(id_ for id_ in by_word[word] if not old or id_ != old.id)
                for word in name_words(new.name) if new else ():
                    by_word[word] = (*by_word.get(word, ()), new.id if new else 0)
        return roster

    def with_word(self, word: str) -> tuple[int, ...]:
        """Everyone with this whole word in their name."""
        if self._by_word is None:
            found: dict[str, list[int]] = {}
            for row in self.rows:
                for each in name_word().findall(row.name):
                    found.setdefault(each, []).append(row.id)
            self._by_word = {each: tuple(ids) for each, ids in found.items()}
        return self._by_word.get(word, ())

    def group(self, name: str) -> list[Row]:
        index = GROUPS.index(name)
        return self.rows[bisect_left(self.rows, (index,)) : bisect_left(self.rows, (index + 1,))]

    @cached_property
    def labels(self) -> list[Row]:
        """Those who go by one such as G1."""
        return [row for row in self.rows if not row.words]

    @property
    def pcs(self) -> list[Row]:
        return [*self.group("PCs"), *self.group("Absent")]

    def _starting(self, typed: str) -> list[Row]:
        """Everyone with a word that starts so. Each letter narrows what the last one found."""
        among = self.starting(typed[:-1]) if 1 < len(typed) < 20 and typed.isascii() else self.rows
        needle = " " + fold(typed)
        return [row for row in among if needle in row.words]

    def _matching(self, typed: str) -> list[int]:
        """A whole name wins, then a whole word, then the start of a word."""
        key = fold(typed)
        if key in self.ids:
            return [self.ids[key]]
        found = self.starting(key) if key else []
        whole = [row for row in found if f" {key} " in row.words]
        return [row.id for row in (whole if whole or key[-1:].isdigit() else found)]
