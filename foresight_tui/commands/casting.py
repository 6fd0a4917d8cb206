"""Casting a spell in one line, and keeping it under its name."""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character, CurrentCharacter
from foresight_tui.campaign.order import acting
from foresight_tui.campaign.spell import Spell
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import NO_TERMS
from foresight_tui.commands.parsing.attacks import HIT_DICE, hittable, take_overruled
from foresight_tui.commands.parsing.attempts import not_a_task, take_ability
from foresight_tui.commands.parsing.names import (
    longest_match,
    named_character,
    need_character,
    need_characters,
    nobody_called,
    or_default,
    take_character,
    take_name,
)
from foresight_tui.commands.parsing.terms import (
    TASK_KEYWORDS,
    TASK_OPTIONS,
    take_push,
    take_terms,
    tracks_of,
)
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.casting import Cast, KeepSpell
from foresight_tui.game.combat.attack import Overruled
from foresight_tui.rules.foresight.current.exhaustion import POOLS
from foresight_tui.rules.foresight.current.rounds import AT_ONCE
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, choose, clean_name, fold, listing, matching

_HIT_OPTIONS = ("dc", "type", "pierce")
_POOLS = tuple(map(str.lower, POOLS))


def _spells(character: Character | None) -> dict[str, Spell]:
    return {each.name: each for each in character.of(CurrentCharacter).spells} if character else {}


def _knows(character: Character, words: Words) -> bool:
    spells = _spells(character)
    return bool(spells and longest_match(words, lambda typed: matching(typed, spells))[0])


def _knowers(campaign: Campaign, words: Words) -> list[Character]:
    return [c for c in campaign.characters.values() if c.kind != "template" and _knows(c, words)]


def _take_caster(play: Play, words: Words) -> Character:
    """With no name, it is whoever is acting, unless the spell is another's."""
    campaign = play.campaign
    usual = acting(campaign) or campaign.characters.get(play.selected)
    phrases = {fold(phrase) for phrase in words.phrases()}
    if not phrases.intersection(map(fold, _spells(usual))) and (
        named := take_character(campaign, words)
    ):
        return named
    if usual and _knows(usual, words):
        return usual
    knowers = _knowers(campaign, words)
    if len(knowers) > 1:
        raise Refusal(f"Who casts it? It could be {listing((c.name for c in knowers), 'or')}.")
    if not knowers and not usual and words.phrases():
        raise nobody_called(campaign, words.phrases()[0])
    return or_default(campaign, knowers[0] if knowers else usual, 0)


def _take_spell(campaign: Campaign, caster: Character, words: Words) -> Spell:
    """One that they know, or else a pool and a skill."""
    own, pools = caster.of(CurrentCharacter), tracks_of(caster)[1:]
    pool = next((each for each in pools if words.flag(each.lower())), "")
    if name := take_name(words, list(_spells(caster))):
        return replace(known := _spells(caster)[name], pool=pool or known.pool)
    if not (skill := take_ability(campaign, caster, words)):
        if not words.phrases():
            raise Refusal("Cast what? Name a spell, or the skill that weaves it.")
        if others := _knowers(campaign, words):
            names = listing(each.name for each in others)
            raise Refusal(f"{caster.name} does not know that spell. Those who do: {names}.")
        raise not_a_task(campaign, words, caster, named=True)
    return Spell(pool or own.pool_of(skill) or next(iter(own.pools), POOLS[0]), skill)


def _with_hit(words: Words, spell: Spell) -> Spell:
    overruled = take_overruled(words, Overruled())
    if overruled == Overruled():
        return spell
    if spell.hit is None and overruled.dc is None:
        raise Refusal("How much damage does it do? Add dc=8, or the like.")
    return replace(spell, hit=overruled.on(spell.hit or Hit(0)))


