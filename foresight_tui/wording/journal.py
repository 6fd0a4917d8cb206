"""Notes, what is opened to the players, and sessions."""

from foresight_tui.game.journal import (
    EndSession,
    Note,
    RollShared,
    ShareNumbers,
    StartSession,
    Tell,
    TellForeseen,
    ToppedUp,
)
from foresight_tui.rules.decisive.factors import SESSION_KUDOS
from foresight_tui.text import listing
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words
from foresight_tui.wording.summary import summary


@words(Note)
def noted(out: Report, event: Note) -> None:
    out.log(event.text, quiet=True, kind="note")
    out.say(f"Noted: {event.text}")


@words(Tell)
def told(out: Report, event: Tell) -> None:
    out.say(f"Told the players: {out.log(event.text, quiet=True, kind='tell').public}")


@words(TellForeseen)
def tell_foreseen(out: Report, event: TellForeseen) -> Outlook:
    text = out.names.as_told(event.tell.text, event.tell.prose)
    return Outlook("The players will get", lines=[text], data={"told": text})


@words(RollShared)
def roll_shared(out: Report, event: RollShared) -> None:
    out.say(f"The players now see: {out.log(f'Shared: {event.entry.text}', quiet=True).public}")


@words(ShareNumbers)
def numbers_shared(out: Report, event: ShareNumbers) -> None:
    names = listing(map(out.name, event.who))
    out.say(f"The players {'see' if event.shared else 'no longer see'} the numbers of {names}.")


@words(StartSession)
def session_started(out: Report, event: StartSession) -> None:
    out.data["session"] = session = out.game.scene.session
    out.log(f"Session {session} starts.", kind="session")
    out.afterword += summary(out.game)


@words(EndSession)
def session_ended(out: Report, event: EndSession) -> None:
    out.log(f"Session {out.game.scene.session} ends.", kind="session")


@words(ToppedUp)
def topped_up(out: Report, event: ToppedUp) -> None:
    out.log(f"Topped up to {SESSION_KUDOS} kudos: {listing(map(out.name, event.who))}.")
