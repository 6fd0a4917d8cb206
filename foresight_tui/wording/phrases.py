"""Phrases that the GM's lines and the players' have in common."""

from collections.abc import Callable

from foresight_tui.campaign import abilities
from foresight_tui.campaign.character import (
    Character,
    CurrentCharacter,
    DecisiveCharacter,
    FirstCharacter,
)
from foresight_tui.campaign.condition import all_conditions, conditions, is_dead, wound_name
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.owed import (
    Blow,
    Challenge,
    Convalescence,
    Initiative,
    Owed,
    Pain,
    Recovery,
)
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.durations import moment, span
from foresight_tui.rules.foresight.interaction import Reaction
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.foresight.wounds import INCAPACITATED
from foresight_tui.text import capital, count, figure, listing, signed
lazy from foresight_tui.game.combat.first.actions import Deed
lazy from foresight_tui.game.combat.first.defence import falls_prone
lazy from foresight_tui.game.combat.hit import Struck
lazy from foresight_tui.game.combat.pain import PainRolled, Recovered
lazy from foresight_tui.game.exhaustion import Gathered
lazy from foresight_tui.game.fatigue import Exercised
lazy from foresight_tui.game.healing import Convalesced

RECOVERIES = {
    "conscious": "roll to stay conscious",
    "stunned": "roll to recover from stun",
    "unconscious": "roll to come round",
    "act": "roll to act",
    "shaken": "roll to steady",
}
WAYS_OUT = {
    "left": "leaves the fight",
    "fled": "flees",
    "surrendered": "surrenders",
    "down": "is down",
}
ANSWERS = {"first": "agrees", "second": "will not do it", "tie": "wavers"}


def wound_level(campaign: Campaign, character: Character) -> str:
    return f"wound {character.wounds} {wound_name(campaign, character)}"


def condition_words(campaign: Campaign, character: Character) -> list[str]:
    """All that is the matter with someone, or nothing."""
    tracks = character.tracks if isinstance(character, CurrentCharacter) else {}
    # Counters are all the harm that Decisive Factor has. Elsewhere they are money and the like.
    tallies = tracks if campaign.rules.book else character.counters
    words = [f"{name} {figure(n)}" for name, n in tallies.items() if n]
    if isinstance(character, DecisiveCharacter):
        return [f"kudos {character.kudos}", *words] if character.kind == "pc" else words
    if is_dead(campaign, character):
        return ["Dead"]
    if isinstance(character, FirstCharacter) and (character.fatigue_spent or character.drained):
        words.append(
            f"{fatigue(campaign, character)}/{abilities.normal_fatigue(campaign, character)}"
        )
    hurt = [wound_level(campaign, character)] if character.wounds else []
    return [*hurt, *map(capital, all_conditions(campaign, character)), *words]


def fatigue(campaign: Campaign, character: Character) -> str:
    return f"fatigue {figure(abilities.fatigue_points(campaign, character))}"


def exercised(campaign: Campaign, character: Character, event: Exercised) -> str:
    after = f" after {span(event.lasted)}" if event.lasted else ""
    return f"{event.pace}s: {fatigue(campaign, character)}{after}."


def treated(character: Character, worst: bool) -> str:
    if worst:
        return f"is treated: convalescence at −{character.of(CurrentCharacter).worst}."
    return f"is treated: wound {character.wounds}."


def aided(campaign: Campaign, patient: Character) -> str:
    if not patient.wounds:
        return "is healed."
    return f"is {'stable' if patient.stable else 'now'} at {wound_level(campaign, patient)}."


def question(campaign: Campaign, owed: Owed) -> str:
    names = [campaign.characters[who].name for who in owed.whom if who in campaign.characters]
    match owed.pending:
        case Initiative():
            return f"Initiative for {listing(names)}"
        case Blow() as blow:
            return f"{listing(names)}'s {blow.defence} against QR{blow.quality}"
        case Challenge(opening=opening, task=task):
            return f"{listing(names)}'s {task.ability} against QR{opening.quality}"
        case Pain():
            return f"{listing(names)}'s pain roll"
        case Recovery(kind):
            return f"{listing(names)}'s {RECOVERIES[kind]}"
        case Convalescence():
            return f"{listing(names)}'s recovery roll on {moment(campaign.scene.clock)}"


