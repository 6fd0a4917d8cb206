"""The 1986 action list: doing, holding and declaring."""

import re

from msgspec.structs import replace

from foresight_tui.campaign.character import Character, FirstCharacter
from foresight_tui.campaign.order import acting
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import one_of, whole
from foresight_tui.commands.combat.fights import do_in_fight, no_fight
from foresight_tui.commands.parsing.attempts import take_ability
from foresight_tui.commands.parsing.declarers import take_declarers
from foresight_tui.commands.parsing.names import or_default, take_character, take_member, take_name
from foresight_tui.commands.parsing.terms import take_terms
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Words, plain_words
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.first.action_points import part_of
from foresight_tui.game.combat.first.actions import (
    Deed,
    Do,
    Hold,
    Reload,
    RoundFraction,
    Unjam,
)
from foresight_tui.game.combat.first.declarations import Declare, Declaring, next_to_declare
from foresight_tui.rules.foresight.first.pulses import ACTIONS, POSTURES
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import listing, quote
from foresight_tui.wording.declarations import declarations_data, so_far

_BY_ATTACK = ("fire", "burst", "attack", "parry", "dodge")
DOABLE = tuple(name for name in ACTIONS if name not in _BY_ATTACK)
HOLDABLE = tuple(name for name, cost in ACTIONS.items() if cost.held_for)
_PLAINLY = {"kneel": "drop kneeling", "stand": "rise", "prepare": "draw"}
_FIGHTING = {"needs": Feature.PULSES, "unavailable": no_fight, "shows": "combat"}


def _next_action(words: Words, names: tuple[str, ...]) -> str:
    if name := take_name(words, names):
        return name
    if words and words.left[0].keyword in _BY_ATTACK:
        raise Refusal("`attack` shoots and strikes, and `hold` buys a parry or a dodge.")
    typed = f"{quote(words.left[0].typed)} is not one of them" if words else "Name one"
    raise Refusal(f"The actions are {listing(names, most=20)}. {typed}.")


@command(
    "do [WHO] ACTION …",
    f"Spend AP or a pulse: {', '.join(DOABLE)}. Aim takes a target, drop `kneeling`, move `5m`, "
    "and draw a weapon.",
    keys=(Key("w", "do", "combat", "{who} "),),
    keywords=(*DOABLE, "kneeling"),
    **_FIGHTING,
)
def do(play: Play, words: Words) -> None:
    words.left = plain_words(" ".join(_PLAINLY.get(w.keyword, w.typed) for w in words.left))
    character, deeds = take_member(play.campaign, words, DOABLE), list[Deed]()
    held = part_of(play.campaign, character.id).weapon
    while words or not deeds:
        deeds.append(deed := _take_deed(play.campaign, character, held, words))
        held = {"draw": deed.weapon, "cache": ""}.get(deed.name, held)
    do_in_fight(play, Do(character.id, tuple(deeds)))


def _take_deed(campaign: Campaign, character: Character, held: str, words: Words) -> Deed:
    name = _next_action(words, DOABLE)
    following = words.left[0].keyword if words else ""
    if name in ("draw", "cache", "reload"):
        return Deed(name, _take_weapon(character, held, words, loading=name == "reload"))
    if name in ("aim", "bead") and following not in DOABLE:
        target = take_character(campaign, words)
        return Deed(name, target=target.id if target else 0)
    if name in ("drop", "rise"):
        posture = (
            words.word() if following in POSTURES else "prone" if name == "drop" else "standing"
        )
        return Deed(name, posture=one_of("posture", posture, POSTURES))
    if name in ("move", "combat move") and following[:1].isdigit():
        return Deed(
            name, metres=whole("A move in metres", words.word().lower().removesuffix("m"), 1, 99)
        )
    return Deed(name)


def _take_weapon(character: Character, held: str, words: Words, loading: bool) -> str:
    weapons = character.of(FirstCharacter).weapons
    if not (carried := {each.name: each for each in weapons}):
        raise Refusal(f"{character.name} carries no weapon. `set NAME weapon=pistol` gives one.")
    named = "" if words and words.left[0].keyword in ACTIONS else take_name(words, list(carried))
    weapon = carried.get(named or held) or weapons[0]
    if loading and not named:
        weapon = next((each for each in (weapon, *weapons) if each.ammo), weapon)
    if loading and not weapon.ammo:
        raise Refusal(f"{weapon.name} takes no ammunition.")
    return weapon.name


