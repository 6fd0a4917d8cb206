from collections.abc import Sequence

from msgspec import Struct


class Table(Struct, frozen=True, eq=False):
    """One panel of the GM screen. Its first row is the header."""

    title: str
    rows: Sequence[Sequence[object]] = ()
    notes: Sequence[str] = ()
    borrowed: str = ""  # where it comes from, if not from this rule set's own book

    @property
    def heading(self) -> str:
        return f"{self.title} († {self.borrowed})" if self.borrowed else self.title

    def grid(self) -> list[str]:
        cells = [[str(cell) for cell in row] for row in self.rows]
        columns = list(zip(*cells, strict=True))
        widths = [max(map(len, column)) for column in columns]
        # Numbers line up on the right, and words on the left.
        wordy = [
            sum(c[:2].isalpha() for c in column[1:]) * 2 > len(cells) - 1 for column in columns
        ]
        gap = "  " if sum(widths) + 2 * len(widths) <= 76 else " "
        return [
            gap.join(
                cell.ljust(width) if left else cell.rjust(width)
                for cell, width, left in zip(row, widths, wordy, strict=True)
            ).rstrip()
            for row in cells
        ]

    def text(self) -> str:
        return "\n".join((self.heading, *self.grid(), *self.notes))
