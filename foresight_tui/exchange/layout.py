"""Finds the tables of characters in a grid, among titles, captions and totals."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from msgspec import Struct

from foresight_tui.campaign.values import is_number
from foresight_tui.exchange.grid import Grid, Row, column_letters
from foresight_tui.exchange.headings import Headings, squashed

_SUMS = ("total", "totals", "grandtotal", "subtotal", "sum", "average", "mean")
_NOT_NAMES = ("", "value", "score", "rating", "level", "bef", "notes")
_SECTIONS = re.compile(
    r"pcs|npcs|(?:the)?party|players|(?:non)?(?:player)?characters|templates|extras|villains"
    r"|enemies|foes|allies|monsters|notes"
)
_PROSE = re.compile(
    r": |:$|^(?:# |//|--|==)|[0-9]{4}-[0-9]{2}|[0-9]/[0-9]+/[0-9]|^page [0-9]"
    r"|^\(?[0-9]+ (?:rows?|records?)\b|^end of |^(?:exported|generated|printed|updated) ",
    re.IGNORECASE,
)


class Table(Struct):
    header: list[str]
    rows: list[Row]  # one for each character
    left: int = 0  # the grid's column at which it starts
    turned: bool = False  # a character is a column of the grid

    def where(self, number: int) -> str:
        return f"column {column_letters(number)}" if self.turned else f"row {number}"


def tables_in(grid: Grid, headings: Headings, ignored: list[Row]) -> Iterator[Table]:
    """Rows that belong to no table go to `ignored`."""
    starts = list(_headers(grid, headings))
    ignored += grid.rows[: starts[0] if starts else None]
    for start, end in pairwise([*starts, len(grid.rows)]):
        header, *body = grid.rows[start:end]
        if not body:
            ignored.append(header)
        elif _is_turned(header[1], body, headings):
            yield _turned(header[1], body, headings)
        else:
            if end < len(grid.rows) and _is_title(header, body, grid.rows[end][0]):
                ignored.append(body.pop())
            for table in _side_by_side(header[1], body, headings):
                yield _without_captions(table, ignored)


def _headers(grid: Grid, headings: Headings) -> Iterator[int]:
    names = -1  # the column of the table that we are in
    for index, (number, cells) in enumerate(grid.rows):
        own = next((n for n, c in enumerate(cells) if c[:1].isalpha() and headings.is_name(c)), -1)
        if own < 0 and names >= 0:
            continue
        ratings = sum(map(headings.is_rating, cells))
        if names < 0:
            below = grid.rows[index + 1 : index + 12]
            cornered = (ratings > 1 and not cells[0]) or (
                ratings > 0 and squashed(cells[0]) == "npc"
            )
            is_header = own >= 0 or cornered or _heads_columns(cells, below, headings)
        else:
            # `Character` may also be someone's type.
            apart = number > grid.rows[index - 1][0] + 1 and any(
                map(headings.is_known, cells[:own] + cells[own + 1 :])
            )
            is_header = not any(map(is_number, cells)) and (own == names or ratings > 0 or apart)
        if is_header:
            names = max(own, 0)
            yield index
        elif names < 0 and not grid.titled:
            return


def _heads_columns(cells: list[str], below: list[Row], headings: Headings) -> bool:
    """Names across the top, with nothing to say so in the corner."""
    corner = squashed(cells[0]) in ("", "attribute", "attributes", "stat", "stats", "ability")
    next_is_rating = bool(below) and headings.is_rating(below[0][1][0])
    has_names = any(squashed(cell) not in _NOT_NAMES for cell in cells[1:])
    return corner and next_is_rating and has_names and _is_turned(cells, below, headings)


def _is_turned(header: list[str], body: list[Row], headings: Headings) -> bool:
    first = next((n for n, cell in enumerate(header) if headings.is_name(cell)), 0)
    labels = [cells[first] for _, cells in body[:200] if len(cells) > first + 1]
    across = header[first + 1 :]
    # Will and Dex may be people, so a heading that is spelled in full counts for more.
    down, along = (
        sum(3 if headings.exact(cell) else 1 for cell in cells if headings.is_known(cell))
        for cells in (labels, across)
    )
    return (
        down > max(along, 1)
        and 3 * sum(map(headings.is_known, labels)) >= len(labels)
        and (along < 2 * len(across))
    )


def _turned(header: list[str], body: list[Row], headings: Headings) -> Table:
    first = next((n for n, cell in enumerate(header) if headings.is_name(cell)), 0)
    columns = list(zip_longest(header, *(cells for _, cells in body), fillvalue=""))
    rows = [(n, list(cells)) for n, cells in enumerate(columns) if n != first and any(cells)]
    return Table(["name", *columns[first][1:]], rows, turned=True)


def _is_title(header: Row, body: list[Row], next_header: int) -> bool:
    """Whether the last row stands apart, and nearer to the table below."""
    number, cells = body[-1]
    above = body[-2][0] if len(body) > 1 else header[0]
    return sum(map(bool, cells)) == 1 and number - above > max(1, next_header - number - 1)


def _side_by_side(header: list[str], body: list[Row], headings: Headings) -> Iterator[Table]:
    names = [n for n, cell in enumerate(header) if headings.is_name(cell)]
    if not names:
        yield Table(["name", *header[1:]], body)
        return
    again = [n for n in names[1:] if header[n] == header[names[0]] and not header[n - 1]]
    for left, right in zip([0, *again], [*again, None], strict=True):
        rows = [(number, part) for number, cells in body if any(part := cells[left:right])]
        yield Table(header[left:right], rows, left)


def _without_captions(table: Table, ignored: list[Row]) -> Table:
    characters = []
    for row in table.rows:
        filled = [cell for cell in row[1] if cell]
        lone = len(filled) == 1 and len(table.header) > 1
        if (
            not any(map(squashed, filled))
            or (squashed(filled[0]) in _SUMS and not any(c[0].isalpha() for c in filled[1:]))
            or (lone and _is_caption(filled[0]))
        ):
            ignored.append(row)
        else:
            characters.append(row)
    table.rows = characters
    return table


def _is_caption(cell: str) -> bool:
    return bool(_SECTIONS.fullmatch(squashed(cell)) or _PROSE.search(cell) or cell.count(" ") > 6)
