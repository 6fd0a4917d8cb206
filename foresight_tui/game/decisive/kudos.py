"""Giving kudos, and paying for a reroll."""

from foresight_tui.campaign.character import DecisiveCharacter
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game


class Awarded(Event, frozen=True):
    who: int
    number: int


class Award(Action, frozen=True):
    who: tuple[int, ...]
    number: int

    def play(self, game: Game) -> None:
        for character in map(game.character, self.who):
            game.change(character, kudos=character.of(DecisiveCharacter).kudos + self.number)
            game.emit(Awarded(character.id, self.number))


class SpendKudo(Action, frozen=True):
    who: int
    secret: bool

    def play(self, game: Game) -> None:
        payer = game.character(self.who).of(DecisiveCharacter)
        game.change(payer, kudos=max(0, payer.kudos - 1))
        game.emit(self)
