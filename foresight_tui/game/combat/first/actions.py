"""The 1986 action list: doing, holding and reloading."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.abilities import ability_of
from foresight_tui.campaign.character import FirstCharacter, put_named
from foresight_tui.campaign.combatant import Combatant, FirstCombatant
from foresight_tui.campaign.condition import conditions
from foresight_tui.campaign.order import is_down, members
from foresight_tui.campaign.penalties import bare_task
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.game.combat.first import action_points as points
from foresight_tui.game.combat.first.initiative import order_by_speed
from foresight_tui.game.combat.turn_order import advance, member
from foresight_tui.game.events import Absent, Rolled, Warned
from foresight_tui.game.game import Action, Game
from foresight_tui.game.terms import on_terms
from foresight_tui.rules.foresight.first.fire import aspect_of
from foresight_tui.rules.foresight.first.gear import FirstWeapon
from foresight_tui.rules.foresight.first.pulses import (
    ACTIONS,
    MOVE_METRES,
    UNJAM_BAR,
    USUAL_MOVE,
    Cost,
    Posture,
    handling,
)
from foresight_tui.rules.foresight.task import Modifier


class Deed(Struct, frozen=True, omit_defaults=True):
    """One of the book's actions, with whatever it takes."""

    name: str
    weapon: str = ""
    target: int = 0
    posture: Posture | None = None
    metres: int = 0  # one stride, unless given
    pulses: int = 0  # as it turned out


def carried_weapon(game: Game, who: int, name: str) -> FirstWeapon:
    for weapon in game.character(who).of(FirstCharacter).weapons:
        if weapon.name == name:
            return weapon
    raise Absent


def _refit(game: Game, who: int, weapon: FirstWeapon) -> None:
    character = game.characters[who].of(FirstCharacter)
    game.change(character, weapons=put_named(character.weapons, weapon))


def _load(game: Game, who: int, name: str) -> Cost:
    weapon = carried_weapon(game, who, name)
    _refit(game, who, replace(weapon, fired=0))
    return handling(weapon.reload)


class Do(Action, frozen=True):
    who: int
    deeds: tuple[Deed, ...]

    def play(self, game: Game) -> None:
        game.emit(Do(self.who, tuple(self._do(game, deed) for deed in self.deeds)))

    def _do(self, game: Game, deed: Deed) -> Deed:
        combatant, cost, times = member(game, self.who).of(FirstCombatant), ACTIONS[deed.name], 1
        if deed.name == "reload":
            cost = _load(game, self.who, deed.weapon)
        elif deed.weapon:
            game.change(combatant, weapon=deed.weapon if deed.name == "draw" else "", aimed_at=0)
            cost = handling(carried_weapon(game, self.who, deed.weapon).draw)
        elif deed.posture:
            game.change(combatant, posture=deed.posture)
            _outdate(game, self.who, "posture")
        elif deed.name in ("aim", "bead"):
            _sight(game, combatant, deed)
        elif deed.name in ("move", "combat move"):
            stride = MOVE_METRES.get(game.scene.surroundings.get("G", ""), USUAL_MOVE)
            if deed.name == "combat move" or combatant.posture == "prone":
                stride = 1
            deed = replace(deed, metres=deed.metres or stride)
            game.change(combatant, moved=combatant.moved + deed.metres)
            _outdate(game, self.who, "cover")
            times = ceil(deed.metres / stride)
        for _ in range(times):
            points.take(game, self.who, deed.name, cost)
        return replace(deed, pulses=cost.pulses)


def _outdate(game: Game, who: int, aspect: str) -> None:
    """For those who have been shooting at them."""

    def left(target: int, profile: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
        return tuple(m for m in profile if target != who or aspect_of(m.name) != aspect)

    for own in (combatant.of(FirstCombatant) for combatant, _ in members(game, game.in_play)):
        if own.sighting(who).profile:
            others = (replace(s, profile=left(s.target, s.profile)) for s in own.sightings)
            game.change(own, profile=left(own.target, own.profile), sightings=tuple(others))


def _sight(game: Game, combatant: FirstCombatant, deed: Deed) -> None:
    mark = deed.target
    if deed.name == "bead":
        mark = mark or combatant.aimed_at
        if combatant.previous in ("aim", "bead"):
            aimed = combatant.aimed_at in (0, mark)
        else:
            aimed = points.just_fired(combatant) and 0 < mark == combatant.aimed_at
        if not aimed:
            game.emit(Warned("bead unaimed"))
    game.change(combatant, aimed_at=mark)
    if deed.target:
        points.turn_to(game, combatant.who, deed.target)


class Hold(Action, frozen=True):
    who: int
    actions: tuple[str, ...]

    def play(self, game: Game) -> None:
        combatant = member(game, self.who).of(FirstCombatant)
        if conditions(game, game.characters[self.who]):
            game.emit(Warned("unfit", self.who))
        if not points.has_pulse(game, combatant):
            game.emit(Warned("held early", self.who))
        for name in self.actions:
            points.pay(game, self.who, name, replace(ACTIONS[name], points=ACTIONS[name].held_for))
        game.change(combatant, held=(*combatant.held, *self.actions))
        game.emit(self)


class RoundFraction(Action, frozen=True):
    who: int
    favours_order: bool

    def play(self, game: Game) -> None:
        change_speed(game, self.who, favours_order=self.favours_order)
        game.emit(self)
        pass_to_the_fastest(game)


def change_speed(game: Game, who: int, **fields: object) -> None:
    """Only a change of speed moves anyone, so that a place given by the GM is kept."""
    before = member(game, who).of(FirstCombatant)
    after = game.change(before, **fields)
    was, now = (points.speed_and_points(game, each)[0] - each.delay for each in (before, after))
    if was != now:
        order_by_speed(game, [before.id])


def pass_to_the_fastest(game: Game) -> None:
    """A pulse in which nothing has been done yet goes to whoever is now ahead of it."""
    fight = game.in_play
    holder = game.all(Combatant).get(fight.turn)
    if holder is None or holder.of(FirstCombatant).actions:
        return
    ahead = (game.all(Combatant)[id_] for id_ in fight.order[: fight.order.index(holder.id)])
    if any(each.reached < fight.round and not is_down(game, each) for each in ahead):
        game.change(holder, reached=fight.round - 1)
        advance(game)


class Reload(Action, frozen=True):
    who: int
    weapon: str

    def play(self, game: Game) -> None:
        points.take(game, self.who, "reload", _load(game, self.who, self.weapon))
        game.emit(self)


class Unjammed(Rolled, frozen=True):
    weapon: str


class Unjam(Action, frozen=True):
    who: int
    weapon: str
    ability: str = ""
    terms: Terms = NO_TERMS

    rolls = True

    def play(self, game: Game) -> None:
        character, weapon = game.character(self.who), carried_weapon(game, self.who, self.weapon)
        if not weapon.jammed:
            raise Absent
        ability = ability_of(game, character, self.ability or weapon.skill)
        task = replace(bare_task(character, ability), needs=UNJAM_BAR)
        roll = game.roll(on_terms(game, task, self.terms))
        game.emit(Unjammed(roll, weapon.name, main=True))
        _refit(game, self.who, replace(weapon, jammed=not roll.success))
        if ability.name == "Repair" and not character.knows("Weapon Systems"):
            game.emit(Warned("no weapon systems", self.who))
        points.take(game, self.who, "unjam", handling(weapon.reload))
