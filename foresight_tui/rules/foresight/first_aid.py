"""First aid, which is our own rule for both editions."""

import re
from typing import Literal

from foresight_tui.rules.durations import MINUTE
from foresight_tui.rules.foresight.quality import Quality

ABILITY = "Repair"
BASE_TIME = 5 * MINUTE
NO_FIELD = -2
FREE_LEVELS = 3
MEDICAL_FIELDS = ("Emergency Medical", "Standard Medical")
# A field or a kit is known by its name: Emergency Medical, Medicine, Medkit, First aid kit.
_MEDICAL = re.compile(
    r"\b(?:para)?medi[ck]|\bmed[- ]?(?:kit|pack|bag)|first[- ]?aid|trauma|surg(?:e[ro]|ic)|nursing"
    r"|doctor|physician|\bheal(?:er|ing)|bandage",
    re.IGNORECASE,
)

type Result = Literal["better", "stable", "no change", "worse"]
LEVELS: dict[Result, int] = {"better": -1, "stable": 0, "no change": 0, "worse": 1}


def is_medical(name: str) -> bool:
    return bool(_MEDICAL.search(name))


def wound_penalty(level: int) -> int:
    return -max(0, level - FREE_LEVELS)


def result_of(quality: Quality, needs: int, already_stable: bool) -> Result:
    """There is one success to be had for each injury."""
    if quality is Quality.BOTCH:
        return "worse"
    if quality > needs or already_stable:
        return "no change"
    return "better" if quality <= Quality.GOOD else "stable"
