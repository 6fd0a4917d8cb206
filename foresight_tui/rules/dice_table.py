"""A table of the GM's own, whose rows are picked by dice."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec import Struct


class TableDice(NamedTuple):
    number: int
    sides: int
    bonus: int = 0
    digits: bool = False  # a D66: one die is the tens, and one the units

    def total(self, faces: Sequence[int]) -> int:
        return (faces[0] * 10 + faces[1] if self.digits else sum(faces)) + self.bonus

    def ways(self) -> Counter[int]:
        """How many throws give each total."""
        faces = range(1, self.sides + 1)
        if self.digits:
            return Counter(map(self.total, product(faces, faces)))
        ways = Counter([self.bonus])
        for _ in range(self.number):
            before, ways = ways, Counter()
            for total, face in product(before, faces):
                ways[total + face] += before[total]
        return ways

    def __str__(self) -> str:
        dice = "d66" if self.digits else f"{self.number if self.number > 1 else ''}d{self.sides}"
        return f"{dice}{self.bonus:+}" if self.bonus else dice


class TableRow(NamedTuple):
    ranges: tuple[tuple[int, int], ...]
    text: str

    def holds(self, total: int) -> bool:
        return any(low <= total <= high for low, high in self.ranges)


class DiceTable(Struct, frozen=True):
    title: str
    dice: TableDice
    rows: tuple[TableRow, ...]

    def row(self, total: int) -> int | None:
        return next((n for n, row in enumerate(self.rows) if row.holds(total)), None)


@lru_cache(maxsize=4)
def chances_on(table: DiceTable) -> dict[int | None, Fraction]:
    """By row, with None for the totals that have none."""
    ways, by_row = table.dice.ways(), Counter[int | None]()
    for total in sorted(ways):
        by_row[table.row(total)] += ways[total]
    throws = ways.total()
    return {row: Fraction(count, throws) for row, count in by_row.items()}
