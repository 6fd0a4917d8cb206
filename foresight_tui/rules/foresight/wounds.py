"""Wound tracks, pain and recovery."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from foresight_tui.rules.durations import DAY, HOUR, MINUTE
from foresight_tui.rules.foresight.quality import Quality

type Senses = Literal["clear", "shaken", "stunned", "unconscious"]
SENSES: tuple[Senses, ...] = ("clear", "shaken", "stunned", "unconscious")
SHAKEN = -2
INCAPACITATED = 4
CRITICAL = 5
NATURAL_RECOVERY_EASE = 3
PAIN_BANDS = (3, 4)  # the worst QR that shrugs it off, and the worst that is only Shaken


class WoundTrack(Struct, frozen=True):
    names: tuple[str, ...]  # from level 0 to death
    intervals: tuple[int, ...]  # between recovery rolls, from level 1
    helpless: int  # the level from which no turn is taken
    helpless_as: str  # what the book calls someone at that level

    @property
    def death(self) -> int:
        return len(self.names) - 1

    def interval(self, level: int) -> int:
        return self.intervals[min(level, len(self.intervals)) - 1]


TRACK = WoundTrack(
    (
        "Unhurt",
        "Light",
        "Medium",
        "Heavy",
        "Incapacitated",
        "Critical",
        "Dying",
        "Near death",
        "Dead",
    ),
    (DAY, 5 * DAY, 20 * DAY, DAY, 30 * MINUTE, 5 * MINUTE, MINUTE),
    helpless=6,
    helpless_as="unconscious",
)
# Shock has its one roll as soon as the fighting pauses, which we take as a minute.
TRACK_1986 = WoundTrack(
    ("Unhurt", "Light", "Medium", "Heavy", "In shock", "Dying", "Dead"),
    (DAY, 5 * DAY, 30 * DAY, MINUTE, HOUR),
    helpless=4,
    helpless_as="incapacitated",
)


def worse(first: Senses, second: Senses) -> Senses:
    return max(first, second, key=SENSES.index)


def after_pain(quality: Quality, bands: tuple[int, int] = PAIN_BANDS) -> Senses:
    return "clear" if quality <= bands[0] else "shaken" if quality <= bands[1] else "stunned"


def after_pain_1986(quality: Quality) -> Senses:
    if quality <= Quality.BARE:
        return "clear"
    return "unconscious" if quality is Quality.BOTCH else "stunned"


def after_stun(quality: Quality) -> Senses:
    if quality <= Quality.BARE:
        return "clear" if quality is Quality.BRILLIANT else "shaken"
    return "unconscious" if quality is Quality.BOTCH else "stunned"


def recovery_bar_1986(senses: Senses) -> Quality:
    return Quality.GOOD if senses == "unconscious" else Quality.BARE


def convalescence(quality: Quality) -> int:
    """The change in wound level."""
    return -1 if quality <= Quality.BARE else 1 if quality is Quality.BOTCH else 0


def shock(quality: Quality) -> tuple[int, int]:
    """1986, level 4: how long the victim is out, and the change in level after it."""
    return quality * HOUR, 1 if quality is Quality.BOTCH else -1


def dying(quality: Quality) -> int:
    """1986, level 5: the change in level after an hour."""
    return -1 if quality is Quality.BRILLIANT else 0 if quality <= Quality.BARE else 1


def repair_schedule(levels: int, person: bool) -> list[Fraction]:
    """The share of the repair time after which each level has come back."""
    weights = range(1, levels + 1) if person else range(levels, 0, -1)
    return [Fraction(sum(weights[:done]), sum(weights)) for done in range(1, levels + 1)]
