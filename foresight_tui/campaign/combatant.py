"""One character's part in one fight."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.record import Record
from foresight_tui.rules.decisive.factors import Rating
from foresight_tui.rules.foresight.first.pulses import Posture
from foresight_tui.rules.foresight.task import Modifier

type Standing = Literal["", "fled", "surrendered", "down", "left"]
type ActionKind = Literal["primary", "secondary"]


class Combatant(Record, frozen=True):
    """Marks carry the round that they were made in, so a new round has nothing to clear."""

    who: int
    side: int = 0
    out: Standing = ""
    reached: int = 0  # the order came to them
    acted: int = 0
    target: int = 0

    @property
    def is_waiting(self) -> bool:
        return False

    def afresh(self) -> Self:
        """As a turn of theirs opens."""
        return replace(self, acted=0)


class ForeSightCombatant(Combatant, frozen=True):
    awareness: str = ""  # an exception to the side's
    draw: int = 0  # settles a tie in the order
    weapon: str = ""  # the one last used


class CurrentCombatant(ForeSightCombatant, frozen=True):
    quality: int = 0  # Initiative QR
    score: int = 0
    waiting: bool = False
    trigger: str = ""
    reacted: tuple[int, int] = (0, 0)  # the round, and how many times
    # Since their turn opened.
    actions: tuple[ActionKind, ...] = ()
    unable: bool = False  # they failed the roll to act
    recovering: bool = False  # they rolled against stun

    @property
    def is_waiting(self) -> bool:
        return self.waiting and not self.out

    def afresh(self) -> Self:
        return replace(self, acted=0, waiting=False, actions=(), unable=False, recovering=False)

    def reactions_in(self, round_: int) -> int:
        return self.reacted[1] if self.reacted[0] == round_ else 0


class Busy(Struct, frozen=True, array_like=True):
    """An action of several pulses."""

    action: str
    until: int  # the turn


class Sighting(Struct, frozen=True, omit_defaults=True):
    """What the GM said of a target."""

    target: int
    metres: int | None = None
    profile: tuple[Modifier, ...] = ()


class FirstCombatant(ForeSightCombatant, frozen=True):
    intent: str = ""  # what they declared
    whole_pulse: bool = False  # they declared a pulse action
    speed: int = 0  # in this turn's order
    delay: int = 0  # from a weapon being drawn
    favours_order: bool = False
    # Since their pulse opened.
    spent: int = 0  # AP
    actions: tuple[str, ...] = ()
    struck_with: tuple[str, ...] = ()  # a weapon's name for each blow, or none for the body
    held: tuple[str, ...] = ()
    moved: int = 0  # metres
    # What their actions have left behind.
    previous: str = ""
    busy: Busy | None = None
    unsteady: bool = False
    aimed_at: int = 0
    recoil: int = 0
    posture: Posture = "standing"
    # What the GM last said of their target.
    metres: int | None = None
    profile: tuple[Modifier, ...] = ()  # cover, size and posture
    sightings: tuple[Sighting, ...] = ()  # the same, of their earlier targets

    def sighting(self, target: int) -> Sighting:
        if target == self.target:
            return Sighting(target, self.metres, self.profile)
        return next((each for each in self.sightings if each.target == target), Sighting(target))

    def afresh(self) -> Self:
        return replace(self, acted=0, actions=(), struck_with=())


class Pairing(Struct, frozen=True, omit_defaults=True):
    """What a Decisive Factor roll is made with. A rating with a name is read from the sheet."""

    attribute: Rating
    skill: Rating
    gear: tuple[str, ...] = ()


class DecisiveCombatant(Combatant, frozen=True):
    attacked_with: Pairing | None = None
    answered_with: Pairing | None = None  # by their target
