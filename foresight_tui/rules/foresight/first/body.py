"""Values that the 1986 edition derives from attributes."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor

from foresight_tui.rules.arithmetic import clamp, rounded
from foresight_tui.rules.foresight.first.gear import LIMBS, FirstArmour

UNLADEN_KG = (2, 3, 4, 6, 8, 12, 16, 24, 32)
LOADS = {"unladen": 0, "laden": -1, "burdened": -2}
PACES = ("amble", "stroll", "jog", "run", "sprint")
_AMBLE_COST = {"unladen": 2, "laden": 3, "burdened": 6}
LEAST_ACTION_POINTS = 2


def speed(agility: int, perception: int, gravity: int) -> int:
    return ceil(Fraction(agility + perception, 5) - 5) + gravity


def armour_speed(worn: Iterable[FirstArmour], eva_level: int) -> Fraction:
    quarters = sum(piece.drag for piece in worn for limb in LIMBS if piece.shields(limb))
    return min(Fraction(0), Fraction(eva_level - 2 * quarters) / 8)


def order_and_points(net_speed: Fraction, favour_order: bool) -> tuple[int, int]:
    """A half or more rounds up either the acting order or the AP, as the player likes."""
    low, high = floor(net_speed), rounded(net_speed)
    if net_speed < LEAST_ACTION_POINTS:
        return high, LEAST_ACTION_POINTS
    return (high, low) if favour_order else (low, high)


def unarmed_dc(strength: int) -> int:
    if strength > 12:
        return rounded(Fraction(strength, 2) - 4)
    return 0 if strength <= 5 else 1 if strength <= 8 else 2


def wounded_unarmed_dc(wounds: int) -> int:
    return -clamp(wounds - 1, 0, 2)


def threshold_fatigue(endurance: int, willpower: int) -> int:
    return rounded(Fraction(endurance + willpower, 6))


def fatigue_penalty(points: Fraction, drained: bool) -> int:
    return -2 if points <= 0 else -1 if drained else 0


def unladen_limit(strength: int) -> int:
    return UNLADEN_KG[clamp((strength - 1) // 2, 0, len(UNLADEN_KG) - 1)]


def hourly_fatigue(pace: str, load: str) -> int:
    return _AMBLE_COST[load] << PACES.index(pace)


def pace_achieved(effort: str, wounds: int) -> str:
    return PACES[max(0, PACES.index(effort) - wounds)]
