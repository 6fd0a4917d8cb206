"""Weapons and armour, and a starter stock for today's edition."""

from collections.abc import Collection, Mapping
from typing import Literal

from msgspec import Struct

from foresight_tui.text import joined, matching, only_one, signed

type DamageType = Literal["melee", "impact", "beam"]
DAMAGE_TYPES: tuple[DamageType, ...] = ("melee", "impact", "beam")
MELEE_SKILLS = ("Melee", "Melee Weapons", "Unarmed Combat")
_THROWN = ("Archery", "Mechanical Ranged Weapons", "Throwing")


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str
    skill: str
    dc: int  # in 1986, a melee weapon's adds to the UCDC
    type: DamageType = "impact"
    pm: int = 0
    piercing: int = 0
    stun: bool = False

    @property
    def melee(self) -> bool:
        return self.skill in MELEE_SKILLS or (self.type == "melee" and self.skill not in _THROWN)

    @property
    def damage(self) -> str:
        return f"{self.dc}{self.type[0].upper()}"

    @property
    def summary(self) -> str:
        return joined(
            f"DC {self.damage}" + (f" P{self.piercing}" if self.piercing else ""),
            "stun" if self.stun else "",
            f"PM {signed(self.pm)}" if self.pm else "",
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

    def against(self, damage: DamageType) -> Protection:
        return {"melee": self.melee, "impact": self.impact, "beam": self.beam}[damage]

    def shields(self, location: str) -> bool:
        return True

    @property
    def summary(self) -> str:
        return f"M{self.melee} I{self.impact} B{self.beam}"


class Stock(Struct, frozen=True, eq=False):
    weapons: tuple[Weapon, ...]  # the first is what the unarmed use
    armours: tuple[Armour, ...]
    also_called: Mapping[str, str] = {}

    def matching(self, typed: str, names: Collection[str]) -> list[str]:
        """Among these names. A plain word such as `pistol` means the usual one of its kind."""
        others = {word: name for word, name in self.also_called.items() if name in names}
        found = matching(typed, dict.fromkeys((*names, *others)))
        for word in found:
            if word in others and all(matching(word, [each]) for each in found):
                return [word if word in names else others[word]]
        return list(dict.fromkeys(each if each in names else others[each] for each in found))

    def choose(self, typed: str, names: Collection[str], what: str) -> str:
        return only_one(typed, self.matching(typed, names), names, what)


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
STOCK = Stock(WEAPONS, ARMOURS)
