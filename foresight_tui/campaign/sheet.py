"""A character as a list of values, for the screen, for `show`, for Markdown and for diffs."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from foresight_tui.campaign import abilities, condition
from foresight_tui.campaign.character import (
    Character,
    CurrentCharacter,
    DecisiveCharacter,
    FirstCharacter,
)
from foresight_tui.campaign.effects import effect_title, effects_on, time_left
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.durations import moment
from foresight_tui.rules.foresight.current.exhaustion import FATIGUE
from foresight_tui.rules.foresight.first import body
from foresight_tui.rules.foresight.first.familiarities import slot_level
from foresight_tui.rules.foresight.skills import FAMILIARITY_SLOTS
from foresight_tui.text import capital, figure, shortened, signed


class Value(Struct, frozen=True):
    section: str
    label: str
    shown: str
    key: str = ""  # what `set` calls it, unless it is derived
    typed: str = ""  # how `set` would spell it
    rolls: bool = False
    faint: bool = False  # a default, of little interest


def sheet_of(campaign: Campaign, character: Character) -> list[Value]:
    build = _foresight if campaign.rules.book else _decisive
    return [
        *build(campaign, character),
        *_traits(campaign, character),
        *_details(campaign, character),
    ]


def sections_of(campaign: Campaign, character: Character) -> Iterator[tuple[str, Iterator[Value]]]:
    """The sheet as it is written out, without the defaults that cannot be rolled."""
    shown = (value for value in sheet_of(campaign, character) if value.rolls or not value.faint)
    return groupby(shown, lambda value: value.section)


def differences(
    campaign: Campaign, old: Character, new: Character, fresh: bool = False
) -> list[str]:
    """For a `fresh` character, the old values are defaults and not worth stating."""
    if old == new:
        return []
    was, now = (
        {(v.section, v.label): v for v in sheet_of(campaign, character)} for character in (old, new)
    )
    changes = []
    for place in {**now, **was}:
        before, after = was.get(place), now.get(place)
        if before and after:
            # Scores that merely follow an attribute would bury what was really changed.
            if before.typed != after.typed:
                from_ = "" if fresh else f"{shortened(before.shown, 60) or 'none'} → "
                changes.append(f"{after.label} {from_}{shortened(after.shown, 60) or 'none'}")
        elif after and after.key:
            changes.append(f"{after.label} {shortened(after.shown, 60)}")
        elif before and before.key:
            changes.append(f"no {before.label}")
    return changes


def over_limits(campaign: Campaign, character: Character) -> list[str]:
    if not campaign.rules.book:
        return []
    return [
        f"{name} level {skill.level} is above its limit of {limit}."
        for name, skill in character.skills.items()
        if skill.level and skill.level > (limit := abilities.level_limit(campaign, character, name))
    ]


def _number(section: str, label: str, key: str, number: int, rolls: bool = False) -> Value:
    return Value(section, label, figure(number), key, str(number), rolls, not number)


def _foresight(campaign: Campaign, character: Character) -> Iterator[Value]:
    for code in campaign.book.attributes:
        yield _number("Attributes", code, code, abilities.attribute(character, code), rolls=True)
    yield from _condition(campaign, character)
    yield from _tallies(campaign, character)
    for name in abilities.skill_names(campaign, character):
        ability, skill = abilities.ability_of(campaign, character, name), character.skills.get(name)
        typed = ""
        if skill:
            typed = f"L{skill.level}" if skill.score is None else str(skill.score)
            typed += "" if skill.bef is None else f"x{skill.bef}"
        shown = f"{ability.score} ×{ability.bef}"
        yield Value("Skills", name, shown, f"skill:{name}", typed, True, not ability.trained)
    for name, skill in character.skills.items():
        if skill.talent:
            value = signed(skill.talent)
            yield Value("Carries and knows", f"{name} talent", value, f"talent:{name}", value)
    for pool, name in character.pools.items() if isinstance(character, CurrentCharacter) else ():
        yield Value("Carries and knows", f"{pool} pool", name, f"pool:{pool}", name)
    for name, pools in character.weaves.items() if isinstance(character, CurrentCharacter) else ():
        pool = ", ".join(pools)
        yield Value("Carries and knows", f"{name} cast with", pool, f"weave:{name}", pool)
    for spell in character.spells if isinstance(character, CurrentCharacter) else ():
        yield Value("Weapons and armour", spell.name, spell.summary)
    for weapon in character.weapons:
        yield Value("Weapons and armour", weapon.name, weapon.summary, "weapon", weapon.summary)
    for piece in character.armour:
        yield Value("Weapons and armour", piece.name, piece.summary, "armour", piece.summary)
    if isinstance(character, FirstCharacter):
        for letter, slots in FAMILIARITY_SLOTS.items():
            for slot in slots:
                if slot in character.slots or slot == campaign.scene.surroundings.get(letter):
                    level = slot_level(character.slots, slot)
                    yield _number("Familiarities", f"{letter} {slot}", slot, level)


def _condition(campaign: Campaign, character: Character) -> Iterator[Value]:
    wounds, senses = character.wounds, character.senses
    level = f"{wounds} {condition.wound_name(campaign, character)}" if wounds else "0"
    yield Value("Condition", "wounds", level, "wounds", str(wounds), faint=not wounds)
    state = capital(next(iter(condition.conditions(campaign, character)), senses))
    yield Value("Condition", "state", state, "state", senses, faint=state == "Clear")
    if character.stable:
        yield Value("Condition", "stable", "yes", "stable", "yes")
    if isinstance(character, CurrentCharacter):
        for track, depth in {FATIGUE: 0, **character.tracks}.items():
            yield _number("Condition", track, f"track:{track}", depth)
        if character.worst > wounds:
            yield _number("Condition", "worst", "worst", character.worst)
    elif isinstance(character, FirstCharacter):
        points = figure(abilities.fatigue_points(campaign, character))
        normal = abilities.normal_fatigue(campaign, character)
        yield Value("Condition", "fatigue", f"{points}/{normal}", "fatigue", points)
        threshold, reserve = abilities.fatigue_levels(campaign, character)
        yield Value("Condition", "rests to", f"{threshold}, meal {reserve}")
        yield Value("Condition", "load", character.load, "load", character.load)
        yield Value("Condition", "speed", figure(condition.net_speed(campaign, character)))
        yield Value("Condition", "UCDC", figure(condition.unarmed_dc(campaign, character)))
        limit = body.unladen_limit(abilities.attribute(character, "ST"))
        yield Value("Condition", "carries", f"{limit}/{2 * limit}/{4 * limit} kg")
    if due := character.wound_changes_at:
        yield Value("Condition", "next change", moment(due))


def _decisive(campaign: Campaign, character: Character) -> Iterator[Value]:
    for name, rating in character.attributes.items():
        yield _number("Attributes", name, f"attribute:{name}", rating, rolls=True)
    for name, skill in character.skills.items():
        yield _number("Skills", name, f"skill:{name}", skill.score or 0, rolls=True)
    yield _number("Condition", "kudos", "kudos", character.of(DecisiveCharacter).kudos)
    yield from _tallies(campaign, character)


def _tallies(campaign: Campaign, character: Character) -> Iterator[Value]:
    for name, level in character.counters.items():
        yield Value("Counters", name, figure(level), f"counter:{name}", str(level))
    for effect in effects_on(campaign, character.id) if character.id else ():
        yield Value("Effects", effect_title(effect), time_left(campaign, effect))


def _traits(campaign: Campaign, character: Character) -> Iterator[Value]:
    """A modifier has a sign, and a quality rating has none."""
    shown = signed if campaign.rules.book else figure
    for trait in character.traits:
        label = trait.name if trait.kind == "gear" else f"{trait.name} ({trait.kind})"
        key = f"{trait.kind}:{trait.name}"
        yield Value("Carries and knows", label, shown(trait.value), key, str(trait.value))


def _details(campaign: Campaign, character: Character) -> Iterator[Value]:
    details = {
        "name": character.name,
        "kind": character.kind,
        "absent": "yes" if character.absent else "no",
        "hidden": "yes" if character.hidden else "no",
        "alias": character.alias,
    }
    if campaign.rules.book:
        details |= {"demeanour": character.demeanour, "scale": str(character.scale)}
        details["machine"] = "yes" if character.machine else "no"
    for key, shown in details.items():
        yield Value("Details", key, shown, key, shown, faint=shown in ("", "no", "neutral", "1"))
    texts = {"about": character.about, "background": character.background, "notes": character.notes}
    for key, text in texts.items():
        if text or key != "background":
            shown = " / ".join(text.splitlines())
            yield Value("Notes", key, shown, key, shown, faint=not shown)
