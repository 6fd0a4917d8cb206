"""The 1986 attack: its roll, and what follows a hit, a jam or a fumble."""

from collections import defaultdict
from fractions import Fraction
from math import ceil, floor

from msgspec.structs import replace

from foresight_tui.campaign.abilities import attribute
from foresight_tui.campaign.character import FirstCharacter, put_named
from foresight_tui.campaign.combatant import FirstCombatant
from foresight_tui.campaign.owed import Blow
from foresight_tui.campaign.state import Campaign
from foresight_tui.game import counters
from foresight_tui.game.combat.attack import Attack, AttackOdds, AttackOver, hit_of, landing
from foresight_tui.game.combat.first import action_points as points
from foresight_tui.game.combat.first.defence import commit_defence
from foresight_tui.game.combat.first.fire import Shot, kept_profile, profile_after, work_out_shot
from foresight_tui.game.combat.first.grenades import go_off, grenade_odds
from foresight_tui.game.combat.first.melee import usual_reach, work_out_blow
from foresight_tui.game.combat.hit import blow_odds, strike
from foresight_tui.game.combat.several_hits import area_odds, in_turn, stray_hit, with_second_hit
from foresight_tui.game.events import Event, Rolled, Warned
from foresight_tui.game.game import Game
from foresight_tui.game.tasks import grow_familiar
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.first import fire
from foresight_tui.rules.foresight.first.gear import Burst, FirstWeapon
from foresight_tui.rules.foresight.first.grenades import THROW
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll, Task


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

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target, *self.shot.also)

    def needs_a_shot(self, campaign: Campaign) -> bool:
        is_far = bool(self.shot.metres) and self.use != "thrown"
        return self.shot.burst or is_far or super().needs_a_shot(campaign)

    def is_blow(self, weapon: FirstWeapon) -> bool:
        return self.use == "club" or (weapon.melee and self.use != "thrown")

    def play(self, game: Game) -> None:
        weapon = self.weapon_in(game)
        make = self._swing if self.is_blow(weapon) else self._lob if weapon.blast else self._shoot
        game.emit(AttackOver(make(game, weapon)))

    def odds(self, game: Game, task: Task, blow: Blow) -> Event:
        weapon = self.weapon_in(game)
        if self.is_blow(weapon):
            return super().odds(game, task, blow)
        if weapon.blast:
            return grenade_odds(game, weapon, blow, task, self._short_by(game, weapon, task))
        if self.shot.hexes:
            return self._area_odds(game, task, blow, weapon)
        outcomes = blow_odds(game, blow, landing(game, task))
        if weapon.double:
            outcomes = with_second_hit(game, blow, outcomes)
        return AttackOdds(task, self.weapon, blow, outcomes, {})

    def engage(self, game: Game) -> None:
        points.turn_to(game, self.attacker, self.target)
        super().engage(game)

    def roll(self, game: Game, task: Task, blow: Blow) -> Roll:
        roll = super().roll(game, task, blow)
        grow_familiar(game, roll)
        return roll

    def _swing(self, game: Game, weapon: FirstWeapon) -> int:
        self.engage(game)
        points.remember(game, self.attacker, metres=None, profile=())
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
        own, rate = points.part_of(game, self.attacker), self.shot.rate(weapon)
        task, blow = self._line_up(game, weapon, own)
        profile = profile_after(own, self, task)
        kept = [each.name for each in kept_profile(own, self) if each in profile]
        self._remind(game, own, kept)
        self._warn(game, weapon, rate, blow)
        points.take(game, self.attacker, "burst" if self.shot.is_burst(weapon) else "fire")
        roll = self.roll(game, task, blow)
        if blow.guard:
            commit_defence(game, blow)
        self._use_up(game, weapon, rate, roll)
        stays_aimed = roll.success or not task.counts("unaimed")
        aimed_at = self.target if stays_aimed else 0
        points.remember(game, self.attacker, recoil=rate.recoil, profile=profile, aimed_at=aimed_at)
        if roll.quality is Quality.BOTCH:
            game.emit(Warned("wild shot"))
        if weapon.melee:
            game.emit(Warned("thrown away", self.attacker, weapon.name))
        if not roll.success:
            return 0
        if self.shot.hexes:
            return self._area_fire(game, blow, weapon, roll)
        dealt = strike(game, replace(blow, quality=roll.quality))
        return dealt + (stray_hit(game, replace(blow, nth=1)) if weapon.double else 0)

    def _lob(self, game: Game, weapon: FirstWeapon) -> int:
        own, rate = points.part_of(game, self.attacker), self.shot.rate(weapon)
        task, blow = self._line_up(game, weapon, own)
        self._remind(game, own, [])
        if weapon.ammo and weapon.fired >= weapon.ammo:
            game.emit(Warned("none left", self.attacker, weapon.name))
        if own.id and (own.previous, own.weapon) != ("draw", weapon.name):
            game.emit(Warned("unprepared", what=weapon.name))
        points.take(game, self.attacker, "throw", THROW)
        roll = self.roll(game, task, blow)
        self._refit(game, weapon, fired=min(weapon.ammo, weapon.fired + rate.rounds))
        counters.fire(game, self.attacker, weapon.name)
        return go_off(game, weapon, blow, roll, self.shot.also, self._short_by(game, weapon, task))

    def _short_by(self, game: Game, weapon: FirstWeapon, task: Task) -> int:
        ranges = weapon.ranges_for(attribute(game.characters[self.attacker], "ST"))
        metres = self.shot.metres or points.part_of(game, self.attacker).metres
        if metres and ranges and task.counts("out of range"):
            return ceil(metres - ranges[-1])
        return 0

    def _line_up(self, game: Game, weapon: FirstWeapon, own: FirstCombatant) -> tuple[Task, Blow]:
        self.engage(game)
        shot = self.shot
        if shot.metres is None:
            shot = replace(shot, metres=own.sighting(self.target).metres)
        points.remember(game, self.attacker, metres=shot.metres)
        task, dc = work_out_shot(game, self, weapon, shot, own)
        return task, self.blow(game, task, replace(hit_of(weapon), dc=dc), melee=False)

    def _warn(self, game: Game, weapon: FirstWeapon, rate: Burst, blow: Blow) -> None:
        left = max(0, weapon.ammo - weapon.fired)
        if weapon.ammo and left < rate.rounds:
            game.emit(Warned("rounds left", what=weapon.name, number=left))
        if weapon.jammed:
            game.emit(Warned("jammed", what=weapon.name))
        if weapon.melee and not (weapon.ranges or weapon.strength_ranges):
            game.emit(Warned("not for throwing", what=weapon.name))
        if blow.guard:
            game.emit(Warned("no defence to a shot", what=blow.defence))

    def _remind(self, game: Game, own: FirstCombatant, kept: list[str]) -> None:
        """What this shot takes for granted."""
        metres = own.sighting(self.target).metres
        if self.shot.metres is None and metres is not None:
            game.emit(Warned("same distance", what=", ".join((f"{metres} m", *kept))))
            return
        if kept:
            game.emit(Warned("same profile", what=", ".join(kept)))
        if self.shot.metres is None and game.previewing:
            game.emit(Warned("no distance"))

    def _refit(self, game: Game, weapon: FirstWeapon, **fields: object) -> None:
        firer, used = game.characters[self.attacker].of(FirstCharacter), replace(weapon, **fields)
        if used != weapon:
            game.change(firer, weapons=put_named(firer.weapons, used))

    def _use_up(self, game: Game, weapon: FirstWeapon, rate: Burst, roll: Roll) -> None:
        jams, fired = fire.jams(roll.die, rate.jam), min(weapon.ammo, weapon.fired + rate.rounds)
        self._refit(game, weapon, fired=fired, jammed=weapon.jammed or jams)
        counters.fire(game, self.attacker, weapon.name, rate.rounds)
        if jams:
            game.emit(WeaponFailed(self.attacker, weapon.name, True, roll.task.secret))
        if weapon.fired < fired == weapon.ammo:
            game.emit(WeaponFailed(self.attacker, weapon.name, False, roll.task.secret))

    def _victims(self, weapon: FirstWeapon, hits: int) -> list[int]:
        """Of area fire, one for each hit."""
        struck = in_turn(self.targets, hits)
        return [who for who in struck for _ in range(2 if weapon.double else 1)]

    def _area_fire(self, game: Game, blow: Blow, weapon: FirstWeapon, roll: Roll) -> int:
        hits, part = divmod(fire.area_hits(weapon.most_rounds, roll.quality), 1)
        if part and game.cup.throw(DieName("extra")) <= part * 100:
            hits += 1
        game.emit(AreaHit(hits))
        victims = enumerate(self._victims(weapon, hits))
        return sum(stray_hit(game, replace(blow, target=who, nth=nth)) for nth, who in victims)

    def _area_odds(self, game: Game, task: Task, blow: Blow, weapon: FirstWeapon) -> AttackOdds:
        chances = landing(game, task)
        hits = defaultdict(Fraction, {Fraction(0): 1 - Fraction(sum(chances.values()), 100)})
        for quality, chance in reversed(chances.items()):
            hits[fire.area_hits(weapon.most_rounds, quality)] += Fraction(chance, 100)
        on_target: dict[int, Fraction] = defaultdict(Fraction)
        for mean, share in hits.items():
            for whole, odds in ((floor(mean), 1 - mean % 1), (floor(mean) + 1, mean % 1)):
                on_target[self._victims(weapon, whole).count(self.target)] += share * odds
        possible = {mean: share for mean, share in hits.items() if share}
        return AttackOdds(task, self.weapon, blow, area_odds(game, blow, on_target), possible)
