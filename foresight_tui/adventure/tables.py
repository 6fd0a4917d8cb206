"""Which tables can be rolled on, and what the first cell of each row means."""

import re

from foresight_tui.errors import Refusal
from foresight_tui.rules.dice_table import DiceTable, TableDice, TableRow
from foresight_tui.text import quote

MOST_DICE, MOST_TOTALS, MOST_ROWS = 10, 1000, 1000
_ANY = 10**6
_DIE = re.compile(
    r"(?:(?:roll|die|dice|result)\W*(?:an? )?)?\(?(?P<number>[0-9]{0,4})d(?P<sides>[0-9]{1,4}|%)"
    r"(?: ?(?P<bonus>[-+] ?[0-9]{1,3}))?\)?(?: (?:roll|result))?:?"
)
_N = r"(-?[0-9]{1,6})"
_BETWEEN = re.compile(rf"{_N}(?: ?(?:-+|to|\.\.) ?([0-9]{{1,6}}))?\.?")
_AT_LEAST = re.compile(rf"{_N} ?(?:\+|(?:or|and) (?:more|higher|above|over|up))|(?:≥|>=) ?{_N}")
_AT_MOST = re.compile(rf"{_N} ?(?:-|(?:or|and) (?:less|lower|below|under))|(?:≤|<=|up to) ?{_N}")
_DASHES = str.maketrans("‐‑‒–—−", "------")


def _tidy(cell: str) -> str:
    return " ".join(cell.lower().translate(_DASHES).split())


def names_a_die(heading: str) -> bool:
    return bool(_DIE.fullmatch(_tidy(heading)))


def dice_table(heading: list[str], rows: list[list[str]]) -> DiceTable:
    """A table with no numbers at all has its rows in order."""
    found = _DIE.fullmatch(_tidy(heading[0]))
    assert found
    number, sides = int(found["number"] or 1), int(found["sides"].replace("%", "100"))
    if not (1 <= number <= MOST_DICE and 2 <= sides <= MOST_TOTALS / number):
        raise Refusal(
            f"A table takes up to {MOST_DICE} dice, that add up to {MOST_TOTALS:,} at most."
        )
    if len(rows) > MOST_ROWS:
        raise Refusal(f"A table to roll on can have at most {MOST_ROWS:,} rows.")
    dice = TableDice(number, sides, int((found["bonus"] or "0").replace(" ", "")))
    if any(row[0] for row in rows):
        ranges = [_ranges(row[0], dice) for row in rows]
    else:
        ranges = [((total, total),) for total in sorted(dice.ways())]
    if (number, sides) == (1, 66) and not any(0 < low < 11 for row in ranges for low, _ in row):
        dice = TableDice(2, 6, dice.bonus, digits=True)
    results = (" · ".join(filter(None, row[1:])) for row in rows)
    title = " · ".join(filter(None, heading[1:]))
    return DiceTable(title, dice, tuple(map(TableRow, ranges, results, strict=False)))


def _ranges(cell: str, dice: TableDice) -> tuple[tuple[int, int], ...]:
    def face(text: str) -> int:
        is_top = (text, dice.sides) in (("00", 100), ("000", 1000))
        return dice.sides if is_top else int(text)

    ranges = []
    for part in filter(None, re.split(r" ?[,;/] ?| or (?=[0-9])", _tidy(cell))):
        if found := _AT_LEAST.fullmatch(part):
            ranges.append((face(found[1] or found[2]), _ANY))
        elif found := _AT_MOST.fullmatch(part):
            ranges.append((-_ANY, face(found[1] or found[2])))
        elif found := _BETWEEN.fullmatch(part):
            low, high = face(found[1]), face(found[2] or found[1])
            # A D10 shows 0 for ten, and a table that starts at 00 ends at 99.
            if dice[:3] == (1, 10, 0) and not (low and high):
                ranges.append((10, 10))
                high = high or (10 if low else 0)
            ranges += [(low, high)] if low <= high else [(low, _ANY), (-_ANY, high)]
        else:
            raise Refusal(f"The row {quote(cell)} of this table is not a number or a range.")
    return tuple(ranges)
