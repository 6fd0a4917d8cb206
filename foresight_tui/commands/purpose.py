"""What a roll is for: all that follows `for` on its line."""

import re
from collections.abc import Collection

from foresight_tui.errors import Refusal
from foresight_tui.text import quote

_FOR = re.compile(r'"[^"]*"|(?<!\S)for\s(?P<purpose>.*\S)', re.IGNORECASE)
_LAST_DIE = r" = ?[0-9][0-9,+]*\Z"
_ALL_QUOTED = r'["“]([^"“”]+)["”]'
_SIGNED = r"[-+−‐-―][0-9]"
_GLUED = r"[a-z]{3,}[-+−‐-―][0-9]"  # as in `key-2`, and not `T-800`
_STEPS = ("easy", "hard", "difficult", "very")
_LAST_WORDS = frozenset("easy hard difficult impossible push secretly qr1 qr2 qr3".split())
# These count only on a line that takes them.
_KEYWORDS = frozenset("adv dis magic combat tiebreak undefended burst aimed parry dodge".split())
# After one of these, `secret` or `+1` is part of a thing's name.
_DETERMINERS = frozenset("the a an his her its their my our your this that in of".split())


def split_purpose(text: str) -> tuple[str, str]:
    """The roll, with any die typed at the very end, and its purpose."""
    found = next((each for each in _FOR.finditer(text) if each["purpose"]), None)
    if found is None:
        return text, ""
    die = re.search(_LAST_DIE, found["purpose"])
    purpose = found["purpose"][: die.start() if die else None].strip()
    return text[: found.start()] + (die[0] if die else ""), purpose


def take_purpose(
    text: str, options: Collection[str], usage: str = "", keywords: Collection[str] = ()
) -> tuple[str, str]:
    """As `split_purpose`, unless it holds an afterthought that the roll would then go without."""
    text, purpose = split_purpose(text)
    if not purpose:
        return text, ""
    if quoted := re.fullmatch(_ALL_QUOTED, purpose):
        return text, quoted[1]
    joined = re.sub(r"(?<= [-+−‐-―]) (?=[0-9]\b)", "", purpose.lower())
    words = [word.rstrip(",.") for word in joined.split()]
    endings = _LAST_WORDS | _KEYWORDS.intersection(keywords)
    endings |= {words[-1]} if "30m" in usage and re.fullmatch("[0-9]+m", words[-1]) else set()
    strays = (w for n, w in enumerate(words) if n and _is_for_the_roll(words, n, options, endings))
    lost_vs = " vs" in usage and "vs" in words and "vs" not in text.lower().split()
    if stray := "vs" if lost_vs else next(strays, ""):
        raise Refusal(
            f"All after `for` is the roll's purpose. Put {quote(stray)} before `for`, "
            "or the purpose in quotes."
        )
    return text, purpose


def _is_for_the_roll(
    words: list[str], place: int, options: Collection[str], endings: Collection[str]
) -> bool:
    before, word, after = words[place - 1], words[place], words[place + 1 :]
    key, is_option, value = word.partition("=")
    if is_option:
        return key in options or (not key and value[:1].isdigit())
    if not after and (re.match(_SIGNED, word) or re.fullmatch(_GLUED, word)):
        return True
    if not after and (word in endings or (before, word) == ("in", "secret")):
        return before not in _DETERMINERS or word == "secret"
    if before in _DETERMINERS or before.endswith(("'s", "’s")):
        return False
    if word in ("secret", "public"):
        return all(each in _STEPS or re.match(_SIGNED, each) for each in after[:1])
    return bool(re.match(_SIGNED, word)) and len(after) <= 3  # which would be its name
