"""What someone does with their turn."""

from foresight_tui.game.combat.current.waiting import Preempted, Wait
from foresight_tui.game.combat.first.actions import Do, Hold, Reload, Unjammed
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.phrases import deed_text
from foresight_tui.wording.players.allowed import tells
from foresight_tui.wording.players.rolls import roll_line
from foresight_tui.wording.players.sight import is_open


@tells(Wait)
def waited(names: PublicNames, event: Wait) -> str:
    return f"{names[event.who]} waits." if is_open(names, event.who) else ""


@tells(Preempted)
def preempted(names: PublicNames, event: Preempted) -> str:
    if not names.in_sight(event.actor):
        return ""
    result = "goes first" if event.roll.success else "goes just after"
    return roll_line(names, event.roll, f"pre-empts {names[event.actor]}", result)


@tells(Do)
def did(names: PublicNames, event: Do) -> str:
    if not names.in_sight(event.who):
        return ""

    def target(who: int) -> str:
        return names[who] if names.in_sight(who) else ""

    done = (deed_text(deed, target, is_open(names, event.who)) for deed in event.deeds)
    return f"{names[event.who]}: {', '.join(done)}"


@tells(Hold)
def held(names: PublicNames, event: Hold) -> str:
    who = event.who
    return f"{names[who]}: holds {', '.join(event.actions)}" if is_open(names, who) else ""


@tells(Reload)
def reloaded(names: PublicNames, event: Reload) -> str:
    return f"{names[event.who]} reloads {event.weapon}." if is_open(names, event.who) else ""


@tells(Unjammed)
def unjammed(names: PublicNames, event: Unjammed) -> str:
    if not is_open(names, event.roll.task.who):
        return ""
    result = "cleared" if event.roll.success else "still jammed"
    return roll_line(names, event.roll, f"clear {event.weapon}", result)
