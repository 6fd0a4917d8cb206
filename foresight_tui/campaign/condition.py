"""A character's wounds and senses: reading them, and keeping them consistent."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign import abilities
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.rules.foresight import body
from foresight_tui.rules.foresight.wounds import INCAPACITATED
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, figure


def death_level(campaign: Campaign) -> int:
    return campaign.scene.house.death or campaign.book.track.death


def is_dead(campaign: Campaign, character: Character) -> bool:
    return character.wounds > 0 and character.wounds >= death_level(campaign)


def is_helpless(campaign: Campaign, character: Character) -> bool:
    """Too badly hurt for any roll to bring them round."""
    return character.wounds > 0 and character.wounds >= min(
        campaign.book.track.helpless, death_level(campaign)
    )


def wound_name(campaign: Campaign, character: Character) -> str:
    names = campaign.book.track.names
    return (
        names[-1] if is_dead(campaign, character) else names[min(character.wounds, len(names) - 2)]
    )


def conditions(campaign: Campaign, character: Character) -> list[str]:
    if is_dead(campaign, character):
        return ["dead"]
    if is_helpless(campaign, character):
        return ["unconscious" if campaign.offers(Feature.EXHAUSTION) else "incapacitated"]
    return [] if character.senses == "clear" else [character.senses]


def unfitness(campaign: Campaign, character: Character) -> str:
    """A warning, if they are in no state to act."""
    unfit = [state for state in conditions(campaign, character) if state != "shaken"]
    return f"{character.name} is {unfit[0]}." if unfit else ""


def with_wounds(campaign: Campaign, character: Character, level: int) -> Character:
    """Any change of level starts the wait for the next recovery roll afresh."""
    level = clamp(level, 0, max(death_level(campaign), character.wounds))
    if level == character.wounds:
        return character
    # Shock is a course of one step at level 4, and it ends with that level.
    in_shock = character.wounds == INCAPACITATED and len(character.course) == 1
    mending = 0 < level < death_level(campaign) and not character.machine
    return replace(
        character,
        wounds=level,
        worst=max(character.worst, level) if level else 0,
        gut_wounds=min(character.gut_wounds, level),
        mends_at=campaign.scene.clock + campaign.book.track.interval(level) if mending else 0,
        course=character.course if 0 < level < character.wounds and not in_shock else (),
    )


def with_fatigue(campaign: Campaign, character: Character, points: Fraction | int) -> Character:
    normal = abilities.normal_fatigue(campaign, character)
    spent = clamp(int(2 * (normal - points)), 0, 2 * normal)
    return replace(character, fatigue_spent=spent, drained=character.drained or points <= 0)


def with_track(character: Character, track: str, level: int) -> Character:
    tracks = {**character.tracks, track: level}
    return replace(character, tracks={name: n for name, n in tracks.items() if n})


def net_speed(campaign: Campaign, character: Character) -> Fraction:
    agility, perception = (abilities.attribute(character, code) for code in ("AG", "PC"))
    speed = body.speed(agility, perception, abilities.familiarity(campaign, character, "G"))
    speed += body.LOADS[character.load] - character.wounds
    speed += abilities.fatigue_penalty(campaign, character)
    if not character.armour:
        return Fraction(speed)
    return speed + body.armour_speed(
        character.armour, abilities.level_of(campaign, character, "EVA")
    )


def unarmed_dc(campaign: Campaign, character: Character) -> int:
    return (
        body.unarmed_dc(abilities.attribute(character, "ST"))
        + body.wounded_unarmed_dc(character.wounds)
        + abilities.fatigue_penalty(campaign, character)
    )


def condition_words(campaign: Campaign, character: Character) -> list[str]:
    """All that is the matter with someone, or nothing."""
    words = [f"{track} {figure(level)}" for track, level in character.tracks.items()]
    if campaign.offers(Feature.FACTORS):
        return [f"kudos {character.kudos}"] * (character.kind == "pc") + words
    if is_dead(campaign, character):
        return ["Dead"]
    if character.fatigue_spent or character.drained:
        left = figure(abilities.fatigue_points(campaign, character))
        words.append(f"fatigue {left}/{abilities.normal_fatigue(campaign, character)}")
    hurt = [f"wound {character.wounds} {wound_name(campaign, character)}"] * bool(character.wounds)
    return [*hurt, *map(capital, conditions(campaign, character)), *words]
