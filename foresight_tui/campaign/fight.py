"""A fight, and each combatant's part in it."""

from typing import Literal

from msgspec import Struct

from foresight_tui.campaign.record import Record

Standing = Literal["", "fled", "surrendered", "down", "left"]
Posture = Literal["standing", "kneeling", "prone"]


class Side(Struct, frozen=True, omit_defaults=True):
    name: str
    awareness: str = "alert"
    bonus: int = 0
    # 1986 rolls initiative for a whole side.
    quality: int = 0
    score: int = 0
    draw: int = 0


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
    place: int = 0  # whom the order has reached, whoever may have cut in
    queue: tuple[Queued, ...] = ()  # who goes next, before the order resumes
    effects: tuple[Effect, ...] = ()
    seconds: int = 0  # a round's length, where the GM has changed it


class Combatant(Record, frozen=True):
    """Marks carry the round that they were made in, so a new round has nothing to clear."""

    who: int
    side: int = 0
    out: Standing = ""
    awareness: str = ""  # an exception to the side's
    quality: int = 0  # Initiative QR
    score: int = 0
    draw: int = 0
    reached: int = 0  # the order came to them
    acted: int = 0
    waiting: bool = False
    intent: str = ""  # a wait's trigger, or a 1986 declaration
    reacted: tuple[int, int] = (0, 0)  # the round, and how many times
    actions: tuple[str, ...] = ()  # since their turn or pulse opened
    weapon: str = ""
    target: int = 0

    # 1986 only.
    speed: int = 0  # in this turn's order
    delay: int = 0  # from a weapon being drawn
    favours_order: bool = False
    spent: int = 0  # AP
    held: tuple[str, ...] = ()
    previous: str = ""  # the last action
    unsteady: bool = False
    aimed_at: int = 0
    recoil: int = 0
    moved: int = 0  # metres, during and since the last pulse
    posture: Posture = "standing"
    metres: int | None = None  # to the target, when last typed

    def reactions_in(self, round_: int) -> int:
        return self.reacted[1] if self.reacted[0] == round_ else 0
