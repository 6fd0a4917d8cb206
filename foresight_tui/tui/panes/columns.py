"""Headings, labelled paragraphs and aligned columns, for the inside of a pane."""

from collections.abc import Sequence
from itertools import zip_longest

from foresight_tui.tui.lines import TEXT, Line, cut, fit, paragraph, width_of


def heading(title: str, width: int, role: str = "accent") -> Line:
    label = (f"{title} ", role)
    return [label, ("─" * (width - width_of([label])), "border")]


def labelled(label: str, text: str, width: int, role: str = "muted", ink: str = TEXT) -> list[Line]:
    """The text hangs from the label, and keeps its own line breaks."""
    indent = width_of([(label, role)])
    rows = [row for line in text.split("\n") for row in paragraph(line, width - indent, ink)]
    return [[(" " * indent if n else label, role), *row] for n, row in enumerate(rows)]


def aligned(
    rows: Sequence[Sequence[Line]], width: int, left: int = 1, most: int = 12
) -> list[Line]:
    """The first `left` columns are words, and the rest figures. Gaps grow as far as `most`."""
    sizes = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    gap = max(1, min(most, (width - sum(sizes)) // max(1, len(sizes) - 1)))
    while sum(sizes) + gap * (len(sizes) - 1) > width and max(sizes) > 4:
        sizes[sizes.index(max(sizes))] -= 1

    def placed(cell: Line, column: int) -> Line:
        lead = gap if column else 0
        if column >= left:
            lead += max(0, sizes[column] - width_of(cell))
        return [(" " * lead, TEXT), *fit(cell, sizes[column] + (gap if column else 0) - lead)]

    return [[span for n, cell in enumerate(row) for span in placed(cell, n)] for row in rows]


def beside(blocks: Sequence[Sequence[Line]], size: int) -> list[Line]:
    """Each block in a column of this width, but for the last, which has what is left."""
    return [
        [*(span for line in lines[:-1] for span in fit(line, size)), *lines[-1]]
        for lines in zip_longest(*blocks, fillvalue=Line())
    ]


def dealt(rows: Sequence[Line], columns: int) -> list[Sequence[Line]]:
    """Into blocks of equal length, to be read down and then across."""
    length = max(1, -(-len(rows) // columns))
    return [rows[n : n + length] for n in range(0, len(rows), length)]


def short_name(name: str, most: int = 9) -> str:
    """For the head of a column."""
    return cut(name.partition(" ")[0], most).rstrip()
