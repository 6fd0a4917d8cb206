"""A page at one width: its rows, made as they are needed, and drawn with their marks."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate, islice
from typing import NamedTuple

from foresight_tui.adventure.blocks import Playable
from foresight_tui.adventure.page import Page
from foresight_tui.campaign.mark import Mark
from foresight_tui.campaign.roster import Roster
from foresight_tui.tui.lines import SELECTED, TEXT, Line
from foresight_tui.tui.pane import Rows
from foresight_tui.tui.tabs.notes.layout import BAR, ROLLED, SIGN, Layout, Target

NEAR = 60  # rows that are laid out on each side of the cursor
MOST_OFFERED = 2000  # blocks
STOPS = 100_000  # a click's row is its block times this, plus its stop
type Marks = Mapping[Playable, Mark]


class At(NamedTuple):
    """A place for the cursor. They sort as they are read."""

    block: int
    row: int
    stop: int = -1


class PageRows:
    def __init__(self, page: Page, width: int, roster: Roster) -> None:
        self.page, self.width, self.roster = page, width, roster
        self._layouts: dict[int, Layout] = {}
        # The blocks on offer to the widget, and the row at which each starts, and the last ends.
        self._first, self._starts = 0, [0]

    def has(self, block: int) -> bool:
        self.page.read_until(lambda: block < len(self.page.blocks))
        return 0 <= block < len(self.page.blocks)

    def __getitem__(self, block: int) -> Layout:
        if block not in self._layouts:
            self._layouts[block] = Layout(self.page, block, self.width, self.roster)
        return self._layouts[block]

    def target(self, at: At) -> Target | None:
        if not self.has(at.block):
            return None
        stops = self[at.block].stops
        return (
            stops[at.stop].target
            if 0 <= at.stop < len(stops)
            else self.page.blocks[at.block].part_of
        )

    def offer(self, first: int, around: int, end: int | None = None) -> None:
        """Blocks from `first` to `end`, but of a long page only those that are near `around`."""
        start = around
        rows = 0
        while start > first and rows < NEAR:
            start -= 1
            rows += len(self[start].rows)
        if (
            not first <= self._first <= start <= self._first + len(self._starts) - 1
            or end is not None
        ):
            self._first, self._starts = start, [0]
        while (block := self._first + len(self._starts) - 1) != end and self.has(block):
            if block > around and self._starts[-1] - self._starts[around + 1 - self._first] > NEAR:
                break
            self._starts.append(self._starts[-1] + len(self[block].rows))

    def lay_out_more(self) -> bool:
        """Unless the page is very long, all of it ends up on offer, for the wheel to go through."""
        total = len(self.page.blocks)
        if total > MOST_OFFERED or len(self._starts) > total:
            return False
        missing = (block for block in range(total) if block not in self._layouts)
        if not [self[block] for block in islice(missing, 20)]:
            heights = (len(self[block].rows) for block in range(total))
            self._first, self._starts = 0, [0, *accumulate(heights)]
        return True

    def row_of(self, block: int, row: int = 0) -> int:
        """Among those on offer."""
        index = max(0, min(block - self._first, len(self._starts) - 1))
        return min(self._starts[index] + row, self._starts[-1] - 1)

    def at(self, row: int) -> At:
        """The reverse of `row_of`."""
        nth = bisect_right(self._starts, row) - 1
        return At(self._first + nth, row - self._starts[nth])

    def drawn(
        self, marks: Marks, cursor: At | None = None, focused: bool = True, gutter: bool = True
    ) -> Rows:
        first, starts = self._first, self._starts
        skipped = self[first].first if starts[-1] and not gutter else 0

        def row(index: int) -> Line:
            nth = bisect_right(starts, index + skipped) - 1
            at = At(first + nth, index + skipped - starts[nth])
            line = self._line(at, marks, cursor if focused else None, gutter)
            here = cursor is not None and cursor[:2] == at[:2]
            return [("▸" if here else " ", "accent"), *line] if gutter else line

        return Rows(starts[-1] - skipped, row)

    def _line(self, at: At, marks: Marks, cursor: At | None, clicks: bool) -> Line:
        block, layout = self.page.blocks[at.block], self[at.block]
        own = block.part_of
        chosen = self.target(cursor) if cursor else None
        # All of a quote or a block is lit, and of a table only its heading.
        all_lit = bool(own and own is chosen and own.kind != "clue" and block.kind != "row")
        line: Line = []
        for text, role, stop in layout.rows[at.row]:
            target = layout.stops[stop].target if stop >= 0 else own
            if role in (SIGN, BAR, ROLLED):
                assert isinstance(target, Playable)
                mark = marks.get(target)
                text, role = _sign(role, target, mark, at.block - target.block - 1)
            elif (
                own
                and own.kind in ("clue", "quote")
                and role == TEXT
                and own.is_done(marks.get(own))
            ):
                role = "muted"
            if all_lit or (
                cursor and stop >= 0 and (cursor.block, cursor.stop) == (at.block, stop)
            ):
                role += SELECTED
            click = f"|row:0:{at.block * STOPS + stop + 1}" if clicks else ""
            line.append((text, role + click))
        return line


def _sign(role: str, playable: Playable, mark: Mark | None, row: int) -> tuple[str, str]:
    done = playable.is_done(mark)
    if role == BAR:
        return "┃ ", "border" if done or playable.problem else "accent"
    if role == ROLLED:
        rolled = (
            mark
            and mark.rolled is not None
            and playable.table
            and playable.table.row(mark.rolled) == row
        )
        return "→ " if rolled else "  ", "good"
    if playable.kind == "clue":
        return ("[x] ", "good") if done else ("[ ] ", "accent")
    if playable.problem:
        return "× ", "bad"
    return ("✓ ", "good") if done else ("» ", "accent")
