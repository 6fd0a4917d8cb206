"""What a roll is for: all that follows `for` on its line."""

import re
from collections.abc import Collection

from foresight_tui.errors import Refusal
from foresight_tui.text import quote

_FOR = re.compile(r'"[^"]*"|(?<!\S)for\s(?P<purpose>.*\S)', re.IGNORECASE)
_LAST_DIE = re.compile(r" = ?[0-9][0-9,+]*\Z")
# After one of these, `secret` is a thing and not the keyword.
_DETERMINERS = frozenset("the a an his her its their my our your this that in of".split())


def split_purpose(text: str) -> tuple[str, str]:
    """The roll, with any die typed at the very end, and its purpose."""
    found = next((each for each in _FOR.finditer(text) if each["purpose"]), None)
    if found is None:
        return text, ""
    die = _LAST_DIE.search(found["purpose"])
    purpose = found["purpose"][: die.start() if die else None].strip()
    return text[: found.start()] + (die[0] if die else ""), purpose


def take_purpose(text: str, options: Collection[str], wants_vs: bool = False) -> tuple[str, str]:
    """As `split_purpose`, unless it ends in an afterthought that the roll would then go without."""
    text, purpose = split_purpose(text)
    if len(purpose) > 2 and purpose[0] == purpose[-1] == '"' and purpose.count('"') == 2:
        return text, purpose[1:-1]
    words = purpose.lower().split()
    if len(words) < 2:
        return text, purpose
    before, last = words[-2:]
    is_a_thing = before in _DETERMINERS or before.endswith(("'s", "’s"))
    stray = "vs" if wants_vs and "vs" in words and "vs" not in text.lower().split() else ""
    if (
        (last in ("secret", "public") and not is_a_thing)
        or (last[0] in "+-−" and last[1:2].isdigit())
        or ("=" in last and last.partition("=")[0] in options)
    ):
        stray = last
    if stray:
        raise Refusal(
            f"All after `for` is the roll's purpose. Put {quote(stray)} before `for`, "
            "or the purpose in quotes."
        )
    return text, purpose
