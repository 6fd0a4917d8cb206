"""1986: paying for an action, and what it leaves behind for the next one."""

from collections.abc import Iterator
from fractions import Fraction

from foresight_tui.campaign.abilities import fatigue_points
from foresight_tui.campaign.combatant import Busy, Combatant, FirstCombatant, Sighting
from foresight_tui.campaign.condition import conditions, net_speed, with_fatigue
from foresight_tui.campaign.order import combatant_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.events import Warned
from foresight_tui.game.game import Game
from foresight_tui.game.secrets import alter
from foresight_tui.rules.foresight.first.body import order_and_points
from foresight_tui.rules.foresight.first.pulses import (
    ACTIONS,
    BODY_WEAPONS,
    MOST_DODGES,
    MOVES,
    Cost,
)
from foresight_tui.rules.foresight.gear import Weapon

_NO_HISTORY = FirstCombatant(0, 0)


def part_of(campaign: Campaign, who: int) -> FirstCombatant:
    """Outside a fight it is one with no id, which nothing is remembered in."""
    return (combatant_of(campaign, who) or _NO_HISTORY).of(FirstCombatant)


def remember(game: Game, who: int, **fields: object) -> None:
    if combatant := combatant_of(game, who):
        game.change(combatant, **fields)


def turn_to(game: Game, who: int, target: int) -> None:
    """What the GM said of their last target is put by, for when they come back to them."""
    if (found := combatant_of(game, who)) and (own := found.of(FirstCombatant)).target != target:
        last, wanted = own.sighting(own.target), own.sighting(target)
        others = [each for each in own.sightings if each.target != target]
        others += [last] if own.target and last != Sighting(own.target) else []
        game.change(
            own, target=target, metres=wanted.metres, profile=wanted.profile, sightings=(*others,)
        )


def speed_and_points(campaign: Campaign, combatant: Combatant) -> tuple[int, int]:
    combatant = combatant.of(FirstCombatant)
    speed = net_speed(campaign, campaign.characters[combatant.who])
    if combatant.whole_pulse:
        # For a pulse action there is no choice, and both round to the nearest.
        return order_and_points(speed, True)[0], order_and_points(speed, False)[1]
    return order_and_points(speed, combatant.favours_order)


def points_left(campaign: Campaign, combatant: Combatant) -> int:
    return speed_and_points(campaign, combatant)[1] - combatant.of(FirstCombatant).spent


def has_pulse(campaign: Campaign, combatant: Combatant) -> bool:
    return bool(campaign.fight and campaign.fight.turn == combatant.id > 0)


def just_moved(combatant: FirstCombatant) -> bool:
    return combatant.previous in MOVES


def just_fired(combatant: FirstCombatant) -> bool:
    return combatant.previous in ("fire", "burst")


def tire(game: Game, who: int, halves: int) -> None:
    character = game.characters[who]
    if halves and not character.machine:
        points = fatigue_points(game, character) - Fraction(halves, 2)
        alter(game, with_fatigue(game, character, points))


def take(game: Game, who: int, name: str, cost: Cost | None = None) -> None:
    """Do it now, with a held opportunity or else with AP. Nothing is refused: this warns."""
    cost, combatant = cost or ACTIONS[name], part_of(game, who)
    if conditions(game, game.characters[who]):
        game.emit(Warned("unfit", who))
    if not combatant.id:
        tire(game, who, cost.fatigue)
        return
    if combatant.posture not in cost.postures:
        game.emit(Warned(combatant.posture, who, name))
    if has_pulse(game, combatant) and not cost.only_held:
        pay(game, who, name, cost)
    elif name in combatant.held:
        held = list(combatant.held)
        held.remove(name)
        game.change(combatant, held=tuple(held))
    else:
        if game.in_play.round:
            game.emit(Warned(_out_of_turn(name, cost), who, name))
        tire(game, who, cost.fatigue)
    unsteady = cost.unsteadies or (combatant.unsteady and name != "recover")
    game.change(combatant, previous=name, unsteady=unsteady)


def _out_of_turn(name: str, cost: Cost) -> str:
    if cost.only_held:
        return "none held"
    if name == "drop":
        return "free drop"
    return "no pulse, none held" if cost.held_for else "no pulse"


def pay(game: Game, who: int, name: str, cost: Cost) -> None:
    combatant = part_of(game, who)
    allowance = speed_and_points(game, combatant)[1]
    spent = combatant.spent + (allowance if cost.pulses else cost.points)
    if name == "evade":
        spent -= allowance // 2  # the rest is for moving and turning
    for objection in _objections(game, combatant, name, cost, spent, allowance):
        game.emit(objection)
    game.change(combatant, spent=spent, actions=(*combatant.actions, name))
    if cost.pulses > 1:
        game.change(combatant, busy=Busy(name, game.in_play.round + cost.pulses))
    tire(game, who, cost.fatigue)


def _objections(
    game: Game, combatant: FirstCombatant, name: str, cost: Cost, spent: int, allowance: int
) -> Iterator[Warned]:
    who, done = combatant.who, combatant.actions
    # A lone action fits in a pulse, whatever it costs.
    if done and cost.pulses:
        yield Warned("whole pulse", who, name)
    elif done and spent > allowance:
        yield Warned("overspent", who, number=spent, limit=allowance)
    elif "evade" in done and name not in MOVES:
        yield Warned("evading", who)
    most = {"dodge": MOST_DODGES, "parry": BODY_WEAPONS + len(game.characters[who].weapons)}
    if name in most and done.count(name) >= most[name]:
        yield Warned("too many", who, name, limit=most[name])
    if combatant.busy:
        yield Warned("busy", who, combatant.busy.action, combatant.busy.until)


def wield(game: Game, who: int, weapon: Weapon) -> None:
    """Note a blow, since a weapon has only one in a pulse, and the body two."""
    combatant, used = part_of(game, who), "" if weapon.skill == "Unarmed Combat" else weapon.name
    if has_pulse(game, combatant):
        game.change(combatant, struck_with=(*combatant.struck_with, used))
        if combatant.struck_with.count(used) >= (1 if used else BODY_WEAPONS):
            game.emit(Warned("no further blow" if used else "no further punch", who, used))
