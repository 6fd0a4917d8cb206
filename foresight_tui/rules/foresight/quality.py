"""Quality Ratings, and what one result is worth to another."""

from enum import IntEnum
from fractions import Fraction
from functools import lru_cache


class Quality(IntEnum):
    BRILLIANT = 1
    GOOD = 2
    COMPETENT = 3
    BARE = 4
    FAILURE = 7
    BOTCH = 10


QUALITIES = tuple(Quality)
SUCCESSES = QUALITIES[:4]
_RANDOM_QUALITIES = (1, 2, 3, 3, 3, 4, 4, 4, 4, 4)


def random_quality(d10: int) -> Quality:
    return Quality(_RANDOM_QUALITIES[d10 - 1])


def product(quality: int) -> int:
    """The PM of something made at this QR."""
    return 4 - quality


def build(quality: int) -> int:
    return 5 - quality


def against(quality: int) -> int:
    return -build(quality)


def steps_between(first: Quality, second: Quality) -> int:
    return abs(QUALITIES.index(first) - QUALITIES.index(second))


def improved(quality: Quality, steps: int = 1) -> Quality:
    return QUALITIES[max(0, min(len(QUALITIES) - 1, QUALITIES.index(quality) - steps))]


@lru_cache(maxsize=256)
def average(mean: Fraction) -> Quality:
    """The real QR that is nearest to a mean of them. A tie goes to the worse."""
    return min(QUALITIES, key=lambda quality: (abs(quality - mean), -quality))


def block(attack: Quality, defence: Quality) -> Quality | None:
    """What is left of a successful attack, or None if nothing gets through."""
    if defence <= attack:
        return None
    if defence is Quality.BOTCH:
        return improved(attack)
    if defence is Quality.FAILURE:
        return attack
    weakened = improved(attack, -(5 - defence))
    return weakened if weakened in SUCCESSES else None
