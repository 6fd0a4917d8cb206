"""Harm that no attack roll led to."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.condition import with_wounds
from foresight_tui.campaign.owed import Blow, Pain
from foresight_tui.game.combat.attack import Overruled
from foresight_tui.game.combat.hit import Grade, blow_odds, land
from foresight_tui.game.combat.pain import call_for_pain
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.game.secrets import alter
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.gear import Protection
from foresight_tui.rules.foresight.quality import SUCCESSES, Quality, random_quality

RANDOM_CHANCES = {q: 10 * [random_quality(d) for d in range(1, 11)].count(q) for q in SUCCESSES}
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
        return DamageOdds(self, [(blow, blow_odds(game, blow, chances)) for blow in blows])

    def _deal(self, game: Game, blow: Blow) -> int:
        target = game.characters[blow.target]
        if self.levels is None:
            if not self.quality:
                d10 = game.cup.throw(DieName("random", target.id), 10)
                blow = replace(blow, quality=random_quality(d10))
            return land(game, blow)
        alter(game, with_wounds(game, target, target.wounds + self.levels), self.secret)
        game.emit(Wounded(target.id, self.levels, self.secret))
        pain = Pain(self.aimed_at, self.toughness, self.secret)
        call_for_pain(game, DieName("pain", target.id), pain, bool(self.levels))
        return self.levels


class DamageOdds(Event, frozen=True):
    action: Damage
    outcomes: list[tuple[Blow, dict[Grade, Fraction]]]
