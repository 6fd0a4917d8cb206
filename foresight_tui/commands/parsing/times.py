"""Lengths of time and moments on the game clock, as a GM would say them."""

import re
from typing import NamedTuple

from foresight_tui.commands.parsing.amounts import roll_amount
from foresight_tui.commands.play import Play
from foresight_tui.errors import Refusal
from foresight_tui.rules.durations import DAY, HOUR, LONGEST, MINUTE, parse_span, unit_size
from foresight_tui.rules.formulas import Formula, each_die, read_formula
from foresight_tui.text import fold, quote

LAST_DAY = 10**7
_NAMED = {"noon": 12 * HOUR, "midday": 12 * HOUR, "midnight": DAY, "24:00": DAY, "2400": DAY}
_OF_DAY = re.compile(
    r"(?P<hour>[0-9]{1,2}?)(?:[:.]?(?P<minute>[0-5][0-9]))?(?: ?(?P<half>[ap])\.?m\.?| o'clock)?"
)
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_DATE = re.compile(
    rf"\b(?:on )?(?:day ?(?P<day>[0-9]{{1,9}})|(?:the )?(?P<word>{'|'.join(_DAYS_AHEAD)}))\b,?"
)
_FACES = re.compile(r"(?<!\S)=([0-9][0-9,+]*)(?!\S)")
# With no space, `1d6h` is a day and six hours.
_DAYS_AND_MORE = re.compile(r"[0-9]+d[0-9]+[hms]")
_DAYS_OR_DICE = r"[0-9]d(?:4|6|8|10|12|20)(?:h[a-z]+|[ms][a-z]*)"
_PERIODS = {"hourly": "1h", "daily": "1d", "nightly": "1d", "weekly": "1w", "yearly": "1y"}


class Length(NamedTuple):
    """So many of a unit, where the number may be dice, and then some seconds more."""

    seconds: int
    dice: Formula = 0
    unit: int = 0

    def rolled(self, play: Play, faces: list[str]) -> int:
        seconds = self.seconds + max(0, roll_amount(play, self.dice, faces)) * self.unit
        if seconds > LONGEST:
            raise Refusal("A length of time can be at most 100 years.")
        return seconds


class When(NamedTuple):
    """A moment as it was said. Reading it throws no dice."""

    after: Length | None = None
    backwards: bool = False
    day: int | None = None  # counted from 0
    of_day: int | None = None
    every: int = 0

    def rolled(self, play: Play, faces: list[str]) -> int:
        now = then = play.campaign.scene.clock
        if self.after is not None:
            then += self.after.rolled(play, faces) * (-1 if self.backwards else 1)
        if self.day is not None:
            then = self.day * DAY + now % DAY
        if self.of_day is not None and self.after is None and self.day is None:
            then += (self.of_day - now) % DAY
        elif self.of_day is not None:
            then += self.of_day - then % DAY
        if self.every and then == now:
            then += self.every
        if abs(then - now) > LONGEST:
            raise Refusal("The clock can jump at most 100 years at once.")
        if not 0 <= then < LAST_DAY * DAY:
            raise Refusal(f"The clock runs from day 1 to day {LAST_DAY:,}.")
        return then


def round_length(play: Play) -> int:
    fight = play.campaign.fight
    return (fight.seconds if fight else 0) or play.game.turns.round_seconds


def split_faces(text: str) -> tuple[str, list[str]]:
    """The text without its typed dice, and their faces."""
    faces = [face for typed in _FACES.findall(text) for face in typed.split(",")]
    return " ".join(_FACES.sub("", text).split()), faces


def read_length(play: Play, text: str) -> Length:
    """`20m`, `1h30`, `3 rounds` or `2d6 minutes`."""
    text, round_ = fold(text), round_length(play)
    if re.fullmatch(_DAYS_OR_DICE, text):
        dice, unit = re.split("(?<=[0-9])(?=[hms])", text)
        raise Refusal(
            f"Is {quote(text)} dice or days? Write {dice} {unit}, or {text.replace('d', 'd ', 1)}."
        )
    if not _DAYS_AND_MORE.match(text) and (read := _dice_and_unit(text, round_)):
        return read
    if re.fullmatch(r"[0-9]*d[0-9]+", text):
        raise Refusal(f"{quote(text)} of what? Give the dice a unit, as in {text} minutes.")
    return Length(parse_span(text, round_))


def _dice_and_unit(text: str, round_: int) -> Length | None:
    for unit in re.finditer(r"(?<![a-z])[a-z]+(?= |\Z)", text):
        if size := unit_size(unit[0], round_):
            read, more = read_formula(text[: unit.start()]), text[unit.end() :].strip()
            if read and not read.rest and each_die(read.formula):
                return Length(parse_span(more, round_) if more else 0, read.formula, size)
            break
    return None


