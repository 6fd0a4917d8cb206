"""The roster, and a sheet whose every value can be changed in place."""

import re

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from foresight_tui.campaign.sheet import Value
from foresight_tui.commands.parsing.names import need_party, take_character
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.text import joined
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.party_sheets import MOST_SIDE_BY_SIDE, PartySheets
from foresight_tui.tui.panes.sheet import RUN_ON, Sheet
from foresight_tui.tui.sizes import NARROW, tab_width
from foresight_tui.tui.tabs.long_text import LONG_TEXTS, open_in_editor
from foresight_tui.tui.tabs.notes.tab import notes_tab, their_page
from foresight_tui.tui.tabs.tab import Host, RosterTab
from foresight_tui.tui.widgets.boxes import ListBox
from foresight_tui.wording.reply import Reply

ROSTER_WIDTH = 24
ROOM_FOR_PARTY = 16  # rows of the terminal that a sheet must leave, for the party to show below
LONGEST_IN_LINE = 200
_NUMBER = re.compile(r"(L?)([-+]?[0-9]+)(x.*|½|)")
_TEXTS = ("name", "alias", *LONG_TEXTS)


class CharactersTab(RosterTab):
    name, number, panes = "characters", 1, 2
    _sheet: tuple[object, Sheet | None] = (None, None)
    _party: tuple[object, PartySheets | None] = (None, None)

    @property
    def _width(self) -> int:
        """Of the sheet. Keys go by the terminal's size, and never by what was drawn."""
        width = tab_width(self.board.size[0]) - 3
        return width if self.board.size[0] < NARROW else width - ROSTER_WIDTH

    @property
    def side_by_side(self) -> bool:
        character = self.character()
        return self.view.side_by_side and bool(character and character.in_party)

    @property
    def pane(self) -> int:
        return 1 if self.side_by_side else super().pane

    def sheet(self) -> Sheet | None:
        state = (self.campaign, character := self.character(), self._width)
        if self._sheet[0] != state:
            self._sheet = (
                state,
                Sheet(self.campaign, character, self._width) if character else None,
            )
        return self._sheet[1]

    def party(self) -> tuple[PartySheets, int]:
        """And the column of the one under the cursor, or −1. A large party goes by dozens."""
        ids = [row.id for row in self.campaign.roster.group("PCs")]
        at = ids.index(self.selected()) if self.selected() in ids else -1
        first = max(0, at) // MOST_SIDE_BY_SIDE * MOST_SIDE_BY_SIDE
        state, sheets = (self.campaign, first), self._party[1]
        if self._party[0] != state or not sheets:
            party = [self.campaign.characters[id_] for id_ in ids[first:][:MOST_SIDE_BY_SIDE]]
            self._party = (state, sheets := PartySheets(self.campaign, party))
        return sheets, at - first

    def values(self) -> list[Value]:
        if self.side_by_side:
            sheets, column = self.party()
            return sheets.values(column)
        return sheet.values if (sheet := self.sheet()) else []

    def value(self) -> Value | None:
        values = self.values()
        return values[self.cursor(1)[0]] if values and self.pane == 1 else None

    def cursor(self, pane: int) -> tuple[int, int]:
        return self.placed(1, len(self.values())) if pane else self.roster_cursor()

    def place(self, pane: int, row: int) -> None:
        if pane:
            super().place(pane, row)
        else:
            self.view.who = self.rows()[row].id

    def move(self, across: int, down: int) -> None:
        sheet, (at, total) = self.sheet(), self.cursor(1)
        if self.side_by_side:
            ids = [row.id for row in self.campaign.roster.group("PCs")]
            self.view.who = ids[clamp(ids.index(self.selected()) + across, 0, len(ids) - 1)]
            self.place(1, clamp(at + down, 0, total - 1))
        elif self.pane == 0 or not sheet:
            super().move(across, down)
        elif (to := sheet.moved(at, across, down)) is None:
            super().move(across, 0)
        else:
            self.place(1, to)

    def find(self, query: str) -> None:
        """A search needs the roster, and Esc, which clears one, goes back to it."""
        self.view.side_by_side = False
        super().find(query)

    def follow(self, reply: Reply) -> None:
        super().follow(reply)
        self.view.side_by_side = self.side_by_side

    def choose(self, space: bool) -> None:
        value, who = self.value(), self.placeholders()["who"]
        if value is None:
            self.move(1, 0)
        elif not value.key:
            raise Refusal(f"{value.label} is worked out from other values.")
        elif value.key in ("weapon", "armour"):
            self.board.ask(value.key, f"{who} {spelled(value.label, always=True)} ")
        elif value.key in LONG_TEXTS and self._is_long(value.key):
            self.board.run(f"describe {value.key}")
        elif value.key in _TEXTS:
            self.board.ask("set", f"{who} {value.key}={spelled(value.typed, always=True)}", back=1)
        else:
            self.board.ask("set", f"{who} {spelled(value.key)}=")

    def _is_long(self, key: str) -> bool:
        """The line would lose its line breaks, or hide most of it."""
        text: str = getattr(self.character(), key)
        return "\n" in text or len(text) > LONGEST_IN_LINE

    def hints(self) -> tuple[str, ...]:
        if self.pane:
            return ("roll", "more", "less", "party", "next PC", "edit notes")
        return ("add", "find", "party", "next PC", "set", "edit notes", "import")

    def compose(self) -> ComposeResult:
        yield Horizontal(
            ListBox(self._roster, "roster", "turns"),
            Vertical(ListBox(self._sheet_pane, "sheet"), ListBox(self._party_below)),
        )
        yield their_page(self.board)

    def _roster(self, width: int) -> Pane | None:
        if self.side_by_side:
            return None
        adds, imports = self.key("add"), self.key("import")
        empty = f"Nobody yet. {adds} adds someone, and {imports} imports a file."
        return self.roster_pane("Roster", width, empty)

    def _sheet_pane(self, width: int) -> Pane | None:
        at = self.cursor(1)[0] if self.pane else -1
        if self.board.size[0] < NARROW and self.pane == 0:
            return None
        if self.side_by_side:
            sheets, column = self.party()
            pane = sheets.pane(width, column, at)
        else:
            pane = sheet.pane(width, at) if (sheet := self.sheet()) else Pane("Sheet")
        action = "Enter edits" if self.pane else "Enter goes in" if pane.total else ""
        pane.note, pane.focused = joined(pane.note, action), self.pane == 1
        pane.grows = not self._has_room_for_party()
        return pane

    def _has_room_for_party(self) -> bool:
        (width, height), sheet = self.board.size, self.sheet()
        if (
            self.side_by_side
            or width < NARROW
            or not sheet
            or not self.campaign.roster.group("PCs")
        ):
            return False
        page = notes_tab(self.board).character_pane(tab_width(width) - 4)
        taken = sheet.pane(self._width).total + (page.total + 2 if page else 0)
        return height - taken >= ROOM_FOR_PARTY

    def _party_below(self, width: int) -> Pane | None:
        if not self._has_room_for_party():
            return None
        sheets, column = self.party()
        pane = sheets.pane(width, column)
        pane.note = joined(pane.note, f"{self.key('party')} fills the tab")
        return pane


