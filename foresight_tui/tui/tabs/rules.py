"""The GM screen."""

from functools import lru_cache
from itertools import accumulate

from textual.app import ComposeResult

from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words
from foresight_tui.rules.ruleset import Feature
from foresight_tui.rules.table import Table
from foresight_tui.text import joined
from foresight_tui.tui.lines import Line, paragraph, rated
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.sizes import tab_width
from foresight_tui.tui.tabs.tab import Host, Tab
from foresight_tui.tui.widgets.boxes import Box


@lru_cache(maxsize=64)
def _lines(table: Table, width: int) -> list[Line]:
    grid = [rated(row, "text" if n else "muted") for n, row in enumerate(table.grid())]
    notes = [row for note in table.notes for row in paragraph(note, width, "text", "  ")]
    return [[(table.heading, "title")], *grid, *notes, []]


class RulesTab(Tab):
    name, number = "rules", 7

    def tables(self) -> list[list[Line]]:
        from foresight_tui.rules.reference import searched

        found = searched(self.campaign.rules, self.query)
        return [_lines(table, tab_width(self.board.size[0]) - 4) for table in found]

    def cursor(self, pane: int) -> tuple[int, int]:
        return self.placed(0, max(1, sum(map(len, self.tables())) - 3))

    def find(self, query: str) -> None:
        super().find(query)
        self.place(0, 0)

    def hints(self) -> tuple[str, ...]:
        return ("find", "next table", "previous table")

    def compose(self) -> ComposeResult:
        yield Box(self._tables)

    def _tables(self, width: int) -> Pane:
        lines = [line for table in self.tables() for line in table]
        top = self.cursor(0)[0]
        # Blank rows at the end let any table come to the top.
        rows = [*lines, *[[]] * (self.board.size[1] - 10)]
        borrowed = "† borrowed" if self.campaign.offers(Feature.QUALITY) else ""
        return Pane(
            self.titled(self.campaign.rules.title),
            rows if lines else [[("Nothing matches. Esc clears the search.", "muted")]],
            joined(borrowed, "‡ our ruling"),
            focused=True,
            top=top,
        )


@command(
    "leaf [back]",
    "Go to the next table, or the one before.",
    keys=(
        Key("n", "next table", "rules", enter=True),
        Key("p", "previous table", "rules", "back", enter=True),
    ),
    scope="screen",
)
def leaf(board: Host, words: Words) -> None:
    tab = board.tabs["rules"]
    assert isinstance(tab, RulesTab)
    top, starts = tab.cursor(0)[0], [0, *accumulate(map(len, tab.tables()))][:-1]
    if words.flag("back"):
        tab.place(0, max((start for start in starts if start < top), default=0))
    else:
        tab.place(0, min((start for start in starts if start > top), default=top))
