"""Who sees whom first in the wild, from the 1986 book."""

from typing import Literal

Edge = Literal["surprise", "surprise or initiative", "range or initiative", "none"]
STANCES = {"ambush": -4, "cautious": -2}
CONTACT_METRES = (50, 40, 30, 25, 20, 15, 10)
OBSERVATION_METRES = (2000, 1000, 500, 250, 125, 80, 30)
CONTACT_PERCENT = 25


def edge_of(lower_by: int) -> Edge:
    if lower_by >= 4:
        return "surprise"
    return (
        "surprise or initiative"
        if lower_by == 3
        else "range or initiative"
        if lower_by == 2
        else "none"
    )


def ranges_in(terrain: int) -> tuple[int, int]:
    """Contact and observation range, in metres."""
    row = min(terrain, len(CONTACT_METRES) - 1)
    return CONTACT_METRES[row], OBSERVATION_METRES[row]
