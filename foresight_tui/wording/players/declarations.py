"""What a side declares in 1986."""

from foresight_tui.game.combat.first.declarations import Declare
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.allowed import tells
from foresight_tui.wording.players.sight import is_open


@tells(Declare)
def declared(names: PublicNames, event: Declare) -> str:
    """Only a player's own words, which are no secret."""
    is_theirs = event.by and is_open(names, event.by)
    return f"{names[event.by]} declares: {event.intent}" if is_theirs else ""
