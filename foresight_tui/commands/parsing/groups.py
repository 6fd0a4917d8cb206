"""One word for several people: `foes`, a side's name, or a range such as `g1-g3`."""

import re
from collections.abc import Sequence
from itertools import pairwise

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.order import is_down, members
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.words import Word
from foresight_tui.errors import Refusal
from foresight_tui.text import fold, quote

_RANGE = r"([^\W\d]+)([0-9]{1,6})(?:[-−‐-―]|\.\.)(?:\1)?([0-9]{1,6})"


def group_words(campaign: Campaign) -> list[str]:
    """Those that stand for someone just now."""
    sides = [side.name.lower() for side in campaign.fight.sides] if campaign.fight else []
    return list(dict.fromkeys(("party", *sides, *(["foes"] if sides else []))))


def group_called(campaign: Campaign, name: str, able: bool) -> list[Character]:
    """Nobody, unless it is a side or a range. If `able`, a side is without those who are down."""
    return _side(campaign, fold(name), able) or _range(campaign, fold(name))


def _side(campaign: Campaign, name: str, able: bool) -> list[Character]:
    """Where no side is called Foes, the foes are every side that has no PC."""
    fight = campaign.fight
    if fight is None:
        if name == "foes":
            raise Refusal("There is no fight on, so there are no foes. Name them, or use g1-g3.")
        return []
    sides = {index for index, side in enumerate(fight.sides) if fold(side.name) == name}
    if not sides and name != "foes":
        return []
    everyone = sorted(members(campaign, fight), key=lambda pair: pair[1].id)
    friendly = {each.side for each, who in everyone if who.kind == "pc"}
    sides = sides or set(range(len(fight.sides))) - friendly
    found = [
        who
        for each, who in everyone
        if each.side in sides and each.out != "fled" and not (able and is_down(campaign, each))
    ]
    if not found:
        raise Refusal(f"Nobody of {quote(name)} is left in the fight.")
    return found


def is_a_range(typed: str) -> bool:
    return bool(re.fullmatch(_RANGE, fold(typed)))


def refuse_short_range(campaign: Campaign, words: Sequence[Word]) -> None:
    """Where a line takes modifiers, `g1-3` could as well be G1 at −3."""
    for label, number in pairwise(words):
        if number.glued and number.kind == "modifier" and number.number < 0 and not number.text:
            found = re.fullmatch(_RANGE, fold(label.keyword + number.typed))
            ends = [f"{found[1]}{found[n]}" for n in (2, 3)] if found else []
            if found and int(found[2]) < int(found[3]) and campaign.roster.ids.keys() >= {*ends}:
                raise Refusal(
                    f"Is {quote(found[0])} several, or one with a modifier? "
                    f"Write {'-'.join(ends)}, or {ends[0]} {number.typed}."
                )


def _range(campaign: Campaign, text: str) -> list[Character]:
    """Both ends must be there, and any gaps between them are passed over."""
    if not (text[-1:].isdigit() and (found := re.fullmatch(_RANGE, text))):
        return []
    stem, ids = found[1], campaign.roster.ids
    first, last = sorted((int(found[2]), int(found[3])))
    for label in (f"{stem}{first}", f"{stem}{last}"):
        if label not in ids:
            raise Refusal(f"There is nobody called {quote(label)}, to end the range {quote(text)}.")
    labels = (f"{stem}{number}" for number in range(first, last + 1))
    return [campaign.characters[ids[label]] for label in labels if label in ids]
