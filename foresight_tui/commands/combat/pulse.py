"""1986: paying for an action, and what it leaves behind for the next one."""

from fractions import Fraction

from foresight_tui.campaign.abilities import fatigue_points
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import net_speed, with_fatigue
from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.order import combatant_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.core.play import Play
from foresight_tui.rules.foresight.body import order_and_points
from foresight_tui.rules.foresight.pulses import ACTIONS, MOST_DODGES, Action


def speed_and_points(campaign: Campaign, combatant: Combatant) -> tuple[int, int]:
    speed = net_speed(campaign, campaign.characters[combatant.who])
    return order_and_points(speed, combatant.favours_order)


def points_left(campaign: Campaign, combatant: Combatant) -> int:
    return speed_and_points(campaign, combatant)[1] - combatant.spent


def tire(play: Play, character: Character, halves: int) -> None:
    if halves and not character.machine:
        character = play.characters[character.id]
        play.put(
            with_fatigue(play, character, fatigue_points(play, character) - Fraction(halves, 2))
        )


def pay(play: Play, character: Character, name: str, action: Action) -> list[str]:
    """Returns warnings, for nothing is ever refused."""
    combatant = combatant_of(play, character.id)
    warnings = []
    if combatant:
        allowance = speed_and_points(play, combatant)[1]
        spent = combatant.spent + (allowance if action.pulses else action.points)
        if spent > allowance and combatant.actions:
            over = "a whole pulse" if action.pulses else f"{spent} AP of {allowance}"
            warnings.append(f"{character.name} is overspending: that takes {over}.")
        if name == "dodge" and combatant.actions.count(name) >= MOST_DODGES:
            warnings.append(f"{character.name} has bought {MOST_DODGES} dodges already.")
        if character.senses != "clear":
            warnings.append(f"{character.name} is {character.senses}, and should only recover.")
        play.change(combatant, spent=spent, actions=(*combatant.actions, name))
    tire(play, character, action.fatigue)
    return warnings


def take(play: Play, character: Character, name: str, action: Action | None = None) -> list[str]:
    """Do it now: with a held opportunity if it is not their pulse, or else with AP."""
    action = action or ACTIONS[name]
    combatant, warnings = combatant_of(play, character.id), []
    own_pulse = not combatant or not play.fight or play.fight.turn == combatant.id
    if combatant and name in combatant.held and (action.only_held or not own_pulse):
        held = list(combatant.held)
        held.remove(name)
        play.change(combatant, held=tuple(held))
    elif own_pulse and not (combatant and action.only_held):
        warnings = pay(play, character, name, action)
    else:
        warnings = [f"{character.name} had no {name} held."]
        tire(play, character, action.fatigue)
    if combatant:
        unsteady = action.unsteadies or (combatant.unsteady and name != "recover")
        play.change(combatant, previous=name, unsteady=unsteady)
    return warnings
