"""The game clock and reminders."""

import re

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.scene import Owed, Reminder
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.words import Words, roll_words
from foresight_tui.commands.passing_time import MOST_EVENTS, pass_time
from foresight_tui.errors import Refusal
from foresight_tui.rules.durations import DAY, HOUR, LONGEST, MINUTE, moment, parse_span, span
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.foresight.wounds import CRITICAL
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, listing

CALMS_DOWN = 10 * MINUTE
NIGHT = 8 * HOUR
BRIEF = 3  # lines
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
    play.dice.typed["convalescence"] = extras.dice()
    extras.finish("A die is written =37.")
    if text:
        advance(play, read_moment(text, play.scene.clock), asks, through)
    else:
        play.say(f"It is {moment(play.scene.clock)}.")
    play.data["clock"] = play.scene.clock


def advance(play: Play, until: int, asks: bool = False, through: bool = False) -> None:
    start, said = play.scene.clock, len(play.lines)
    # Such a roll is still due, and comes up again.
    play.drop_each(Owed, lambda owed: owed.kind == "convalescence")
    if until < start:
        play.change(play.scene, clock=until)
        return play.log(f"The clock goes back to {moment(until)}.")
    wounds = {c.id: c.wounds for c in play.characters.values() if c.wounds}
    arrived = pass_time(play, until, asks, stops=not through)
    now = play.scene.clock
    if len(play.lines) - said > BRIEF:
        play.lines[said:] = _digest(play, play.lines[said:], wounds)
    if now - start >= CALMS_DOWN:
        _calm_down(play)
    if now - start >= NIGHT and play.offers(Feature.EXHAUSTION):
        tired = [pc.name for pc in play.party if pc.tracks]
        play.say(f"Still tired, unless you `rest` them: {listing(tired)}." * bool(tired))
    text = f"It is {moment(now)}, {span(now - start)} later."
    if not arrived and not any(owed.kind == "convalescence" for owed in play.all(Owed).values()):
        critical = [c.name for c in play.characters.values() if c.wounds >= CRITICAL and c.mends_at]
        reason = f"for {listing(critical)}, who needs care" if critical else "at a death"
        if len(play.entries) >= MOST_EVENTS:
            reason = f"after {MOST_EVENTS:,} rolls"
        text += f" The clock stopped {reason}, with {span(until - now)} to go."
    play.log(text, quiet=True)
    play.lines.insert(said, text)
    return None


def _digest(play: Play, lines: list[str], wounds: dict[int, int]) -> list[str]:
    """The reminders, and where each wound has got to. The log has every roll."""
    changes = [
        f"{play.characters[id_].name} {was} → {play.characters[id_].wounds}"
        for id_, was in wounds.items()
    ]
    reminders = [line for line in lines if line.startswith("Reminder: ")]
    return [*reminders, *[f"Wounds: {listing(changes, most=12)}."] * bool(changes)]


def _calm_down(play: Play) -> None:
    for character in list(play.characters.values()):
        held_down = character.stunned_until or character.wounds >= CRITICAL
        if character.senses != "clear" and not held_down and character.kind != "template":
            play.change(character, senses="clear")
            play.log(f"{character.name} is no longer {character.senses.capitalize()}.")


@command(
    "spend",
    "Put the last task's time on the clock, with its roller's others since the clock moved.",
    "task 12x5 time=10m",
    "spend",
    needs=Feature.QUALITY,
    keys=(Key("T", "spend its time", enter=True),),
)
def spend(play: Play, words: Words) -> None:
    entry = next((e for e in reversed(play.tables[Entry].values()) if e.seconds), None)
    if entry is None:
        raise Refusal("No task has time to spend. Give one a time with time=10m.")
    # One roller's tasks come one after another, so all since the clock last moved add up.
    efforts = [e for e in play.all(Entry).values() if e.seconds and _same_sitting(e, entry)]
    for effort in efforts:
        play.change(effort, seconds=0)
    advance(play, play.scene.clock + sum(effort.seconds for effort in efforts))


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
        return play.say(*reminder_lines(play) or ["No reminders are set."])
    found = _REMINDER.fullmatch(words.raw)
    if not found:
        raise Refusal("Remind you of what, and when? For example: remind guards arrive in 20m")
    due = read_moment(found["when"] or found["first"], play.scene.clock)
    reminder = play.put(Reminder(play.new_id(), found["text"] or found["rest"], due))
    return play.say(f"Reminder set for {moment(due)}: {reminder.text}")


@command(
    "thread TEXT",
    "Note an open thread, which `previously` brings up until it is done.",
    "thread who paid the smugglers?",
    syntax="text",
)
def thread(play: Play, words: Words) -> None:
    if not words.raw:
        return play.say(*reminder_lines(play) or ["No threads are open."])
    play.put(Reminder(play.new_id(), words.raw))
    return play.log(f"Open thread: {words.raw}", kind="note")


@command(
    "done TEXT",
    "Close a thread or cancel a reminder, by any of its words.",
    "done who opened",
    syntax="text",
)
def done(play: Play, words: Words) -> None:
    reminders = {reminder.text: reminder for reminder in play.all(Reminder).values()}
    reminder = reminders[choose(words.raw, reminders, "thread or reminder")]
    play.drop(reminder)
    play.log(f"Done with: {reminder.text}", kind="note")


def reminder_lines(play: Play) -> list[str]:
    reminders = sorted(play.all(Reminder).values(), key=lambda r: (r.due is None, r.due or 0))
    return [f"{'Open' if r.due is None else moment(r.due)}: {r.text}" for r in reminders]
