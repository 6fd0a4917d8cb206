"""The rolls within undo's reach, and which of them a line means."""

import re
from collections.abc import Iterator
from itertools import groupby

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.history import Move, timeline
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.parsing.names import named_character
from foresight_tui.commands.registry import load_action
from foresight_tui.errors import Refusal
from foresight_tui.game.amend import tag_of
from foresight_tui.text import listing

_PICK = r'(?i)(?:^|\s){}=((?:"[^"]*"|[^\s"])*)'


def recent_moves(desk: Desk) -> Iterator[tuple[Move, int, str]]:
    """Newest first, each with the serial and the label of its step."""
    for move, step in timeline(map(desk.store.whole, reversed(desk.store.undo))):
        load_action(tag_of(move))
        yield move, step.serial, step.label


def roll_meant(desk: Desk, text: str) -> Entry:
    """The roll last shown, unless its line played one action for each of several."""
    shown, who = desk.last_rolled(), taken_option("who", text)
    with desk.store.reading_history():
        tags = _played_with(desk, shown.move)
    rolls = [each for each in desk.campaign.all(Entry).values() if each.roll and each.move in tags]
    if who:
        named = named_character(desk.campaign, who[1]).id
        theirs = [each for each in rolls if each.roller == named]
        return shown if not theirs or shown.move in {each.move for each in theirs} else theirs[-1]
    alike = [each for each in rolls if tags[each.move] == tags.get(shown.move)]
    if not shown.amended and any(each.move != shown.move for each in alike):
        raise pick_one(desk.campaign, rolls)
    return shown


def _played_with(desk: Desk, move_id: int) -> dict[int, str]:
    """The moves of the line that played this one, each with the name of its action."""
    for _, moves in groupby(recent_moves(desk), key=lambda each: each[1]):
        if move_id in (tags := {move.id: tag_of(move) for move, _, _ in moves}):
            return tags
    return {}


def choices(campaign: Campaign, entries: list[Entry]) -> str:
    characters = campaign.characters
    names = (characters[each.roller].name for each in entries if each.roller in characters)
    return listing(dict.fromkeys(names), "or", most=20)


def pick_one(campaign: Campaign, rolls: list[Entry]) -> Refusal:
    return Refusal(
        f"That made {len(rolls)} rolls. Pick one with who=, which can be "
        f"{choices(campaign, rolls)}, or with `e` on its row of the Log tab."
    )


def taken_option(key: str, text: str) -> tuple[str, str] | None:
    """The text without this option, and the option's value."""
    found = re.search(_PICK.format(key), text)
    return (text[: found.start()] + text[found.end() :], found[1].strip('"')) if found else None
