"""The 1986 charts' further columns for weapons and armour, and its stock."""

from msgspec import Struct

from foresight_tui.rules.foresight.gear import Armour, Protection, Weapon
from foresight_tui.text import joined

MELEE_RANGES = ("close", "normal", "reach")
LIMBS = ("left leg", "right leg", "left arm", "right arm")
TORSO = ("abdomen", "chest")


class Burst(Struct, frozen=True):
    rounds: int
    dc: int
    recoil: int
    jam: int


class FirstWeapon(Weapon, frozen=True):
    recoil: int = 0
    ammo: int = 0  # 0 where shots are not counted
    fired: int = 0
    jam: int = 0  # the lowest roll that jams, or 0 for none
    jammed: bool = False
    burst: Burst | None = None
    double: bool = False  # a DC of 2×N
    ranges: tuple[int, int, int] | None = None  # short ends, long starts, long ends
    draw: str = "1S"
    reload: str = "1T"
    blows: dict[str, tuple[int, int]] = {}  # PM and DC modifier at each melee range

    @property
    def summary(self) -> str:
        return joined(
            super().summary,
            f"{self.ammo - self.fired}/{self.ammo}" if self.ammo else "",
            "jammed" if self.jammed else "",
        )


class FirstArmour(Armour, frozen=True):
    covers: tuple[str, ...] = ()  # everywhere, if empty
    drag: int = 0  # quarters of a point of speed for each limb covered
    vision: int = 0

    def shields(self, location: str) -> bool:
        return not self.covers or location in self.covers

    @property
    def summary(self) -> str:
        return joined(super().summary, ", ".join(self.covers))


def _blows(*columns: tuple[int, int]) -> dict[str, tuple[int, int]]:
    return dict(zip(MELEE_RANGES, columns, strict=False))


WEAPONS_1986 = (
    FirstWeapon("Fist", "Unarmed Combat", 0, "melee", blows=_blows((0, 0), (0, 0))),
    FirstWeapon("Kick", "Unarmed Combat", 1, "melee", blows=_blows((-1, 1), (-1, 1))),
    FirstWeapon("Dagger", "Melee Weapons", 2, "melee", recoil=2, blows=_blows((1, 2), (-1, 2))),
    FirstWeapon(
        "SL Pistol",
        "Handguns",
        6,
        pm=1,
        recoil=1,
        ammo=18,
        jam=99,
        ranges=(12, 36, 61),
        blows=_blows((-1, 1), (-1, 1)),
    ),
    FirstWeapon(
        "Auto Carbine",
        "Longarms",
        9,
        recoil=1,
        ammo=30,
        jam=98,
        burst=Burst(rounds=10, dc=11, recoil=2, jam=95),
        ranges=(45, 122, 213),
        draw="1T",
        reload="2T",
        blows=_blows((-1, 1), (0, 1), (-2, 0)),
    ),
)
ARMOURS_1986 = (
    FirstArmour("Leather", Protection(1), Protection(1), Protection(1), drag=1),
    FirstArmour("Kevlar", Protection(2), Protection(3, 1), Protection(1), drag=1),
    FirstArmour("Kevlar vest", Protection(2), Protection(3, 1), Protection(1), TORSO, drag=1),
    FirstArmour(
        "Invulnasuit", Protection(4, 2), Protection(4, 2), Protection(5, 1), drag=4, vision=-1
    ),
)
