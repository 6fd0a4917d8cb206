"""The current edition's exhaustion tracks and power pools."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from foresight_tui.rules.arithmetic import rounded
from foresight_tui.rules.durations import DAY, HOUR, MINUTE
from foresight_tui.rules.foresight.quality import Quality

FATIGUE = "Fatigue"
POOLS = ("Mana", "Piety", "Spirit")
PHYSICAL = frozenset(("ST", "EN", "CO"))
PUSH = 4
HARMFUL_DEPTH = 4
COLLAPSE = 5
# The rest that clears one level, by its depth. Anything deeper needs outside help.
REST = {1: 15 * MINUTE, 2: HOUR, 3: 8 * HOUR, 4: DAY}


def exhaustion_penalty(tracks: Mapping[str, int], domains: Collection[str]) -> int:
    halves = sum(level * (2 if track in domains else 1) for track, level in tracks.items())
    return -rounded(Fraction(halves, 2))


def gathering(quality: Quality) -> tuple[bool, int]:
    """Whether the power comes, and the levels that it costs."""
    return quality is not Quality.BOTCH, 0 if quality <= Quality.COMPETENT else 1
