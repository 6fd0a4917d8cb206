"""Cleaning, comparing and wording text."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
lazy from difflib import get_close_matches

from foresight_tui.errors import Refusal

LONGEST_NAME = 80
_BREAKS = r"[\t\n\r\v\f\x85\u2028\u2029]+"
# Controls drive terminals, direction overrides scramble them, and surrogates cannot be saved.
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "’": "'"}
_ADORNMENTS = f"[\u0300-\u036f{''.join(_PLAIN_LETTERS)}]"


def clean(text: str) -> str:
    """One printable line."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", re.sub(_UNPRINTABLE, "", re.sub(_BREAKS, " ", text)))


def clean_lines(text: str) -> str:
    return "\n".join(clean(line).strip() for line in text.strip().splitlines())


def clean_name(text: str) -> str:
    name = " ".join(clean(text).split())
    if not fold(name):
        raise Refusal("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can have at most {LONGEST_NAME} characters.")
    return name


def unadorned(text: str) -> str:
    """With no case and no accents."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return re.sub(_ADORNMENTS, lambda found: _PLAIN_LETTERS.get(found[0], ""), decomposed)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared."""
    return " ".join(unadorned(text).split())


def mentioning(query: str) -> Callable[[str], bool]:
    """A test for text that holds every word of a search."""
    wanted = fold(query).split()
    return lambda text: all(map(unadorned(text).__contains__, wanted))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def figure(number: int | Fraction) -> str:
    """A number as the books print it: −2, ¼, 2½."""
    if number.denominator == 1:
        return str(number).replace("-", "−")
    size = abs(Fraction(number))
    whole, part = divmod(size, 1)
    tail = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}.get(part)
    digits = f"{float(size):.2f}" if tail is None else f"{whole or ''}{tail}"
    return "−" + digits if number < 0 else digits


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def percent(chance: Fraction, places: int = 0) -> str:
    """A chance that is neither certain nor impossible never reads as 100% or 0%."""
    scale = 10**places
    units = (chance.numerator * 200 * scale // chance.denominator + 1) // 2
    if units == 0 and chance > 0:
        return f"<{1 / scale:.{places}f}%"
    if units == 100 * scale and chance < 1:
        return f">{100 - 1 / scale:.{places}f}%"
    return f"{units / scale:.{places}f}%"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listing(items: Iterable[str], last: str = "and", most: int = 8, total: int = 0) -> str:
    """Given their `total`, it reads only those that it names."""
    words = list(islice(items, most) if total else items)
    if (total := total or len(words)) > most:
        words = [*words[: most - 1], f"{total - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def joined(*parts: str) -> str:
    return " · ".join(part for part in parts if part)


def closest(typed: str, names: Iterable[str], cutoff: float = 0.6) -> str:
    """The name that `typed` is most likely a slip for, or nothing."""
    key = fold(typed)[:LONGEST_NAME]
    # Slips seldom change the first two letters both, which keeps a large roster quick.
    whole = {fold(name): name for name in names}
    parts = {word: name for folded, name in whole.items() for word in folded.split()}
    spellings = {
        word: name
        for word, name in (parts | whole).items()
        if word[:1] in key[:2] or word[1:2] == key[1:2]
    }
    found = get_close_matches(key, spellings, n=1, cutoff=cutoff)
    return spellings[found[0]] if found else ""


def suggestion(typed: str, names: Sequence[str]) -> str:
    if name := closest(typed, names):
        return f" Did you mean {name}?"
    return f" Try {listing(names, 'or')}." if names else ""


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quote(text: str) -> str:
    """Text as an error repeats it: short enough to leave room for the advice."""
    return f"“{shortened(text, 40)}”"


def word_starts(folded: str) -> str:
    """A form of a name in which " " + a typed prefix is found if any word starts with it."""
    return f" {folded} {folded.replace('-', ' ')} " if "-" in folded else f" {folded} "


@lru_cache(maxsize=4096)
def _word_starts_of(name: str) -> str:
    return word_starts(fold(name))


def starting_with(folded: str, names: Iterable[str]) -> list[str]:
    """Those with a word that starts so."""
    needle = f" {folded}"
    return [name for name in names if needle in _word_starts_of(name)]


def has_word(name: str, folded: str) -> bool:
    return f" {folded} " in _word_starts_of(name)


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """A whole name wins, then a whole word, then the start of a word."""
    key = fold(typed)
    if len(found := starting_with(key, names) if key else []) < 2:
        return found
    exact = [name for name in found if fold(name) == key]
    return exact or [name for name in found if has_word(name, key)] or found


def choose(typed: str, names: Iterable[str], what: str) -> str:
    choices = list(dict.fromkeys(names))
    return only_one(typed, matching(typed, choices), choices, what)


def only_one(typed: str, found: Sequence[str], choices: Iterable[str], what: str) -> str:
    if len(found) > 1:
        raise Refusal(f"{quote(typed)} could be {listing(found, 'or')}.")
    if not found:
        raise Refusal(f"There is no {what} called {quote(typed)}.{suggestion(typed, [*choices])}")
    return found[0]


def name_order(name: str) -> tuple[str, int, str]:
    return name.casefold().rstrip("0123456789"), len(name), name
