"""Effects that last for some of a fight's rounds, or for a time on the clock."""

from foresight_tui.campaign.effects import AnyEffect
from foresight_tui.campaign.fight import Effect
from foresight_tui.campaign.timed_effect import TimedEffect
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.text import fold


class EffectsEnded(Event, frozen=True):
    effects: list[AnyEffect]


class SetEffect(Action, frozen=True):
    """It takes the place of its namesake. With no length, that is all that it does."""

    name: str
    who: tuple[int, ...]  # none, for everyone
    value: int = 0
    rounds: int = 0
    seconds: int = 0

    def play(self, game: Game) -> None:
        bearers = [game.character(who).id for who in self.who] or [0]
        lasts, theirs = self.rounds or self.seconds, set(bearers)

        def is_replaced(effect: AnyEffect) -> bool:
            everywhere = not self.who and not lasts
            return fold(effect.name) == fold(self.name) and (everywhere or effect.who in theirs)

        game.drop_each(TimedEffect, is_replaced)
        if fight := game.fight:
            game.change(fight, effects=tuple(e for e in fight.effects if not is_replaced(e)))
        if self.rounds:
            fight = game.in_play
            anchor, last = fight.reached or fight.order[0], fight.round + self.rounds
            added = (Effect(self.name, who, self.value, last, anchor) for who in bearers)
            game.change(fight, effects=(*fight.effects, *added))
        until = game.scene.clock + self.seconds
        for who in bearers if self.seconds else ():
            game.put(TimedEffect(game.new_id(TimedEffect), self.name, who, self.value, until))
        game.emit(self)


def end_effects_at(game: Game, anchor: int) -> None:
    """The order has come to this combatant."""
    fight = game.in_play
    if ended := [e for e in fight.effects if e.anchor == anchor and e.last_round <= fight.round]:
        game.change(fight, effects=tuple(e for e in fight.effects if e not in ended))
        game.emit(EffectsEnded([*ended]))


def end_timed_effects(game: Game, ended: list[TimedEffect]) -> None:
    for effect in ended:
        game.drop(effect)
    game.emit(EffectsEnded([*ended]))
