"""What the GM tells or shares, and the sessions."""

from foresight_tui.game.journal import EndSession, RollShared, StartSession, Tell, ToppedUp
from foresight_tui.rules.decisive.factors import SESSION_KUDOS
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.text import joined
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.allowed import tells
from foresight_tui.wording.players.rolls import throw_line
from foresight_tui.wording.players.sight import listed, rollers
from foresight_tui.wording.rolls import outcome, verdict, who_won


@tells(Tell)
def said(names: PublicNames, event: Tell) -> str:
    return names.as_told(event.text, event.prose)


@tells(RollShared)
def in_full(names: PublicNames, event: RollShared) -> str:
    entry, roll = event.entry, event.entry.roll
    if isinstance(roll, Roll):
        title = joined(*rollers(names, roll.task), roll.task.ability or "A roll")
        return joined(title, f"{outcome(roll)} {verdict(roll)}")
    if roll:
        return throw_line(names, roll)
    if entry.verdict:
        winner, *sides = entry.verdict
        named = (names[who] if who in names.game.characters else "" for who in sides)
        return f"{who_won(winner, *named)}."
    if names.in_sight(entry.about):
        return f"{names[entry.about]} is hit at QR{entry.quality}."
    return entry.if_shared


@tells(StartSession)
def started(names: PublicNames, event: StartSession) -> str:
    return f"Session {names.game.scene.session} starts."


@tells(EndSession)
def ended(names: PublicNames, event: EndSession) -> str:
    return f"Session {names.game.scene.session} ends."


@tells(ToppedUp)
def topped_up(names: PublicNames, event: ToppedUp) -> str:
    seen = listed(names, event.who)
    return f"Topped up to {SESSION_KUDOS} kudos: {seen}." if seen else ""
