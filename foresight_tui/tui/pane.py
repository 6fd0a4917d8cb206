"""What a model gives a widget to draw. Its size, border and scrolling are the widget's."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from foresight_tui.tui.lines import Line


class Rows(Struct):
    """A long list, of which only the rows on show are made."""

    total: int
    row: Callable[[int], Line]


class Paragraphs(Struct):
    """Long text, of which only what is on show is wrapped. It scrolls by paragraphs."""

    total: int
    paragraph: Callable[[int], list[Line]]


class Pane(Struct):
    title: str = ""
    rows: Sequence[Line] | Rows | Paragraphs = ()
    note: str = ""  # in the lower border
    focused: bool = False
    grows: bool = False  # it takes the room of a neighbour that is not shown
    head: Sequence[Line] = ()  # above the rows, and never scrolled away
    foot: Sequence[Line] = ()  # likewise, below them
    spare: Sequence[int] = ()  # rows that are left out, in this order, before any scrolls
    # Where to scroll. The wheel may go elsewhere, until one of these changes.
    cursor: int = -1  # a row to keep in view
    top: int = -1  # the first row on show
    bottom: int = -1  # the last
    scrolled: Callable[[int], None] | None = None  # hears where the wheel has gone

    @property
    def total(self) -> int:
        return self.rows.total if isinstance(self.rows, Rows | Paragraphs) else len(self.rows)

    @property
    def height(self) -> int:
        """What it takes where the stylesheet says `height: auto`."""
        return len(self.head) + self.total + len(self.foot)

    @property
    def least_height(self) -> int:
        """In any less, it scrolls."""
        return self.height - len(self.spare)

    @property
    def is_made(self) -> bool:
        """Whether all its rows are, so that they cannot change with the model."""
        return not isinstance(self.rows, Rows | Paragraphs)

    def is_same_as(self, other: Pane | None) -> bool:
        return self.is_made and self == other

    def room(self, height: int) -> int:
        return max(1, height - len(self.head) - len(self.foot))

    def top_for(self, bottom: int, height: int) -> int:
        """The first row on show, when this one is the last."""
        room = self.room(height)
        if not isinstance(self.rows, Paragraphs):
            return max(0, bottom + 1 - len(self._left_out(room)) - room)
        for index in range(bottom, -1, -1):
            room -= len(self.rows.paragraph(index))
            if room < 0:
                return min(bottom, index + 1)
        return 0

    def shown(self, top: int, height: int) -> list[Line]:
        rows, room = self.rows, self.room(height)
        indexes = range(top, min(self.total, top + room))
        if isinstance(rows, Rows):
            lines = [rows.row(index) for index in indexes]
        elif isinstance(rows, Paragraphs):
            lines = []
            for index in indexes:
                if len(lines) < room:
                    lines += rows.paragraph(index)
        else:
            left_out = self._left_out(room)
            lines = [row for index, row in enumerate(rows) if index not in left_out][top:]
        return [*self.head, *lines[:room], *self.foot][:height]

    def _left_out(self, room: int) -> Sequence[int]:
        return self.spare[: max(0, self.total - room)]


# From the width that it has to the pane, or to None if it is not to be shown at all.
type Source = Callable[[int], Pane | None]
