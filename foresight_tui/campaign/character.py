"""A character: the sheet, and the condition that play leaves on it."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.combatant import Pairing
from foresight_tui.campaign.record import Record
from foresight_tui.campaign.spell import Spell
from foresight_tui.rules.foresight.current.exhaustion import COLLAPSE, FATIGUE, POOLS
from foresight_tui.rules.foresight.first.gear import FirstArmour, FirstWeapon
from foresight_tui.rules.foresight.gear import Armour, Weapon
from foresight_tui.rules.foresight.interaction import Demeanour
from foresight_tui.rules.foresight.wounds import Senses
from foresight_tui.text import fold

type Kind = Literal["pc", "npc", "template"]
KINDS: tuple[Kind, ...] = ("pc", "npc", "template")
type TraitKind = Literal["field", "familiarity", "quirk", "gear", "design"]
TRAIT_KINDS: tuple[TraitKind, ...] = ("field", "familiarity", "quirk", "gear", "design")


class Skill(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    level: int = 0
    score: int | None = None  # a plain Score, in place of formula + level
    bef: int | None = None
    talent: int = 0


class Trait(Struct, frozen=True, forbid_unknown_fields=True):
    """Something carried or known, which the composer offers as a modifier."""

    kind: TraitKind
    name: str
    value: int = 0


class Character(Record, frozen=True, forbid_unknown_fields=True):
    name: str
    kind: Kind = "npc"

    # The sheet, which a copy takes from its template.
    attributes: dict[str, int] = {}
    skills: dict[str, Skill] = {}
    traits: tuple[Trait, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    scale: int = 1
    machine: bool = False  # feels no pain, and does not heal
    about: str = ""
    background: str = ""
    notes: str = ""
    # What each kind of file last gave, such as "gear:rope", so that the next one can take it back.
    imported: dict[str, tuple[str, ...]] = {}

    # Who they are at the table.
    alias: str = ""
    absent: bool = False
    hidden: bool = False
    shared: bool = False  # the players may see this NPC's numbers
    template: str = ""  # set on an unnamed extra
    follows: int = 0  # the template whose edits still reach this copy
    demeanour: Demeanour = "neutral"

    # Condition.
    wounds: int = 0
    senses: Senses = "clear"
    stable: bool = False  # no recovery roll makes them worse
    counters: dict[str, int] = {}  # the GM's own

    # Times on the campaign's clock.
    mends_at: int = 0  # the next recovery roll
    course: tuple[tuple[int, int], ...] = ()  # changes of wound level already settled

    @property
    def in_party(self) -> bool:
        return self.kind == "pc" and not self.absent

    @property
    def wound_changes_at(self) -> int:
        return self.course[0][0] if self.course else self.mends_at

    @property
    def next_due(self) -> int:
        """When the clock will next change something about them, if ever."""
        return self.wound_changes_at

    @property
    def sheet(self) -> dict[str, object]:
        return {field: getattr(self, field) for field in SHEET if hasattr(self, field)}

    def is_out_cold(self, clock: int) -> bool:
        return self.senses == "unconscious" or self.has_collapsed

    def at_wound_level(self, level: int) -> Self:
        return replace(self, wounds=level)

    def with_senses(self, senses: Senses) -> Self:
        return replace(self, senses=senses)

    def stabilised(self) -> Self:
        """Any worsening that was already settled is called off."""
        course = tuple((time, min(change, 0)) for time, change in self.course)
        return replace(self, stable=self.wounds > 0, course=course)

    @property
    def has_collapsed(self) -> bool:
        return False

    def with_sheet_of(self, other: Character) -> Self:
        return replace(self, **other.sheet)

    def with_trait(self, trait: Trait) -> Self:
        return replace(self, traits=put_named(self.traits, trait))

    def without_own_tallies(self) -> Self:
        return replace(self, counters={}) if self.counters else self

    def knows(self, field: str) -> bool:
        return any(fold(trait.name) == fold(field) for trait in self.traits)


class CurrentCharacter(Character, frozen=True):
    pools: dict[str, str] = {}  # each power pool's gather skill
    weaves: dict[str, tuple[str, ...]] = {}  # the pools that each skill has been cast with
    spells: tuple[Spell, ...] = ()
    tracks: dict[str, int] = {}  # exhaustion
    worst: int = 0  # wound level, since last healthy

    def at_wound_level(self, level: int) -> Self:
        return replace(self, wounds=level, worst=max(self.worst, level) if level else 0)

    @property
    def has_collapsed(self) -> bool:
        return any(depth >= COLLAPSE for depth in self.tracks.values())

    def pool_of(self, skill: str) -> str:
        """The pool that this skill gathers or is cast with, if any."""
        gathered = (pool for pool, each in self.pools.items() if each == skill)
        return next(gathered, self.weaves.get(skill, ("",))[-1])

    def with_track(self, track: str, level: int) -> Self:
        return replace(self, tracks=tallied(self.tracks, track, level))

    def is_own_track(self, track: str) -> bool:
        """One that the GM made up, and that is no pool."""
        return track != FATIGUE and track not in POOLS and track not in self.pools

    def without_own_tallies(self) -> Self:
        known = {track: n for track, n in self.tracks.items() if not self.is_own_track(track)}
        character = super().without_own_tallies()
        return character if known == self.tracks else replace(character, tracks=known)


class FirstCharacter(Character, frozen=True):
    weapons: tuple[FirstWeapon, ...] = ()
    armour: tuple[FirstArmour, ...] = ()
    slots: dict[str, int] = {}  # G, T and E familiarities
    gut_wounds: int = 0
    fatigue_spent: int = 0  # in halves
    drained: bool = False  # fatigue has reached 0 since the last sleep
    load: Literal["unladen", "laden", "burdened"] = "unladen"
    stunned_until: int = 0

    @property
    def next_due(self) -> int:
        return min(filter(None, (self.wound_changes_at, self.stunned_until)), default=0)

    def is_out_cold(self, clock: int) -> bool:
        """Someone who has only fainted still has a pulse in which to come round."""
        return self.stunned_until > clock

    def at_wound_level(self, level: int) -> Self:
        return replace(self, wounds=level, gut_wounds=min(self.gut_wounds, level))

    def with_senses(self, senses: Senses) -> Self:
        return replace(self, senses=senses, stunned_until=0)


class DecisiveCharacter(Character, frozen=True):
    kudos: int = 0
    # What an attack takes when the line does not say.
    gear_by_skill: dict[str, tuple[str, ...]] = {}
    defence: Pairing | None = None


def tallied(tallies: dict[str, int], name: str, level: int) -> dict[str, int]:
    """Those at 0 are left out."""
    return {each: n for each, n in {**tallies, name: level}.items() if n}


SHEET = (
    "attributes",
    "skills",
    "slots",
    "traits",
    "weapons",
    "armour",
    "pools",
    "weaves",
    "spells",
    "scale",
    "machine",
    "about",
    "background",
)


def label_of(item: Trait | Weapon | Armour) -> str:
    """With its kind, since Medicine can be both a field and a familiarity."""
    kind = (
        item.kind if isinstance(item, Trait) else "weapon" if isinstance(item, Weapon) else "armour"
    )
    return f"{kind}:{fold(item.name)}"


def with_all_of(own: Character, other: Character) -> Character:
    """With any skill, gear or weapon that only the other has."""
    traits, weapons = ({each.name for each in things} for things in (own.traits, own.weapons))
    return replace(
        own,
        skills=other.skills | own.skills,
        traits=(*own.traits, *(each for each in other.traits if each.name not in traits)),
        weapons=(*own.weapons, *(each for each in other.weapons if each.name not in weapons)),
    )


def put_named[Named: Trait | Weapon | Armour](
    items: tuple[Named, ...], item: Named
) -> tuple[Named, ...]:
    """In the place of its namesake, or else at the end."""
    swapped = tuple(item if label_of(each) == label_of(item) else each for each in items)
    return swapped if item in swapped else (*items, item)


def without_named[Named: Trait | Weapon | Armour](
    items: tuple[Named, ...], name: str
) -> tuple[Named, ...]:
    return tuple(each for each in items if fold(each.name) != fold(name))
