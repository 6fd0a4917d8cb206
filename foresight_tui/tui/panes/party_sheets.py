"""The party's sheets side by side: a column for each PC, and the best of each ability marked."""

from collections.abc import Sequence

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ability_of
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.sheet import Value, sheet_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.text import joined
from foresight_tui.tui.lines import TEXT, Line, cut, fit, marked, width_of
from foresight_tui.tui.pane import Pane, Rows
from foresight_tui.tui.panes.columns import heading, short_name
from foresight_tui.tui.panes.sheet import ORDER, UNTRAINED, ink_of

MOST_SIDE_BY_SIDE = 12
LABEL, LEAST_COLUMN, MOST_COLUMN = 18, 10, 18
type Place = tuple[str, str]  # a section and a label


class PartySheets:
    def __init__(self, campaign: Campaign, party: Sequence[Character]) -> None:
        self._campaign, self.party = campaign, party
        self._sheets = [{(v.section, v.label): v for v in sheet_of(campaign, pc)} for pc in party]
        self._any = {place: value for sheet in self._sheets for place, value in sheet.items()}
        places = (place for place in self._any if place[0] not in ("Details", "Notes"))
        self.places = sorted(places, key=lambda place: ORDER.index(self._section(place)))

    def _section(self, place: Place) -> str:
        known = any(place in sheet and not sheet[place].faint for sheet in self._sheets)
        return UNTRAINED if place[0] == "Skills" and not known else place[0]

    def values(self, column: int) -> list[Value]:
        """One PC's, row by row. What they lack is blank, and can still be set."""
        return [
            self._sheets[column].get(place) or replace(self._any[place], shown="", typed="")
            for place in self.places
        ]

    def _strength(self, column: int, place: Place) -> int:
        value = self._sheets[column].get(place)
        if not value or not value.rolls:
            return 0
        if not self._campaign.rules.book:
            return int(value.typed)
        ability = ability_of(self._campaign, self.party[column], value.label)
        return ability.score * ability.bef

    def pane(self, width: int, column: int, at: int = -1) -> Pane:
        """With as many PCs as fit, among them the one in this column."""
        fitting = max(1, min(len(self.party), (width - LABEL) // LEAST_COLUMN))
        size = min(MOST_COLUMN, (width - LABEL) // fitting)
        first = max(0, column + 1 - fitting)
        shown = range(first, first + fitting)
        rows: list[int | Line] = []
        last, top = "Attributes", 0
        for index, place in enumerate(self.places):
            if (section := self._section(place)) != last:
                rows.append(heading(f" {section}", width))
            last, top = section, len(rows) if index == at else top
            rows.append(index)

        def line(y: int) -> Line:
            if isinstance(index := rows[y], list):
                return index
            place = self.places[index]
            strengths = [self._strength(n, place) for n in range(len(self.party))]
            best = max(strengths) if len(set(strengths)) > 1 else None
            cells: Line = [
                ("▸" if index == at else " ", "accent"),
                (cut(place[1], LABEL - 1), TEXT),
            ]
            for n in shown:
                value, leads = self._sheets[n].get(place), strengths[n] == best
                ink = "good" if leads else ink_of(value) if value else "muted"
                text = f"{value.shown if value else '·'}{'*' if leads else ' '}"
                cells += marked(_right(text, ink, size), index == at and n == column)
            return marked(cells, False, f"row:1:{index}" if at >= 0 else "")

        head: Line = [(" " * LABEL, TEXT)]
        for n in shown:
            name = short_name(self.party[n].name, size - 2)
            head += _right(f"{name} ", "title" if n == column else "strong", size)
        part = f"{first + 1}–{first + fitting} of {len(self.party)}"
        title = joined("The party", part if fitting < len(self.party) else "")
        return Pane(title, Rows(len(rows), line), "* best", head=[head], cursor=top)


def _right(text: str, role: str, width: int) -> Line:
    return fit([(" " * max(1, width - width_of([(text, role)])), TEXT), (text, role)], width)
