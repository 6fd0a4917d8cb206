"""Which skill covers something that players say they do. It is only ever offered as advice."""

from collections.abc import Collection

from foresight_tui.rules.foresight.skills import STAND_INS, STAND_INS_1986

# Today's skill and then 1986's, with the starts of the words that they cover.
_COVERS = {
    ("Sleight of Hand", "Pickpocket"): "lock picklock pick palm steal filch safecrack thiev",
    ("Cars", "Groundcraft"): "driv truck lorry",
    ("Bikes", "Groundcraft"): "motorbik motorcycl cycl bicycl",
    ("Boats", "Watercraft"): "sail rowing paddl seamanship",
    ("Aircraft",): "pilot fly helicopter plane",
    ("Spacecraft", "Starship Functions"): "astrogat spaceship",
    ("Riding",): "ride horse",
    ("Firearms", "Handguns"): "firearm shoot gun pistol marksman",
    ("Firearms", "Longarms"): "rifle shotgun snip",
    ("Archery", "Mechanical Ranged Weapons"): "bow crossbow",
    ("Melee", "Unarmed Combat"): "punch brawl fight kick wrestl grappl martial box",
    ("Melee", "Melee Weapons"): "sword fenc knife stab",
    ("Athletics", "Climbing"): "climb",
    ("Athletics", "Jumping"): "jump leap",
    ("Athletics", "Running"): "run sprint",
    ("Athletics", "Swimming"): "swim dive diving",
    ("Athletics", "Throwing"): "throw",
    ("Athletics", "Acrobatics"): "acrobat tumbl balanc dodg",
    ("Stealth",): "sneak hide hiding shadow creep tail",
    ("Search",): "investigat look examin track forag",
    ("PC", "Scan"): "notic spot listen awareness observ",
    ("PC", "Empathy"): "insight",
    ("Charm", "Charisma"): "persua diplom negotiat haggl bargain flirt",
    ("Confidence",): "bluff lie lying decei decept intimidat interrogat",
    ("Perform", "Musical Performance"): "sing music",
    ("Repair",): "fix mechanic engineer electronic tinker",
    ("Theory", "Diagnose"): "medic doctor forensic",
    ("Theory", "Implement"): "hack comput program surgery",
    ("Theory", "Recall"): "know lore history science research law remember",
    ("ST",): "lift force smash",
}


def covering(typed: str, abilities: Collection[str]) -> str:
    """One of these abilities, or nothing. `typed` is in lower case."""
    for skills, starts in _COVERS.items():
        if typed.startswith(tuple(starts.split())):
            return next((each for each in reversed(skills) if each in abilities), "")
    for name, stand_in in (STAND_INS | STAND_INS_1986).items():
        if len(typed) > 3 and name.lower().startswith(typed) and stand_in in abilities:
            return stand_in
    return ""
