"""What a 1986 character makes of surroundings and fields that are not on the sheet."""

from collections.abc import Mapping
from itertools import pairwise

from foresight_tui.rules.foresight.skills import FAMILIARITY_SLOTS, NO_SLOT, SLOT_LETTERS
from foresight_tui.text import matching

HOME = 3
NEAR_HOME = 1
_CONTOURS = ("BR", "UN", "FL")
_FEATURES = ("BN", "LV", "MV", "HV", "MA", "IC")
_RUNS = (
    tuple(FAMILIARITY_SLOTS["G"]),
    tuple(FAMILIARITY_SLOTS["T"]),
    *([contour + feature for feature in _FEATURES] for contour in _CONTOURS),
    *([contour + feature for contour in _CONTOURS] for feature in _FEATURES),
    ("SU", "UR"),
    ("SF", "SB"),
)
_NEIGHBOURS = {frozenset(pair) for run in _RUNS for pair in pairwise(run)}

STRANGE_FIELD = -3
STRANGE_TECHNIQUE = -2
_TECHNIQUES = {
    "Unarmed Combat": ("Capture", "Defensive", "Exotic", "Lethal"),
    "Dancing": ("Ballet", "Ballroom", "Folk"),
    **dict.fromkeys(("Search", "Scan"), ("Surveillance", "Tracking")),
}


def slot_level(listed: Mapping[str, int], slot: str) -> int:
    """A sheet with no slot of that letter says nothing of where its owner is at home."""
    if slot in listed:
        return listed[slot]
    others = [other for other in listed if SLOT_LETTERS.get(other) == SLOT_LETTERS.get(slot)]
    if not others:
        return NO_SLOT
    homes = (other for other in others if listed[other] == HOME)
    return NEAR_HOME if any({slot, home} in _NEIGHBOURS for home in homes) else 0


def lacking_field(skill: str, field: str) -> int:
    """The non-familiarity modifier of that field's group."""
    return STRANGE_TECHNIQUE if matching(field, _TECHNIQUES.get(skill, ())) else STRANGE_FIELD
