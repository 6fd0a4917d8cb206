"""The smaller records: the scene, reminders, kept rolls, meetings and procedures under way."""

from typing import Literal

from msgspec import Struct

from foresight_tui.campaign.record import Record
from foresight_tui.rules.durations import HOUR
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.gear import Protection
from foresight_tui.rules.foresight.interaction import Demeanour, Reaction
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Modifier, Roll, Task
from foresight_tui.rules.foresight.wounds import PAIN_BANDS
from foresight_tui.rules.procedures.interpreter import Plan


class House(Struct, frozen=True, omit_defaults=True):
    first_reaction_free: bool = False
    initiative_every_round: bool = False
    pain_bands: tuple[int, int] = PAIN_BANDS
    death: int = 0  # the book's level, unless set
    seduction: bool = True


class Scene(Record, frozen=True):
    clock: int = 8 * HOUR
    pins: tuple[Modifier, ...] = ()
    surroundings: dict[str, str] = {}  # the slot in force for each of G, T and E
    last_roller: int = 0
    # The ones in play. The others are parked.
    fight: int = 0
    meeting: int = 0
    job: int = 0
    session: int = 0
    in_session: bool = False
    house: House = House()


class Reminder(Record, frozen=True):
    text: str
    due: int | None = None  # an open thread has no time


class SavedTask(Record, frozen=True):
    name: str
    words: str
    who: int = 0


class NamedResult(Record, frozen=True):
    name: str
    quality: Quality
    secret: bool = False


class Blow(Struct, frozen=True, omit_defaults=True):
    """A hit on its way to its target."""

    target: int
    hit: Hit
    quality: Quality
    attacker: int = 0
    aimed_at: str = ""
    defence: str = ""
    guard: Task | None = None  # what the defence rolls
    reach: str = "normal"
    behind: bool = False
    scale: int = 0  # in place of the target's own
    protection: Protection | None = None  # in place of the target's armour
    secret: bool = False


OwedKind = Literal["pain", "defence", "recovery", "convalescence", "initiative"]


class Owed(Record, frozen=True):
    """A player's roll that the game is waiting for."""

    kind: OwedKind
    question: str
    whom: tuple[int, ...]
    origin: int = 0  # the command that it belongs to
    nth: int = 0  # how many dice of its kind that command had before it
    fight: int = 0  # set if it can wait while that fight is paused
    dice: dict[str, list[int]] = {}  # typed with that command, and not yet used
    ability: str = ""
    blow: Blow | None = None
    detail: str = ""  # where it hurts, or what is being recovered from
    until: int = 0  # where the clock was going
    secret: bool = False


class Meeting(Record, frozen=True):
    """What passed between one NPC and one spokesperson. Bare ones have no ids."""

    npc: int = 0
    npc_name: str = "The NPC"
    speaker: int = 0
    speaker_name: str = "The spokesperson"
    demeanour: Demeanour = "neutral"
    attraction: bool = False
    first_read: Roll | None = None
    charisma: Roll | None = None
    reaction: Reaction | None = None
    second_read: Roll | None = None
    persuasion: Roll | None = None
    complies: bool | None = None
    favour: bool = False  # one is owed
    feigning: bool = False
    told: tuple[str, ...] = ()


class StageResult(Struct, frozen=True, omit_defaults=True):
    quality: Quality | None = None  # none, if skipped
    passed: bool = True
    detected: bool = False
    verdict: str = ""


class Job(Record, frozen=True):
    """A procedure under way."""

    name: str
    plan: Plan
    who: int = 0
    who_name: str = ""
    opponents: tuple[int, ...] = ()
    results: tuple[StageResult, ...] = ()  # the latest try at each stage so far
    elapsed: int = 0
    detected: bool = False
    spoiled: bool = False
    outcome: str = ""
    secret: bool = False
    bare: tuple[int, int] | None = None  # a Score and BEF, where nobody is named

    @property
    def stage(self) -> int:
        """The index of the stage that is to be rolled next."""
        return next((n for n, r in enumerate(self.results) if not r.passed), len(self.results))

    @property
    def over(self) -> bool:
        return self.spoiled or self.stage == len(self.plan.procedure.stages)
