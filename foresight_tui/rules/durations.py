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
_PART = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,6})?) *([a-z]+) *")


def parse_span(text: str) -> int:
    """Read `20m`, `1h30m` or `2 weeks`."""
    typed = text.strip().lower()
    parts = [
        (
            Fraction(number),
            next((size for name, size in _UNITS.items() if name.startswith(unit)), 0),
        )
        for number, unit in _PART.findall(typed)
    ]
    if not parts or _PART.sub("", typed) or not all(size for _, size in parts):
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
