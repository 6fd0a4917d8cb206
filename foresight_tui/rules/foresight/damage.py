"""From a hit to wound levels."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import floor

from msgspec import Struct

from foresight_tui.rules.arithmetic import clamp, rounded
from foresight_tui.rules.foresight.edition import CURRENT, FIRST
from foresight_tui.rules.foresight.gear import Armour, DamageType, Protection
from foresight_tui.rules.foresight.quality import Quality

LOCATIONS = (
    "left leg",
    "right leg",
    "abdomen",
    "abdomen",
    "chest",
    "chest",
    "chest",
    "left arm",
    "right arm",
    "head",
)
LOCATION_NAMES = tuple(dict.fromkeys(LOCATIONS))
CALLED_SHOT = -2
SPECIFIC_SHIFT = 4
SMARTS = Fraction(1, 4)  # the least raw damage that calls for a pain roll


class Hit(Struct, frozen=True, omit_defaults=True):
    dc: int
    type: DamageType = "impact"
    piercing: int = 0
    stun: bool = False


class Harm(Struct, frozen=True):
    wounds: int = 0
    pain: bool = False  # a pain roll is called for
    stuns: bool = False
    hours: int = 0  # how long a 1986 stun weapon keeps its victim down


def location_of(d10: int, aimed_at: str = "") -> str:
    """A specific shot shifts the die towards its mark, as far as it can."""
    if aimed_at:
        marks = [face for face, name in enumerate(LOCATIONS, 1) if name == aimed_at]
        nearest = min(marks, key=lambda face: abs(face - d10))
        d10 += clamp(nearest - d10, -SPECIFIC_SHIFT, SPECIFIC_SHIFT)
    return LOCATIONS[d10 - 1]


def best_armour(worn: Iterable[Armour], damage: DamageType, location: str = "") -> Armour | None:
    """Layers do not add up. With no location, every piece counts."""
    pieces = [piece for piece in worn if not location or piece.shields(location)]
    return max(pieces, key=lambda piece: piece.against(damage), default=None)


def net_dc(hit: Hit, protection: Protection) -> int:
    return hit.dc - max(0, protection.points - hit.piercing)


@lru_cache(maxsize=1024)
def harm_today(hit: Hit, quality: Quality, protection: Protection, scale: int, _: str) -> Harm:
    if quality > Quality.BARE:
        return Harm()
    raw = Fraction(CURRENT.yields[quality] * max(0, net_dc(hit, protection)), 200 * scale)
    if hit.stun:
        return Harm(stuns=raw > 0)
    return Harm(max(0, floor(raw) - protection.absorbs), pain=raw >= SMARTS)


@lru_cache(maxsize=1024)
def harm_1986(hit: Hit, quality: Quality, protection: Protection, scale: int, where: str) -> Harm:
    net = net_dc(hit, protection)
    if quality > Quality.BARE or net < 0 or (net == 0 and quality is Quality.BARE):
        return Harm()
    raw = Fraction(FIRST.yields[quality] * net, 200 * scale)
    # A result of 0 is the table's S: a stun check and nothing more.
    result = (rounded(raw) if quality <= Quality.GOOD else floor(raw)) - protection.absorbs
    if result < 0:
        return Harm()
    if result and where == "head":
        result += 1
    if result and hit.stun:
        return Harm(stuns=True, hours=result)
    return Harm(result, pain=True)
