"""What holds for the whole scene or campaign: pinned modifiers, surroundings and house rules."""

import re
from itertools import pairwise

from msgspec.structs import replace

from foresight_tui.campaign.scene import House
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import one_of, whole, yes
from foresight_tui.commands.parsing.groups import group_words
from foresight_tui.commands.parsing.modifiers import remembered
from foresight_tui.commands.parsing.names import take_name
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.scene import Pin, SetHouseRules, SetSurroundings
from foresight_tui.rules.durations import unit_size
from foresight_tui.rules.foresight.skills import FAMILIARITY_SLOTS, SLOT_LETTERS
from foresight_tui.rules.foresight.task import UNNAMED, Modifier
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, clean_name, fold
from foresight_tui.wording.scene import HOUSE_RULES, house_rules


@command(
    "pin MODIFIER",
    "Pin a modifier to the scene. It applies to every roll but those of toughness.",
    "pin -1 darkness",
    needs=Feature.QUALITY,
    syntax="roll",
    found_by="weather darkness rain",
)
def pin(play: Play, words: Words) -> None:
    _refuse_a_scope(play.campaign, words)
    modifiers = words.modifiers()
    if len(modifiers) == 1 and words:
        own = "" if modifiers[0].name == UNNAMED else modifiers[0].name
        modifiers = [Modifier(clean_name(f"{own} {words.rest()}"), modifiers[0].value)]
    elif step := take_name(words, list(play.campaign.edition.difficulties)):
        modifiers.append(Modifier(step, play.campaign.edition.difficulties[step]))
    elif name := take_name(words, list(remembered(play.campaign))):
        modifiers.append(Modifier(name, remembered(play.campaign)[name]))
    words.finish("A pin needs a signed number, such as: pin -1 darkness")
    pins = {fold(each.name): each for each in (*play.campaign.scene.pins, *modifiers)}
    play.do(Pin(tuple(pins.values())))


def _refuse_a_scope(campaign: Campaign, words: Words) -> None:
    """Whom or how long it is for would otherwise become part of its name."""
    said = [word.keyword for word in words.left]
    for before, word in pairwise(("on" if said[1:2] == [""] else "", *said)):
        is_someone = campaign.roster.with_word(fold(word)) or word in group_words(campaign)
        if before in ("for", "on") and is_someone:
            raise Refusal("A pin is for everyone. For some, use `effect`, or quote the name.")
        if re.fullmatch("[0-9]+[dhms]", word) or (before.isdigit() and unit_size(word, 1)):
            raise Refusal("A pin lasts until `unpin`. For a time, use `effect`, or quote the name.")


@command(
    "unpin [NAME]",
    "Take a pinned modifier off, or all of them.",
    "pin -1 rain",
    "unpin rain",
    needs=Feature.QUALITY,
)
def unpin(play: Play, words: Words) -> None:
    pins = play.campaign.scene.pins
    name = choose(words.rest(), [each.name for each in pins], "pin") if words else ""
    play.do(Pin(tuple(each for each in pins if name and each.name != name)))


@command(
    "scene [SLOT …] [none]",
    "Name the gravity, temperature and environment, which fill in G, T and E.",
    "scene HY NL UR",
    needs=Feature.FAMILIARITIES,
    keywords=tuple(map(str.lower, SLOT_LETTERS)),
)
def surroundings(play: Play, words: Words) -> None:
    slots = {} if words.flag("none") else dict(play.campaign.scene.surroundings)
    named = {name: slot for group in FAMILIARITY_SLOTS.values() for slot, name in group.items()}
    while words.phrases():
        typed = words.word()
        slot = (
            typed.upper() if typed.upper() in SLOT_LETTERS else named[choose(typed, named, "slot")]
        )
        slots[SLOT_LETTERS[slot]] = slot
    play.do(SetSurroundings(slots))


@command(
    "house [RULE=VALUE …]",
    "Show or set this campaign's house rules.",
    "house open-order=on",
    needs=Feature.FACTORS,
    keywords=("open-order=",),
    found_by="options settings",
)
@command(
    "house [RULE=VALUE …]",
    "Show or set this campaign's house rules. `pain=3/4` is the worst QR that shrugs it off, then "
    "the worst that is only Shaken.",
    "house death=5 seduction=off",
    needs=Feature.QUALITY,
    keywords=tuple(f"{name}=" for name in HOUSE_RULES),
    found_by="options settings",
)
def house(play: Play, words: Words) -> None:
    rules, names = play.campaign.scene.house, house_rules(play.campaign)
    for word in words.take(lambda word: word.kind == "option"):
        rules = _ruled(rules, choose(word.key, names, "house rule"), word.text)
    play.do(SetHouseRules(rules))


def _ruled(rules: House, name: str, value: str) -> House:
    field = HOUSE_RULES[name][0]
    if isinstance(getattr(rules, field), bool):
        return replace(rules, **{field: yes(name, value)})
    if name == "death":
        return replace(rules, death=whole(name, value, 1, 20))
    bars = ("0", "1", "2", "3", "4", "7", "10")
    bands = [int(one_of("Each pain band", part, bars)) for part in value.split("/")]
    if len(bands) != 2 or bands[0] > bands[1]:
        raise Refusal("pain takes two QRs, the better one first, such as pain=3/4.")
    return replace(rules, pain_bands=(bands[0], bands[1]))
