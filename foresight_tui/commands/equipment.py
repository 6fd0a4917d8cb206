"""Weapons and armour of the GM's own."""

import re

from msgspec.structs import replace

from foresight_tui.campaign import values
from foresight_tui.campaign.character import put_named, without_named
from foresight_tui.commands.characters import log_changes
from foresight_tui.commands.core.naming import need_character
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.rollers import ability_names
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.damage import LOCATION_NAMES
from foresight_tui.rules.foresight.gear import (
    DAMAGE_TYPES,
    LIMBS,
    MELEE_RANGES,
    MELEE_SKILLS,
    TORSO,
    Armour,
    Burst,
    Weapon,
)
from foresight_tui.rules.foresight.pulses import HANDLING
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, choose, clean_name, matching, quote

_BODY = {"torso": TORSO, "limbs": LIMBS, "legs": LIMBS[:2], "arms": LIMBS[2:], "all": ()}


def _numbers(key: str, text: str, *counts: int) -> list[int]:
    numbers = [values.whole(key, part) for part in re.split("[/,]", text)]
    if len(numbers) not in counts:
        raise Refusal(f"{key} takes {counts[0]} numbers with / between them, not {quote(text)}.")
    return numbers


@command(
    "weapon WHO NAME [dc=N] [skill=S] [type=T] [pm=N] [pierce=N] [stun] [none]",
    "Give someone a weapon, or change one. A stock name brings its numbers.",
    'weapon ines "Flare gun" dc=5 pm=-1',
    needs=Feature.QUALITY,
    keywords=("stun", "none"),
)
def weapon(play: Play, words: Words) -> None:
    gone, stun = words.flag("none"), words.flag("stun")
    character = need_character(play, words)
    typed = clean_name(words.rest())
    known = {each.name: each for each in (*play.book.weapons, *character.weapons)}
    if gone:
        name = choose(typed, [each.name for each in character.weapons], "weapon of theirs")
        return log_changes(
            play, character, replace(character, weapons=without_named(character.weapons, name))
        )
    found = matching(typed, known)
    if len(found) != 1 and not any(word.key.lower() == "dc" for word in words.left):
        raise Refusal(f"{quote(typed)} is not one stock weapon. Give a new one its dc=N.")
    gun = next(each.skill for each in play.book.weapons if each.skill in ("Firearms", "Handguns"))
    arm = known[found[0]] if len(found) == 1 else Weapon(capital(typed), gun, 0)
    if skill := words.option("skill"):
        names = ability_names(play, character)
        skill = names[choose(skill, names, "skill")]
        arm = replace(arm, skill=skill, type="melee" if skill in MELEE_SKILLS else arm.type)
    if kind := words.option("type"):
        arm = replace(arm, type=values.one_of("type", kind, DAMAGE_TYPES))
    counted = {"dc": "dc", "pm": "pm", "pierce": "piercing"}
    if play.offers(Feature.PULSES):
        counted |= {key: key for key in ("recoil", "ammo", "fired", "jam")}
        arm = _with_1986_columns(arm, words)
    for key, field in counted.items():
        if (number := words.number(key, -999 * (key in ("dc", "pm")))) is not None:
            arm = replace(arm, **{field: number})
    arm = replace(arm, stun=arm.stun or bool(stun))
    return log_changes(
        play, character, replace(character, weapons=put_named(character.weapons, arm))
    )


def _with_1986_columns(arm: Weapon, words: Words) -> Weapon:
    if text := words.option("range"):
        short, long, farthest = _numbers("range", text, 3)
        arm = replace(arm, ranges=(short, long, farthest))
    if text := words.option("burst"):
        rounds, dc, recoil, jam = map(abs, _numbers("burst", text, 4))
        arm = replace(arm, burst=Burst(rounds, dc, recoil, jam))
    if text := words.option("double"):
        arm = replace(arm, double=values.yes("double", text))
    for key in ("draw", "reload"):
        if text := words.option(key):
            if not HANDLING.fullmatch(text.upper()):
                raise Refusal(
                    f"{key} takes AP such as 1S, or pulses such as 2T, not {quote(text)}."
                )
            arm = replace(arm, **{key: text.upper()})
    for reach in MELEE_RANGES:
        if text := words.option(reach):
            pm, dc = _numbers(reach, text, 2)
            arm = replace(arm, blows={**arm.blows, reach: (pm, dc)})
    return arm


@command(
    "armour WHO NAME [melee=R] [impact=R] [beam=R] [none]",
    "Give someone armour, or change it. A rating is like 2 or 3A. In 1986, add covers=head,chest.",
    "armour ines Coat melee=1 impact=2A",
    needs=Feature.QUALITY,
    keywords=("none",),
)
def armour(play: Play, words: Words) -> None:
    gone = words.flag("none")
    character = need_character(play, words)
    typed = clean_name(words.rest())
    known = {each.name: each for each in (*play.book.armours, *character.armour)}
    if gone:
        name = choose(typed, [each.name for each in character.armour], "armour of theirs")
        return log_changes(
            play, character, replace(character, armour=without_named(character.armour, name))
        )
    found = matching(typed, known)
    if len(found) != 1 and not words:
        raise Refusal(f"{quote(typed)} is not one stock armour. Give a new one its impact=N.")
    piece = known[found[0]] if len(found) == 1 else Armour(capital(typed))
    for kind in DAMAGE_TYPES:
        if rating := words.option(kind):
            piece = replace(piece, **{kind: values.protection(kind, rating)})
    if play.offers(Feature.STAMINA):
        if covers := words.option("covers"):
            parts = {**_BODY, **{name: (name,) for name in LOCATION_NAMES}}
            named = [parts[choose(part, parts, "location")] for part in values.items(covers)]
            piece = replace(piece, covers=tuple(dict.fromkeys(sum(named, ()))))
        for key, least, most in (("drag", 0, 99), ("vision", -99, 0)):
            if (number := words.number(key, least, most)) is not None:
                piece = replace(piece, **{key: number})
    return log_changes(
        play, character, replace(character, armour=put_named(character.armour, piece))
    )
