"""The 1986 turn: its actions and what they cost."""

import re
from typing import Literal

from msgspec import Struct

TURN_SECONDS = 3
MOVE_METRES = {"HY": 2, "EX": 1}
USUAL_MOVE = 3
MOST_DODGES = 2
BODY_WEAPONS = 2  # how many weapons the body counts as
UNJAM_BAR = 3
DEFENCE_BAR = 3
OFF_BALANCE = -2  # on a defence
MOVES = ("move", "turn")  # a blow or a defence straight after one is at −2
type Posture = Literal["standing", "kneeling", "prone"]
POSTURES: tuple[Posture, ...] = ("standing", "kneeling", "prone")
_STANDING = POSTURES[:1]
HANDLING = re.compile(r"[0-9]{0,2}[ST]")


class Cost(Struct, frozen=True):
    points: int = 0
    pulses: int = 0
    fatigue: int = 0  # in halves
    held_for: int = 0  # its AP as an opportunity action, or 0 if it cannot be one
    only_held: bool = False
    unsteadies: bool = False  # shots are at −2 until a Recover
    postures: tuple[str, ...] = POSTURES


ACTIONS = {
    "move": Cost(1, fatigue=1, unsteadies=True),
    "turn": Cost(1, unsteadies=True),
    "combat move": Cost(1, held_for=1, postures=_STANDING),
    "combat turn": Cost(1, held_for=1, postures=_STANDING),
    "aim": Cost(1, held_for=2),
    "fire": Cost(1, held_for=1),
    "burst": Cost(2, held_for=2),
    "drop": Cost(1, held_for=1, unsteadies=True),
    "discard": Cost(1),
    "recover": Cost(1),
    "attack": Cost(1, fatigue=1, held_for=1, unsteadies=True),
    "parry": Cost(1, fatigue=1, held_for=1, only_held=True, unsteadies=True, postures=POSTURES[:2]),
    "dodge": Cost(1, fatigue=1, held_for=1, only_held=True, unsteadies=True, postures=_STANDING),
    # These three cost what the weapon says.
    "draw": Cost(),
    "cache": Cost(),
    "reload": Cost(),
    "bead": Cost(pulses=1),
    "evade": Cost(pulses=1, fatigue=1, unsteadies=True),
    "emplace": Cost(pulses=1),
    "unemplace": Cost(pulses=1),
    "rise": Cost(pulses=1),
}


def handling(cost: str) -> Cost:
    """A weapon's Dr or RL: nS is n AP, and nT is n pulses."""
    number = int(cost[:-1] or 1)
    return Cost(points=number) if cost[-1] == "S" else Cost(pulses=number)
