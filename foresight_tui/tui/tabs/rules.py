"""The GM screen."""

from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words
from foresight_tui.rules.ruleset import Feature
from foresight_tui.rules.table import Table
from foresight_tui.text import joined
from foresight_tui.tui.lines import Line, inset, panel, paragraph, rated
from foresight_tui.tui.tabs.tab import Tab

if TYPE_CHECKING:
    from foresight_tui.tui.board import Board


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
        return [_lines(table, self.board.tab_width - 4) for table in found]

    def cursor(self, pane: int) -> tuple[int, int]:
        return self.placed(0, max(1, sum(map(len, self.tables())) - 3))

    def find(self, query: str) -> None:
        super().find(query)
        self.place(0, 0)

    def hints(self) -> tuple[str, ...]:
        return ("find", "next table", "previous table")

    def draw(self, width: int, height: int, covered: bool) -> list[Line]:
        lines, top = [line for table in self.tables() for line in table], self.cursor(0)[0]
        shown = lines[top : top + height] or [
            [("Nothing matches. Esc clears the search.", "muted")]
        ]
        note = joined("† borrowed" * self.campaign.offers(Feature.QUALITY), "‡ our ruling")
        return panel(
            self.titled(self.campaign.rules.title), inset(shown), width, height, True, note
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
def leaf(board: "Board", words: Words) -> None:
    tab = board.tabs["rules"]
    assert isinstance(tab, RulesTab)
    top, starts = tab.cursor(0)[0], [0, *accumulate(map(len, tab.tables()))][:-1]
    if words.flag("back"):
        tab.place(0, max((start for start in starts if start < top), default=0))
    else:
        tab.place(0, min((start for start in starts if start > top), default=top))
