"""A chase or a grapple within a fight, and who is aboard which vehicle."""

from msgspec import Struct

from foresight_tui.campaign.record import Record
from foresight_tui.rules.foresight.current.tracks import TrackKind


class Habit(Struct, frozen=True, omit_defaults=True):
    """What someone last rolled on a track, and against whom."""

    ability: str = ""
    bare: tuple[int, int] | None = None
    rival: int = 0


class Track(Record, frozen=True):
    fight: int
    kind: TrackKind
    first: tuple[int, ...]  # the pursuers, or whoever began the grapple
    second: tuple[int, ...]
    position: int
    told: int  # where the players have it, having seen no secret or hidden move
    habits: dict[int, Habit] = {}


class Ride(Record, frozen=True):
    fight: int
    vehicle: int
    aboard: tuple[int, ...]  # the driver first
