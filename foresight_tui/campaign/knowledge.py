"""How things stand so far as the players know."""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.order import is_caught_out, is_down, members
from foresight_tui.campaign.seen import Seen
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.foresight.task import Roll, resolve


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


def public_name(campaign: Campaign, character: Character) -> str:
    seen = campaign.all(Seen).get(character.id)
    if seen and seen.nth > 1 and seen.alias == character.alias:
        return f"{character.alias} {seen.nth}"
    return character.alias or (seen and seen.label) or character.name


def as_they_reckon(campaign: Campaign, roll: Roll) -> Roll | None:
    """Without the modifiers that they know nothing of, unless those decided it."""
    if roll.task.veiled:
        return None
    if not any(modifier.untold for modifier in roll.task.modifiers):
        return roll
    lines = tuple(replace(each, value=each.value - each.untold) for each in roll.task.modifiers)
    known = resolve(replace(roll.task, modifiers=lines), roll.die, campaign.edition)
    return known if known.success == roll.success else None


def in_sight(campaign: Campaign) -> list[tuple[Combatant, Character]]:
    """Those in the fight, once it has begun, each as they are known."""
    fight = campaign.fight
    everyone = members(campaign, fight) if fight and fight.round else ()
    return [(each, as_known(campaign, who)) for each, who in everyone if not who.hidden]


def seem_able(campaign: Campaign) -> list[Combatant]:
    fight = campaign.fight
    return [
        each
        for each, who in in_sight(campaign)
        if fight and not is_down(campaign, each, who) and not is_caught_out(fight, each)
    ]


def seen_turn(campaign: Campaign) -> int:
    """While someone hidden acts, the marker must neither vanish nor point at a gap."""
    fight = campaign.fight
    if not fight or not fight.turn:
        return 0
    acting = campaign.all(Combatant).get(fight.turn)
    is_there = fight.round and acting and acting.out != "left"
    if acting and is_there and not campaign.characters[acting.who].hidden:
        return fight.turn
    able, visible = seem_able(campaign), {each.id for each, _ in in_sight(campaign)}
    interrupted = (queued.combatant for queued in fight.queue if queued.interrupted)
    reached = [each.id for each in able if each.reached == fight.round]
    candidates = (fight.turn, *interrupted, *reversed(reached), *(each.id for each in able))
    return next((id_ for id_ in candidates if id_ in visible), 0)
