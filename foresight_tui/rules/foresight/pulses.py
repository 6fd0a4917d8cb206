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
MOVES = ("move", "turn")  # a blow or a defence straight after one is at −2
POSTURES: tuple[Literal["standing", "kneeling", "prone"], ...] = ("standing", "kneeling", "prone")
_STANDING = POSTURES[:1]
HANDLING = re.compile(r"[0-9]{0,2}[ST]")


class Action(Struct, frozen=True):
    points: int = 0
    pulses: int = 0
    fatigue: int = 0  # in halves
    held_for: int = 0  # its AP as an opportunity action, or 0 if it cannot be one
    only_held: bool = False
    unsteadies: bool = False  # shots are at −2 until a Recover
    postures: tuple[str, ...] = POSTURES


ACTIONS = {
    "move": Action(1, fatigue=1, unsteadies=True),
    "turn": Action(1, unsteadies=True),
    "combat move": Action(1, held_for=1, postures=_STANDING),
    "combat turn": Action(1, held_for=1, postures=_STANDING),
    "aim": Action(1, held_for=2),
    "fire": Action(1, held_for=1),
    "burst": Action(2, held_for=2),
    "drop": Action(1, held_for=1, unsteadies=True),
    "discard": Action(1),
    "recover": Action(1),
    "attack": Action(1, fatigue=1, held_for=1, unsteadies=True),
    "parry": Action(
        1, fatigue=1, held_for=1, only_held=True, unsteadies=True, postures=POSTURES[:2]
    ),
    "dodge": Action(1, fatigue=1, held_for=1, only_held=True, unsteadies=True, postures=_STANDING),
    # These three cost what the weapon says.
    "draw": Action(),
    "cache": Action(),
    "reload": Action(),
    "bead": Action(pulses=1),
    "evade": Action(pulses=1, fatigue=1, unsteadies=True),
    "emplace": Action(pulses=1),
    "unemplace": Action(pulses=1),
    "rise": Action(pulses=1),
}


def handling(cost: str) -> Action:
    """A weapon's Dr or RL: nS is n AP, and nT is n pulses."""
    number = int(cost[:-1] or 1)
    return Action(points=number) if cost[-1] == "S" else Action(pulses=number)
