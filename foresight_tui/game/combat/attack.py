"""The attack that both ForeSight editions share: who, whom, with what, and against what defence."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.chases import is_pinned
from foresight_tui.campaign.combatant import ForeSightCombatant
from foresight_tui.campaign.condition import is_helpless, is_unfit
from foresight_tui.campaign.order import combatant_of, is_caught_out, is_down
from foresight_tui.campaign.owed import Blow
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.game.combat.hit import Grade, blow_odds
from foresight_tui.game.events import Absent, Event, Rolled, Warned
from foresight_tui.game.game import Action, Game
from foresight_tui.game.terms import Bare, on_terms
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.gear import DamageType, Weapon
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll, Task, odds_of


class Defence(Struct, frozen=True, omit_defaults=True):
    kind: str  # none is made, if empty
    ability: str = ""
    terms: Terms = NO_TERMS


class Overruled(Struct, frozen=True, omit_defaults=True):
    """The GM may overrule any of a weapon's numbers."""

    dc: int | None = None
    type: DamageType | None = None
    piercing: int | None = None
    stun: bool = False

    def on(self, hit: Hit) -> Hit:
        return Hit(
            hit.dc if self.dc is None else self.dc,
            self.type or hit.type,
            hit.piercing if self.piercing is None else self.piercing,
            self.stun or hit.stun,
        )


def hit_of(weapon: Weapon) -> Hit:
    return Hit(weapon.dc, weapon.type, weapon.piercing, weapon.stun)


def weapons_for(campaign: Campaign, character: Character) -> dict[str, Weapon]:
    """Their own, and the stock."""
    return {each.name: each for each in (*campaign.book.weapons, *character.weapons)}


def guarded(game: Game, blow: Blow, defence: Defence) -> Blow:
    if not defence.kind:
        return replace(blow, defence="")
    guard = replace(game.combat.guard(blow, defence.kind, defence.ability), secret=blow.secret)
    return replace(blow, defence=defence.kind, guard=on_terms(game, guard, defence.terms))


class AttackOdds(Event, frozen=True):
    task: Task
    weapon: str
    blow: Blow
    outcomes: dict[Grade, Fraction]
    hits: dict[Fraction, Fraction]  # for area fire, the chance of each number of them


class Attacked(Rolled, frozen=True):
    target: int
    weapon: str


class AttackOver(Event, frozen=True):
    wounds: int  # so far as they are known yet


class Attack(Action, frozen=True):
    attacker: int
    target: int
    weapon: str
    terms: Terms = NO_TERMS
    bare: Bare | None = None
    overruled: Overruled = Overruled()
    aimed_at: str = ""
    toughness: str = ""
    defence: Defence | None = None  # the usual one, unless given
    chosen: bool = False  # the weapon was named, and is not just their usual one

    rolls = repeats = True

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target,)

    def needs_a_shot(self, campaign: Campaign) -> bool:
        """Whether someone else who made it would reach for a gun."""
        return self.chosen and not self.weapon_in(campaign).melee

    def weapon_in(self, campaign: Campaign) -> Weapon:
        attacker = campaign.characters.get(self.attacker)
        if not attacker or not (weapon := weapons_for(campaign, attacker).get(self.weapon)):
            raise Absent
        return weapon

    def engage(self, game: Game) -> None:
        """What is left out of their next attack is as it was in this."""
        target = game.character(self.target)
        if combatant := combatant_of(game, self.attacker):
            game.change(combatant.of(ForeSightCombatant), weapon=self.weapon, target=target.id)
        theirs = combatant_of(game, target.id)
        if self.attacker == target.id:
            game.emit(Warned("own target", target.id))
        elif is_down(game, theirs) if theirs else is_helpless(game, target):
            game.emit(Warned("already out", target.id))

    def blow(self, game: Game, task: Task, hit: Hit, melee: bool, reach: str = "normal") -> Blow:
        blow = Blow(
            self.target,
            self.overruled.on(hit),
            Quality.BARE,
            self.attacker,
            self.aimed_at,
            reach=reach,
            behind=task.counts("behind"),
            toughness=self.toughness,
            secret=task.secret,
        )
        if self.defence:
            return guarded(game, blow, self.defence)
        return usually_guarded(game, blow) if melee else blow

    def odds(self, game: Game, task: Task, blow: Blow) -> Event:
        return AttackOdds(task, self.weapon, blow, blow_odds(game, blow, landing(game, task)), {})

    def roll(self, game: Game, task: Task, blow: Blow) -> Roll:
        roll = game.roll(task, odds=lambda task: self.odds(game, task, blow))
        game.emit(Attacked(roll, self.target, self.weapon, main=True))
        return roll


def usually_guarded(game: Game, blow: Blow) -> Blow:
    """A melee blow, with the defence that its target makes unless the GM says otherwise."""
    if _can_defend(game, game.characters[blow.target]):
        return guarded(game, blow, Defence(game.combat.usual_defence(blow)))
    return blow


def landing(game: Game, task: Task) -> dict[Quality, int]:
    """The percent chance of each QR that hits."""
    chances = odds_of(task, game.edition).spread.chances
    return {q: n for q, n in chances.items() if q <= min(task.needs, Quality.BARE)}


def _can_defend(game: Game, target: Character) -> bool:
    if target.machine or is_unfit(game, target) or is_pinned(game, target.id):
        return False
    combatant = combatant_of(game, target.id)
    return not (combatant and (is_down(game, combatant) or is_caught_out(game.in_play, combatant)))
