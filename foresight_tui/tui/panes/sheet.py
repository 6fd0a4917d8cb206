"""A character's sheet as a grid of values."""

from itertools import groupby

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.sheet import Value, sheet_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.text import joined
from foresight_tui.tui.lines import TEXT, Line, cut, fit, marked, paragraph, spread, width_of
from foresight_tui.tui.pane import Pane, Rows
from foresight_tui.tui.panes.columns import heading

UNTRAINED = "Untrained"
# The sections in order, each with the least width of a cell.
CELLS = {
    "Attributes": 7,
    "Condition": 17,
    "Counters": 17,
    "Effects": 200,
    "Skills": 25,
    "Weapons and armour": 200,
    "Carries and knows": 25,
    "Familiarities": 12,
    "Notes": 200,
    UNTRAINED: 25,
    "Details": 25,
}
ORDER = list(CELLS)
RUN_ON = ("Attributes", "Condition", "Counters")  # their figures follow their labels
MOST_TEXT_ROWS = 40


def section_of(campaign: Campaign, value: Value) -> str:
    untrained = value.section == "Skills" and value.faint and campaign.rules.book
    return UNTRAINED if untrained else value.section


def ink_of(value: Value) -> str:
    return "muted" if value.faint else "warning" if value.key in ("wounds", "state") else "strong"


class Sheet:
    def __init__(self, campaign: Campaign, character: Character, width: int) -> None:
        self.character, self._width = character, width
        self.values = sorted(
            sheet_of(campaign, character), key=lambda each: ORDER.index(section_of(campaign, each))
        )
        # Each row's section, its cells' width, and the values in it.
        self._grid: list[tuple[str, int, list[int]]] = []
        for section, group in groupby(enumerate(self.values), lambda p: section_of(campaign, p[1])):
            members = dict(group)
            least, places = CELLS[section], list(members)
            if least < 25:
                sizes = (width_of([(f"{v.label} {v.shown}  ", "")]) for v in members.values())
                least = max(least, *sizes)
            across = max(1, width // least)
            self._grid += [
                (section, width // across, places[n : n + across])
                for n in range(0, len(places), across)
            ]

    def moved(self, at: int, across: int, down: int) -> int | None:
        """Where the cursor goes, unless it leaves by the left edge."""
        grid = [cells for *_, cells in self._grid]
        y = next(y for y, cells in enumerate(grid) if at in cells)
        if (x := grid[y].index(at) + across) < 0:
            return None
        cells = grid[clamp(y + down, 0, len(grid) - 1)]
        return cells[min(len(cells) - 1, x * len(cells) // len(grid[y]))]

    def pane(self, width: int, at: int = -1) -> Pane:
        rows: list[tuple[int, list[int]] | Line] = []
        last, top = "", 0
        for section, size, cells in self._grid:
            if section not in (last, "Attributes"):
                rows.append(heading(f" {section}", width))
            last, top = section, len(rows) if at in cells else top
            rows += self._text(cells[0], cells[0] == at) if section == "Notes" else [(size, cells)]

        def line(y: int) -> Line:
            row = rows[y]
            if isinstance(row, list):
                return row
            return [span for n in row[1] for span in self._cell(n, row[0], n == at)]

        template = self.character.template
        title = joined(self.character.name, template and f"from {template}")
        return Pane(title, Rows(len(rows), line), cursor=top)

    def _text(self, index: int, chosen: bool) -> list[Line]:
        """With its own line breaks."""
        value, indent = self.values[index], 12 if self.character.background else 7
        text: str = getattr(self.character, value.key)
        lines = text[: MOST_TEXT_ROWS * self._width].split("\n")
        rows = [row for line in lines for row in paragraph(line, self._width - indent - 1)]
        if len(rows) > MOST_TEXT_ROWS:
            rows[MOST_TEXT_ROWS:] = [[("… Enter opens all of it", "muted")]]
        label = [_marker(chosen), (cut(value.label, indent - 1), "muted" if value.faint else TEXT)]
        return [
            marked(fit([*label, *rows[0]], self._width), chosen, f"row:1:{index}"),
            *([(" " * indent, TEXT), *row] for row in rows[1:]),
        ]

    def _cell(self, index: int, width: int, chosen: bool) -> Line:
        value = self.values[index]
        label = [_marker(chosen), (value.label, "muted" if value.faint else TEXT)]
        if value.section in RUN_ON:
            cell = fit([*label, (f" {value.shown}", ink_of(value))], width)
        else:
            shown = cut(value.shown, min(width_of([(value.shown, "")]), width * 2 // 3))
            cell = spread(label, [(f" {shown} ", ink_of(value))], width)
        return marked(cell, chosen, f"row:1:{index}")


def _marker(chosen: bool) -> tuple[str, str]:
    return "▸" if chosen else " ", "accent"
