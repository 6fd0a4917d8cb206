"""What every tab can do, with defaults for those that need none of their own."""

from collections import defaultdict
from collections.abc import Generator, Mapping
from typing import Protocol

from textual.app import ComposeResult

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.roster import Row, position
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.parsing.names import handle
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.text import fold
from foresight_tui.tui.editor import Editing
from foresight_tui.tui.keymap import Binding, Keymap
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.lists import list_pane, name_row
from foresight_tui.tui.view import View
from foresight_tui.tui.widgets.pages import Page
from foresight_tui.wording.reply import Reply


class Host(Protocol):
    """All that a tab, or one of its commands, may know of the screen that it is on."""

    desk: Desk
    view: View
    keymap: Keymap
    size: tuple[int, int]  # the terminal's
    has_started: bool
    editing: Editing | None
    unseen: bool  # set by a slice of work that changed nothing on show
    jobs: list[Generator[float, None, Reply | None]]  # run in slices between keys; Esc ends them

    @property
    def campaign(self) -> Campaign: ...
    @property
    def tab(self) -> Tab: ...
    @property
    def tabs(self) -> Mapping[str, Tab]: ...
    def say(self, text: str, role: str = "text") -> None: ...
    def ask(self, command: str, text: str = "", back: int = 0) -> None: ...
    def run(self, line: str) -> Reply | None: ...
    def fire(self, binding: Binding) -> None: ...
    def show(self, reply: Reply) -> None: ...


class Tab:
    name: str
    panes = 1
    finds_as_typed = True

    def __init__(self, board: Host) -> None:
        self.board = board
        self.query = ""

    @property
    def campaign(self) -> Campaign:
        return self.board.campaign

    @property
    def view(self) -> View:
        return self.board.view

    @property
    def pane(self) -> int:
        return clamp(self.view.panes.get(self.name, 0), 0, self.panes - 1)

    def compose(self) -> ComposeResult:
        """Its widgets, one above another. They are made when the tab is first shown."""
        raise NotImplementedError

    def side(self) -> Page | None:
        """What a wide screen shows beside it, if not the party and the latest entries."""
        return None

    def work(self) -> bool:
        """While it is on show, do a millisecond or two of any long reckoning between keys.

        Returns whether to be drawn and called again.
        """
        return False

    def poll(self) -> bool:
        """Take in outside changes. Returns whether there were any."""
        return False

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
        """A click, on a screen that keys may since have changed."""
        if pane < self.panes and row < self.cursor(pane)[1]:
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

    def subject(self) -> Character | None:
        """The character whom the tab is showing."""
        return self.campaign.characters.get(self.selected())

    def placeholders(self) -> dict[str, str]:
        character = self.campaign.characters.get(self.selected())
        return defaultdict(str, who=handle(self.campaign, character) if character else "")

    def key(self, hint: str) -> str:
        if not self.board.has_started:
            return " "  # the first frame does not wait for every command to load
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

    def roster_pane(self, title: str, width: int, empty: str, cursor: bool = True) -> Pane:
        rows, characters = self.rows(), self.campaign.characters
        return list_pane(
            self.titled(title),
            len(rows),
            lambda n, width: name_row(characters[rows[n].id], width),
            self.roster_cursor()[0] if cursor else -1,
            width,
            focused=self.pane == 0,
            empty="Nobody matches. Esc clears the search." if self.query else empty,
        )
