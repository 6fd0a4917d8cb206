"""Weapons and armour, and a starter stock of each."""

from typing import Literal

from msgspec import Struct

from foresight_tui.text import joined, signed

DamageType = Literal["melee", "impact", "beam"]
DAMAGE_TYPES: tuple[DamageType, ...] = ("melee", "impact", "beam")
MELEE_SKILLS = ("Melee", "Melee Weapons", "Unarmed Combat")
_THROWN = ("Archery", "Mechanical Ranged Weapons", "Throwing")
MELEE_RANGES = ("close", "normal", "reach")
LIMBS = ("left leg", "right leg", "left arm", "right arm")
TORSO = ("abdomen", "chest")


class Burst(Struct, frozen=True):
    rounds: int
    dc: int
    recoil: int
    jam: int


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str
    skill: str
    dc: int  # in 1986, a melee weapon's adds to the UCDC
    type: DamageType = "impact"
    pm: int = 0
    piercing: int = 0
    stun: bool = False
    # The rest is read in 1986 only.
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
    def melee(self) -> bool:
        return self.skill in MELEE_SKILLS or (self.type == "melee" and self.skill not in _THROWN)

    @property
    def summary(self) -> str:
        return joined(
            f"DC {self.dc}{self.type[0].upper()}" + (f" P{self.piercing}" if self.piercing else ""),
            "stun" if self.stun else "",
            f"PM {signed(self.pm)}" if self.pm else "",
            f"{self.ammo - self.fired}/{self.ammo}" if self.ammo else "",
            "jammed" if self.jammed else "",
        )


class Protection(Struct, frozen=True, array_like=True, order=True):
    points: int = 0
    absorbs: int = 0  # the As in its rating

    def __str__(self) -> str:
        return (str(self.points) if self.points or not self.absorbs else "") + "A" * self.absorbs


class Armour(Struct, frozen=True, omit_defaults=True):
    name: str
    melee: Protection = Protection()
    impact: Protection = Protection()
    beam: Protection = Protection()
    # The rest is read in 1986 only.
    covers: tuple[str, ...] = ()  # everywhere, if empty
    drag: int = 0  # quarters of a point of speed for each limb covered
    vision: int = 0

    def against(self, damage: DamageType) -> Protection:
        return {"melee": self.melee, "impact": self.impact, "beam": self.beam}[damage]

    def shields(self, location: str) -> bool:
        return not self.covers or location in self.covers

    @property
    def summary(self) -> str:
        return joined(f"M{self.melee} I{self.impact} B{self.beam}", ", ".join(self.covers))


# The first weapon of each stock is what the unarmed use.
# These are our own, scaled between the book's fist 4, pistol 8 and rifle 11.
WEAPONS = (
    Weapon("Fists", "Melee", 2, "melee"),
    Weapon("Knife", "Melee", 4, "melee"),
    Weapon("Baton", "Melee", 5, "melee"),
    Weapon("Sword", "Melee", 7, "melee"),
    Weapon("Claws", "Melee", 5, "melee"),
    Weapon("Bow", "Archery", 6, piercing=1),
    Weapon("Pistol", "Firearms", 8),
    Weapon("Stunner", "Firearms", 8, "beam", stun=True),
    Weapon("Shotgun", "Firearms", 10, pm=1),
    Weapon("Rifle", "Firearms", 11),
    Weapon("Laser", "Firearms", 10, "beam", piercing=2),
    Weapon("Launcher", "Heavy Weapons", 24, pm=-1, piercing=8),
)
ARMOURS = (
    Armour("Leathers", Protection(1), Protection(1)),
    Armour("Vest", Protection(1), Protection(2), Protection(1)),
    Armour("Riot gear", Protection(4), Protection(3), Protection(1)),
    Armour("Hardsuit", Protection(5, 1), Protection(6, 1), Protection(4, 1)),
)


def _blows(*columns: tuple[int, int]) -> dict[str, tuple[int, int]]:
    return dict(zip(MELEE_RANGES, columns, strict=False))


WEAPONS_1986 = (
    Weapon("Fist", "Unarmed Combat", 0, "melee", blows=_blows((0, 0), (0, 0))),
    Weapon("Kick", "Unarmed Combat", 1, "melee", blows=_blows((-1, 1), (-1, 1))),
    Weapon("Dagger", "Melee Weapons", 2, "melee", recoil=2, blows=_blows((1, 2), (-1, 2))),
    Weapon(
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
    Weapon(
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
    Armour("Leather", Protection(1), Protection(1), Protection(1), drag=1),
    Armour("Kevlar", Protection(2), Protection(3, 1), Protection(1), drag=1),
    Armour("Kevlar vest", Protection(2), Protection(3, 1), Protection(1), TORSO, drag=1),
    Armour("Invulnasuit", Protection(4, 2), Protection(4, 2), Protection(5, 1), drag=4, vision=-1),
)
