"""The 1986 charts' further columns for weapons and armour."""

from msgspec import Struct

from foresight_tui.rules.foresight.gear import Armour, Weapon
from foresight_tui.text import joined, signed

MELEE_RANGES = ("close", "normal", "reach")
LIMBS = ("left leg", "right leg", "left arm", "right arm")
TORSO = ("abdomen", "chest")
USUAL_THROW = (0, 0.5, 1)
NO_SHORT_RANGE = -1


class Burst(Struct, frozen=True, omit_defaults=True):
    rounds: int
    dc: int
    recoil: int
    jam: int
    pm: int = 0  # on top of the weapon's own


class FirstWeapon(Weapon, frozen=True):
    recoil: int = 0
    ammo: int = 0  # 0 where shots are not counted
    fired: int = 0
    jam: int = 0  # the lowest roll that jams, or 0 for none
    jammed: bool = False
    burst: Burst | None = None  # where it has single shots too
    rof: int = 0  # a bracketed ROF, where its every shot is a burst
    double: bool = False  # a DC of 2×N
    ranges: tuple[int, int, int] | None = None  # short ends, long starts, long ends
    strength_ranges: tuple[float, float, float] | None = None  # the same, as multiples of ST
    by_strength: bool = False  # a bow's DC adds to the UCDC
    blast: bool = False  # a grenade, whose DC is 0 until the GM gives it one
    draw: str = "1S"
    reload: str = "1T"
    blows: dict[str, tuple[int, int]] = {}  # PM and DC modifier at each melee range

    @property
    def most_rounds(self) -> int:
        """In one burst, or 0 if it fires none."""
        return self.burst.rounds if self.burst else self.rof

    @property
    def damage(self) -> str:
        if self.blast and not self.dc:
            return "not set"
        dc = signed(self.dc) if self.by_strength or self.melee else str(self.dc)
        return f"{'2×' if self.double else ''}{dc}{self.type[0].upper()}"

    def ranges_for(self, strength: int) -> tuple[float, float, float] | None:
        multiples = self.strength_ranges or (USUAL_THROW if self.melee else None)
        if self.ranges or not multiples:
            return self.ranges
        short, long, farthest = (strength * each for each in multiples)
        return short or NO_SHORT_RANGE, long, farthest

    @property
    def summary(self) -> str:
        return joined(
            super().summary,
            f"{self.ammo - self.fired}/{self.ammo}" if self.ammo else "",
            "jammed" if self.jammed else "",
        )


class FirstArmour(Armour, frozen=True):
    covers: tuple[str, ...] = ()  # everywhere, if empty
    drag: float = 0  # quarters of a point of speed for each limb covered
    vision: int = 0

    def shields(self, location: str) -> bool:
        return not self.covers or location in self.covers

    @property
    def summary(self) -> str:
        return joined(super().summary, ", ".join(self.covers))
