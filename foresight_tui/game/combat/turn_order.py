"""Moving the turn marker: the one loop that every rule set's fights run on."""

from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.order import combatant_of, is_caught_out, is_down, members
from foresight_tui.campaign.owed import Owed
from foresight_tui.game.clock import pass_time
from foresight_tui.game.edition import NOBODY, Named
from foresight_tui.game.effects import end_effects_at
from foresight_tui.game.events import Absent, Event, Warned
from foresight_tui.game.game import Action, Game


class FightBegan(Event, frozen=True):
    pass


class RoundBegan(Event, frozen=True):
    pass


class TurnBegan(Event, frozen=True):
    who: int
    resumed: bool = False


def member(game: Game, who: int) -> Combatant:
    combatant = combatant_of(game, who)
    if combatant is None:
        raise Absent
    return combatant


def round_seconds(game: Game, fight: Fight) -> int:
    return fight.seconds or game.turns.round_seconds


def _awaits_initiative(game: Game) -> bool:
    return any(owed.fight == game.scene.fight for owed in game.all(Owed).values())


def start_if_ready(game: Game) -> None:
    """Give someone the turn, if the fight is on and nobody in it has it."""
    fight = game.fight
    if fight and fight.round and not _awaits_initiative(game):
        holder = game.all(Combatant).get(fight.turn)
        if holder is None or holder.out:
            advance(game)


def advance(game: Game) -> None:
    """To whoever is queued, or else to the first in order whom this round has not reached."""
    fight = game.change(game.in_play, turn=0)
    while fight.queue:
        queued = fight.queue[0]
        fight = game.change(fight, queue=fight.queue[1:])
        combatant = game.all(Combatant)[queued.combatant]
        if not is_down(game, combatant):
            return give_turn(game, combatant, resumed=queued.interrupted)
    while any(not is_down(game, combatant) for combatant, _ in members(game, fight)):
        for id_ in fight.order:
            combatant = game.all(Combatant)[id_]
            if combatant.reached < fight.round:
                combatant = game.change(combatant, reached=fight.round)
                end_effects_at(game, id_)
                if not is_down(game, combatant) and not is_caught_out(fight, combatant):
                    game.change(fight, reached=id_)
                    give_turn(game, combatant)
                    return game.turns.open_turn(game.latest(combatant))
        fight = _new_round(game)
        if _awaits_initiative(game):
            return None
    return game.emit(Warned("nobody can act"))


def give_turn(game: Game, combatant: Combatant, resumed: bool = False) -> None:
    game.change(game.in_play, turn=combatant.id)
    if not resumed:
        game.put(game.latest(combatant).afresh())
    game.emit(TurnBegan(combatant.who, resumed))


def _new_round(game: Game) -> Fight:
    fight = game.change(game.in_play, round=game.in_play.round + 1)
    game.emit(RoundBegan())
    pass_time(game, game.scene.clock + round_seconds(game, fight), stops=False)
    game.turns.order_round(NOBODY)
    return game.in_play


class RollInitiative(Action, frozen=True):
    """Begins a prepared fight. In one under way, it is for those named, or else for everyone."""

    named: Named = NOBODY

    rolls = True

    def play(self, game: Game) -> None:
        everyone = list(members(game, game.in_play))
        if game.in_play.round:
            rolling = [
                c.id for c, who in everyone if who.id in self.named.who or not self.named.who
            ]
            game.turns.roll_initiative(rolling, self.named)
            return
        game.change(game.in_play, round=1)
        for _, character in everyone:
            if character.follows:
                game.change(character, follows=0)
        game.emit(FightBegan())
        game.turns.order_round(self.named)
        start_if_ready(game)


class NextTurn(Action, frozen=True):
    rolls = True

    def play(self, game: Game) -> None:
        if combatant := game.all(Combatant).get(game.in_play.turn):
            game.turns.close_turn(game.change(combatant, acted=game.in_play.round))
        advance(game)


class Place(Action, frozen=True):
    who: int
    mark: int
    after: bool

    def play(self, game: Game) -> None:
        moved = member(game, self.who).id
        order = [id_ for id_ in game.in_play.order if id_ != moved]
        place = order.index(member(game, self.mark).id)
        order.insert(place + 1 if self.after else place, moved)
        game.change(game.in_play, order=tuple(order))
        game.emit(self)


class SetRoundLength(Action, frozen=True):
    seconds: int | None = None  # with none, it is only stated

    def play(self, game: Game) -> None:
        if self.seconds is not None:
            game.change(game.in_play, seconds=self.seconds)
        game.emit(SetRoundLength(round_seconds(game, game.in_play)))
