"""Spells."""

from foresight_tui.game.casting import Woven
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.allowed import tells
from foresight_tui.wording.players.rolls import roll_line
from foresight_tui.wording.players.sight import is_open


@tells(Woven)
def woven(names: PublicNames, event: Woven) -> str:
    what = event.spell.name if is_open(names, event.roll.task.who) else "a spell"
    return roll_line(names, event.roll, what)
