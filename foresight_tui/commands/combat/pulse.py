"""1986: paying for an action, and what it leaves behind for the next one."""

from collections.abc import Iterator
from fractions import Fraction

from foresight_tui.campaign.abilities import fatigue_points
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import conditions, net_speed, with_fatigue
from foresight_tui.campaign.fight import Combatant, Effect
from foresight_tui.campaign.order import combatant_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.core.play import Play
from foresight_tui.rules.foresight.body import order_and_points
from foresight_tui.rules.foresight.gear import Weapon
from foresight_tui.rules.foresight.pulses import ACTIONS, BODY_WEAPONS, MOST_DODGES, MOVES, Action
from foresight_tui.text import fold

# An action of several pulses is remembered as a timed effect with one of these names.
_BUSY = {"draw": "Drawing", "cache": "Caching", "reload": "Reloading", "unjam": "Unjamming"}


def speed_and_points(campaign: Campaign, combatant: Combatant) -> tuple[int, int]:
    speed = net_speed(campaign, campaign.characters[combatant.who])
    declared = (ACTIONS.get(word) for word in combatant.intent.lower().split())
    if any(action and action.pulses for action in declared):
        # For a pulse action there is no choice, and both round to the nearest.
        return order_and_points(speed, True)[0], order_and_points(speed, False)[1]
    return order_and_points(speed, combatant.favours_order)


def points_left(campaign: Campaign, combatant: Combatant) -> int:
    return speed_and_points(campaign, combatant)[1] - combatant.spent


def has_pulse(campaign: Campaign, combatant: Combatant) -> bool:
    return bool(campaign.fight and campaign.fight.turn == combatant.id)


def just_moved(combatant: Combatant) -> bool:
    return combatant.previous in MOVES


def just_fired(combatant: Combatant) -> bool:
    return combatant.previous in ("fire", "burst")


def knows(character: Character, field: str) -> bool:
    return any(fold(trait.name) == fold(field) for trait in character.traits)


def tire(play: Play, character: Character, halves: int) -> None:
    if halves and not character.machine:
        character = play.characters[character.id]
        points = fatigue_points(play, character) - Fraction(halves, 2)
        play.put(with_fatigue(play, character, points))


def take(play: Play, character: Character, name: str, action: Action | None = None) -> list[str]:
    """Do it now, with a held opportunity or else with AP. Nothing is refused: this warns."""
    action, combatant = action or ACTIONS[name], combatant_of(play, character.id)
    warnings = [f"{character.name} is {state}." for state in conditions(play, character)]
    if combatant is None:
        tire(play, character, action.fatigue)
        return warnings
    if combatant.posture not in action.postures:
        warnings.append(f"{character.name} is {combatant.posture}, which allows no {name}.")
    if has_pulse(play, combatant) and not action.only_held:
        warnings += pay(play, character, name, action)
    elif name in combatant.held:
        held = list(combatant.held)
        held.remove(name)
        play.change(combatant, held=tuple(held))
    else:
        if play.fight and play.fight.round:
            warnings.append(_out_of_turn(character, name, action))
        tire(play, character, action.fatigue)
    unsteady = action.unsteadies or (combatant.unsteady and name != "recover")
    play.change(combatant, previous=name, unsteady=unsteady)
    return warnings


def _out_of_turn(character: Character, name: str, action: Action) -> str:
    if action.only_held:
        return f"{character.name} had no {name} held."
    if name == "drop":
        return f"It is not {character.name}'s pulse, so the drop is free only on being shot."
    unheld = f", and no {name} was held" if action.held_for else ""
    return f"It is not {character.name}'s pulse{unheld}."


def pay(play: Play, character: Character, name: str, action: Action) -> list[str]:
    """Spend the AP and the fatigue, and return any warnings."""
    combatant, fight = combatant_of(play, character.id), play.fight
    assert combatant and fight
    allowance = speed_and_points(play, combatant)[1]
    cost = allowance if action.pulses else action.points
    if name == "evade":
        cost -= allowance // 2  # the rest is for moving and turning
    warnings = list(_objections(play, combatant, name, action, combatant.spent + cost, allowance))
    play.change(combatant, spent=combatant.spent + cost, actions=(*combatant.actions, name))
    if action.pulses > 1:
        busy = Effect(_BUSY[name], character.id, 0, fight.round + action.pulses, combatant.id)
        play.change(fight, effects=(*fight.effects, busy))
    tire(play, character, action.fatigue)
    return warnings


def _objections(
    play: Play, combatant: Combatant, name: str, action: Action, spent: int, allowance: int
) -> Iterator[str]:
    character, done = play.characters[combatant.who], combatant.actions
    # A lone action fits in a pulse, whatever it costs.
    if done and action.pulses:
        yield f"{character.name} is overspending: {name} takes a whole pulse."
    elif done and spent > allowance:
        yield f"{character.name} is overspending: that takes {spent} AP of {allowance}."
    elif "evade" in done and name not in MOVES:
        yield f"{character.name} is evading, and should only move and turn."
    most = {"dodge": MOST_DODGES, "parry": BODY_WEAPONS + len(character.weapons)}
    if name in most and done.count(name) >= most[name]:
        yield f"{character.name} may buy {name} only {most[name]} times in a pulse."
    for effect in play.fight.effects if play.fight else ():
        if effect.who == character.id and effect.name in _BUSY.values():
            yield f"{character.name} is {effect.name.lower()} until turn {effect.last_round}."


def wield(play: Play, character: Character, weapon: Weapon) -> list[str]:
    """Note a blow, since a weapon has only one in a pulse, and the body two."""
    combatant = combatant_of(play, character.id)
    if combatant is None or not has_pulse(play, combatant):
        return []
    unarmed = weapon.skill == "Unarmed Combat"
    mark = "blow with " + ("the body" if unarmed else weapon.name)
    play.change(combatant, actions=(*combatant.actions, mark))
    if combatant.actions.count(mark) < (BODY_WEAPONS if unarmed else 1):
        return []
    return [f"{character.name} has no further {mark} in this pulse."]
