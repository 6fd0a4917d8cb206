from fractions import Fraction

from foresight_tui.campaign.order import combatant_of
from tests.tables import modifiers


def part(game, name):
    return combatant_of(game.campaign, game[name].id)


def turn(game, *lines):
    order = game.run(*lines, "order")
    return order["round"], order["turn"]


def lines_of(game, attack):
    return modifiers(game.run(f"odds attack {attack}"))


def outcomes(game, attack):
    odds = game.run(f"odds attack {attack}")["outcomes"]
    return {name: Fraction(chance) * 100 for name, chance in odds.items()}
