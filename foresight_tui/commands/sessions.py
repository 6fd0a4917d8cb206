"""Game sessions, and the summary that opens one."""

from foresight_tui.commands.desk import Desk
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.journal import EndSession, StartSession
from foresight_tui.rules.durations import moment
from foresight_tui.wording.reply import Reply
from foresight_tui.wording.summary import summary
lazy from foresight_tui.commands.playables import clues_left


@command(
    "previously",
    "Sum up who is hurt, what is due, what is still open, and the open page's clues not yet found.",
    "previously",
    scope="desk",
)
def previously(desk: Desk, words: Words) -> Reply:
    words.finish("It goes: previously")
    desk.store.refresh()
    lately = summary(desk.campaign) or ["Nobody is hurt, and nothing is open."]
    try:
        title, clues = clues_left(desk)
    except Refusal as refusal:
        title, clues = "", []
        lately.append(str(refusal))
    if clues:
        lately += [f"Not yet found in {title}:", *(f"  {clue}" for clue in clues)]
    lines = [f"It is {moment(desk.campaign.scene.clock)}.", *lately]
    return Reply("\n".join(lines), {"clues": clues})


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
    if which == "start":
        return desk.act(lambda play: play.do(StartSession()))
    reply = desk.act(_end)
    try:
        reply.text += f" Backed up as {desk.store.back_up('session')}."
    except Refusal as refusal:
        reply.text += f" {refusal}"
    return reply


def _end(play: Play) -> None:
    if not play.campaign.scene.in_session:
        raise Refusal("No session has started. `session start` starts one.")
    play.do(EndSession())
