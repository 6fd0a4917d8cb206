"""The current edition's combat round."""

from fractions import Fraction
from math import ceil

AWARENESS = {"surprised": -4, "startled": -2, "alert": 0, "ready": 2, "lying in wait": 4}
ROUND_SECONDS = 4
BOTH_ACTIONS = {"primary": -1, "secondary": -2}
CONCENTRATING = "concentrating"
THREE_AT_ONCE = {"triple": -2, "triple second": -3, "triple third": -4}
# What a roll takes for the number of things that are being done.
AT_ONCE = {
    CONCENTRATING: 1,
    "both": BOTH_ACTIONS["primary"],
    "both secondary": BOTH_ACTIONS["secondary"],
    **THREE_AT_ONCE,
}
EXPOSURE_DIE = 12  # which every QR that succeeds divides
LEAST_AREA_SHOTS = 3
POINTS_PER_BEAT = {"primary": 5, "secondary": 10}
# The ability that each reaction rolls, unless the GM names another.
REACTIONS = {"parry": "Melee", "dodge": "Athletics", "flinch": "CO", "cover": "Athletics"}
NERVES = {7: "panics", 10: "freezes"}


def reaction_penalty(already_made: int, first_is_free: bool) -> int:
    return -2 * (already_made + (0 if first_is_free else 1))


def beats(score: int, action: str = "primary", attribute: bool = False) -> int:
    """How much an ability gets done in a round. It is shown, and never enforced."""
    return ceil(Fraction(2 * score if attribute else score, POINTS_PER_BEAT[action]))


def is_caught(quality: int, face: int) -> bool:
    """Area fire hits one time in QR."""
    return face * quality <= EXPOSURE_DIE
