"""The fight in play, its members and its sides, as every combat command reaches them."""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.fight import Combatant, Fight
from foresight_tui.campaign.order import combatant_of
from foresight_tui.commands.core.play import Play
from foresight_tui.errors import Refusal


def in_play(play: Play) -> Fight:
    assert play.fight, "commands that need a fight say so"
    return play.fight


def member(play: Play, character: Character) -> Combatant:
    combatant = combatant_of(play, character.id)
    if combatant is None or combatant.out == "left":
        raise Refusal(f"{character.name} is not in this fight. `join` brings them in.")
    return combatant


def set_side(play: Play, index: int, **fields: object) -> None:
    sides = list(in_play(play).sides)
    sides[index] = replace(sides[index], **fields)
    play.change(in_play(play), sides=tuple(sides))
