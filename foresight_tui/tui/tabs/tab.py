"""What every tab can do, with defaults for those that need none of their own."""

from collections import defaultdict
from typing import TYPE_CHECKING

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.roster import Row, position
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.parsing.names import handle
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.text import fold
from foresight_tui.tui.lines import Line
from foresight_tui.tui.view import View
from foresight_tui.tui.widgets.lists import list_panel, name_row
from foresight_tui.wording.reply import Reply

if TYPE_CHECKING:
    from foresight_tui.tui.board import Board

NARROW = 70  # below this, a tab shows one pane at a time


class Tab:
    name: str
    number: int
    panes = 1
    finds_as_typed = True

    def __init__(self, board: "Board") -> None:
        self.board = board
        self.query = ""

    @property
    def title(self) -> str:
        return self.name.capitalize()

    @property
    def campaign(self) -> Campaign:
        return self.board.campaign

    @property
    def view(self) -> View:
        return self.board.view

    @property
    def pane(self) -> int:
        return clamp(self.view.panes.get(self.name, 0), 0, self.panes - 1)

    def draw(self, width: int, height: int, covered: bool) -> list[Line]:
        """`covered` says that live odds or a list lie below it."""
        raise NotImplementedError

    def height_wanted(self) -> int:
        """Live odds leave out their bar and ranges before they take any of this."""
        return 0

    def cursor(self, pane: int) -> tuple[int, int]:
        """The row that it is on in this pane, and how many there are."""
        raise NotImplementedError

    def place(self, pane: int, row: int) -> None:
        self.view.rows[f"{self.name} {pane}"] = row

    def placed(self, pane: int, total: int) -> tuple[int, int]:
        return clamp(self.view.rows.get(f"{self.name} {pane}", 0), 0, total - 1), total

    def move(self, across: int, down: int) -> None:
        self.view.panes[self.name] = clamp(self.pane + across, 0, self.panes - 1)
        row, total = self.cursor(self.pane)
        if down and total:
            self.place(self.pane, clamp(row + down, 0, total - 1))

    def point(self, pane: int, row: int) -> None:
        self.view.panes[self.name] = pane
        self.place(pane, row)

    def choose(self, space: bool) -> None:
        """Enter or Space."""

    def find(self, query: str) -> None:
        self.query = query.strip()

    def follow(self, reply: Reply) -> None:
        """Move the cursor to what a command was about."""

    def hints(self) -> tuple[str, ...]:
        """The keys most worth the hint bar's room."""
        return ()

    def line_for(self, command: str, text: str) -> str:
        """The line that one of this tab's own commands would roll, for live odds."""
        return ""

    def copied(self) -> str:
        return ""

    def selected(self) -> int:
        """The character whom a line is about, if it names nobody."""
        character = self.campaign.characters.get(self.view.who)
        rows = [] if character else self.campaign.roster.rows
        return character.id if character else rows[0].id if rows else 0

    def placeholders(self) -> dict[str, str]:
        character = self.campaign.characters.get(self.selected())
        return defaultdict(str, who=handle(self.campaign, character) if character else "")

    def key(self, hint: str) -> str:
        return self.board.keymap.key_for(self.campaign.rules, self.name, hint)

    def titled(self, title: str) -> str:
        return f"{title} /{self.query}" if self.query else title


class RosterTab(Tab):
    """A tab whose first pane is the roster."""

    _found: tuple[object, list[Row]] = (None, [])

    def rows(self) -> list[Row]:
        roster = self.campaign.roster
        if not self.query:
            return roster.rows
        if self._found[0] != (roster, self.query):
            wanted = fold(self.query)
            group = {
                "pc": 0,
                "pcs": 0,
                "absent": 1,
                "npc": 2,
                "npcs": 2,
                "template": 3,
                "templates": 3,
            }.get(wanted)
            found = [row for row in roster.rows if wanted in row.name or row.group == group]
            self._found = ((roster, self.query), found)
        return self._found[1]

    def character(self) -> Character | None:
        return self.campaign.characters.get(self.selected())

    def roster_cursor(self) -> tuple[int, int]:
        return position(self.rows(), self.character()), len(self.rows())

    def find(self, query: str) -> None:
        super().find(query)
        if self.rows() and self.roster_cursor()[0] < 0:
            self.view.who = self.rows()[0].id

    def follow(self, reply: Reply) -> None:
        if reply.focus:
            self.view.who = reply.focus
            self.query = self.query if self.roster_cursor()[0] >= 0 else ""

    def roster_panel(
        self, title: str, size: tuple[int, int], empty: str, cursor: bool = True
    ) -> list[Line]:
        rows, characters = self.rows(), self.campaign.characters
        return list_panel(
            self.titled(title),
            len(rows),
            lambda n, width: name_row(characters[rows[n].id], width),
            self.roster_cursor()[0] if cursor else -1,
            size,
            focused=self.pane == 0,
            empty="Nobody matches. Esc clears the search." if self.query else empty,
        )
