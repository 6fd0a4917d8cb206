"""Weapons and armour of the GM's own."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from foresight_tui.campaign import values
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.parsing.attempts import ability_names
from foresight_tui.commands.parsing.each import for_each_named
from foresight_tui.commands.parsing.names import need_character
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.characters import Equip
from foresight_tui.game.combat.attack import weapons_for
from foresight_tui.rules.foresight.damage import LOCATION_NAMES
from foresight_tui.rules.foresight.first.gear import LIMBS, MELEE_RANGES, TORSO, Burst, FirstWeapon
from foresight_tui.rules.foresight.first.pulses import HANDLING
from foresight_tui.rules.foresight.gear import DAMAGE_TYPES, MELEE_SKILLS, Weapon
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, choose, clean_name, closest, fold, listing, matching, quote

_for_each = for_each_named(lambda _, rest: rest.phrases())
_BODY = {"torso": TORSO, "limbs": LIMBS, "legs": LIMBS[:2], "arms": LIMBS[2:], "all": ()}


def _numbers(key: str, text: str, count: int) -> list[int]:
    numbers = [values.whole(key, part) for part in re.split("[/,]", text)]
    if len(numbers) != count:
        raise Refusal(f"{key} takes {count} numbers with / between them, not {quote(text)}.")
    return numbers


def _counted(words: Words, key: str, least: int, most: int = values.LARGEST) -> dict[str, int]:
    number = words.number(key, least, most)
    return {} if number is None else {"piercing" if key == "pierce" else key: number}


def _meant(
    campaign: Campaign, typed: str, known: Collection[str], own: list[str], numbered: bool
) -> list[str]:
    """A whole name, or else what they have. With numbers of its own, `Sword` is a new thing."""
    stock = campaign.book.stock()
    found = stock.matching(typed, known)
    if [fold(name) for name in found] == [fold(typed)]:
        return found
    if theirs := matching(typed, own):
        return theirs
    if numbered and fold(typed) not in map(fold, stock.also_called):
        return [name for name in found if fold(name).startswith(fold(typed))]
    return found


def _not_one(typed: str, found: list[str], known: Collection[str], what: str, key: str) -> Refusal:
    near = listing(found, "or") or closest(typed, known)
    advice = f" Did you mean {near}?" if near else ""
    return Refusal(f"{quote(typed)} is not one stock {what}.{advice} Give a new one its {key}.")


@command(
    "weapon WHO … NAME [dc=N] [skill=S] [type=T] [pm=N] [pierce=N] [stun] [none]",
    "Give someone a weapon, or change one. A stock name brings its numbers.",
    'weapon ines "Flare gun" dc=5 pm=-1',
    needs=Feature.QUALITY,
    keywords=("stun", "none"),
    found_by="gun sword equip",
)
@_for_each
def weapon(play: Play, words: Words) -> None:
    campaign, gone, stun = play.campaign, words.flag("none"), words.flag("stun")
    character = need_character(campaign, words)
    typed, known = clean_name(words.rest()), weapons_for(campaign, character)
    if gone:
        name = choose(typed, [each.name for each in character.weapons], "weapon of theirs")
        return play.do(Equip(character.id, "weapons", name, None))
    numbered = any(word.key.lower() == "dc" for word in words.left)
    found = _meant(campaign, typed, known, [each.name for each in character.weapons], numbered)
    arm = known[found[0]] if len(found) == 1 else None
    changes: dict[str, Any] = {"stun": True} if stun else {}
    changes |= (
        _counted(words, "dc", -999) | _counted(words, "pm", -999) | _counted(words, "pierce", 0)
    )
    if arm is None:
        if "dc" not in changes:
            raise _not_one(typed, found, known, "weapon", "dc=N")
        changes["skill"] = "Firearms" if "Firearms" in campaign.book.skills else "Handguns"
    if skill := words.option("skill"):
        names = ability_names(campaign, character)
        changes["skill"] = names[choose(skill, names, "skill")]
        if changes["skill"] in MELEE_SKILLS:
            changes["type"] = "melee"
    if kind := words.option("type"):
        changes["type"] = values.one_of("type", kind, DAMAGE_TYPES)
    if campaign.offers(Feature.PULSES):
        changes.update(_columns_of_1986(words, arm, changes))
    return play.do(Equip(character.id, "weapons", arm.name if arm else capital(typed), changes))


def _columns_of_1986(
    words: Words, arm: Weapon | None, changes: Mapping[str, Any]
) -> Iterator[tuple[str, Any]]:
    for key in ("recoil", "ammo", "fired", "jam", "rof"):
        yield from _counted(words, key, 0).items()
    if text := words.option("range"):
        yield "ranges", _numbers("range", text, 3)
    if text := words.option("burst"):
        yield "burst", Burst(*map(abs, _numbers("burst", text, 4)))
    for key in ("double", "blast"):
        if text := words.option(key):
            yield key, values.yes(key, text)
    for key in ("draw", "reload"):
        if text := words.option(key):
            if not HANDLING.fullmatch(text.upper()):
                raise Refusal(
                    f"{key} takes AP such as 1S, or pulses such as 2T, not {quote(text)}."
                )
            yield key, text.upper()
    typed = {reach: text for reach in MELEE_RANGES if (text := words.option(reach))}
    blows = arm.blows if isinstance(arm, FirstWeapon) else {}
    if arm and arm.melee:
        # A blow goes by its range's numbers, so they are what dc= and pm= must overrule.
        blows = {
            at: (changes.get("pm", pm), changes.get("dc", dc)) for at, (pm, dc) in blows.items()
        }
    yield "blows", {**blows, **{reach: _numbers(reach, text, 2) for reach, text in typed.items()}}


@command(
    "armour WHO … NAME [melee=R] [impact=R] [beam=R] [none]",
    "Give someone armour, or change it. A rating is like 2 or 3A. In 1986, add covers=head,chest.",
    "armour ines Coat melee=1 impact=2A",
    needs=Feature.QUALITY,
    keywords=("none",),
    found_by="armor protection shield equip",
)
@_for_each
def armour(play: Play, words: Words) -> None:
    campaign, gone = play.campaign, words.flag("none")
    character = need_character(campaign, words)
    typed, worn = clean_name(words.rest()), [each.name for each in character.armour]
    if gone:
        return play.do(Equip(character.id, "armour", choose(typed, worn, "armour of theirs"), None))
    known = dict.fromkeys([*(each.name for each in campaign.book.armours), *worn])
    numbered = any(word.key.lower() in DAMAGE_TYPES for word in words.left)
    found = _meant(campaign, typed, known, worn, numbered)
    if len(found) != 1 and not (numbered or (words and not found)):
        raise _not_one(typed, found, known, "armour", "impact=N")
    ratings = {kind: rating for kind in DAMAGE_TYPES if (rating := words.option(kind))}
    changes: dict[str, Any] = {kind: values.protection(kind, r) for kind, r in ratings.items()}
    if campaign.offers(Feature.STAMINA):
        if covers := words.option("covers"):
            parts = {**_BODY, **{name: (name,) for name in LOCATION_NAMES}}
            named = [parts[choose(part, parts, "location")] for part in values.items(covers)]
            changes["covers"] = tuple(dict.fromkeys(sum(named, ())))
        changes |= _counted(words, "drag", 0, 99) | _counted(words, "vision", -99, 0)
    name = found[0] if len(found) == 1 else capital(typed)
    return play.do(Equip(character.id, "armour", name, changes))
