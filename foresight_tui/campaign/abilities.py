"""A ForeSight sheet's Scores and BEFs, and the modifiers that apply by themselves."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.character import Character, Skill
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.arithmetic import rounded
from foresight_tui.rules.foresight import body
from foresight_tui.rules.foresight.exhaustion import FATIGUE, PHYSICAL, exhaustion_penalty
from foresight_tui.rules.foresight.skills import (
    CHARISMA_LEVEL,
    NO_SLOT,
    ORDINARY,
    SKILL_EASE,
    UNTRAINED,
    SkillRule,
)
from foresight_tui.rules.foresight.task import BASE_EASE, Modifier, Task, odds_of
from foresight_tui.rules.foresight.wounds import SHAKEN
from foresight_tui.rules.ruleset import Feature

EXHAUSTION = "exhaustion"
NEEDS_EYES = ("Initiative", "Search", "Scan")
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
    return character.slots.get(campaign.scene.surroundings.get(letter, ""), NO_SLOT)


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


def skill_names(campaign: Campaign, character: Character) -> list[str]:
    """The ones on the sheet first."""
    return [
        *sorted(character.skills),
        *(n for n in campaign.book.skills if n not in character.skills),
    ]


def toughness(campaign: Campaign, character: Character) -> str:
    if campaign.offers(Feature.STAMINA):
        return "Pain Resistance"
    return "EN" if attribute(character, "EN") > attribute(character, "WP") else "WP"


def normal_fatigue(campaign: Campaign, character: Character) -> int:
    return ability_of(campaign, character, "Fatigue").score


def fatigue_levels(campaign: Campaign, character: Character) -> tuple[int, int]:
    """Threshold and Reserve."""
    threshold = body.threshold_fatigue(attribute(character, "EN"), attribute(character, "WP"))
    return threshold, threshold + level_of(campaign, character, "Fatigue")


def fatigue_points(campaign: Campaign, character: Character) -> Fraction:
    return Fraction(max(0, 2 * normal_fatigue(campaign, character) - character.fatigue_spent), 2)


def fatigue_penalty(campaign: Campaign, character: Character) -> int:
    if not character.fatigue_spent:
        return -character.drained
    return body.fatigue_penalty(fatigue_points(campaign, character), character.drained)


def penalties(campaign: Campaign, character: Character, ability: Ability) -> list[Modifier]:
    """What the character's own condition costs."""
    lines = [Modifier("wounds", -character.wounds)]
    if campaign.offers(Feature.EXHAUSTION):
        domains = [pool for pool, skill in character.pools.items() if skill == ability.name]
        if PHYSICAL.intersection(ability.parts):
            domains.append(FATIGUE)
        tired = exhaustion_penalty(character.tracks, domains)
        lines.append(Modifier("Shaken", SHAKEN * (character.senses == "shaken")))
        lines.append(Modifier(EXHAUSTION, tired))
    else:
        lines.append(Modifier("fatigue", fatigue_penalty(campaign, character)))
        if ability.name in NEEDS_EYES:
            visors = [piece.vision for piece in character.armour if piece.shields("head")]
            lines.append(Modifier("helmet", min(visors, default=0)))
    return lines


def bare_task(campaign: Campaign, character: Character, ability: Ability) -> Task:
    return Task(
        ability.score,
        ability.bef,
        ability.name,
        character.id,
        character.name,
        base=BASE_EASE if ability.trained else "untrained ease",
        needs=ability.needs,
        secret=ability.secret,
    ).plus(Modifier("talent", ability.talent))


def task_for(campaign: Campaign, character: Character, name: str) -> Task:
    """Something that the character tries to do, with the scene's modifiers too."""
    ability = ability_of(campaign, character, name)
    effects = campaign.fight.effects if campaign.fight else ()
    return bare_task(campaign, character, ability).plus(
        *penalties(campaign, character, ability),
        *(Modifier(e.name, e.value) for e in effects if e.who == character.id),
        *campaign.scene.pins,
    )


def in_domain(character: Character, task: Task, track: str) -> Task:
    """With this track counting in full, and no other."""
    tired = Modifier(EXHAUSTION, exhaustion_penalty(character.tracks, [track]))
    return replace(
        task, modifiers=tuple(tired if m.name == EXHAUSTION else m for m in task.modifiers)
    )


def toughness_task(campaign: Campaign, character: Character, name: str = "") -> Task:
    """Something that the character endures, which the scene has no say in."""
    if not name and campaign.offers(Feature.EXHAUSTION):
        # Exhaustion weighs on the two differently, so the higher is not always the better.
        both = [toughness_task(campaign, character, code) for code in ("WP", "EN")]
        return max(both, key=lambda task: (odds_of(task, campaign.edition).sc, task.score))
    ability = ability_of(campaign, character, name or toughness(campaign, character))
    return bare_task(campaign, character, ability).plus(
        *penalties(campaign, character, ability), Modifier("abdomen", -character.gut_wounds)
    )
