"""A character's wounds and senses: reading them, and keeping them consistent."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign import abilities
from foresight_tui.campaign.character import Character, FirstCharacter
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.rules.foresight.first import body
from foresight_tui.rules.foresight.wounds import INCAPACITATED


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
    """Those that hamper them."""
    if is_dead(campaign, character):
        return ["dead"]
    if is_helpless(campaign, character):
        return [campaign.book.track.helpless_as]
    senses: list[str] = [] if character.senses == "clear" else [character.senses]
    return [*senses, "collapsed"] if character.has_collapsed else senses


def all_conditions(campaign: Campaign, character: Character) -> list[str]:
    hampering = conditions(campaign, character)
    return [*hampering, "stable"] if character.stable else hampering


def is_unfit(campaign: Campaign, character: Character) -> bool:
    """In no state to act."""
    return conditions(campaign, character) not in ([], ["shaken"])


def with_wounds(campaign: Campaign, character: Character, level: int) -> Character:
    """Any change of level starts the wait for the next recovery roll afresh."""
    level = clamp(level, 0, max(death_level(campaign), character.wounds))
    if level == character.wounds:
        return character
    # Shock is a course of one step at level 4, and it ends with that level.
    in_shock = character.wounds == INCAPACITATED and len(character.course) == 1
    mending = 0 < level < death_level(campaign) and not character.machine
    return replace(
        character.at_wound_level(level),
        stable=character.stable and 0 < level < character.wounds,
        mends_at=campaign.scene.clock + campaign.book.track.interval(level) if mending else 0,
        course=character.course if 0 < level < character.wounds and not in_shock else (),
    )


def with_fatigue(campaign: Campaign, character: Character, points: Fraction | int) -> Character:
    character = character.of(FirstCharacter)
    normal = abilities.normal_fatigue(campaign, character)
    spent = clamp(int(2 * (normal - points)), 0, 2 * normal)
    return replace(character, fatigue_spent=spent, drained=character.drained or points <= 0)


def net_speed(campaign: Campaign, character: Character) -> Fraction:
    character = character.of(FirstCharacter)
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
        + abilities.fatigue_penalty(campaign, character.of(FirstCharacter))
    )