def _time_of_day(text: str, sure: bool) -> int | None:
    """A lone number is an hour only where it is `sure` to be a time of day."""
    sure, text = sure or text.startswith("at "), text.removeprefix("at ")
    if (named := text.removeprefix("12 ")) in _NAMED:
        return _NAMED[named]
    text = re.sub(r"(?<=\A[0-9]{4}) ?(?:hours|hrs|h)\Z", "", text)
    found = _OF_DAY.fullmatch(text)
    if not found or (text.isdigit() and len(text) != 4 and not sure):
        return None
    hour = int(found["hour"])
    if hour > 23 or (found["half"] and not 1 <= hour <= 12):
        raise Refusal(f"{quote(text)} is not a time of day. Try 14:30, 2pm or noon.")
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    return hour * HOUR + int(found["minute"] or 0) * MINUTE


def read_when(play: Play, text: str) -> When:
    """`+20m`, `-5m`, `2pm` (the next), `tomorrow at 9`, `day 3 06:00` or `in 3 days at 23:00`."""
    text = re.sub("[−–—‑‒]", "-", fold(text))
    text = re.sub(r"\A(?:to|until|till) ", "at ", text)
    text = re.sub(r"\A(at .+) (in [0-9].*)", r"\2 \1", text)
    if date := _DATE.search(text):
        return _dated(play, date, f"{text[: date.start()]} {text[date.end() :]}".strip())
    if (of_day := _time_of_day(text, sure=False)) is not None:
        return When(of_day=of_day)
    if re.fullmatch(r"at [a-z' ]+", text):
        raise _no_time(text.removeprefix("at "))
    length, _, time = text.partition(" at ")
    after = read_length(play, re.sub(r"\A(?:[-+] ?|in |after |back )", "", length))
    when = When(after, length.startswith(("-", "back ")))
    if not time:
        return when
    if after.seconds % DAY or after.unit % DAY or (of_day := _time_of_day(time, True)) is None:
        raise _no_time(text)
    return when._replace(of_day=of_day)


def _dated(play: Play, date: re.Match[str], time: str) -> When:
    today = play.campaign.scene.clock // DAY
    day = int(date["day"]) - 1 if date["day"] else today + _DAYS_AHEAD[date["word"]]
    time = time.removeprefix("at").strip()
    if not time and date["word"] not in ("today", "tonight"):
        return When(day=day)
    if (of_day := _time_of_day(" ".join(time.removeprefix("at ").split()), sure=True)) is None:
        raise _no_time(time or date[0])
    return When(day=day, of_day=_at_night(of_day, time) if date["word"] == "tonight" else of_day)


def _at_night(of_day: int, typed: str) -> int:
    """The small hours belong to the night before."""
    if of_day >= 13 * HOUR:
        return of_day
    return of_day + (DAY if of_day < 5 * HOUR or "a" in typed else 12 * HOUR)


def _no_time(text: str) -> Refusal:
    return Refusal(
        f"{quote(text)} is not a time. Try +20m, 14:30, 2pm, tomorrow at 9 or day 3 06:00."
    )


def read_repeating(play: Play, text: str) -> When:
    """As `read_when`, and also `daily at 09:00`, `every 10m` or `every 2 days from day 3`."""
    is_nightly, text = "nightly" in fold(text), re.sub(r"\beach\b", "every", fold(text))
    text = re.sub(r",? (?:starting|beginning)(?: from| on)? ", " from ", text)
    text = re.sub(rf"\b({'|'.join(_PERIODS)})\b", lambda found: f"every {_PERIODS[found[1]]}", text)
    found = re.fullmatch(r"(?:(.+?),? (?:then |and )?)?every (.+?)(?: (at .+)| from (.+))?", text)
    if not found:
        return read_when(play, text)
    starts = [each for each in (found[1], found[3], found[4]) if each]
    if re.match(r"[0-9]*d[0-9]+(?: |[-+*])", found[2]):
        raise Refusal("A reminder repeats at a fixed interval. For a rolled one, use `in`.")
    every = parse_span(found[2] if found[2][0].isdigit() else f"1 {found[2]}", round_length(play))
    if not every or len(starts) > 1:
        raise _no_time(text)
    when = read_when(play, starts[0]) if starts else When()
    if is_nightly and when.of_day is not None:
        when = when._replace(of_day=_at_night(when.of_day, starts[0].removeprefix("at")) % DAY)
    return when._replace(every=every)
