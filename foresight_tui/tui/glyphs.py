"""Characters that join into one glyph, on whose width terminals disagree."""

import re
from functools import lru_cache

from rich.cells import cell_len

JOINER = "\u200d"
# The emoji selector, the keycap, skin tones and the tags of a regional flag.
_DRESSING = "\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
_EMOJI = f"(.)(?:[{_DRESSING}]|{JOINER}[\u2190-\u2bff\U0001f000-\U0001faff])+"
_DISPUTED = re.compile(f"[{_DRESSING}{JOINER}]")


@lru_cache(maxsize=1024)
def steady(text: str) -> str:
    """For the screen only: each joined emoji as its first character, padded to the same width."""
    if not _DISPUTED.search(text):
        return text
    return _DISPUTED.sub("", re.sub(_EMOJI, _undressed, text))


def _undressed(emoji: re.Match[str]) -> str:
    return emoji[1] + " " * (cell_len(emoji[0]) - cell_len(emoji[1]))


def next_glyph(text: str, place: int, step: int) -> int:
    """One glyph to the left or right, so that the cursor never rests inside one."""
    place += step
    while 0 < place < len(text) and (not cell_len(text[place]) or text[place - 1] == JOINER):
        place += step
    return max(0, min(len(text), place))
