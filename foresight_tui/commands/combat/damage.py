"""Harm that no attack roll led to, and recovery out of turn."""

from msgspec.structs import replace

from foresight_tui.campaign import values
from foresight_tui.commands.opposed import read_quality
from foresight_tui.commands.parsing.attacks import (
    HIT_DICE,
    HIT_OPTIONS,
    hittable,
    take_aim,
    take_bearer,
    take_overruled,
)
from foresight_tui.commands.parsing.each import for_each_named
from foresight_tui.commands.parsing.names import (
    named_character,
    need_characters,
    one_or_selected,
    take_name,
)
from foresight_tui.commands.parsing.terms import take_secrecy, take_terms, take_toughness
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.attack import hit_of
from foresight_tui.game.combat.damage import Damage
from foresight_tui.game.combat.pain import Recover, own_recovery
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.first.gear import FirstWeapon
from foresight_tui.rules.ruleset import Feature


@command(
    "damage WHO … [dc=]N [qr=N] [type=T] [pierce=N] [armour=R] [scale=N] [stun] [pain=DIE]",
    "Deal direct or area damage. With no qr=, each gets a random one. wounds=N skips the sums.",
    "damage teo dc=8 qr=3 pain=10",
    "damage party dc=6 type=beam",
    needs=Feature.QUALITY,
    keys=(Key("d", "damage", "combat", "{who} "),),
    syntax="roll",
    options=(*HIT_OPTIONS, "qr", "armour", "scale", "wounds", "weapon"),
    dice={"pain": 100, "location": 10, "random": 10},
    keywords=("stun", "secret", "party"),
    previews=True,
    found_by="hurt wound fall explosion trap",
)
def damage(play: Play, words: Words) -> None:
    later = words.take(
        lambda w: (
            w.kind != "word" or w.keyword.isdigit() or w.keyword in ("secret", "public", "stun")
        )
    )
    targets = tuple(map(hittable, need_characters(play.campaign, words, play.selected)))
    words.left += later
    play.do(revise_damage(play, words, Damage(targets)))


@revises(Damage, "damage")
def revise_damage(play: Play, words: Words, action: Damage) -> Damage:
    campaign, hit = play.campaign, action.hit
    if any(word.keyword.isdigit() or word.key in ("dc", "weapon") for word in words.left):
        if any(word.key == "wounds" for word in words.left):
            raise Refusal("wounds= skips the sums, so it takes no DC or weapon. Give one or other.")
        action = replace(action, levels=None)
    if typed := words.option("weapon"):
        stock = {each.name: each for each in campaign.book.weapons}
        weapon = stock[campaign.book.stock().choose(typed, stock, "stock weapon")]
        hit = hit_of(weapon) if weapon.dc or weapon.melee else None
        action = replace(action, twice=isinstance(weapon, FirstWeapon) and weapon.double)
    if any(word.keyword.isdigit() for word in words.left):
        dc = words.one(lambda word: word.keyword.isdigit() or word.key == "dc", "the DC")
        hit = Hit(values.whole("dc", dc, 0))
        action = replace(action, overruled=replace(action.overruled, dc=None))
    if name := words.option("target"):
        targets, new = list(action.targets), hittable(named_character(campaign, name))
        if len(targets) > 1 and play.picked is None:
            raise Refusal("That hit several. Say in whose place: `amend who=WHO target=WHO`.")
        old, targets[play.picked or 0] = targets[play.picked or 0], new
        if targets.count(new) > 1:
            raise Refusal(f"{campaign.characters[new].name} was hit by that already.")
        action = replace(
            action, targets=tuple(targets), dice=action.dice.handed_over({old: new}, HIT_DICE)
        )
    if pain := words.dice():
        play.typed["pain"] = pain
    levels, quality, rating = (
        words.number("wounds", 0, 99),
        words.option("qr"),
        words.option("armour"),
    )
    action = replace(
        action,
        hit=hit,
        overruled=take_overruled(words, action.overruled),
        quality=read_quality(quality) if quality else action.quality,
        levels=action.levels if levels is None else levels,
        aimed_at=take_aim(words) or action.aimed_at,
        scale=words.number("scale", 1) or action.scale,
        protection=values.protection("armour", rating) if rating else action.protection,
        toughness=take_bearer(words) or action.toughness,
        secret=bool(take_secrecy(words, action.secret)),
    )
    if hit is None and action.overruled.dc is None and action.levels is None:
        raise Refusal("How much damage? Give dc=8, weapon=pistol or wounds=2.")
    words.finish()
    return action


@command(
    "recover [WHO …] [MODIFIERS] [=DIE]",
    "Roll to get over being Stunned or Shaken, outside the turn order.",
    needs=Feature.QUALITY,
    syntax="roll",
    previews=True,
)
@for_each_named(lambda _, rest: take_name(rest, ("EN", "WP")))
def recover(play: Play, words: Words) -> None:
    character = one_or_selected(play, words)
    if not own_recovery(play.game, character):
        raise Refusal(
            f"{character.name} has nothing to roll against. `set NAME clear` wakes anyone."
        )
    play.do(revise_recovery(play, words, Recover(character.id)))


@revises(Recover, "recover")
def revise_recovery(play: Play, words: Words, action: Recover) -> Recover:
    play.type_die(words.die())
    ability = take_toughness(words, action.ability)
    return replace(
        action, ability=ability, terms=take_terms(play.campaign, words, action.who, action.terms)
    )
