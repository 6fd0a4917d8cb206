"""The 1986 modifiers for shots and blows."""

from fractions import Fraction

from foresight_tui.rules.foresight.edition import FIRST
from foresight_tui.rules.foresight.first.gear import FirstWeapon
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Modifier

FIRE_MODIFIERS = {
    "Firer": {
        "unaimed": -2,
        "unsteady": -2,
        "bead": 3,
        "braced": 1,
        "one hand": -2,
        "off hand": -2,
        "unseen": 1,
    },
    "Target's motion": {
        "moving": -1,
        "moved 5m": -2,
        "moved 10m": -3,
        "moved 20m": -4,
        "evading": -4,
        "immobile": 2,
    },
    "Size": {"tiny": -6, "very small": -4, "small": -2, "large": 1, "very large": 2},
    "Profile": {"prone": -3, "kneeling": -1, "half cover": -2, "three-quarter cover": -4},
}
MELEE_MODIFIERS = {
    "Attacker": {
        "powerful": -2,
        "lethal": -1,
        "two weapons": -1,
        "three weapons": -2,
        "off hand": -2,
        "just moved": -2,
        "attacker kneeling": -2,
        "attacker prone": -4,
    },
    "Defender": {"kneeling": 1, "prone": 2, "defenceless": 2, "behind": 2, "strange technique": -1},
    "Size": {"tiny": -4, "very small": -2, "small": -1, "very large": 1},
}
# Named in an attack, each of these changes a blow's DC.
MELEE_DC = {"powerful": 2, "both hands": 1, "charged": 1, "charging": 1, "lethal": 2}
RANGE_DC = {"short range": 1, "long range": -1}
POWERFUL_FATIGUE = 2  # in halves
FIRE = {name: value for group in FIRE_MODIFIERS.values() for name, value in group.items()}
MELEE = {
    **dict.fromkeys(MELEE_DC, 0),
    **{name: value for group in MELEE_MODIFIERS.values() for name, value in group.items()},
}
DISTANCE_BANDS = ((1000, -5), (500, -4), (200, -3), (100, -2))
NEAREST_BAND = 50
POINT_BLANK = 3
AREA_DC = -2  # on a burst's, where no single shot is listed
FUMBLES = {
    4: "drops or breaks the weapon, the attacker's choice",
    7: "drops or breaks the weapon, the defender's choice",
    10: "drops and breaks the weapon",
}


def motion(metres: int) -> str:
    bands = ((20, "moved 20m"), (10, "moved 10m"), (5, "moved 5m"), (1, "moving"))
    return next((name for least, name in bands if metres >= least), "")


def aspect_of(name: str) -> str:
    """What a modifier says of the target that lasts from shot to shot, if anything."""
    if "cover" in name.lower().split():
        return "cover"
    if name in FIRE_MODIFIERS["Size"]:
        return "size"
    return "posture" if name in FIRE_MODIFIERS["Profile"] else ""


def at_range(
    weapon: FirstWeapon, strength: int, metres: int | None, one_hand: bool
) -> list[Modifier]:
    if metres is None:
        return []
    modifiers = []
    if ranges := weapon.ranges_for(strength):
        short, long, farthest = ranges
        if metres <= short:
            modifiers = [Modifier("short range", 1)]
        elif metres > farthest:
            # We never forbid, so the shot is allowed and cannot hit.
            modifiers = [Modifier("out of range", -99)]
        elif metres >= long:
            modifiers = [Modifier("long range", -1)]
    handgun = weapon.skill == "Handguns"
    if metres <= POINT_BLANK and (handgun or weapon.skill == "Longarms"):
        modifiers.append(Modifier("within 3m", 1 if handgun else -1))
    felt = metres * 2 if handgun or one_hand else metres
    if felt >= NEAREST_BAND:
        band = next((value for beyond, value in DISTANCE_BANDS if felt > beyond), -1)
        modifiers.append(Modifier("distance", band))
    return modifiers


def jams(die: int, lowest: int) -> bool:
    return 0 < lowest <= die <= 99


def area_hits(rounds: int, quality: Quality) -> Fraction:
    """Its fraction is the chance of one more hit."""
    return Fraction(rounds * FIRST.yields[quality], 100) if quality <= Quality.BARE else Fraction(0)
