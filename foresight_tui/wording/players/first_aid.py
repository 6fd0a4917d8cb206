"""First aid."""

from foresight_tui.game.first_aid import Aided, AidRolled
from foresight_tui.wording import phrases
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.allowed import narrates, tells
from foresight_tui.wording.players.rolls import roll_line
from foresight_tui.wording.players.sight import is_open, known, mended


@tells(AidRolled)
def rolled(names: PublicNames, event: AidRolled) -> str:
    if not names.in_sight(event.patient):
        return ""
    return roll_line(names, event.roll, f"first aid for {names[event.patient]}")


@tells(Aided)
def aided(names: PublicNames, event: Aided) -> str:
    if event.secret or not is_open(names, event.who):
        return ""
    return f"{names[event.who]} {phrases.aided(names.game, known(names, event.who))}"


@narrates(Aided)
def healed(names: PublicNames, event: Aided) -> str:
    return mended(names, event.who) if aided(names, event) else ""
