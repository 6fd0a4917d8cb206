"""What usually bears on each kind of task, as a starting point for the GM.

Today's range, moving, braced and bead are those of the book's worked example, and 1986's shots and
blows are from its charts. The books leave all else to the GM, so those values are ours.
"""

from collections.abc import Mapping

from foresight_tui.rules.foresight.edition import CURRENT, Edition
from foresight_tui.rules.foresight.first.fire import FIRE, MELEE
from foresight_tui.rules.foresight.gear import MELEE_SKILLS

type Circumstances = Mapping[str, int]
_SHOOTING = (
    "Firearms",
    "Archery",
    "Heavy Weapons",
    "Handguns",
    "Longarms",
    "Mechanical Ranged Weapons",
    "Throwing",
)
_SHOT = {"range": -2, "moving": -2, "cover": -2, "braced": 1, "bead": 2, "darkness": -2}
_SHOT_1986 = {
    name: FIRE[name]
    for name in ("unaimed", "moving", "half cover", "braced", "bead", "prone", "evading")
}
_BLOW = {"from behind": 2, "outnumbered": -1, "bad footing": -1, "off hand": -2, "darkness": -2}
_BLOW_1986 = {name: MELEE[name] for name in ("behind", "defenceless", "just moved", "off hand")}
_KINDS: dict[tuple[str, ...], Circumstances] = {
    ("Search", "Scan", "PC"): {"darkness": -2, "far off": -2, "distracted": -1, "forewarned": 2},
    ("Stealth", "Sleight of Hand", "Pickpocket", "Disguise"): {
        "watched": -2,
        "in the open": -2,
        "shadows": 2,
        "distraction": 2,
    },
    ("Charm", "Charisma", "Confidence", "Seduction", "Perform", "AP"): {
        "suspicious": -2,
        "language": -2,
        "good story": 1,
        "inducement": 2,
    },
    ("Repair", "Implement"): {"no tools": -2, "unfamiliar": -2, "workshop": 1, "manual": 1},
    ("Theory", "Diagnose", "Recall", "IN"): {"obscure": -2, "few clues": -1, "references": 2},
    ("Athletics", "Acrobatics", "Climbing", "Jumping", "Running", "Swimming", "CO", "AG"): {
        "slippery": -2,
        "laden": -1,
        "darkness": -2,
        "right gear": 2,
    },
    (
        *("Aircraft", "Bikes", "Boats", "Cars", "Riding", "Spacecraft"),
        *("Groundcraft", "Watercraft", "Personal Flyer"),
    ): {"speed": -2, "weather": -1, "tight space": -2, "darkness": -2},
}
_ANY = {"hurried": -2, "helped": 1, "prepared": 2}


def circumstances(edition: Edition, ability: str) -> Circumstances:
    if ability in _SHOOTING:
        return _SHOT if edition is CURRENT else {"range": -2, **_SHOT_1986, "darkness": -2}
    if ability in MELEE_SKILLS:
        return _BLOW if edition is CURRENT else _BLOW_1986
    return {**next((kind for names, kind in _KINDS.items() if ability in names), {}), **_ANY}
