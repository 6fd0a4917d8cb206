"""A campaign's state, which never changes, and the draft from which the next one is made."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign.adventure import Adventure
from foresight_tui.campaign.ask import Ask
from foresight_tui.campaign.character import (
    Character,
    CurrentCharacter,
    DecisiveCharacter,
    FirstCharacter,
    Kind,
)
from foresight_tui.campaign.combatant import (
    Combatant,
    CurrentCombatant,
    DecisiveCombatant,
    FirstCombatant,
)
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.fight import Fight, FirstFight
from foresight_tui.campaign.former_name import FormerName
from foresight_tui.campaign.job import Job
from foresight_tui.campaign.known_modifier import KnownModifier
from foresight_tui.campaign.mark import Mark
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.named_result import NamedResult
from foresight_tui.campaign.owed import Owed
from foresight_tui.campaign.record import Record
from foresight_tui.campaign.reminder import Reminder
from foresight_tui.campaign.roster import REBUILD_AFTER, Roster
from foresight_tui.campaign.saved_task import SavedTask
from foresight_tui.campaign.scene import Scene
from foresight_tui.campaign.seen import Seen
from foresight_tui.campaign.timed_effect import TimedEffect
from foresight_tui.campaign.track import Ride, Track
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.ruleset import Book, Feature, RuleSet

type Tables = dict[type[Record], dict[int, Any]]
type Replaced = dict[type[Record], dict[int, Record | None]]  # None where a record is new
SCENE = 1
TABLES: dict[str, type[Record]] = {
    "scene": Scene,
    "characters": Character,
    "fights": Fight,
    "combatants": Combatant,
    "tracks": Track,
    "rides": Ride,
    "meetings": Meeting,
    "jobs": Job,
    "reminders": Reminder,
    "effects": TimedEffect,
    "modifiers": KnownModifier,
    "tasks": SavedTask,
    "results": NamedResult,
    "owed": Owed,
    "asks": Ask,
    "seen": Seen,
    "former_names": FormerName,
    "adventure": Adventure,
    "marks": Mark,
    "log": Entry,  # its tail only; storage seals the rest
}
# The records to which a rule set adds fields of its own.
_VARIANTS: dict[str, dict[type[Record], Any]] = {
    "current": {Character: CurrentCharacter, Combatant: CurrentCombatant},
    "1986": {Character: FirstCharacter, Combatant: FirstCombatant, Fight: FirstFight},
    "decisive": {Character: DecisiveCharacter, Combatant: DecisiveCombatant},
}
_TABLE_OF = {own: kind for variants in _VARIANTS.values() for kind, own in variants.items()}


def variant[R: Record](rules: RuleSet, kind: type[R]) -> type[R]:
    """The form that this kind of record has in this rule set."""
    own: type[R] = _VARIANTS[rules.id].get(kind, kind)
    return own


def table_of(record: Record) -> type[Record]:
    return _TABLE_OF.get(type(record), type(record))


class Campaign:
    def __init__(self, rules: RuleSet, tables: Tables, serial: int) -> None:
        self.rules = rules
        self.tables = tables
        self.serial = serial  # the last id given out; undo leaves it alone
        self._roster: Roster | None = None
        self._relisted: list[tuple[Character | None, Character | None]] = []

    @classmethod
    def empty(cls, rules: RuleSet) -> Campaign:
        tables: Tables = {kind: {} for kind in TABLES.values()}
        return cls(rules, {**tables, Scene: {SCENE: Scene(SCENE)}}, SCENE)

    def all[R: Record](self, kind: type[R]) -> Mapping[int, R]:
        return self.tables[kind]

    def latest[R: Record](self, record: R) -> R:
        found: R = self.tables[table_of(record)][record.id]
        return found

    def blank(self, id_: int, name: str, kind: Kind = "npc") -> Character:
        """Someone with ordinary values, who is not in the campaign."""
        return variant(self.rules, Character)(id_, name, kind)

    def offers(self, feature: Feature) -> bool:
        return self.rules.offers(feature)

    @property
    def book(self) -> Book:
        assert self.rules.book, "only for rule sets that offer QUALITY"
        return self.rules.book

    @property
    def edition(self) -> Edition:
        return self.book.edition

    @property
    def scene(self) -> Scene:
        return self.all(Scene)[SCENE]

    @property
    def characters(self) -> Mapping[int, Character]:
        return self.all(Character)

    @property
    def fight(self) -> Fight | None:
        return self.all(Fight).get(self.scene.fight)

    @property
    def owed(self) -> Owed | None:
        pending = self.all(Owed).values()
        return next((owed for owed in pending if owed.fight in (0, self.scene.fight)), None)

    @property
    def roster(self) -> Roster:
        if self._roster is None or len(self._relisted) > REBUILD_AFTER:
            self._roster = Roster.of(self.characters)
        elif self._relisted:
            self._roster = self._roster.changed(self._relisted)
        self._relisted = []
        return self._roster

    def stands_as(self, other: Campaign) -> bool:
        """Whether the two differ at most in their logs."""
        kinds = (kind for kind in self.tables if kind is not Entry)
        return self.rules is other.rules and all(self.all(k) == other.all(k) for k in kinds)

    def keep_roster_of(self, earlier: Campaign, may_differ: Iterable[int]) -> None:
        """Listing thousands afresh would be most of the time that a reload takes."""
        pairs = ((earlier.characters.get(id_), self.characters.get(id_)) for id_ in may_differ)
        relisted = [(old, new) for old, new in pairs if _listing(old) != _listing(new)]
        self._roster, self._relisted = earlier._roster, [*earlier._relisted, *relisted]

    @property
    def party(self) -> list[Character]:
        return [self.characters[row.id] for row in self.roster.group("PCs")]


class Draft(Campaign):
    """Copies a table when it is first written to, and remembers what each change replaced."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign.rules, campaign.tables.copy(), campaign.serial)
        self._roster, self._relisted = campaign._roster, campaign._relisted.copy()
        self.before: Replaced = {}
        self._unsorted: set[type[Record]] = set()
        self._original = campaign

    @property
    def roster(self) -> Roster:
        """The original lists them if it can, or live odds would do so afresh for every key."""
        is_stale = self._roster is None or self._relisted
        if is_stale and self.characters is self._original.characters:
            self._roster, self._relisted = self._original.roster, []
        return super().roster

    def put[R: Record](self, record: R) -> R:
        self.write(table_of(record), record.id, record)
        return record

    def change[R: Record](self, record: R, **fields: Any) -> R:
        """Change these fields of its latest version, so that a stale copy undoes nothing."""
        return self.put(replace(self.latest(record), **fields))

    def drop(self, record: Record) -> None:
        self.write(table_of(record), record.id, None)

    def drop_each[R: Record](self, kind: type[R], unwanted: Callable[[R], object]) -> None:
        for record in list(filter(unwanted, self.all(kind).values())):
            self.drop(record)

    def write(self, kind: type[Record], id_: int, record: Any) -> None:
        if kind not in self.before:
            self.before[kind] = {}
            self.tables[kind] = self.tables[kind].copy()
        table = self.tables[kind]
        old = table.get(id_)
        self.before[kind].setdefault(id_, old)
        if kind is Character and _listing(old) != _listing(record):
            self._relisted.append((old, record))
        if record is None:
            table.pop(id_, None)
            return
        if old is None and table and record.place < next(reversed(table.values())).place:
            self._unsorted.add(kind)
        table[id_] = record

    def finish(self) -> Campaign:
        for kind in self._unsorted:
            self.tables[kind] = dict(
                sorted(self.tables[kind].items(), key=lambda item: item[1].place)
            )
        campaign = Campaign(self.rules, self.tables, self.serial)
        campaign._roster, campaign._relisted = self._roster, self._relisted
        return campaign


def _listing(character: Character | None) -> tuple[str, str, bool] | None:
    return (character.name, character.kind, character.absent) if character else None
