"""What holds for the whole scene or campaign: pinned modifiers, surroundings and house rules."""

from msgspec.structs import replace

from foresight_tui.campaign.scene import House
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import one_of, whole, yes
from foresight_tui.commands.core.naming import take_name
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.words import UNNAMED, Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.skills import FAMILIARITY_SLOTS, SLOT_LETTERS
from foresight_tui.rules.foresight.task import Modifier
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, clean_name, fold, listing, signed

HOUSE_RULES = {
    "free-reaction": Feature.ROUNDS,
    "reroll-initiative": Feature.ROUNDS,
    "pain": Feature.EXHAUSTION,
    "death": Feature.QUALITY,
    "seduction": Feature.QUALITY,
}
_SWITCHES = {
    "free-reaction": "first_reaction_free",
    "reroll-initiative": "initiative_every_round",
    "seduction": "seduction",
}


def _say_pins(play: Play) -> None:
    pins = [f"{pin.name} {signed(pin.value)}" for pin in play.scene.pins]
    play.say(f"Pinned to the scene: {listing(pins) or 'nothing'}.")


@command(
    "pin MODIFIER",
    "Pin a modifier to the scene. It applies to every roll but those of toughness.",
    "pin -1 darkness",
    needs=Feature.QUALITY,
    syntax="roll",
)
def pin(play: Play, words: Words) -> None:
    modifiers = words.modifiers()
    if len(modifiers) == 1 and words:
        own = "" if modifiers[0].name == UNNAMED else modifiers[0].name
        modifiers = [Modifier(clean_name(f"{own} {words.rest()}"), modifiers[0].value)]
    elif step := take_name(words, list(play.edition.difficulties)):
        modifiers.append(Modifier(step, play.edition.difficulties[step]))
    words.finish("A pin needs a signed number, such as: pin -1 darkness")
    pins = {fold(each.name): each for each in (*play.scene.pins, *modifiers)}
    play.change(play.scene, pins=tuple(pins.values()))
    _say_pins(play)


@command(
    "unpin [NAME]",
    "Take a pinned modifier off, or all of them.",
    "pin -1 rain",
    "unpin rain",
    needs=Feature.QUALITY,
)
def unpin(play: Play, words: Words) -> None:
    name = choose(words.rest(), [each.name for each in play.scene.pins], "pin") if words else ""
    play.change(
        play.scene, pins=tuple(each for each in play.scene.pins if name and each.name != name)
    )
    _say_pins(play)


@command(
    "scene [SLOT …] [none]",
    "Name the gravity, temperature and environment, which fill in G, T and E.",
    "scene HY NL UR",
    needs=Feature.FAMILIARITIES,
    keywords=tuple(map(str.lower, SLOT_LETTERS)),
)
def surroundings(play: Play, words: Words) -> None:
    slots = {} if words.flag("none") else dict(play.scene.surroundings)
    named = {name: slot for group in FAMILIARITY_SLOTS.values() for slot, name in group.items()}
    while words.phrases():
        typed = words.word()
        slot = (
            typed.upper() if typed.upper() in SLOT_LETTERS else named[choose(typed, named, "slot")]
        )
        slots[SLOT_LETTERS[slot]] = slot
    play.change(play.scene, surroundings=slots)
    shown = [
        f"{letter} {slot} ({FAMILIARITY_SLOTS[letter][slot]})" for letter, slot in slots.items()
    ]
    play.say(
        f"The scene is {listing(shown)}." if shown else "No slot is named, so G, T and E are 2."
    )


def house_rules(campaign: Campaign) -> dict[str, str]:
    house = campaign.scene.house
    shown = {name: "on" if getattr(house, field) else "off" for name, field in _SWITCHES.items()}
    shown |= {
        "pain": "/".join(map(str, house.pain_bands)),
        "death": str(house.death or campaign.book.track.death),
    }
    return {name: shown[name] for name, need in HOUSE_RULES.items() if campaign.offers(need)}


@command(
    "house [RULE=VALUE …]",
    "Show or set this campaign's house rules. `pain=3/4` is the worst QR that shrugs it off, then "
    "the worst that is only Shaken.",
    "house death=5 seduction=off",
    needs=Feature.QUALITY,
    keywords=tuple(f"{name}=" for name in HOUSE_RULES),
)
def house(play: Play, words: Words) -> None:
    rules = play.scene.house
    for word in words.take(lambda word: word.kind == "option"):
        rules = _ruled(play, rules, choose(word.key, house_rules(play), "house rule"), word.text)
    play.change(play.scene, house=rules)
    play.say(
        "House rules: " + " ".join(f"{name}={value}" for name, value in house_rules(play).items())
    )


def _ruled(play: Play, rules: House, name: str, value: str) -> House:
    if name in _SWITCHES:
        return replace(rules, **{_SWITCHES[name]: yes(name, value)})
    if name == "death":
        return replace(rules, death=whole(name, value, 1, 20))
    bars = ("0", "1", "2", "3", "4", "7", "10")
    bands = [int(one_of("Each pain band", part, bars)) for part in value.split("/")]
    if len(bands) != 2 or bands[0] > bands[1]:
        raise Refusal("pain takes two QRs, the better one first, such as pain=3/4.")
    return replace(rules, pain_bands=(bands[0], bands[1]))
