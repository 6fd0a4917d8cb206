"""A player's own sheet, with the chance of each ability as things stand."""

from typing import NamedTuple

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.penalties import task_for
from foresight_tui.campaign.sheet import Value, sections_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.words import spelled
from foresight_tui.rules.foresight.task import success_chance
from foresight_tui.text import percent
from foresight_tui.tui.lines import TEXT, Line, spread

_NOT_FOR_PLAYERS = ("name", "kind")


class SheetRow(NamedTuple):
    label: str
    shown: str = ""  # none for a heading
    chance: str = ""
    task: str = ""  # the words that roll it, or start to

    def line(self, width: int) -> Line:
        if not self.shown:
            return [(self.label, "accent")]
        if not self.task and len(self.label) + len(self.shown) >= width:
            return [(f" {self.label} ", TEXT), (self.shown, "muted")]
        right = [(self.shown, "muted"), (f"{self.chance:>5}" if self.chance else "", "strong")]
        return spread([(f" {self.label}", TEXT)], right, width)


def sheet_rows(table: Campaign, character: Character) -> list[SheetRow]:
    rows = []
    for section, values in sections_of(table, character):
        if listed := [each for each in values if each.key not in _NOT_FOR_PLAYERS]:
            rows += [SheetRow(section), *(_row(table, character, each) for each in listed)]
    return rows


def _row(table: Campaign, character: Character, value: Value) -> SheetRow:
    shown = value.shown or " "
    if not value.rolls:
        return SheetRow(value.label, shown)
    if not table.rules.book:
        pair = f"{value.label}/" if value.label in character.attributes else f"/{value.label}"
        return SheetRow(value.label, shown, task=pair)
    chance = success_chance(task_for(table, character, value.label), table.edition)
    return SheetRow(value.label, shown, percent(chance), spelled(value.label))
