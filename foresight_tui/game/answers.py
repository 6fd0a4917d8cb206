"""The players' own dice, for rolls that the game has asked for."""

from msgspec.structs import replace

from foresight_tui.campaign.order import members
from foresight_tui.campaign.owed import (
    Blow,
    Challenge,
    Convalescence,
    Initiative,
    Owed,
    Pain,
    Recovery,
)
from foresight_tui.game.clock import pass_time
from foresight_tui.game.combat.attack import Defence, guarded
from foresight_tui.game.combat.current.manoeuvre import meet_challenge
from foresight_tui.game.combat.hit import land, roll_defence
from foresight_tui.game.combat.pain import feels_pain, is_due, roll_pain, roll_recovery
from foresight_tui.game.combat.turn_order import start_if_ready
from foresight_tui.game.dice import Cup
from foresight_tui.game.edition import NOBODY, Named
from foresight_tui.game.events import Absent, Event, Warned
from foresight_tui.game.game import Action, Game
from foresight_tui.game.healing import convalesce
from foresight_tui.rules.dice import DieName


class Answered(Event, frozen=True):
    wounds: int


class Answer(Action, frozen=True):
    """Carries on the move that asked."""

    origin: int
    awaited: tuple[DieName, ...]
    defence: Defence | None = None  # in place of the one that was expected
    named: Named = NOBODY

    rolls = True

    def owed(self, game: Game) -> Owed | None:
        asked = (owed for owed in game.all(Owed).values() if owed.origin == self.origin)
        return next((owed for owed in asked if set(owed.awaited) & set(self.awaited)), None)

    def play(self, game: Game) -> None:
        if (owed := self.owed(game)) is None:
            raise Absent
        game.drop(owed)
        game.origin, game.cup = (
            owed.origin,
            Cup(self.dice.over(owed.dice), game.random, owed.thrown),
        )
        game.cup.asked -= set(self.awaited)
        die = owed.awaited[0]
        match owed.pending:
            case Initiative():
                self._initiative(game, owed)
            case _ if die.who not in game.characters:
                game.emit(Warned("no longer needed"))
            case Blow() as blow:
                if self.defence:
                    blow = guarded(game, replace(blow, guard=None), self.defence)
                game.emit(
                    Answered(roll_defence(game, blow, die) if blow.guard else land(game, blow))
                )
            case Challenge() as challenge:
                meet_challenge(game, challenge, die)
            case Pain() as pain if feels_pain(game, game.characters[die.who]):
                roll_pain(game, die, pain)
            case Recovery(kind) if is_due(game, game.characters[die.who], kind):
                roll_recovery(game, die, kind)
            case Pain() | Recovery():
                game.emit(Warned("no longer needed"))
            case Convalescence(until, stops):
                if not (convalesce(game, die) and stops) and until >= game.scene.clock:
                    pass_time(game, until, asks=True, stops=stops)

    def _initiative(self, game: Game, owed: Owed) -> None:
        fighting = {who.id: combatant.id for combatant, who in members(game, game.in_play)}
        answering = (*(die.who for die in self.awaited), *self.named.who)
        rolling = [who for who in dict.fromkeys(answering) if who in fighting]
        # From a seat, each player answers for themselves alone.
        if others := tuple(die for die in owed.awaited if die not in self.awaited):
            game.put(replace(owed, awaited=others))
        asks, game.asks = game.asks, False
        game.turns.roll_initiative([fighting[who] for who in rolling], self.named)
        game.asks = asks
        start_if_ready(game)
