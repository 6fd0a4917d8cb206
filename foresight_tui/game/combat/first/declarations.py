"""1986: the sides announce their actions, from the worst Initiative up."""

from msgspec import Struct

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import FirstCombatant
from foresight_tui.campaign.condition import is_unfit
from foresight_tui.campaign.order import declaration_order, is_down, members
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.first.actions import (
    carried_weapon,
    change_speed,
    pass_to_the_fastest,
)
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.rules.foresight.first.pulses import handling


class Declared(Struct, frozen=True):
    """How far one side has got in this turn."""

    side: int
    quality: int
    intents: dict[str, list[Character]]
    silent: list[Character]  # those who can act, and have not yet said how


def declarations(campaign: Campaign) -> list[Declared]:
    """In the order in which they are due. There are none until every side has rolled."""
    fight = campaign.fight
    if fight is None or (campaign.owed and campaign.owed.fight):
        return []
    sides = {side: Declared(side, qr, {}, []) for side, qr in declaration_order(fight)}
    for combatant, character in members(campaign, fight):
        if combatant.side not in sides or is_down(campaign, combatant, character):
            continue
        if intent := combatant.of(FirstCombatant).intent:
            sides[combatant.side].intents.setdefault(intent, []).append(character)
        elif not is_unfit(campaign, character) and combatant.acted < fight.round:
            sides[combatant.side].silent.append(character)
    return [each for each in sides.values() if each.intents or each.silent]


def next_to_declare(campaign: Campaign) -> list[Character]:
    """Each PC speaks alone, and then the GM for all the rest of that side."""
    silent = next((each.silent for each in declarations(campaign) if each.silent), [])
    return [each for each in silent if each.kind == "pc"][:1] or silent


class Declaring(Event, frozen=True):
    """A preview of who is about to declare, among what has been declared already."""

    who: tuple[int, ...]


class Declare(Action, frozen=True):
    draws: dict[int, str]  # each declarer, with the weapon that they will draw, if any
    intent: str
    whole_pulse: bool = False

    def play(self, game: Game) -> None:
        game.foresee(lambda: Declaring(tuple(self.draws)))
        for who, weapon in self.draws.items():
            delay = handling(carried_weapon(game, who, weapon).draw).points if weapon else 0
            change_speed(game, who, intent=self.intent, whole_pulse=self.whole_pulse, delay=delay)
        game.emit(self)
        pass_to_the_fastest(game)
