"""The 1986 attack: its roll, and what follows a hit, a jam or a fumble."""

from collections import defaultdict
from fractions import Fraction
from itertools import cycle, islice

from msgspec.structs import replace

from foresight_tui.campaign.character import FirstCharacter, put_named
from foresight_tui.campaign.owed import Blow
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.attack import Attack, AttackOver, hit_of
from foresight_tui.game.combat.first import action_points as points
from foresight_tui.game.combat.first.defence import commit_defence
from foresight_tui.game.combat.first.fire import Shot, is_same_mark, work_out_shot
from foresight_tui.game.combat.first.melee import usual_reach, work_out_blow
from foresight_tui.game.combat.hit import land, strike
from foresight_tui.game.events import Event, Rolled, Warned
from foresight_tui.game.game import Game
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.first import fire
from foresight_tui.rules.foresight.first.gear import Burst, FirstWeapon
from foresight_tui.rules.foresight.quality import Quality, random_quality
from foresight_tui.rules.foresight.task import Roll, Task, chances_of


class WeaponFailed(Event, frozen=True):
    who: int
    weapon: str
    jammed: bool  # or else it is empty
    secret: bool


class AreaHit(Event, frozen=True):
    hits: int


class Fumbled(Rolled, frozen=True):
    pass


class FirstAttack(Attack, frozen=True):
    use: str = ""  # "club" for a gun, or "thrown" for a melee weapon
    reach: str = ""
    shot: Shot = Shot()

    def weapon_in(self, campaign: Campaign) -> FirstWeapon:
        weapon = super().weapon_in(campaign)
        assert isinstance(weapon, FirstWeapon)
        return weapon

    def is_blow(self, weapon: FirstWeapon) -> bool:
        return self.use == "club" or (weapon.melee and self.use != "thrown")

    def play(self, game: Game) -> None:
        weapon = self.weapon_in(game)
        dealt = self._swing(game, weapon) if self.is_blow(weapon) else self._shoot(game, weapon)
        game.emit(AttackOver(dealt))

    def _swing(self, game: Game, weapon: FirstWeapon) -> int:
        self.engage(game)
        reach = self.reach or usual_reach(weapon)
        task, dc = work_out_blow(game, self, weapon, reach)
        hit = replace(hit_of(weapon), dc=dc) if weapon.melee else Hit(dc, "melee")
        blow = self.blow(game, task, hit, melee=True, reach=reach)
        if task.counts("lethal") and not game.characters[self.attacker].knows("Lethal"):
            game.emit(Warned("not lethal", self.attacker))
        if task.counts("powerful"):
            points.tire(game, self.attacker, fire.POWERFUL_FATIGUE)
        points.take(game, self.attacker, "attack")
        points.wield(game, self.attacker, weapon)
        roll = self.roll(game, task, blow)
        if blow.guard:
            commit_defence(game, blow)
        if roll.quality is Quality.BOTCH:
            talent = tuple(modifier for modifier in task.modifiers if modifier.name == "talent")
            plain = replace(task, modifiers=talent, off=())
            game.emit(Fumbled(game.roll(plain, DieName("fumble", self.attacker))))
        return strike(game, replace(blow, quality=roll.quality)) if roll.success else 0

    def _shoot(self, game: Game, weapon: FirstWeapon) -> int:
        own, shot, rate = points.part_of(game, self.attacker), self.shot, self.shot.rate(weapon)
        self.engage(game)
        if shot.metres is None and is_same_mark(own, self):
            shot = replace(shot, metres=own.metres)
        task, dc = work_out_shot(game, self, weapon, shot, own)
        blow = self.blow(game, task, replace(hit_of(weapon), dc=dc), melee=False)
        self._warn(game, weapon, rate, blow)
        points.take(game, self.attacker, "burst" if shot.burst or shot.hexes else "fire")
        if game.previewing:
            self._remind(game, weapon, shot)
        roll = self.roll(game, task, blow, _area_odds(game, task, rate) if shot.hexes else None)
        if blow.guard:
            commit_defence(game, blow)
        self._after_shot(game, weapon, rate, roll)
        stays_aimed = roll.success or not task.counts("unaimed")
        aimed_at = self.target if stays_aimed else 0
        points.remember(
            game, self.attacker, recoil=rate.recoil, metres=shot.metres, aimed_at=aimed_at
        )
        if roll.quality is Quality.BOTCH:
            game.emit(Warned("wild shot"))
        if not roll.success:
            return 0
        if shot.hexes:
            return self._area_fire(game, blow, rate, roll)
        dealt = strike(game, replace(blow, quality=roll.quality))
        return dealt + (_stray_hit(game, replace(blow, nth=1)) if weapon.double else 0)

    def _warn(self, game: Game, weapon: FirstWeapon, rate: Burst, blow: Blow) -> None:
        left = max(0, weapon.ammo - weapon.fired)
        if weapon.ammo and left < rate.rounds:
            game.emit(Warned("rounds left", what=weapon.name, number=left))
        if weapon.jammed:
            game.emit(Warned("jammed", what=weapon.name))
        if blow.guard:
            game.emit(Warned("no defence to a shot", what=blow.defence))

    def _remind(self, game: Game, weapon: FirstWeapon, shot: Shot) -> None:
        """What the odds on show take for granted."""
        if shot.metres is None:
            game.emit(Warned("no distance"))
        elif self.shot.metres is None:
            game.emit(Warned("same distance", number=shot.metres))
        if weapon.double:
            game.emit(Warned("second hit"))

    def _after_shot(self, game: Game, weapon: FirstWeapon, rate: Burst, roll: Roll) -> None:
        firer, jams = (
            game.characters[self.attacker].of(FirstCharacter),
            fire.jams(roll.die, rate.jam),
        )
        fired = min(weapon.ammo, weapon.fired + rate.rounds)
        used = replace(weapon, fired=fired, jammed=weapon.jammed or jams)
        if used != weapon:
            game.change(firer, weapons=put_named(firer.weapons, used))
        if jams:
            game.emit(WeaponFailed(firer.id, weapon.name, True, roll.task.secret))
        if weapon.fired < fired == weapon.ammo:
            game.emit(WeaponFailed(firer.id, weapon.name, False, roll.task.secret))

    def _area_fire(self, game: Game, blow: Blow, rate: Burst, roll: Roll) -> int:
        """Who is hit is the GM's to say, so the hits go round those named."""
        hits, part = divmod(fire.area_hits(rate.rounds, roll.quality), 1)
        if part and game.cup.throw(DieName("extra")) <= part * 100:
            hits += 1
        game.emit(AreaHit(hits))
        targets = enumerate(islice(cycle((self.target, *self.shot.also)), hits))
        return sum(_stray_hit(game, replace(blow, target=who, nth=nth)) for nth, who in targets)


def _area_odds(game: Game, task: Task, rate: Burst) -> dict[Fraction, Fraction]:
    chances: dict[Fraction, Fraction] = defaultdict(Fraction)
    for quality, chance in reversed(chances_of(task, game.edition).items()):
        chances[fire.area_hits(rate.rounds, quality)] += chance
    return chances


def _stray_hit(game: Game, blow: Blow) -> int:
    quality = random_quality(game.cup.throw(DieName("random", blow.target, blow.nth), 10))
    return land(game, replace(blow, quality=quality, aimed_at=""))
