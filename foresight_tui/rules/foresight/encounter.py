"""Who sees whom first in the wild, from the 1986 book."""

from typing import Literal

type Edge = Literal["surprise", "surprise or initiative", "range or initiative", "none"]
EDGES: dict[int, Edge] = {2: "range or initiative", 3: "surprise or initiative", 4: "surprise"}
STANCES = {"ambush": -4, "cautious": -2}
CONTACT_METRES = (50, 40, 30, 25, 20, 15, 10)
OBSERVATION_METRES = (2000, 1000, 500, 250, 125, 80, 30)
CONTACT_PERCENT = 25


def edge_of(lower_by: int) -> Edge:
    return EDGES.get(min(lower_by, max(EDGES)), "none")


def ranges_in(terrain: int) -> tuple[int, int]:
    """Contact and observation range, in metres."""
    row = min(terrain, len(CONTACT_METRES) - 1)
    return CONTACT_METRES[row], OBSERVATION_METRES[row]