def attack_result(roll: Roll) -> str:
    return "hit" if roll.success else "botch" if roll.quality is Quality.BOTCH else "miss"


def wounds_taken(campaign: Campaign, hurt: Character, levels: int) -> str:
    return f"{count(levels, 'wound')}, now {hurt.wounds} {wound_name(campaign, hurt)}"


def hit_in(name: str, location: str) -> str:
    return f"{name} is hit in the {location}" if location else f"{name} is hit"


def effect_of(campaign: Campaign, hurt: Character, event: Struck) -> tuple[str, str]:
    """What the hit did, and any state that it left them in which that does not say."""

    harm, before = event.harm, conditions(campaign, event.before)
    if harm.wounds:
        effect = wounds_taken(campaign, hurt, harm.wounds)
    elif harm.stuns and not hurt.machine:
        effect = f"stunned for {count(harm.hours, 'hour')}" if harm.hours else "stunned"
    else:
        effect = "a graze" if harm.pain else "no harm"
    fell = (c for c in conditions(campaign, hurt) if c not in before and c not in effect.lower())
    return effect, ", ".join(map(capital, fell))


def pain_result(character: Character, event: PainRolled) -> str:
    words = {"clear": "shrugs it off", "unconscious": "faints"}
    parts = [words.get(event.senses, capital(event.senses))]
    if isinstance(character, FirstCharacter):
        if event.senses != "clear" and event.location.endswith("arm"):
            parts.append(f"drops what the {event.location} holds")
        if falls_prone(event.senses, event.location):
            parts.append("falls prone")
    return ", ".join(parts)


def recovery_result(character: Character, event: Recovered) -> str:
    if event.kind == "act":
        return "may act" if event.roll.success else "cannot act this turn"
    if event.kind == "conscious":
        return "stays conscious" if event.roll.success else "passes out"
    if character.senses == event.was:
        return f"still {capital(event.was)}"
    return {"clear": "recovers", "shaken": "Shaken"}.get(character.senses, "knocked out")


def convalescence(campaign: Campaign, character: Character, event: Convalesced) -> tuple[str, str]:
    """What the roll was for, and how it came out."""
    if event.delay:
        return "shock", f"out for {span(event.delay)}, then wound {event.was + event.change}"
    dying = isinstance(character, FirstCharacter) and event.was > INCAPACITATED
    what = "roll to stay alive" if dying else "convalescence"
    if not event.change:
        return what, "stable" if character.stable and not event.roll.success else "no change"
    return what, wound_level(campaign, character) if character.wounds else "healed"


def gathered(event: Gathered) -> str:
    return "fizzles" if not event.works else "works, at a cost" if event.cost else "works"


def deed_text(deed: Deed, name_of: Callable[[int], str], gear: bool = True) -> str:
    if deed.weapon and gear:
        pulses = f" ({deed.pulses} pulses)" if deed.pulses > 1 else ""
        return f"{deed.name} {deed.weapon}{pulses}"
    if deed.target and (target := name_of(deed.target)):
        return f"{deed.name} at {target}"
    if deed.posture:
        return f"{deed.name} to {deed.posture}"
    return f"{deed.name} {deed.metres}m" if deed.metres else deed.name


def reaction_text(reaction: Reaction) -> str:
    return reaction if isinstance(reaction, str) else signed(reaction) if reaction else "0"


def impression(name: str, meeting: Meeting) -> str:
    """What the latest read entitles the player to know."""
    name = capital(name)
    roll = meeting.first_read if meeting.charisma is None else meeting.second_read
    if roll is None or not roll.success:
        return f"{name} seems friendly." if meeting.feigning else f"{name} is hard to read."
    if meeting.reaction is None:
        return f"{name} is {meeting.demeanour}."
    if isinstance(meeting.reaction, str):
        return (
            f"{name} {'is ready to do a favour' if meeting.reaction == 'S' else 'will not help'}."
        )
    if roll.quality <= Quality.COMPETENT:
        return f"{name} could be persuaded, at {reaction_text(meeting.reaction)}."
    return f"{name} could be persuaded."
