"""Area fire."""

from foresight_tui.game.combat.current.area_fire import Sprayed
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.allowed import glimpses, tells
from foresight_tui.wording.players.rolls import roll_line
from foresight_tui.wording.players.sight import is_open, listed


@tells(Sprayed)
def sprayed(names: PublicNames, event: Sprayed) -> str:
    what = f"{event.weapon}, area fire" if is_open(names, event.roll.task.who) else "area fire"
    return roll_line(names, event.roll, what)


@glimpses(Sprayed)
def seen_to_spray(names: PublicNames, event: Sprayed) -> str:
    seen = listed(names, [*event.targets])
    return f"{names[event.roll.task.who]} sprays fire at {seen}." if seen else ""
