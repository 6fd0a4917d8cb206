"""Notes, what is opened to the players, and sessions with the summary that opens one."""

from collections.abc import Iterator

from foresight_tui.campaign.character import Character, CurrentCharacter, DecisiveCharacter
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.job import Job
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.reminder import Reminder
from foresight_tui.campaign.state import Campaign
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
from foresight_tui.game.meetings.odds import npc_of
from foresight_tui.rules.decisive.factors import SESSION_KUDOS
from foresight_tui.rules.durations import moment
from foresight_tui.text import listing
from foresight_tui.wording.clock import reminder_text
from foresight_tui.wording.effects import effect_lines
from foresight_tui.wording.phrases import condition_words
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words

MOST_HURT = 8
MOST_DUE = 5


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


def summary(campaign: Campaign) -> list[str]:
    """Who is hurt, what is due, and what is still open."""
    ailing = sorted(filter(_is_ailing, campaign.characters.values()), key=lambda c: c.kind != "pc")
    # Only the first few are named, so only their conditions are worked out.
    hurt = [f"{c.name} ({', '.join(condition_words(campaign, c))})" for c in ailing[:MOST_HURT]]
    sections = {
        "Hurt" if campaign.rules.book else "Counters": hurt + [c.name for c in ailing[MOST_HURT:]],
        "Effects": effect_lines(campaign),
        "Due": _due(campaign, ailing),
        "Open": list(_threads(campaign)),
    }
    return [
        f"{title}: {listing(items, most=MOST_HURT)}" for title, items in sections.items() if items
    ]


def _is_ailing(character: Character) -> bool:
    tired = isinstance(character, CurrentCharacter) and character.tracks
    counted = isinstance(character, DecisiveCharacter) and any(character.counters.values())
    unwell = character.wounds or tired or counted or character.senses != "clear"
    return bool(unwell) and character.kind != "template"


def _due(campaign: Campaign, ailing: list[Character]) -> list[str]:
    due = [(r.due, reminder_text(r)) for r in campaign.all(Reminder).values() if r.due is not None]
    due += [(each.next_due, f"{each.name}'s recovery") for each in ailing if each.next_due]
    return [f"{text} on {moment(time)}" for time, text in sorted(due)[:MOST_DUE]]


def _threads(campaign: Campaign) -> Iterator[str]:
    for reminder in campaign.all(Reminder).values():
        if reminder.due is None:
            yield reminder.text
    for fight in campaign.all(Fight).values():
        if fight.round:
            yield f"{fight.name} ({campaign.rules.round_word} {fight.round})"
    for job in campaign.all(Job).values():
        if not job.over:
            yield f"{job.name} (stage {job.stage + 1})"
    for meeting in campaign.all(Meeting).values():
        if meeting.favour:
            yield f"{npc_of(campaign, meeting).name} owes a favour"
