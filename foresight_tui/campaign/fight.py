from msgspec import Struct

from foresight_tui.campaign.record import Record


class Side(Struct, frozen=True, omit_defaults=True):
    name: str
    awareness: str = "alert"
    bonus: int = 0
    party: bool = False  # until the fight begins, it is whichever PCs are present


class Effect(Struct, frozen=True):
    """It ends when the order reaches its anchor in its last round."""

    name: str
    who: int
    value: int
    last_round: int
    anchor: int


class Queued(Struct, frozen=True, array_like=True):
    combatant: int
    interrupted: bool  # their turn had begun


class Fight(Record, frozen=True):
    name: str
    sides: tuple[Side, ...] = ()
    order: tuple[int, ...] = ()  # those who have left keep their place, for effects to end on
    round: int = 0  # 0 until it begins
    turn: int = 0
    reached: int = 0  # whom the order has come to, whoever may have cut in
    queue: tuple[Queued, ...] = ()  # who goes next, before the order resumes
    effects: tuple[Effect, ...] = ()
    seconds: int = 0  # a round's length, where the GM has changed it


class SideInitiative(Struct, frozen=True, array_like=True):
    quality: int
    score: int
    draw: int


class FirstFight(Fight, frozen=True):
    initiative: dict[int, SideInitiative] = {}  # by side
