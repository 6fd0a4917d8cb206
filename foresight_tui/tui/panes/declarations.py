"""What the sides of a 1986 fight have announced in this turn, in full."""

from foresight_tui.campaign.combatant import FirstCombatant
from foresight_tui.campaign.order import members
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.first.action_points import part_of
from foresight_tui.game.combat.first.declarations import declarations, next_to_declare
from foresight_tui.tui.lines import TEXT, Line, wrapped
from foresight_tui.tui.pane import Pane
from foresight_tui.wording.declarations import intents_of, speakers

FITS_IN_TABLE = 20  # characters


def declared(campaign: Campaign, width: int, room: int, selected: int) -> Pane | None:
    """Once the action starts, the order needs its `room` back, so only one is shown."""
    intents = [line for side in declarations(campaign) for line in intents_of(campaign, side)]
    if not intents:
        return None
    rows = _rows(intents, width)
    if len(rows) > room and _is_under_way(campaign):
        intent = part_of(campaign, selected).intent
        if len(intent) <= FITS_IN_TABLE:
            return None
        rows = _rows([f"{campaign.characters[selected].name}: {intent}"], width)
    due = speakers(campaign, next_to_declare(campaign))
    return Pane("Declared", rows, f"next: {due}" if due else "")


def _rows(intents: list[str], width: int) -> list[Line]:
    return [[(row, TEXT)] for line in intents for row in wrapped(line, width, "  ")]


def _is_under_way(campaign: Campaign) -> bool:
    fight = campaign.fight
    assert fight
    return any(
        each.acted == fight.round or (each.id == fight.turn and each.of(FirstCombatant).actions)
        for each, _ in members(campaign, fight)
    )
