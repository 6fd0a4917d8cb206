"""The game clock and reminders."""

import re

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.reminder import Reminder
from foresight_tui.commands.parsing.amounts import no_spare_faces
from foresight_tui.commands.parsing.times import When, read_repeating, read_when, split_faces
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words, read_die
from foresight_tui.errors import Refusal
from foresight_tui.game.clock import Dismiss, MoveClock, Remind, SpendTime
from foresight_tui.rules.durations import moment
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, quote
from foresight_tui.wording.clock import reminder_lines
from foresight_tui.wording.summary import reminder_text

LONGEST_TIME = 12  # words
_FLAGS = re.compile(r"\b(?:ask|through)\b", re.IGNORECASE)
_STARTS_A_TIME = re.compile(
    r"(?:in|at|on|after|every|each|day|today|tonight|tomorrow|hourly|daily|nightly|weekly|yearly)"
    r"(?: |\Z)|the day after|\+[0-9d]",
    re.IGNORECASE,
)
# Left in a reminder's text, these would be a part of its time that was not understood.
_PART_OF_A_TIME = re.compile(
    r"\b(?:tomorrow|(?:daily|weekly|next \S+|day [0-9]+|every(?: \S+){1,2}"
    r"|each (?:hour|day|night|morning|evening|week)|twice|thrice|[0-9a-z]+ times"
    r"|at (?:[0-9]+(?::|[ap]m)\S*|noon|midnight)|in [0-9]\S*(?: \S+)?"
    r"|(?:minute|hour|night|day|week|month)s?['’]? (?:after|before|from|from now|later|time)"
    r"|(?:days|weeks)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|afternoon|evening"
    r"|(?:in the|this|at) (?:afternoon|evening|night))\Z)",
    re.IGNORECASE,
)
_TIMES = ("noon", "midnight", "tomorrow", "day")


_CLOCK = {"keys": (Key("@", "clock"),), "syntax": "text", "keywords": _TIMES}


@command(
    "clock [+TIME | 14:30 | 2pm | tomorrow | day N]",
    "Move the clock, firing reminders.",
    "clock +2h",
    needs=Feature.FACTORS,
    found_by="time date day travel",
    **_CLOCK,
)
@command(
    "clock [+TIME | 14:30 | 2pm | tomorrow | day N] [=DIE …] [ask] [through]",
    "Move the clock, firing reminders and recovery rolls. `ask` waits for each player's die, "
    "and `through` does not stop for the critical.",
    "clock +14d",
    "clock day 3 06:00",
    "clock +1d6 hours",
    needs=Feature.QUALITY,
    found_by="time date day travel",
    **_CLOCK,
)
def clock(play: Play, words: Words) -> None:
    text, faces = split_faces(_FLAGS.sub("", words.raw))
    flags, now = _FLAGS.findall(words.raw.lower()), play.campaign.scene.clock
    if text:
        until = read_when(play, text).rolled(play, faces)
        play.typed["convalescence"] = [read_die(face, 100) for face in faces]
        play.do(MoveClock(until, "ask" in flags, "through" in flags))
    elif words.raw:
        raise Refusal("Move the clock how far? For example: clock +20m")
    else:
        play.say(f"It is {moment(now)}.")
        play.data["clock"] = now


@command(
    "spend",
    "Put the last task's time on the clock, with its roller's others since the clock moved.",
    "task 12x5 time=10m",
    "spend",
    needs=Feature.QUALITY,
    keys=(Key("T", "spend its time", enter=True),),
)
def spend(play: Play, words: Words) -> None:
    unspent = [entry for entry in play.campaign.all(Entry).values() if entry.unspent]
    if not unspent:
        raise Refusal("No task has time to spend. Give one a time with time=10m.")
    # One roller's tasks come one after another, so all since the clock last moved add up.
    play.do(SpendTime({e.id: e.unspent for e in unspent if _same_sitting(e, unspent[-1])}))


def _same_sitting(first: Entry, second: Entry) -> bool:
    if isinstance(first.roll, Roll) and isinstance(second.roll, Roll) and first.roll.task.who:
        return (first.clock, first.roll.task.who) == (second.clock, second.roll.task.who)
    return first is second


@command(
    "remind TEXT in TIME | at TIME | every TIME",
    "Set a reminder on the game clock. Alone, it lists them.",
    "remind guards arrive in 20m",
    "remind the tide turns at 23:15",
    "remind rations daily at 9am",
    syntax="text",
    found_by="timer alarm deadline countdown",
)
def remind(play: Play, words: Words) -> None:
    if not words.raw:
        return play.say(*reminder_lines(play.campaign) or ["No reminders are set."])
    line, faces = split_faces(words.raw)
    text, when = _text_and_time(play, line.split())
    due = when.rolled(play, faces)
    no_spare_faces(faces)
    if due < play.campaign.scene.clock:
        raise Refusal(f"{moment(due)} has gone by. It is now {moment(play.campaign.scene.clock)}.")
    return play.do(Remind(text, due, when.every))


def _text_and_time(play: Play, words: list[str]) -> tuple[str, When]:
    """The time is the longest run of words that makes one, at the end or else at the start."""
    lengths = range(min(len(words) - 1, LONGEST_TIME), 0, -1)
    splits = [(words[:-n], words[-n:]) for n in lengths]
    splits = [(text, time) for text, time in splits if _STARTS_A_TIME.match(" ".join(time))]
    at_the_end, reasons = len(splits), []
    splits += [(words[n:], words[:n]) for n in lengths]
    for text, time in ((" ".join(a), " ".join(b)) for a, b in splits):
        try:
            when = read_repeating(play, time)
        except Refusal as refusal:
            reasons.append(refusal)
            continue
        if len(text) > 2 and text[0] in '"“' and text[-1] in '"”':
            return text[1:-1], when
        if stray := _PART_OF_A_TIME.search(text):
            raise Refusal(
                f"Is {quote(stray[0])} part of the time? Give the whole time in one piece, as in "
                "`in 3 days at 23:00`, or put the text in quotes."
            )
        return text, when
    if at_the_end:
        raise reasons[at_the_end - 1]
    raise Refusal("Remind you of what, and when? For example: remind guards arrive in 20m")


@command(
    "thread TEXT",
    "Note an open thread, which `previously` brings up until it is done.",
    "thread who paid the smugglers?",
    syntax="text",
    found_by="clue lead quest plot todo",
)
def thread(play: Play, words: Words) -> None:
    if not words.raw:
        return play.say(*reminder_lines(play.campaign) or ["No threads are open."])
    return play.do(Remind(words.raw))


@command(
    "done TEXT",
    "Close a thread or cancel a reminder, by any of its words.",
    "done who opened",
    syntax="text",
    found_by="clue solved",
)
def done(play: Play, words: Words) -> None:
    reminders = {reminder_text(each): each for each in play.campaign.all(Reminder).values()}
    play.do(Dismiss(reminders[choose(words.raw, reminders, "thread or reminder")]))
