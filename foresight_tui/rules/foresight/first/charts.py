"""The 1986 stock, read from the book's charts the first time that it is wanted."""

import csv
import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from foresight_tui.rules.foresight.first.gear import (
    MELEE_RANGES,
    TORSO,
    Burst,
    FirstArmour,
    FirstWeapon,
)
from foresight_tui.rules.foresight.gear import DAMAGE_TYPES, DamageType, Protection, Stock

CREDIT = "The numbers are those of ForeSight (1986), by Tonio Loewald."
type Row = dict[str, str]
SKILLS = {
    "H": "Handguns",
    "L": "Longarms",
    "E": "Heavy Weapons",
    "R": "Mechanical Ranged Weapons",
    "M": "Melee Weapons",
    "T": "Throwing",
    "UC": "Unarmed Combat",
}
_TYPES: dict[str, DamageType] = {"I": "impact", "S": "impact", "B": "beam", "": "melee"}
_DC = re.compile(r"(?P<double>2×)?(?P<signed>\+)?(?P<dc>[0-9]+)(?P<type>[ISB]?)")
_PARTS = {"": 1.0, "½": 0.5, "¾": 0.75}
_SHORTER_NAMES = {"Bare Hand/Fist": "Fist", "Knee/Kick": "Kick"}
_ALSO_CALLED = {
    **_SHORTER_NAMES,
    "knee": "Kick",
    "longsword": "Sabre/Longsword",
    "pistol": "SL Pistol",
    "carbine": "Auto Carbine",
}
# An automatic that is set to single shots has the numbers of its self-loading twin.
_TWINS = {"Auto Carbine": "SL Carbine", "Auto Rifle": "SL Rifle", "Auto Cone Rifle": "Cone Rifle"}


def chart(name: str) -> list[Row]:
    lines = Path(__file__).with_name(f"{name}.csv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


@cache
def stock_1986() -> Stock:
    weapons = {weapon.name: weapon for weapon in map(_weapon, chart("weapons"))}
    for name, twin in _TWINS.items():
        weapons[name] = _with_single_shots(weapons[name], weapons[twin])
    armours = {armour.name: armour for armour in map(_armour, chart("armour"))}
    vest = replace(armours["Kevlar"], name="Kevlar vest", covers=TORSO)
    fist = weapons.pop("Fist")
    return Stock((fist, *weapons.values()), (*armours.values(), vest), _ALSO_CALLED)


def _weapon(row: Row) -> FirstWeapon:
    skill = SKILLS[row["use"].rstrip("12½")]
    blows = {reach: _blow(row[reach]) for reach in MELEE_RANGES if row[reach]}
    return FirstWeapon(
        _SHORTER_NAMES.get(row["name"], row["name"]),
        skill,
        pm=int(row["pm"] or 0),
        recoil=int(row["recoil"]),
        # A weapon that is thrown is its own one round, which nobody reloads.
        ammo=0 if skill == "Melee Weapons" else int(row["ammo"].removesuffix("P") or 0),
        jam=int(row["jam"] or 0),
        rof=int(row["rof"].strip("[]")) if row["rof"].startswith("[") else 0,
        draw=row["draw"] or ("1T" if skill == "Throwing" else "1S"),
        reload=_handling(row["reload"]),
        blows=blows,
        **_damage(row["dc"], skill, blows),
        **_ranges(row["short"], row["long"]),
    )


def _blow(cell: str) -> tuple[int, int]:
    pm, dc = cell.split("/")
    return int(pm), int(dc)


def _handling(cell: str) -> str:
    return "1T" if cell in ("", "T") else cell


def _damage(cell: str, skill: str, blows: dict[str, tuple[int, int]]) -> dict[str, Any]:
    if skill == "Throwing":
        return {"dc": 0, "blast": True}  # the chart has no number for it
    if not (found := _DC.fullmatch(cell)):
        return {"dc": (blows.get("normal") or blows["reach"])[1], "type": "melee"}
    return {
        "dc": int(found["dc"]),
        "type": _TYPES[found["type"]],
        "stun": found["type"] == "S",
        "double": bool(found["double"]),
        "by_strength": bool(found["signed"] and found["type"]),
    }


def _ranges(short: str, long: str) -> dict[str, Any]:
    if not long:
        return {}
    cells = (short, *long.split("–"))
    if "ST" in long:
        return {"strength_ranges": tuple(_multiple(cell) if cell else 0.0 for cell in cells)}
    return {"ranges": tuple(map(_metres, cells))}


def _multiple(cell: str) -> float:
    number = cell.removesuffix("ST").strip()
    return _PARTS.get(number) or float(number)


def _metres(cell: str) -> int:
    """Kilometres have a k, which the first of a pair leaves out."""
    return int(Fraction(cell.removesuffix("k")) * 1000) if "." in cell else int(cell)


def _with_single_shots(automatic: FirstWeapon, twin: FirstWeapon) -> FirstWeapon:
    burst = Burst(
        automatic.rof, automatic.dc, automatic.recoil, automatic.jam, automatic.pm - twin.pm
    )
    return replace(twin, name=automatic.name, burst=burst)


def _armour(row: Row) -> FirstArmour:
    melee, impact, beam = (
        Protection(int(row[kind].rstrip("A") or 0), row[kind].count("A")) for kind in DAMAGE_TYPES
    )
    drag = 4 * abs(float(row["speed"]))
    return FirstArmour(row["name"], melee, impact, beam, drag=drag, vision=int(row["vision"]))
