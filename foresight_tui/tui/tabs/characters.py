"""The roster, and a sheet whose every value can be changed in place."""

import re
from itertools import groupby

from textual.app import ComposeResult
from textual.containers import Horizontal

from foresight_tui.campaign.sheet import Value, sheet_of
from foresight_tui.commands.parsing.names import need_party
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.text import joined
from foresight_tui.tui.lines import (
    TEXT,
    Line,
    cut,
    fit,
    marked,
    paragraph,
    spread,
    width_of,
)
from foresight_tui.tui.pane import Pane, Rows
from foresight_tui.tui.sizes import NARROW, tab_width
from foresight_tui.tui.tabs.notes.tab import their_page
from foresight_tui.tui.tabs.tab import Host, RosterTab
from foresight_tui.tui.widgets.boxes import ListBox

ROSTER_WIDTH = 24
UNTRAINED = "Untrained"
# The sections in order, each with the least width of a cell.
CELLS = {
    "Attributes": 7,
    "Condition": 17,
    "Skills": 25,
    "Weapons and armour": 200,
    "Carries and knows": 25,
    "Familiarities": 12,
    "Notes": 200,
    UNTRAINED: 25,
    "Details": 25,
}
_NUMBER = re.compile(r"(L?)([-+]?[0-9]+)(x.*|½|)")
_TEXTS = ("name", "alias", "about", "notes")


class CharactersTab(RosterTab):
    name, number, panes = "characters", 1, 2
    _sheet: tuple[object, list[Value]] = (None, [])

    @property
    def _width(self) -> int:
        """Of the sheet. Keys go by the terminal's size, and never by what was drawn."""
        width = tab_width(self.board.size[0]) - 3
        return width if self.board.size[0] < NARROW else width - ROSTER_WIDTH

    def values(self) -> list[Value]:
        character = self.character()
        state = (character, self.campaign.scene.surroundings, self.campaign.scene.house)
        if character and self._sheet[0] != state:
            order = list(CELLS)
            sheet = sheet_of(self.campaign, character)
            self._sheet = (
                state,
                sorted(sheet, key=lambda value: order.index(self._section(value))),
            )
        return self._sheet[1] if character else []

    def _section(self, value: Value) -> str:
        untrained = value.section == "Skills" and value.faint and self.campaign.rules.book
        return UNTRAINED if untrained else value.section

    def _grid(self) -> list[tuple[str, int, list[int]]]:
        """Each row's section, its cells' width, and the values in it."""
        values, grid = self.values(), []
        for section, group in groupby(range(len(values)), lambda n: self._section(values[n])):
            members = list(group)
            widest = max(
                width_of([(f"{values[n].label} {values[n].shown}  ", "")]) for n in members
            )
            least = max(CELLS[section], widest) if CELLS[section] < 25 else CELLS[section]
            across = max(1, self._width // least)
            grid += [
                (section, self._width // across, members[n : n + across])
                for n in range(0, len(members), across)
            ]
        return grid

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
        if self.pane == 0 or not self.values():
            return super().move(across, down)
        grid, at = [cells for *_, cells in self._grid()], self.cursor(1)[0]
        y = next(y for y, cells in enumerate(grid) if at in cells)
        x = grid[y].index(at) + across
        if x < 0:
            return super().move(across, 0)
        cells = grid[clamp(y + down, 0, len(grid) - 1)]
        return self.place(1, cells[min(len(cells) - 1, x * len(cells) // len(grid[y]))])

    def choose(self, space: bool) -> None:
        value, who = self.value(), self.placeholders()["who"]
        if value is None:
            self.move(1, 0)
        elif not value.key:
            raise Refusal(f"{value.label} is worked out from other values.")
        elif value.key in ("weapon", "armour"):
            self.board.ask(value.key, f"{who} {spelled(value.label, always=True)} ")
        elif value.key in _TEXTS:
            self.board.ask("set", f"{who} {value.key}={spelled(value.typed, always=True)}", back=1)
        else:
            self.board.ask("set", f"{who} {spelled(value.key)}=")

    def hints(self) -> tuple[str, ...]:
        return (
            ("roll", "more", "less", "next PC")
            if self.pane
            else ("add", "find", "next PC", "set", "import")
        )

    def compose(self) -> ComposeResult:
        yield Horizontal(
            ListBox(self._roster, "roster", "turns"), ListBox(self._sheet_pane, None, "turns")
        )
        yield their_page(self.board)

    def _roster(self, width: int) -> Pane:
        adds, imports = self.key("add"), self.key("import")
        empty = f"Nobody yet. {adds} adds someone, and {imports} imports a file."
        return self.roster_pane("Roster", width, empty)

    def _sheet_pane(self, width: int) -> Pane:
        character, values = self.character(), self.values()
        at = self.cursor(1)[0] if self.pane else -1
        rows: list[tuple[int, list[int]] | Line] = []
        last, top = "", 0
        for section, size, cells in self._grid():
            if section not in (last, "Attributes"):
                rows.append(
                    [(f" {section} ", "accent"), ("─" * (width - 2 - len(section)), "border")]
                )
            last, top = section, len(rows) if at in cells else top
            rows.append((size, cells))
            if section == "Notes":
                rest = paragraph(values[cells[0]].shown[:2000], size - 9)[1:]
                rows += [[(" " * 8, TEXT), *line] for line in rest]

        def line(y: int) -> Line:
            row = rows[y]
            if isinstance(row, list):
                return row
            return [span for n in row[1] for span in self._cell(values[n], n, row[0], n == at)]

        title = (
            joined(character.name, character.template and f"from {character.template}")
            if character
            else "Sheet"
        )
        note = "Enter edits" if self.pane else "Enter goes in" if values else ""
        return Pane(title, Rows(len(rows), line), note, self.pane == 1, cursor=top)

    def _cell(self, value: Value, index: int, width: int, chosen: bool) -> Line:
        role = (
            "muted" if value.faint else "warning" if value.key in ("wounds", "state") else "strong"
        )
        marker, label = (
            ("▸" if chosen else " ", "accent"),
            (value.label, "muted" if value.faint else TEXT),
        )
        if value.section == "Notes":
            cell = fit(
                [
                    marker,
                    (cut(value.label, 7), label[1]),
                    *paragraph(value.shown[:2000], width - 9)[0],
                ],
                width,
            )
        elif value.section in ("Attributes", "Condition"):
            cell = fit([marker, label, (f" {value.shown}", role)], width)
        else:
            shown = cut(value.shown, min(width_of([(value.shown, "")]), width * 2 // 3))
            cell = spread([marker, label], [(f" {shown} ", role)], width)
        return marked(cell, chosen, f"row:1:{index}")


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
    spelling = (
        f"{step:+}"
        if value.section in ("Attributes", "Condition")
        else f"{found[1]}{number}{found[3]}"
    )
    board.run(f"set {tab.placeholders()['who']} {spelled(value.key)}={spelling}")
    places = [each.key for each in tab.values()]
    if value.key in places:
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
