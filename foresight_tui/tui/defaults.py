"""What a hotkey puts before the GM's typing, for as long as the typing does not say otherwise."""

from collections.abc import Callable

from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.registry import Command, Key
from foresight_tui.text import fold, has_word, matching
from foresight_tui.tui.tabs.tab import Tab

SURE_PREFIX = 3  # letters, below which only a whole word is taken for a name


def default_of(desk: Desk, tab: Tab, command: Command, key: Key) -> Callable[[str], str]:
    """From what has been typed to what goes before it."""
    lead = key.line.format_map(tab.placeholders()).lstrip()

    def before(typed: str) -> str:
        words = typed.lower().split()
        if key.firm or not words:
            return lead
        if "vs" in key.line.split():
            return "" if "vs" in words or words[0] == "party" else lead
        if "{procedure}" in key.line:
            return "" if words[0] in desk.catalogue().procedures else lead
        if not key.line.startswith(("{who}", "{waiter}", "{pair}")):
            return lead
        named = _named(desk.campaign, command, typed)
        if "{pair}" in key.line and named == "pc":
            return tab.placeholders()["npc"] + " "
        return "" if named else lead

    return before


def _named(campaign: Campaign, command: Command, typed: str) -> str:
    """The kind of character whose name the text starts with, if any."""
    first = typed.split('"')[1] if typed.startswith('"') else typed.split()[0]
    if first.lower() == "party" and "party" in command.usage:
        return "pc"
    # `amy=12` is a name and a die, where a line has dice.
    first = first.partition("=")[0] if command.syntax == "roll" else first
    found = campaign.roster.matching(first)
    if len(found) != 1:
        return ""
    character = campaign.characters[found[0]]
    whole = has_word(character.name, fold(first))
    sure = len(first) >= SURE_PREFIX and not matching(first, command.keywords)
    return character.kind if whole or sure else ""
