"""A player's roll that the game is waiting for, with all that is needed to carry on from it."""

from typing import Literal

from msgspec import Struct

from foresight_tui.campaign.record import Record
from foresight_tui.campaign.terms import NO_DICE, Dice
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.gear import Protection
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll, Task

type RecoveryKind = Literal["conscious", "stunned", "unconscious", "act", "shaken"]


class Pending(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Blow(Pending, frozen=True):
    """A hit on its way to its target. It is the defence that is waited for."""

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
    toughness: str = ""  # in place of the target's best
    secret: bool = False
    nth: int = 0  # which of its attack's hits it is


class Pain(Pending, frozen=True):
    location: str = ""
    toughness: str = ""
    secret: bool = False


class Recovery(Pending, frozen=True):
    kind: RecoveryKind


class Convalescence(Pending, frozen=True):
    until: int  # where the clock was going
    stops: bool = True  # for anyone critical


class Challenge(Pending, frozen=True):
    """A manoeuvre or a grapple, whose mover has rolled."""

    track: int
    name: str
    opening: Roll
    task: Task


class Initiative(Pending, frozen=True):
    fight: int


type OneRoll = Blow | Pain | Recovery | Convalescence | Challenge


class Owed(Record, frozen=True):
    pending: OneRoll | Initiative
    awaited: tuple[DieName, ...]
    origin: int = 0  # the move that it belongs to
    dice: Dice = NO_DICE  # that move's, so far as they are not yet used
    thrown: tuple[DieName, ...] = ()  # the next name for each kind of die that it has thrown

    @property
    def whom(self) -> list[int]:
        return [name.who for name in self.awaited]

    @property
    def fight(self) -> int:
        """Set if it can wait while that fight is paused."""
        return self.pending.fight if isinstance(self.pending, Initiative) else 0
