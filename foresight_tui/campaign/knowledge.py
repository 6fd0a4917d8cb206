"""How a character stands so far as the players know."""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.seen import Seen
from foresight_tui.campaign.state import Campaign


def shows_numbers(character: Character) -> bool:
    return (character.kind == "pc" or character.shared) and not character.hidden


def untold_harm(campaign: Campaign, who: int) -> bool:
    """Whether a secret roll has left them otherwise than the players think."""
    seen = campaign.all(Seen).get(who)
    return bool(seen and seen.condition)


def as_known(campaign: Campaign, character: Character) -> Character:
    """Without what secret rolls have done to them, or the GM's own tracks and counters."""
    if seen := campaign.all(Seen).get(character.id):
        character = replace(character, **seen.condition)
    return character.without_own_tallies()
