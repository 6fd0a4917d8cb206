"""Harm that no attack roll led to."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.condition import with_wounds
from foresight_tui.campaign.owed import Blow, Pain
from foresight_tui.game.combat.attack import Overruled
from foresight_tui.game.combat.hit import Grade, blow_odds, land
from foresight_tui.game.combat.pain import call_for_pain
from foresight_tui.game.combat.several_hits import RANDOM_CHANCES, stray_hit, with_second_hit
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.game.secrets import alter
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.gear import Protection
from foresight_tui.rules.foresight.quality import Quality, random_quality

MOST_FORESEEN = 10


class Wounded(Event, frozen=True):
    who: int
    levels: int
    secret: bool


class DamageDealt(Event, frozen=True):
    wounds: dict[int, int]


class Damage(Action, frozen=True):
    targets: tuple[int, ...] = ()
    hit: Hit | None = None
    overruled: Overruled = Overruled()
    quality: Quality | None = None  # a random one for each, unless given
    levels: int | None = None  # wounds, with no sums
    aimed_at: str = ""
    scale: int = 0
    protection: Protection | None = None
    toughness: str = ""
    secret: bool = False
    twice: bool = False  # a second hit follows, at a random QR

    rolls = True

    def play(self, game: Game) -> None:
        blows = [self._blow(game.character(who).id) for who in self.targets]
        game.foresee(lambda: self._odds(game, blows[:MOST_FORESEEN]))
        game.emit(DamageDealt({blow.target: self._deal(game, blow) for blow in blows}))

    def _blow(self, target: int) -> Blow:
        return Blow(
            target,
            self.overruled.on(self.hit or Hit(0)),
            self.quality or Quality.BARE,
            aimed_at=self.aimed_at,
            scale=self.scale,
            protection=self.protection,
            toughness=self.toughness,
            secret=self.secret,
        )

    def _odds(self, game: Game, blows: list[Blow]) -> Event:
        chances = {self.quality: 100} if self.quality else RANDOM_CHANCES
        outcomes = [(blow, blow_odds(game, blow, chances)) for blow in blows]
        if self.twice:
            outcomes = [(blow, with_second_hit(game, blow, first)) for blow, first in outcomes]
        return DamageOdds(self, outcomes)

    def _deal(self, game: Game, blow: Blow) -> int:
        target = game.characters[blow.target]
        if self.levels is None:
            if not self.quality:
                d10 = game.cup.throw(DieName("random", target.id), 10)
                blow = replace(blow, quality=random_quality(d10))
            dealt = land(game, blow)
            return dealt + (stray_hit(game, replace(blow, nth=1)) if self.twice else 0)
        alter(game, with_wounds(game, target, target.wounds + self.levels), self.secret)
        game.emit(Wounded(target.id, self.levels, self.secret))
        pain = Pain(self.aimed_at, self.toughness, self.secret)
        call_for_pain(game, DieName("pain", target.id), pain, bool(self.levels))
        return self.levels


class DamageOdds(Event, frozen=True):
    action: Damage
    outcomes: list[tuple[Blow, dict[Grade, Fraction]]]
