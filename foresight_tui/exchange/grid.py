"""The cells of a CSV file, a spreadsheet's page or a Markdown table, within the limits."""

from collections.abc import Iterable

from msgspec import Struct

from foresight_tui.exchange.incoming import (
    MOST_BYTES,
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    too_large,
    too_many,
)

SPARE_ROWS = 1000  # for titles, headers and totals
type Row = tuple[int, list[str]]  # numbered as the GM sees it


class Grid(Struct):
    rows: list[Row]  # none is empty, or ends in an empty cell
    page: str = ""  # in a file that has several
    delimiter: str = ""  # of a CSV file
    titled: bool = True  # whether anything can stand above the header


class Tally:
    """Counts one file's cells as they come, so that too many are never held."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.rows = self.cells = self.letters = 0

    def take(self, rows: Iterable[Row]) -> list[Row]:
        kept = []
        for number, row in rows:
            if not any(row):
                continue
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                self._count(number, cells)
                kept.append((number, cells))
        return kept

    def _count(self, number: int, cells: list[str]) -> None:
        self.rows += 1
        self.cells += len(cells)
        self.letters += sum(map(len, cells))
        if len(cells) > MOST_COLUMNS:
            raise too_many(f"{self.file}, row {number},", MOST_COLUMNS, "columns")
        if self.rows > MOST_ROWS + SPARE_ROWS:
            raise too_many(self.file, MOST_ROWS, "rows")
        if self.cells > MOST_CELLS + SPARE_ROWS * 10:
            raise too_many(self.file, MOST_CELLS, "cells")
        if self.letters > MOST_BYTES:
            raise too_large(f"{self.file}, once unpacked,")


def column_letters(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
