"""Game time, counted in whole seconds."""

import re
from fractions import Fraction

from foresight_tui.errors import Refusal
from foresight_tui.rules.arithmetic import rounded
from foresight_tui.text import quote

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY
LONGEST = 100 * YEAR + 25 * DAY  # a century with its leap days

NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
_UNITS = {
    "seconds": 1,
    "secs": 1,
    "minutes": MINUTE,
    "mins": MINUTE,
    "hours": HOUR,
    "hrs": HOUR,
    "days": DAY,
    "weeks": 7 * DAY,
    "years": YEAR,
}
ROUND_WORDS = ("r", "rd", "rds", "round", "rounds", "turn", "turns")
_PART = r"([0-9]{1,12}(?:\.[0-9]{1,6})?) *([a-z]+)[ ,]*(?:and +)?"
_IN_WORDS = {"half an ": "0.5 ", "half a ": "0.5 ", "an ": "1 ", "a ": "1 "}
_IN_WORDS |= {f"{word} ": f"{n} " for n, word in enumerate(NUMBERS, 1)}


def unit_size(unit: str, round_seconds: int = 0) -> int:
    """Its seconds, or 0 if it is no unit."""
    if unit in ROUND_WORDS:
        return round_seconds
    return next((size for name, size in _UNITS.items() if unit and name.startswith(unit)), 0)


def in_figures(text: str) -> str:
    for words, figures in _IN_WORDS.items():
        if text.startswith(words):
            return figures + text.removeprefix(words)
    text = re.sub(r"\A([0-9]+):([0-5][0-9]):([0-5][0-9])\Z", r"\1h\2m\3s", text)
    text = re.sub(r"(?<=[0-9]m)([0-5][0-9])\Z", r"\1s", text)
    return re.sub(r"\A([0-9]+)[:h]([0-5][0-9])\Z", r"\1h\2m", text)


def parse_span(text: str, round_seconds: int = 0) -> int:
    """Read `20m`, `1h30`, `1:40` or `2 weeks`, and `3 rounds` where a round has a length."""
    typed = in_figures(text.strip().lower())
    parts = [(Fraction(n), unit_size(unit, round_seconds)) for n, unit in re.findall(_PART, typed)]
    if not parts or re.sub(_PART, "", typed) or not all(size for _, size in parts):
        if not round_seconds and any(unit in ROUND_WORDS for _, unit in re.findall(_PART, typed)):
            raise Refusal("A round has no length here, so give a time such as 30s or 20m.")
        raise Refusal(f"{quote(text)} is not a length of time. Try 30s, 20m, 1h30m, 14d or 2w.")
    seconds = rounded(sum(number * size for number, size in parts))
    if seconds > LONGEST:
        raise Refusal("A length of time can be at most 100 years.")
    return seconds


def span(seconds: int) -> str:
    parts = []
    for unit, size in (("d", DAY), ("h", HOUR), ("m", MINUTE), ("s", 1)):
        amount, seconds = divmod(seconds, size)
        if amount:
            parts.append(f"{amount}{unit}")
    return " ".join(parts) or "0s"


def moment(clock: int) -> str:
    return f"Day {clock // DAY + 1} {clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"
