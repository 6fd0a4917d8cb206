"""The GM screen, with its contents beside it."""

from bisect import bisect_right
from functools import partial
from itertools import accumulate

from textual.app import ComposeResult

from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words
from foresight_tui.rules.ruleset import Feature
from foresight_tui.rules.table import Table
from foresight_tui.text import joined
from foresight_tui.tui.lines import TEXT, Line
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.lists import list_pane
from foresight_tui.tui.panes.rule_tables import table_lines
from foresight_tui.tui.panes.sidebar import lately
from foresight_tui.tui.sizes import tab_width
from foresight_tui.tui.tabs.tab import Host, Tab
from foresight_tui.tui.widgets.boxes import Box, ListBox
from foresight_tui.tui.widgets.pages import Page
lazy from foresight_tui.rules.reference import searched

CONTENTS = 1  # a pane that takes clicks, but never the cursor


class RulesTab(Tab):
    name = "rules"

    def tables(self) -> list[Table]:
        return searched(self.campaign.rules, self.query)

    def _laid_out(self) -> list[list[Line]]:
        return [table_lines(table, tab_width(self.board.size[0]) - 4) for table in self.tables()]

    def starts(self) -> list[int]:
        """The row of each table's heading."""
        return [0, *accumulate(map(len, self._laid_out()))][:-1]

    def _at_top(self) -> int:
        return bisect_right(self.starts(), self.cursor(0)[0]) - 1

    def cursor(self, pane: int) -> tuple[int, int]:
        return self.placed(0, max(1, sum(map(len, self._laid_out())) - 2))

    def point(self, pane: int, row: int) -> None:
        if pane == CONTENTS and row < len(starts := self.starts()):
            self.place(0, starts[row])

    def find(self, query: str) -> None:
        super().find(query)
        self.place(0, 0)

    def copied(self) -> str:
        return self.tables()[self._at_top()].text() if self.tables() else ""

    def hints(self) -> tuple[str, ...]:
        return ("find", "next table", "previous table", "copy")

    def compose(self) -> ComposeResult:
        yield Box(self._tables)

    def side(self) -> Page:
        return "rules-side", self._compose_side

    def _compose_side(self) -> ComposeResult:
        yield ListBox(self._contents, "rules-contents", "fits")
        yield Box(lambda width: lately(self.campaign, width))

    def _contents(self, width: int) -> Pane:
        tables, at = self.tables(), self._at_top()

        def row(index: int, width: int) -> Line:
            table = tables[index]
            name = (table.title, "title" if index == at else TEXT)
            return [name, (" †" if table.borrowed else "", "muted")]

        pane = list_pane("Contents", len(tables), row, at, width, CONTENTS, focused=False)
        pane.note = f"{self.key('next table')} next · {self.key('previous table')} previous"
        return pane

    def _tables(self, width: int) -> Pane:
        lines = [line for table in self._laid_out() for line in table]
        title = self.titled(self.campaign.rules.title)
        if not lines:
            return Pane(title, [[("Nothing matches. Esc clears the search.", "muted")]], "", True)
        # Blank rows at the end let any table come to the top.
        rows = [*lines, *[[]] * (self.board.size[1] - 10)]
        borrowed = "† borrowed" if self.campaign.offers(Feature.QUALITY) else ""
        note = joined(borrowed, "‡ our ruling", f"{self._at_top() + 1} of {len(self.tables())}")
        top, scrolled = self.cursor(0)[0], partial(self.place, 0)
        return Pane(title, rows, note, focused=True, top=top, scrolled=scrolled)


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
    top, starts = tab.cursor(0)[0], tab.starts()
    if words.flag("back"):
        tab.place(0, max((start for start in starts if start < top), default=0))
    else:
        tab.place(0, min((start for start in starts if start > top), default=top))
