"""Reading the values that people type onto a sheet."""

import re
from collections.abc import Sequence

from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.gear import Protection
from foresight_tui.text import figure, fold, listing, matching, quote

LARGEST = 999
LONGEST_TEXT = 20_000
NONE = ("none", "")
# Spreadsheets write 17 as 17.0 or 17,00.
_WHOLE = r"([+-]?) ?([0-9]+)(?:[.,]0{1,2})?"
_DASH = "[−‐-―]"
_PROTECTION = r"([0-9]{0,3})(a{0,9})"
_VALUED = r"([+-][0-9]{1,3}) +(.+)|(.+?) +\(?([+-][0-9]{1,3})\)?"


def plain(text: str) -> str:
    return fold(re.sub(_DASH, "-", text).replace("×", "x"))


def is_number(text: str) -> bool:
    return bool(re.fullmatch(_WHOLE, plain(text)))


def whole(
    what: str, text: str, least: int = -LARGEST, most: int = LARGEST, now: int | None = None
) -> int:
    """Where there is a value `now`, a signed number changes it."""
    found = re.fullmatch(_WHOLE, plain(text))
    if found and len(found[2]) < 12:
        number = int(found[1] + found[2]) + ((now or 0) if found[1] else 0)
        if least <= number <= most:
            return number
    raise Refusal(
        f"{what} takes a whole number from {figure(least)} to {figure(most)}, not {quote(text)}."
    )


def yes(what: str, text: str) -> bool:
    word = fold(text)
    if word in ("yes", "y", "on", "true", "1", "x"):
        return True
    if word in ("no", "n", "off", "false", "0"):
        return False
    raise Refusal(f"{what} takes yes or no, not {quote(text)}.")


def one_of[S: str](what: str, text: str, choices: Sequence[S]) -> S:
    found = matching(text, choices)
    if len(found) != 1:
        raise Refusal(f"{what} takes {listing(choices, 'or', 12)}, not {quote(text)}.")
    return choices[[*map(str, choices)].index(found[0])]


def protection(what: str, text: str) -> Protection:
    found = re.fullmatch(_PROTECTION, fold(text))
    if not found or not text:
        raise Refusal(f"{what} takes a rating such as 2, 3A or 4AA, not {quote(text)}.")
    return Protection(int(found[1] or 0), len(found[2]))


def items(text: str) -> list[str]:
    """A list with one item a line, or with semicolons, or else with commas."""
    separator = "\n" if "\n" in text else ";" if ";" in text else ","
    return [item.strip() for item in text.split(separator) if item.strip()]


def valued(item: str) -> tuple[str, int | None]:
    """Read `rope`, `+1 carbines` or `carbines +1`."""
    found = re.fullmatch(_VALUED, item.replace("−", "-")) if len(item) < 200 else None
    return (found[2] or found[3], int(found[1] or found[4])) if found else (item, None)
