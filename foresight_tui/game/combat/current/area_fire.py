"""Today's area fire, which makes a place dangerous."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.owed import Blow
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.attack import hit_of, landing
from foresight_tui.game.combat.current.attack import CurrentAttack
from foresight_tui.game.combat.damage import MOST_FORESEEN, DamageDealt
from foresight_tui.game.combat.hit import Grade, landing_odds, strike
from foresight_tui.game.combat.several_hits import RANDOM_CHANCES
from foresight_tui.game.events import Event, Rolled
from foresight_tui.game.game import Game
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.current.rounds import EXPOSURE_DIE, LEAST_AREA_SHOTS, is_caught
from foresight_tui.rules.foresight.quality import random_quality
from foresight_tui.rules.foresight.task import Roll, Task


class AreaOdds(Event, frozen=True):
    task: Task
    weapon: str
    outcomes: list[tuple[Blow, dict[Grade, Fraction]]]


class Sprayed(Rolled, frozen=True):
    targets: tuple[int, ...]
    weapon: str


class Spared(Event, frozen=True):
    targets: list[int]


class AreaFire(CurrentAttack, frozen=True):
    also: tuple[int, ...] = ()  # the others who are exposed
    ammo: int | None = None  # the rounds used, if the GM says

    @property
    def targets(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((self.target, *self.also)))

    def needs_a_shot(self, campaign: Campaign) -> bool:
        return True

    @property
    def shots(self) -> int:
        return max(LEAST_AREA_SHOTS, len(self.targets)) if self.ammo is None else self.ammo

    def _blows(self, game: Game, task: Task, most: int | None = None) -> list[Blow]:
        hit, targets = hit_of(self.weapon_in(game)), map(game.character, self.targets[:most])
        return [replace(self, target=each.id).blow(game, task, hit, False) for each in targets]

    def roll(self, game: Game, task: Task, blow: Blow) -> Roll:
        roll = game.roll(task, odds=lambda task: self._odds(game, task))
        game.emit(Sprayed(roll, self.targets, self.weapon, main=True))
        return roll

    def _odds(self, game: Game, task: Task) -> AreaOdds:
        faces, landed = range(1, EXPOSURE_DIE + 1), landing(game, task)
        ways = sum(n for q, n in landed.items() for face in faces if is_caught(q, face))
        caught = Fraction(ways, 100 * EXPOSURE_DIE)
        hits = {quality: caught * Fraction(n, 100) for quality, n in RANDOM_CHANCES.items()}
        blows = self._blows(game, task, MOST_FORESEEN)
        return AreaOdds(task, self.weapon, [(b, landing_odds(game, b, hits)) for b in blows])

    def deal(self, game: Game, roll: Roll, _: Blow, /) -> int:
        dealt, spared = {}, []
        for blow in self._blows(game, roll.task):
            face = game.cup.throw(DieName("exposure", blow.target), EXPOSURE_DIE)
            if is_caught(roll.quality, face):
                quality = random_quality(game.cup.throw(DieName("random", blow.target), 10))
                dealt[blow.target] = strike(game, replace(blow, quality=quality))
            else:
                spared.append(blow.target)
        if spared:
            game.emit(Spared(spared))
        game.emit(DamageDealt(dealt))
        return sum(dealt.values())
