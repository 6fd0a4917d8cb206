"""What each rule set fills in. The objects are made for one game, and change it."""

from collections.abc import Sequence

from msgspec import Struct

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.owed import Blow, RecoveryKind
from foresight_tui.rules.foresight.damage import Harm
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll, Task
from foresight_tui.rules.foresight.wounds import Senses


class Named(Struct, frozen=True, omit_defaults=True):
    """Those whom the GM named for an initiative roll, so that nobody waits for their dice."""

    who: tuple[int, ...] = ()
    hampered: tuple[int, ...] = ()


NOBODY = Named()


class Turns:
    """As it stands, a plain list of turns, which is all that Decisive Factor has."""

    round_seconds = 0

    def order_round(self, named: Named) -> None:
        """Put everyone in order for the round that is opening."""

    def roll_initiative(self, ids: Sequence[int], named: Named) -> None:
        """For these combatants alone."""

    def rank(self, combatant: Combatant) -> tuple[int, ...]:
        """The lowest goes first."""
        return ()

    def slot_in(self, ids: Sequence[int]) -> None:
        """Give latecomers a place in the order."""

    def open_turn(self, combatant: Combatant) -> None:
        """The order has come to them."""

    def close_turn(self, combatant: Combatant) -> None:
        """They are done."""


class Combat:
    """How one ForeSight edition defends, suffers and heals."""

    by_location: bool  # armour and wounds depend on where a hit lands

    def usual_defence(self, blow: Blow) -> str:
        """What a fit target of a melee attack does unless the GM says otherwise."""
        raise NotImplementedError

    def guard(self, blow: Blow, kind: str, ability: str) -> Task:
        """What a defence rolls, before the attack's QR is known."""
        raise NotImplementedError

    def guard_against(self, guard: Task, attack: Quality) -> Task:
        raise NotImplementedError

    def after_defence(self, blow: Blow, defence: Quality) -> Blow | None:
        """What is left of a blow."""
        raise NotImplementedError

    def defended(self, blow: Blow, roll: Roll) -> None:
        """What the defence costs the one who made it."""
        raise NotImplementedError

    def marked(self, target: Character, harm: Harm, location: str) -> Character:
        """With whatever a hit leaves besides wounds and stun."""
        raise NotImplementedError

    def after_pain(self, character: Character, roll: Roll, location: str) -> Senses:
        raise NotImplementedError

    def recoveries_due(self, character: Character) -> list[RecoveryKind]:
        """The rolls that open the turn of someone who is not helpless."""
        raise NotImplementedError

    def recovery_bar(self, character: Character) -> Quality:
        raise NotImplementedError

    def after_recovery(self, character: Character, kind: RecoveryKind, roll: Roll) -> Senses:
        raise NotImplementedError

    def convalescence_task(self, character: Character) -> Task:
        raise NotImplementedError

    def convalescence(self, character: Character, roll: Roll) -> tuple[int, int]:
        """The change in wound level, and how many seconds until it comes."""
        raise NotImplementedError
