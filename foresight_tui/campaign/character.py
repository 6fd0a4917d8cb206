"""A character: the sheet, and the condition that play leaves on it."""

from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.record import Record
from foresight_tui.rules.foresight.gear import Armour, Weapon
from foresight_tui.rules.foresight.interaction import Demeanour
from foresight_tui.rules.foresight.wounds import Senses
from foresight_tui.text import fold

Kind = Literal["pc", "npc", "template"]
KINDS: tuple[Kind, ...] = ("pc", "npc", "template")
TraitKind = Literal["field", "familiarity", "quirk", "gear", "design"]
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
    slots: dict[str, int] = {}  # G, T and E familiarities
    traits: tuple[Trait, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    pools: dict[str, str] = {}  # each power pool's gather skill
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
    worst: int = 0
    senses: Senses = "clear"
    tracks: dict[str, int] = {}  # exhaustion, or the GM's own counters
    kudos: int = 0
    gut_wounds: int = 0
    fatigue_spent: int = 0  # in halves
    drained: bool = False  # fatigue has reached 0 since the last sleep
    load: Literal["unladen", "laden", "burdened"] = "unladen"

    # Times on the campaign's clock.
    mends_at: int = 0  # the next recovery roll
    course: tuple[tuple[int, int], ...] = ()  # changes of wound level already settled
    stunned_until: int = 0

    @property
    def public_name(self) -> str:
        return self.alias or self.name

    @property
    def in_party(self) -> bool:
        return self.kind == "pc" and not self.absent

    @property
    def wound_changes_at(self) -> int:
        return self.course[0][0] if self.course else self.mends_at

    def with_sheet_of(self, other: "Character") -> "Character":
        return replace(self, **{field: getattr(other, field) for field in SHEET})

    def with_trait(self, trait: Trait) -> "Character":
        return replace(self, traits=put_named(self.traits, trait))


SHEET = (
    "attributes",
    "skills",
    "slots",
    "traits",
    "weapons",
    "armour",
    "pools",
    "scale",
    "machine",
    "about",
    "background",
)
Named = TypeVar("Named", bound=Trait | Weapon | Armour)


def label_of(item: Trait | Weapon | Armour) -> str:
    """With its kind, since Medicine can be both a field and a familiarity."""
    kind = item.kind if isinstance(item, Trait) else type(item).__name__.lower()
    return f"{kind}:{fold(item.name)}"


def put_named(items: tuple[Named, ...], item: Named) -> tuple[Named, ...]:
    """In the place of its namesake, or else at the end."""
    swapped = tuple(item if label_of(each) == label_of(item) else each for each in items)
    return swapped if item in swapped else (*items, item)


def without_named(items: tuple[Named, ...], name: str) -> tuple[Named, ...]:
    return tuple(each for each in items if fold(each.name) != fold(name))
