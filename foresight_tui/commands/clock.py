"""The game clock and reminders."""

import re

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.reminder import Reminder
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words, roll_words
from foresight_tui.errors import Refusal
from foresight_tui.game.clock import Dismiss, MoveClock, Remind, SpendTime
from foresight_tui.rules.durations import DAY, HOUR, LONGEST, MINUTE, moment, parse_span
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose
from foresight_tui.wording.clock import reminder_lines, reminder_text

LAST_DAY = 10**7
_TIME = re.compile(r"(?:day *([0-9]{1,9}))? *(?:([01]?[0-9]|2[0-3]):([0-5][0-9]))?")
_DICE_AND_FLAGS = re.compile(r"=\S*|\b(?:ask|through)\b")
_REMINDER = re.compile(
    r"(?P<text>.+) (?:in|at) (?P<when>[0-9].*)|\+?(?P<first>[0-9]\S*) (?P<rest>.+)"
)


def read_moment(text: str, now: int) -> int:
    """`+20m`, `-5m`, `14:30` (the next one) or `day 3 06:00`."""
    text = text.strip().lower()
    found = _TIME.fullmatch(text)
    if found and (found[1] or found[2]):
        of_day = int(found[2]) * HOUR + int(found[3]) * MINUTE if found[2] else now % DAY
        then = (int(found[1]) - 1) * DAY + of_day if found[1] else now + (of_day - now) % DAY
    elif text[:1] in ("-", "−"):
        then = now - parse_span(text[1:])
    else:
        then = now + parse_span(text.removeprefix("+"))
    if abs(then - now) > LONGEST:
        raise Refusal("The clock can jump at most 100 years at once.")
    if not 0 <= then < LAST_DAY * DAY:
        raise Refusal(f"The clock runs from day 1 to day {LAST_DAY:,}.")
    return then


_CLOCK = {"keys": (Key("@", "clock"),), "syntax": "text"}


@command(
    "clock [+TIME | HH:MM | day N HH:MM]",
    "Move the clock, firing reminders.",
    "clock +2h",
    needs=Feature.FACTORS,
    **_CLOCK,
)
@command(
    "clock [+TIME | HH:MM | day N HH:MM] [=DIE …] [ask] [through]",
    "Move the clock, firing reminders and recovery rolls. `ask` waits for each player's die, "
    "and `through` does not stop for the critical.",
    "clock +14d",
    "clock day 3 06:00",
    needs=Feature.QUALITY,
    **_CLOCK,
)
def clock(play: Play, words: Words) -> None:
    extras = Words(roll_words(" ".join(_DICE_AND_FLAGS.findall(words.raw)), ()))
    text = _DICE_AND_FLAGS.sub("", words.raw).strip()
    asks, through = bool(extras.flag("ask")), bool(extras.flag("through"))
    play.typed["convalescence"] = extras.dice()
    extras.finish("A die is written =37.")
    now = play.campaign.scene.clock
    if text:
        play.do(MoveClock(read_moment(text, now), asks, through))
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
    "remind TEXT in TIME",
    "Set a reminder on the game clock. Alone, it lists them.",
    "remind guards arrive in 20m",
    "remind the tide turns at 23:15",
    syntax="text",
)
def remind(play: Play, words: Words) -> None:
    if not words.raw:
        return play.say(*reminder_lines(play.campaign) or ["No reminders are set."])
    found = _REMINDER.fullmatch(words.raw)
    if not found:
        raise Refusal("Remind you of what, and when? For example: remind guards arrive in 20m")
    due = read_moment(found["when"] or found["first"], play.campaign.scene.clock)
    return play.do(Remind(found["text"] or found["rest"], due))


@command(
    "thread TEXT",
    "Note an open thread, which `previously` brings up until it is done.",
    "thread who paid the smugglers?",
    syntax="text",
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
)
def done(play: Play, words: Words) -> None:
    reminders = {reminder_text(each): each for each in play.campaign.all(Reminder).values()}
    play.do(Dismiss(reminders[choose(words.raw, reminders, "thread or reminder")]))
