"""Game sessions, and the summary that opens one."""

from foresight_tui.campaign import meeting
from foresight_tui.campaign.condition import condition_words
from foresight_tui.campaign.fight import Fight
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


def summary(campaign: Campaign) -> list[str]:
    """Who is hurt, what is due, and what is still open."""
    ailing = [
        c for c in campaign.characters.values() if c.wounds or c.tracks or c.senses != "clear"
    ]
    ailing = sorted((c for c in ailing if c.kind != "template"), key=lambda c: c.kind != "pc")
    reminders = campaign.all(Reminder).values()
    due = [(r.due, r.text) for r in reminders if r.due is not None]
    due += [(next_due(c), f"{c.name}'s recovery") for c in ailing if next_due(c)]
    threads = [r.text for r in reminders if r.due is None]
    word = campaign.rules.round_word
    threads += [f"{f.name} ({word} {f.round})" for f in campaign.all(Fight).values() if f.round]
    threads += [
        f"{job.name} (stage {job.stage + 1})" for job in campaign.all(Job).values() if not job.over
    ]
    threads += [
        f"{meeting.npc_of(campaign, m).name} owes a favour"
        for m in campaign.all(Meeting).values()
        if m.favour
    ]
    sections = {
        "Hurt": [f"{c.name} ({', '.join(condition_words(campaign, c))})" for c in ailing[:9]]
        + [""] * len(ailing[9:]),
        "Due": [f"{text} on {moment(time)}" for time, text in sorted(due)[:5]],
        "Open": threads,
    }
    return [f"{title}: {listing(items)}" for title, items in sections.items() if items]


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
        pcs = (each for each in play.characters.values() if each.kind == "pc")
        if short := [
            play.change(pc, kudos=SESSION_KUDOS) for pc in list(pcs) if pc.kudos < SESSION_KUDOS
        ]:
            text = f"Topped up to {SESSION_KUDOS} kudos: {listing(pc.name for pc in short)}."
            play.log(text, text, short)
    play.say(*summary(play))


def _end(play: Play) -> None:
    if not play.scene.in_session:
        raise Refusal("No session has started. `session start` starts one.")
    text = f"Session {play.change(play.scene, in_session=False).session} ends."
    play.log(text, text, kind="session")