@command(
    "hold [WHO] ACTION …",
    f"Buy opportunity actions, which last until their next pulse: {', '.join(HOLDABLE)}.",
    keys=(Key("p", "hold", "combat", "{who} "),),
    keywords=HOLDABLE,
    **_FIGHTING,
)
def hold(play: Play, words: Words) -> None:
    who, names = take_member(play.campaign, words, HOLDABLE).id, list[str]()
    while words or not names:
        names.append(_next_action(words, HOLDABLE))
    do_in_fight(play, Hold(who, tuple(names)))


@command(
    "declare [WHO | SIDE] [TEXT]",
    "Note what is announced for this turn. With no name, it is whoever is next to declare, and "
    "alone it lists them all. `draw` in it lowers their speed at once.",
    keys=(Key("s", "declare", "combat"),),
    previews=True,
    **_FIGHTING,
)
def declare(play: Play, words: Words) -> None:
    campaign = play.campaign
    if not words:
        play.game.foresee(lambda: Declaring(tuple(each.id for each in next_to_declare(campaign))))
        play.say(*so_far(campaign))
        play.data.update(declarations_data(campaign))
        return
    declarers = (
        take_declarers(campaign, words)
        or next_to_declare(campaign)
        or [take_member(campaign, Words())]
    )
    intent = words.text()
    said = set(re.findall(r"[\w'-]+", intent.lower()))
    said |= {word.removesuffix("s") for word in said}
    draws = {each.id: _weapon_to_draw(each, said) for each in declarers}
    whole_pulse = any(ACTIONS[word].pulses for word in said & ACTIONS.keys())
    do_in_fight(play, Declare(draws, intent, whole_pulse))


def _weapon_to_draw(character: Character, said: set[str]) -> str:
    if "draw" not in said or not character.weapons:
        return ""
    return max(character.weapons, key=lambda each: len(said & set(each.name.lower().split()))).name


@command(
    "fraction [WHO] speed | ap",
    "Choose which one a half point of speed rounds up. It is the AP unless you say.",
    keywords=("speed", "ap"),
    **_FIGHTING,
)
def fraction(play: Play, words: Words) -> None:
    choice = one_of("fraction", words.flag("speed", "ap"), ("speed", "ap"))
    do_in_fight(play, RoundFraction(take_member(play.campaign, words).id, choice == "speed"))


def _take_gunner(play: Play, words: Words) -> FirstCharacter:
    named = take_character(play.campaign, words) or acting(play.campaign)
    return or_default(play.campaign, named, play.selected).of(FirstCharacter)


@command(
    "reload [WHO] [WEAPON]",
    "Fill a weapon again, in a fight or out of one.",
    "reload teo carbine",
    needs=Feature.PULSES,
    found_by="ammo magazine",
)
def reload(play: Play, words: Words) -> None:
    gunner = _take_gunner(play, words)
    held = part_of(play.campaign, gunner.id).weapon
    play.do(Reload(gunner.id, _take_weapon(gunner, held, words, loading=True)))


@command(
    "unjam [WHO] [WEAPON] [repair] [=DIE]",
    "Clear a jam: as long as a reload, and QR3 or better on the weapon's skill.",
    needs=Feature.PULSES,
    syntax="roll",
    previews=True,
)
def unjam(play: Play, words: Words) -> None:
    play.type_die(words.die())
    gunner = _take_gunner(play, words)
    if not (jammed := [each.name for each in gunner.weapons if each.jammed]):
        raise Refusal(f"{gunner.name} has no jammed weapon.")
    play.do(revise_unjamming(play, words, Unjam(gunner.id, take_name(words, jammed) or jammed[0])))


@revises(Unjam, "unjam")
def revise_unjamming(play: Play, words: Words, action: Unjam) -> Unjam:
    play.type_die(words.die())
    ability = take_ability(play.campaign, play.game.character(action.who), words) or action.ability
    terms = take_terms(play.campaign, words, action.who, action.terms)
    return replace(action, ability=ability, terms=terms)