def _tab(board: Host) -> CharactersTab:
    tab = board.tabs["characters"]
    assert isinstance(tab, CharactersTab)
    return tab


@command(
    "use",
    "Start a task with the ability under the cursor.",
    keys=(Key("r", "roll", "characters", enter=True),),
    scope="screen",
)
def use(board: Host, words: Words) -> None:
    tab = _tab(board)
    value, who = tab.value(), tab.placeholders()["who"]
    ability = spelled(value.label) if value and value.rolls else ""
    if board.campaign.rules.book or not value or not ability:
        board.ask("task", "".join(f"{word} " for word in (who, ability) if word))
    elif value.section == "Attributes":
        board.ask("task", f"{who} {ability}/")
    else:
        board.ask("task", f"{who} /{ability}", back=len(ability) + 1)


@command(
    "bump +1 | -1",
    "Raise or lower the number under the cursor.",
    keys=(
        Key("+", "more", "characters", "+1", enter=True),
        Key("-", "less", "characters", "-1", enter=True),
    ),
    scope="screen",
    syntax="text",
)
def bump(board: Host, words: Words) -> None:
    tab, step = _tab(board), -1 if words.raw.startswith("-") else 1
    value = tab.value()
    typed = (
        (value.typed or ("L0" if value.section == "Skills" else "")).replace("−", "-")
        if value
        else ""
    )
    found = _NUMBER.fullmatch(typed) if value and value.key not in _TEXTS else None
    if not value or not found:
        raise Refusal("Put the cursor on a number in the sheet first.")
    number = int(found[2]) + step
    # A signed number is a change, except for a modifier.
    spelling = f"{step:+}" if value.section in RUN_ON else f"{found[1]}{number}{found[3]}"
    board.run(f"set {tab.placeholders()['who']} {spelled(value.key)}={spelling}")
    places = [each.key for each in tab.values()]
    if value.key in places and places[tab.cursor(1)[0]] != value.key:
        tab.place(1, places.index(value.key))


@command(
    "flip [back]",
    "Go to the next PC's sheet, or the one before.",
    keys=(
        Key("n", "next PC", "characters", enter=True),
        Key("p", "previous PC", "characters", "back", enter=True),
    ),
    scope="screen",
)
def flip(board: Host, words: Words) -> None:
    tab, step = _tab(board), -1 if words.flag("back") else 1
    party = [pc.id for pc in need_party(board.campaign)]
    at = party.index(tab.selected()) + step if tab.selected() in party else 0
    tab.query, board.view.who = "", party[at % len(party)]


@command(
    "compare",
    "Show the party's sheets side by side, or go back to one.",
    keys=(Key("v", "party", "characters", enter=True),),
    scope="screen",
)
def compare(board: Host, words: Words) -> None:
    tab, party = _tab(board), [pc.id for pc in need_party(board.campaign)]
    showing, value = tab.side_by_side and board.tab is tab, tab.value()
    if tab.selected() not in party:
        board.view.who = party[0]
    tab.query, board.view.tab, board.view.side_by_side = "", tab.name, not showing
    board.view.panes[tab.name] = 1
    places = [(each.section, each.label) for each in tab.values()]
    place = (value.section, value.label) if value else None
    tab.place(1, places.index(place) if place in places else 0)


@command(
    "describe [WHO] [notes | about | background]",
    "Write someone's notes, or other long text, in your own editor.",
    keys=tuple(Key("E", "edit notes", tab, enter=True) for tab in ("characters", "interaction")),
    scope="screen",
    keywords=LONG_TEXTS,
)
def describe(board: Host, words: Words) -> None:
    tab = _tab(board)
    value = tab.value() if board.tab is tab else None
    key = words.flag(*LONG_TEXTS) or (value.key if value and value.key in LONG_TEXTS else "notes")
    character = take_character(board.campaign, words) or board.tab.subject()
    words.finish("Name one character, and which text.")
    if not character:
        raise Refusal("There is nobody to describe yet.")
    open_in_editor(board, character, key)
