"""Giving kudos, and paying for a reroll."""

from foresight_tui.campaign.character import DecisiveCharacter
from foresight_tui.campaign.entry import Entry
from foresight_tui.game.events import Absent, Event
from foresight_tui.game.game import Action, Game
from foresight_tui.rules.decisive.factors import Die, Throw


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


class KudoSpent(Event, frozen=True):
    who: int
    secret: bool


class SpendKudo(Action, frozen=True):
    """It goes with its roll: as secret as that is, and only while that die is thrown."""

    who: int
    entry: int
    die: Die

    @property
    def follows(self) -> int:
        return self.entry

    def play(self, game: Game) -> None:
        throw = game.get(Entry, self.entry).roll
        if not isinstance(throw, Throw) or self.die not in throw.dice:
            raise Absent
        payer = game.character(self.who).of(DecisiveCharacter)
        game.change(payer, kudos=max(0, payer.kudos - 1))
        game.emit(KudoSpent(self.who, throw.attempt.secret))
