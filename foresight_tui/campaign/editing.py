"""KEY=VALUE edits to a character, for `add`, `set` and every import alike."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign import values
from foresight_tui.campaign.abilities import attribute, fatigue_points, level_of
from foresight_tui.campaign.character import (
    KINDS,
    TRAIT_KINDS,
    Character,
    CurrentCharacter,
    DecisiveCharacter,
    Skill,
    Trait,
    TraitKind,
    label_of,
    put_named,
)
from foresight_tui.campaign.condition import death_level, with_fatigue, with_wounds
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import LONGEST_TEXT, NONE, one_of, whole
from foresight_tui.errors import Refusal
from foresight_tui.rules.decisive.factors import LIKELY_ATTRIBUTES
from foresight_tui.rules.foresight.current.exhaustion import FATIGUE, POOLS
from foresight_tui.rules.foresight.current.tracks import RATINGS
from foresight_tui.rules.foresight.first.body import LOADS
from foresight_tui.rules.foresight.interaction import DEMEANOURS
from foresight_tui.rules.foresight.skills import SLOT_LETTERS
from foresight_tui.rules.foresight.wounds import SENSES
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import (
    capital,
    choose,
    clean_lines,
    clean_name,
    closest,
    fold,
    matching,
    quote,
)

_SKILL = re.compile(r"(l?)([0-9]{1,3})(?: ?x ?(-?[0-9]{1,2}))?")
LARGEST_COUNT = 999_999_999
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")
# Decisive Factor makes a skill of any new name but these.
_COUNTED = frozenset(
    "money cash coins credits gold silver xp experience ammo ammunition hp".split()
)
LISTS: dict[str, TraitKind] = {
    "gear": "gear",
    "fields": "field",
    "familiarities": "familiarity",
    "quirks": "quirk",
}
_SPELLINGS = {
    "armor": "armour",
    "weapons": "weapon",
    "wound": "wounds",
    "demeanor": "demeanour",
    "note": "notes",
    "concept": "about",
    "field": "fields",
    "quirk": "quirks",
    "familiarity": "familiarities",
}
_KEYS = {
    Feature.NOTHING: ("kind", "alias", "absent", "hidden", "about", "background", "notes", "gear"),
    Feature.QUALITY: ("wounds", "state", "stunned", "unconscious", "weapon", "armour", "scale"),
    Feature.EXHAUSTION: ("worst", "shaken", "fatigue", *map(str.lower, POOLS)),
    Feature.STAMINA: ("fatigue", "load"),
    Feature.FACTORS: ("kudos",),
}
_KEYS[Feature.QUALITY] += ("stable", "machine", "demeanour", "fields", "quirks", "familiarities")
_PREFIXES = {
    Feature.NOTHING: ("skill", "gear", "counter"),
    Feature.QUALITY: ("talent", *TRAIT_KINDS),
    Feature.EXHAUSTION: ("track", "pool", "weave"),
    Feature.FACTORS: ("attribute",),
}
CONDITION_KEYS = ("wounds", "worst", "state", *SENSES, "fatigue", "mana", "piety", "spirit")
CONDITION_KEYS += ("stable", "kudos", "track", "counter")


def with_items(
    character: Character, kind: TraitKind, items: Iterable[tuple[str, int | None]]
) -> Character:
    """Adds to a list. An item with no number keeps the one that the GM gave it."""
    traits = {label_of(trait): trait for trait in character.traits}
    for name, number in items:
        trait = Trait(kind, " ".join(clean_lines(name).split()), number or 0)
        if trait.name and (number is not None or label_of(trait) not in traits):
            traits[label_of(trait)] = trait
    return replace(character, traits=tuple(traits.values()))


def _counted(character: Character, name: str, value: str) -> Character:
    """A counter stays at 0, so that an empty gun is known to be empty."""
    counters = dict(character.counters)
    name = next((each for each in counters if fold(each) == fold(name)), name)
    if fold(value) in NONE:
        counters.pop(name, None)
    else:
        typed = _THOUSANDS.sub("", value)
        counters[name] = whole(name, typed, -LARGEST_COUNT, LARGEST_COUNT, counters.get(name, 0))
    return replace(character, counters=counters)


class Editor:
    """Knows the keys of one campaign. A key is resolved once, then applied to any character."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.keys = [k for need, keys in _KEYS.items() if campaign.offers(need) for k in keys]
        self.prefixes = [p for need, ps in _PREFIXES.items() if campaign.offers(need) for p in ps]

    @cached_property
    def ratings(self) -> dict[str, str]:
        """The key of each attribute and skill, by its folded name."""
        if book := self.campaign.rules.book:
            known = {name: f"attribute:{code}" for code, name in book.attributes.items()}
            known |= {code: f"attribute:{code}" for code in book.attributes}
            known |= {name: f"skill:{name}" for name in book.skills}
            if self.campaign.offers(Feature.FAMILIARITIES):
                known |= {slot: f"slot:{slot}" for slot in SLOT_LETTERS}
        else:
            known = {name: f"attribute:{name}" for name in LIKELY_ATTRIBUTES}
        return {fold(name): key for name, key in known.items()}

    @cached_property
    def own_ratings(self) -> dict[str, str]:
        """The same for those that the GM has made up."""
        everyone = self.campaign.characters.values()
        known = {name: "counter" for each in everyone for name in each.counters}
        known |= dict.fromkeys(set().union(*(each.skills for each in everyone)), "skill")
        if not self.campaign.rules.book:
            known |= {name: "attribute" for each in everyone for name in each.attributes}
        return {fold(name): f"{kind}:{name}" for name, kind in sorted(known.items())}

    def exact_key(self, typed: str) -> str:
        """The key that is spelled just so, or nothing."""
        word = fold(typed.replace("_", " "))
        prefix, colon, name = typed.partition(":")
        if colon and (prefix := fold(prefix)) in self.prefixes:
            name = clean_name(name)
            known = self.ratings.get(fold(name)) or self.own_ratings.get(fold(name), "")
            if prefix == "familiarity" and known.startswith("slot:"):
                return known
            if known.startswith("skill:" if prefix in ("talent", "weave") else f"{prefix}:"):
                name = known.partition(":")[2]
            return f"{prefix}:{name if prefix in TRAIT_KINDS else capital(name)}"
        if (word := _SPELLINGS.get(word, word)) in self.keys:
            return word
        if capital(word) in RATINGS and self.campaign.offers(Feature.ROUNDS):
            return self.own_ratings.get(word, f"gear:{capital(word)}")
        if self.campaign.rules.book:
            return self.ratings.get(word) or self.own_ratings.get(word, "")
        return self.own_ratings.get(word) or self.ratings.get(word, "")

    def key_for(self, typed: str, value: str) -> str:
        """The key that a GM means, who may shorten a skill or make up a new one."""
        if key := self.exact_key(typed):
            # Only a skill has a level or a BEF, which settles 1986's clash over Fatigue.
            if re.search("[lx]", values.plain(value)) and key == "fatigue":
                return self.ratings.get(key, key)
            return key
        known = {**self.ratings, **self.own_ratings}
        name = typed.replace("_", " ")
        if self.campaign.rules.book:
            if matching(name, names := [n for n in known if len(n) > 2]):
                return known[choose(name, names, "skill")]
            found = _SKILL.fullmatch(values.plain(value))
            is_new = bool(found and found[3] and not found[1])
        elif len(name) > 2 and len(found_names := matching(name, known)) == 1:
            return known[found_names[0]]
        else:
            is_new = values.is_number(value) and not closest(name, (*self.keys, *known), 0.8)
            is_new = is_new and fold(name) not in _COUNTED
        if is_new and ":" not in name:
            return f"skill:{capital(clean_name(name))}"
        near = closest(name, (*self.keys, *known))
        new = f"{typed}=12x5" if self.campaign.rules.book else f"skill:{typed}={value}"
        counted = f"`count NAME {name[:20]} {value[:12]}`"
        raise Refusal(
            f"A sheet has no {quote(typed)}."
            + (f" Did you mean {near}?" if near else "")
            + (f" To keep count of it: {counted}." if values.is_number(value) else "")
            + f" For a new skill, write {quote(new)}."
        )

    def outright(self, character: Character, key: str, value: str) -> str:
        """A signed change to a ForeSight skill, as the Score or the level that it comes to."""
        prefix, _, name = key.partition(":")
        change = values.plain(value).removeprefix("l")
        if prefix != "skill" or not self.campaign.rules.book or change[:1] not in ("+", "-"):
            return value
        skill = character.skills.get(name, Skill())
        if skill.score is not None:
            return str(whole(name, change, 0, now=skill.score))
        if name not in self.campaign.book.skills:
            return value
        return f"L{whole(f'{name} level', change, 0, now=level_of(self.campaign, character, name))}"

    def apply(self, character: Character, key: str, value: str) -> Character:
        if len(value) > LONGEST_TEXT:
            raise Refusal(f"A value can have at most {LONGEST_TEXT:,} characters.")
        prefix, colon, name = key.partition(":")
        if colon:
            return self._named(character, prefix, name, value)
        if key in LISTS:
            return self._listed(character, LISTS[key], value)
        if key in ("weapon", "armour"):
            return self._equipped(character, key, value)
        if key in CONDITION_KEYS:
            return self._conditioned(character, key, value)
        return replace(character, **{key: self._plain(key, value)})

    def _plain(self, key: str, value: str) -> Any:
        choices = {"kind": KINDS, "demeanour": DEMEANOURS, "load": tuple(LOADS)}
        if key in choices:
            return one_of(key, value, choices[key])
        if key in ("absent", "hidden", "machine"):
            return values.yes(key, value)
        if key == "scale":
            return whole("Damage Scale", value, 1)
        if key == "alias":
            return "" if fold(value) in NONE else clean_name(value)
        return clean_lines(value)

    def _conditioned(self, character: Character, key: str, value: str) -> Character:
        campaign = self.campaign
        if key in ("wounds", "worst"):
            now = getattr(character, key)
            level = whole(key, value, 0, max(death_level(campaign), now), now)
            if key == "wounds":
                return with_wounds(campaign, character, level)
            return replace(character, worst=max(level, character.wounds) if character.wounds else 0)
        if key == "stable":
            stable = values.yes(key, value)
            return character.stabilised() if stable else replace(character, stable=False)
        if key == "state":
            states = [s for s in SENSES if s == "clear" or s in self.keys]
            return character.with_senses(one_of(key, value, states))
        if key in SENSES:
            if values.yes(key, value):
                return self._conditioned(character, "state", key)
            return (
                self._conditioned(character, "state", "clear")
                if character.senses == key
                else character
            )
        if key == "kudos":
            return replace(
                character, kudos=whole(key, value, 0, now=character.of(DecisiveCharacter).kudos)
            )
        if campaign.offers(Feature.STAMINA):
            number, half = re.subn(r"(\.5|½)$", "", value.strip())
            points = Fraction(2 * abs(whole(key, number or "0")) + half, 2)
            if value.startswith(("+", "-", "−")):
                points = fatigue_points(campaign, character) + (
                    points if value[0] == "+" else -points
                )
            return with_fatigue(campaign, character, points)
        return self._named(character, "track", FATIGUE if key == "fatigue" else capital(key), value)

    def _named(self, character: Character, prefix: str, name: str, value: str) -> Character:
        gone = fold(value) in NONE
        if prefix in ("skill", "talent"):
            return self._skilled(character, prefix, name, value)
        if prefix in TRAIT_KINDS:
            trait = Trait(one_of("", prefix, TRAIT_KINDS), name)
            if gone:
                others = (each for each in character.traits if label_of(each) != label_of(trait))
                return replace(character, traits=tuple(others))
            return character.with_trait(replace(trait, value=whole(name, value)))
        if prefix == "counter":
            return _counted(character, name, value)
        if prefix == "track":
            tracks = character.of(CurrentCharacter).tracks
            name = next((each for each in tracks if fold(each) == fold(name)), name)
            level = 0 if gone else whole(name, value, 0, now=tracks.get(name, 0))
            return character.of(CurrentCharacter).with_track(name, level)
        field = f"{prefix}s"
        table = dict(getattr(character, field))
        if gone:
            table.pop(name, None)
        elif prefix == "pool":
            book = self.campaign.book
            table[name] = choose(
                value, (*character.skills, *book.skills, *book.attributes), "skill"
            )
        elif prefix == "weave":
            pools = (*POOLS, *character.of(CurrentCharacter).pools)
            table[name] = tuple(choose(each.strip(), pools, "pool") for each in value.split(","))
        elif prefix == "slot":
            table[name] = whole(name, value, 0, 3)
        else:
            now = attribute(character, name) if self.campaign.rules.book else table.get(name, 0)
            table[name] = whole(name, value, 0, now=now)
        return replace(character, **{field: table})

    def _skilled(self, character: Character, prefix: str, name: str, value: str) -> Character:
        skill, book = character.skills.get(name, Skill()), self.campaign.rules.book
        if prefix == "talent":
            if name not in character.skills and name not in self.campaign.book.skills:
                raise Refusal(f"{character.name} has no skill called {quote(name)}.")
            skill = replace(skill, talent=0 if fold(value) in NONE else whole("A talent", value))
        elif fold(value) in NONE:
            skill = Skill()
        elif not book:
            skill = Skill(score=whole(name, value, 0, now=skill.score or 0))
        elif found := _SKILL.fullmatch(values.plain(value)):
            if found[1] and name not in book.skills:
                raise Refusal(f"{name} has no formula, so it takes a Score, such as 12x5.")
            level, score = (int(found[2]), None) if found[1] else (0, int(found[2]))
            skill = Skill(level, score, int(found[3]) if found[3] else skill.bef, skill.talent)
        elif values.is_number(value) and value.strip()[0].isdigit():
            skill = replace(skill, level=0, score=whole(name, value, 0))
        else:
            raise Refusal(
                f"{name} takes a Score (17), a Score and BEF (17x4), a level (L7) or none, "
                f"not {quote(value)}."
            )
        skills = {**character.skills, name: skill}
        if skill == Skill():
            del skills[name]
        return replace(character, skills=skills)

    def _listed(self, character: Character, kind: TraitKind, value: str) -> Character:
        if fold(value) == "none":
            return replace(character, traits=tuple(t for t in character.traits if t.kind != kind))
        return with_items(character, kind, map(values.valued, values.items(value)))

    def _equipped(self, character: Character, key: str, value: str) -> Character:
        book = self.campaign.book
        field, stock = ("weapons", book.weapons) if key == "weapon" else ("armour", book.armours)
        if fold(value) in NONE:
            return replace(character, **{field: ()})
        if key == "armour" and value[0].isdigit():
            rating = values.protection(key, value)
            return replace(
                character, armour=(type(book.armours[0])("Armour", rating, rating, rating),)
            )
        carried = getattr(character, field)
        known = {item.name: item for item in (*stock, *carried)}
        for typed in values.items(value):
            carried = put_named(carried, known[book.stock().choose(typed, known, f"stock {key}")])
        return replace(character, **{field: carried})