@command(
    "cast [WHO] SPELL | [POOL] SKILL [vs WHO …] [MODIFIERS] [dc=N type=T] [=DIE =DIE] [as=NAME]",
    "Gather, weave, and deal any damage at the weave's QR. Modifiers are the weave's. Two dice are "
    "the gather's and the weave's, and as= keeps the spell under that name.",
    "cast noor mana theory vs s1-s3 dc=8 type=beam =10 =20 as=Fireball",
    "cast fireball vs s4 -1range push",
    needs=Feature.EXHAUSTION,
    keys=(Key("S", "cast", "combat", "{who} "),),
    syntax="roll",
    options=(*TASK_OPTIONS, *_HIT_OPTIONS, "push", "as", "target"),
    dice={"gather": 100, "pain": 100, "location": 10, "toughness": 100},
    keywords=(*TASK_KEYWORDS, "vs", "push", "stun", *_POOLS),
    previews=True,
    found_by="spell magic sorcery power",
)
def cast(play: Play, words: Words) -> None:
    name = words.option("as")
    later = words.take(lambda w: w.kind in ("die", "option") or w.keyword in ("secret", "push"))
    caster = _take_caster(play, words)
    spell = _take_spell(play.campaign, caster, words)
    words.left += later
    action = revise_cast(play, words, Cast(caster.id, spell))
    if action.spell.hit and not action.targets:
        play.report.afterword.append("Nobody is named after `vs`, so it harms nobody.")
    if name:
        named = replace(action.spell, name=capital(clean_name(name)))
        action = replace(action, spell=named, keeps=True)
    play.do(action)


@revises(Cast, "cast")
def revise_cast(play: Play, words: Words, action: Cast) -> Cast:
    campaign, dice, targets = play.campaign, words.dice(), action.targets
    if len(dice) > 2:
        raise Refusal("A casting takes two dice: the gather's, then the weave's.")
    thrown = {die.name for die, _ in action.dice.faces}
    fizzled = "gather" in thrown and "main" not in thrown
    names = ("gather", "main") if len(dice) == 2 or fizzled else ("main",)
    for name, face in zip(names, dice, strict=False):
        play.type_die(face, name)
    versus, after = words.cut("vs")
    if versus:
        targets = tuple(map(hittable, need_characters(campaign, after, able=True)))
        words.left += after.left
    if named := words.option("target"):
        if len(targets) > 1:
            raise Refusal("That was cast at several. Name them all again: `amend vs WHO …`.")
        targets = (hittable(named_character(campaign, named)),)
    gone = (who for who in action.targets if who not in targets)
    heirs = dict(zip(gone, (who for who in targets if who not in action.targets), strict=False))
    action = replace(action, dice=action.dice.handed_over(heirs, HIT_DICE))
    spell, push = (
        _with_hit(words, action.spell),
        take_push(campaign, words, action.who, action.push),
    )
    terms = take_terms(campaign, words, action.who, action.terms, AT_ONCE)
    return replace(action, spell=spell, targets=targets, terms=terms, push=push)


@command(
    "spell WHO [NAME [POOL] SKILL [MODIFIERS] [dc=N type=T pierce=N stun] | NAME none]",
    "Give someone a spell, which `cast` then takes by name. With no name, it lists theirs.",
    'spell noor "Shock Touch" mana theory -1 dc=6 stun',
    "spell noor",
    needs=Feature.EXHAUSTION,
    syntax="roll",
    options=_HIT_OPTIONS,
    keywords=("stun", "none", *_POOLS),
)
def keep_spell(play: Play, words: Words) -> None:
    campaign = play.campaign
    caster = need_character(campaign, words, play.selected)
    if not words:
        known = [f"{name}: {spell.summary}" for name, spell in _spells(caster).items()]
        return play.say(*known or [f"{caster.name} knows no spells."])
    if words.flag("none"):
        return play.do(KeepSpell(caster.id, choose(words.rest(), _spells(caster), "spell"), None))
    return _keep(play, caster, words.word(), words)


def save_casting(play: Play, name: str, words: Words) -> None:
    """For `save NAME cast …`. Whom it is cast at, and the dice, are no part of the spell."""
    words.dice()
    versus, after = words.cut("vs")
    if versus:
        need_characters(play.campaign, after)
        words.left += after.left
    _keep(play, _take_caster(play, words), name, words)
    words.finish()


def _keep(play: Play, caster: Character, name: str, words: Words) -> None:
    campaign, name = play.campaign, capital(clean_name(name))
    spell = _with_hit(words, _take_spell(campaign, caster, words))
    terms = take_terms(campaign, words, caster.id)
    if replace(terms, modifiers=(), traits=()) != NO_TERMS:
        raise Refusal("A spell keeps modifiers and damage. The rest goes on the `cast` line.")
    spell = replace(spell, modifiers=(*spell.modifiers, *terms.modifiers))
    play.do(KeepSpell(caster.id, name, spell))
