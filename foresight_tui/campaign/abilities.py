"""A ForeSight sheet's Scores and BEFs."""

from fractions import Fraction

from msgspec import Struct

from foresight_tui.campaign.character import Character, FirstCharacter, Skill
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.arithmetic import rounded
from foresight_tui.rules.foresight.first import body
from foresight_tui.rules.foresight.first.familiarities import slot_level
from foresight_tui.rules.foresight.skills import (
    CHARISMA_LEVEL,
    ORDINARY,
    SKILL_EASE,
    UNTRAINED,
    SkillRule,
)

ORDINARY_PERSON = Character(0, "an ordinary person")
_UNLEARNT = Skill()


class Ability(Struct, frozen=True):
    name: str
    score: int
    bef: int
    trained: bool = True
    parts: tuple[str, ...] = ()  # the attributes that it is built on
    secret: bool = False
    needs: int = 4
    talent: int = 0


def attribute(character: Character, code: str) -> int:
    return character.attributes.get(code, ORDINARY)


def familiarity(campaign: Campaign, character: Character, letter: str) -> int:
    slots = character.slots if isinstance(character, FirstCharacter) else {}
    return slot_level(slots, campaign.scene.surroundings.get(letter, ""))


def level_of(campaign: Campaign, character: Character, name: str) -> int:
    """A plain Score counts for what it adds to the formula."""
    skill, rule = character.skills.get(name, _UNLEARNT), campaign.book.skills[name]
    if skill.score is None:
        return max(skill.level, rule.least_level or 0)
    return max(0, skill.score - rule.formula(_parts(campaign, character, rule)))


def level_limit(campaign: Campaign, character: Character, name: str) -> int:
    rule = campaign.book.skills[name]
    best = max(_parts(campaign, character, rule).values())
    return rounded(best * rule.limit + campaign.book.spare_levels)


def _parts(campaign: Campaign, character: Character, rule: SkillRule) -> dict[str, int]:
    return {
        part: level_of(campaign, character, "Charisma")
        if part == CHARISMA_LEVEL
        else attribute(character, part)
        for part in rule.parts
    }


def ability_of(campaign: Campaign, character: Character, name: str) -> Ability:
    """A skill that this edition lacks is rolled with its stand-in."""
    book = campaign.book
    if name not in character.skills:
        name = book.stand_ins.get(name, name)
    if name in book.attributes:
        return Ability(name, attribute(character, name), book.edition.attribute_ease, parts=(name,))
    skill, rule = character.skills.get(name, _UNLEARNT), book.skills.get(name)
    if rule is None:
        bef = SKILL_EASE if skill.bef is None else skill.bef
        if skill.score is None:
            return Ability(name, ORDINARY, bef + UNTRAINED, trained=False)
        return Ability(name, skill.score, bef, talent=skill.talent)
    score = skill.score
    if score is None:
        score = rule.formula(_parts(campaign, character, rule)) + level_of(
            campaign, character, name
        )
    trained = skill.score is not None or skill.level > 0 or rule.least_level is not None
    if (ease := skill.bef) is None:
        ease = rule.bef + (0 if trained else UNTRAINED)
        ease += sum(familiarity(campaign, character, letter) for letter in rule.familiarities)
    return Ability(name, score, ease, trained, rule.parts, rule.secret, rule.needs, skill.talent)


def has_ability(campaign: Campaign, character: Character, name: str) -> bool:
    """Anyone may try one of the book's."""
    book = campaign.book
    return any(
        name in each for each in (character.skills, book.skills, book.attributes, book.stand_ins)
    )


def skill_names(campaign: Campaign, character: Character) -> list[str]:
    """The ones on the sheet first."""
    return [
        *sorted(character.skills),
        *(n for n in campaign.book.skills if n not in character.skills),
    ]


def toughness(campaign: Campaign, character: Character) -> Ability:
    abilities = (ability_of(campaign, character, name) for name in campaign.book.toughness)
    return max(abilities, key=lambda ability: ability.score)


def normal_fatigue(campaign: Campaign, character: Character) -> int:
    return ability_of(campaign, character, "Fatigue").score


def fatigue_levels(campaign: Campaign, character: Character) -> tuple[int, int]:
    """Threshold and Reserve."""
    threshold = body.threshold_fatigue(attribute(character, "EN"), attribute(character, "WP"))
    return threshold, threshold + level_of(campaign, character, "Fatigue")


def fatigue_points(campaign: Campaign, character: Character) -> Fraction:
    spent = character.of(FirstCharacter).fatigue_spent
    return Fraction(max(0, 2 * normal_fatigue(campaign, character) - spent), 2)


def fatigue_penalty(campaign: Campaign, character: FirstCharacter) -> int:
    if not character.fatigue_spent:
        return -1 if character.drained else 0
    return body.fatigue_penalty(fatigue_points(campaign, character), character.drained)
