"""One table of the GM screen, laid out to use the width that it has."""

from functools import lru_cache

from foresight_tui.rules.table import Table
from foresight_tui.tui.lines import TEXT, Line, paragraph, rated, width_of
from foresight_tui.tui.panes.columns import beside, dealt, heading, labelled

GAP = 4
LEAST_FOLDED = 4  # rows in each part of a table that is folded into columns
LEAST_FOR_NOTES = 36


@lru_cache(maxsize=128)
def table_lines(table: Table, width: int) -> list[Line]:
    grid = _folded(
        [rated(row, TEXT if n else "strong") for n, row in enumerate(table.grid())], width
    )
    size = max(map(width_of, grid), default=0) + GAP
    if grid and width - size >= LEAST_FOR_NOTES:
        body = beside([grid, _notes(table, width - size)], size)
    else:
        body = [*grid, *_notes(table, width)]
    return [heading(table.heading, width, "title"), *body, []]


def _folded(grid: list[Line], width: int) -> list[Line]:
    """A long, narrow table goes into several columns, each under the header."""
    size = max(map(width_of, grid), default=0) + GAP
    columns = min((width + GAP) // size, (len(grid) - 1) // LEAST_FOLDED)
    if columns < 2:
        return grid
    return beside([[grid[0], *part] for part in dealt(grid[1:], columns)], size)


def _notes(table: Table, width: int) -> list[Line]:
    if table.rows:
        return [row for note in table.notes for row in paragraph(note, width, "muted", "  ")]
    return [
        row
        for note in table.notes
        for row in labelled("‡ " if note[0] == "‡" else "· ", note.removeprefix("‡ "), width, "key")
    ]
