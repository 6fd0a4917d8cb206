"""The 1986 fatigue points: spending them on travel, and resting."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign import abilities
from foresight_tui.campaign.character import FirstCharacter
from foresight_tui.campaign.condition import with_fatigue
from foresight_tui.game.events import Event
from foresight_tui.game.exhaustion import TimeTaken
from foresight_tui.game.game import Action, Game
from foresight_tui.game.secrets import alter
from foresight_tui.rules.arithmetic import rounded
from foresight_tui.rules.durations import HOUR, MINUTE
from foresight_tui.rules.foresight.first import body

RESTS = {"breather": 5 * MINUTE, "meal": HOUR, "nap": HOUR, "sleep": 8 * HOUR}


class Refreshed(Event, frozen=True):
    who: int


class Refresh(Action, frozen=True):
    who: tuple[int, ...]
    rest: str

    def play(self, game: Game) -> None:
        for who in self.who:
            character = game.character(who).of(FirstCharacter)
            level, reserve = abilities.fatigue_levels(game, character)
            if self.rest == "sleep":
                level = abilities.normal_fatigue(game, character)
                character = replace(character, drained=False)
            elif self.rest != "breather":
                level = reserve
            points = max(abilities.fatigue_points(game, character), Fraction(level))
            alter(game, with_fatigue(game, character, points))
            game.emit(Refreshed(who))
        game.emit(TimeTaken(self.rest, RESTS[self.rest]))


class Exercised(Event, frozen=True):
    who: int
    pace: str  # as achieved
    lasted: int  # seconds, if their points ran out on the way


class Exercise(Action, frozen=True):
    who: tuple[int, ...]
    pace: str
    seconds: int

    def play(self, game: Game) -> None:
        for who in self.who:
            character = game.character(who).of(FirstCharacter)
            hourly = body.hourly_fatigue(self.pace, character.load)
            points = abilities.fatigue_points(game, character)
            left = points - Fraction(rounded(Fraction(2 * self.seconds * hourly, HOUR)), 2)
            alter(game, with_fatigue(game, character, left))
            lasted = rounded(points * HOUR / hourly) if left < 0 < points else 0
            game.emit(Exercised(who, body.pace_achieved(self.pace, character.wounds), lasted))
        game.emit(TimeTaken(self.pace, self.seconds))
