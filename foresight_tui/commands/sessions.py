"""Game sessions, and the summary that opens one."""

from collections.abc import Iterator

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import condition_words
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.meeting import npc_of
from foresight_tui.campaign.scene import Job, Meeting, Reminder
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.core.desk import Desk
from foresight_tui.commands.core.play import Play, Reply
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.words import Words
from foresight_tui.commands.passing_time import next_due
from foresight_tui.errors import Refusal
from foresight_tui.rules.decisive.engine import SESSION_KUDOS
from foresight_tui.rules.durations import moment
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import listing

MOST_HURT = 8
MOST_DUE = 5


def summary(campaign: Campaign) -> list[str]:
    """Who is hurt, what is due, and what is still open."""
    ailing = sorted(filter(_is_ailing, campaign.characters.values()), key=lambda c: c.kind != "pc")
    # Only the first few are named, so only their conditions are worked out.
    hurt = [f"{c.name} ({', '.join(condition_words(campaign, c))})" for c in ailing[:MOST_HURT]]
    sections = {
        "Hurt" if campaign.offers(Feature.QUALITY) else "Counters": hurt
        + [character.name for character in ailing[MOST_HURT:]],
        "Due": _due(campaign, ailing),
        "Open": list(_threads(campaign)),
    }
    return [
        f"{title}: {listing(items, most=MOST_HURT)}" for title, items in sections.items() if items
    ]


def _is_ailing(character: Character) -> bool:
    unwell = character.wounds or any(character.tracks.values()) or character.senses != "clear"
    return bool(unwell) and character.kind != "template"


def _due(campaign: Campaign, ailing: list[Character]) -> list[str]:
    due = [(r.due, r.text) for r in campaign.all(Reminder).values() if r.due is not None]
    due += [(time, f"{each.name}'s recovery") for each in ailing if (time := next_due(each))]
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


@command("previously", "Sum up who is hurt, what is due, and what is still open.", "previously")
def previously(play: Play, words: Words) -> None:
    play.say(
        f"It is {moment(play.scene.clock)}.",
        *summary(play) or ["Nobody is hurt, and nothing is open."],
    )


@command(
    "session start | end",
    "Start a game session with a summary, or end one with a backup.",
    "session start",
    scope="desk",
    keywords=("start", "end"),
)
def session(desk: Desk, words: Words) -> Reply:
    which = words.flag("start", "end")
    if not which or words:
        raise Refusal("Say `session start` or `session end`.")
    reply = desk.act(_start if which == "start" else _end)
    if which == "end":
        try:
            reply.text += f" Backed up as {desk.store.back_up('session')}."
        except Refusal as refusal:
            reply.text += f" {refusal}"
    return reply


def _start(play: Play) -> None:
    if play.scene.in_session:
        _end(play)
    scene = play.change(play.scene, session=play.scene.session + 1, in_session=True)
    text = f"Session {scene.session} starts."
    play.log(text, text, kind="session")
    play.data["session"] = scene.session
    if play.offers(Feature.FACTORS):
        _top_up_kudos(play)
    play.say(*summary(play))


def _top_up_kudos(play: Play) -> None:
    short = [c for c in play.characters.values() if c.kind == "pc" and c.kudos < SESSION_KUDOS]
    for pc in short:
        play.change(pc, kudos=SESSION_KUDOS)
    if short:
        lead = f"Topped up to {SESSION_KUDOS} kudos"
        seen = listing(pc.public_name for pc in short if not pc.hidden)
        play.log(f"{lead}: {listing(pc.name for pc in short)}.", f"{lead}: {seen}." * bool(seen))


def _end(play: Play) -> None:
    if not play.scene.in_session:
        raise Refusal("No session has started. `session start` starts one.")
    text = f"Session {play.change(play.scene, in_session=False).session} ends."
    play.log(text, text, kind="session")
