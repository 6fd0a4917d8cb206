"""Tiring and resting."""

from msgspec.structs import replace

from foresight_tui.campaign.character import CurrentCharacter
from foresight_tui.campaign.values import one_of
from foresight_tui.commands.parsing.amounts import no_spare_faces
from foresight_tui.commands.parsing.attempts import take_ability
from foresight_tui.commands.parsing.each import for_each_named
from foresight_tui.commands.parsing.names import need_ids, one_or_selected, take_name
from foresight_tui.commands.parsing.terms import (
    TASK_KEYWORDS,
    TASK_OPTIONS,
    take_push,
    take_terms,
    take_toughness,
    tracks_of,
)
from foresight_tui.commands.parsing.times import read_length, split_faces
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import command, revises
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.exhaustion import Exert, Gather, Rest
from foresight_tui.game.fatigue import RESTS, Exercise, Refresh
from foresight_tui.rules.foresight.current.exhaustion import POOLS
from foresight_tui.rules.foresight.first import body
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import listing

_ROLLS = {
    "needs": Feature.EXHAUSTION,
    "syntax": "roll",
    "options": (*TASK_OPTIONS, "push"),
    "keywords": (*TASK_KEYWORDS, "push", "fatigue", "mana", "piety", "spirit"),
    "dice": {"toughness": 100},
    "previews": True,
}


@command(
    "exert [WHO …] [TRACK] [EN|WP] [MODIFIERS] [=DIE]",
    "Roll toughness against hard effort. A failure adds a level of Fatigue, or of the track named.",
    "exert teo -1 =80",
    found_by="fatigue tired",
    **{**_ROLLS, "options": TASK_OPTIONS},
)
@for_each_named(lambda who, rest: take_name(rest, ("EN", "WP", *tracks_of(who))))
def exert(play: Play, words: Words) -> None:
    play.do(revise_exertion(play, words, Exert(one_or_selected(play, words).id)))


@revises(Exert, "exert")
def revise_exertion(play: Play, words: Words, action: Exert) -> Exert:
    play.type_die(words.die())
    track = take_name(words, tracks_of(play.campaign.characters.get(action.who))) or action.track
    ability = take_toughness(words, action.ability)
    terms = take_terms(play.campaign, words, action.who, action.terms)
    return replace(action, track=track, ability=ability, terms=terms)


@command(
    "gather [WHO] POOL [SKILL] [MODIFIERS] [=DIE] [push]",
    "Gather power. The skill is remembered for that pool.",
    "gather ines mana wp =50",
    found_by="mana magic spell",
    **_ROLLS,
)
def gather(play: Play, words: Words) -> None:
    caster = one_or_selected(play, words).of(CurrentCharacter)
    play.type_die(words.die())
    pool = take_name(words, tracks_of(caster)[1:]) or next(iter(caster.pools), "")
    if not pool:
        raise Refusal(f"Which pool? Try {listing(POOLS, 'or')}, or `set NAME pool:chi=WP`.")
    play.do(revise_gathering(play, words, Gather(caster.id, pool)))


@revises(Gather, "gather")
def revise_gathering(play: Play, words: Words, action: Gather) -> Gather:
    campaign = play.campaign
    play.type_die(words.die())
    push = take_push(campaign, words, action.who, action.push)
    skill = take_ability(campaign, play.game.character(action.who), words) or action.skill
    terms = take_terms(campaign, words, action.who, action.terms)
    return replace(action, skill=skill, push=push, terms=terms)


@command(
    "rest [WHO … | party] [TRACK] [fully] [helped]",
    "Clear one level of each exhaustion track, or all of them with `fully`. `spend` then puts "
    "its time on the clock.",
    "rest party",
    needs=Feature.EXHAUSTION,
    keywords=("party", "fully", "helped"),
    found_by="sleep camp",
)
def rest(play: Play, words: Words) -> None:
    helped, fully = bool(words.flag("helped")), bool(words.flag("fully"))
    everyone = need_ids(play, words)
    tracks = (track for who in everyone for track in tracks_of(play.campaign.characters[who]))
    play.do(Rest(everyone, take_name(words, list(dict.fromkeys(tracks))), helped, fully))
    if not play.report.said(play.campaign):
        play.say("Nobody there is tired.")


@command(
    "rest [WHO … | party] [breather | meal | nap | sleep]",
    "Get fatigue points back. `spend` then puts the time on the clock.",
    "rest party sleep",
    needs=Feature.STAMINA,
    keywords=("party", *RESTS),
    found_by="sleep camp",
)
def rest_1986(play: Play, words: Words) -> None:
    kind = words.flag(*RESTS) or "breather"
    play.do(Refresh(need_ids(play, words), kind))


@command(
    "exercise [WHO … | party] PACE TIME",
    "Spend fatigue points on travel: amble, stroll, jog, run or sprint.",
    "exercise party stroll 2h",
    needs=Feature.STAMINA,
    keywords=("party", *body.PACES),
)
def exercise(play: Play, words: Words) -> None:
    pace = one_of("The pace", words.flag(*body.PACES), body.PACES)
    start = next((n for n, w in enumerate(words.left) if w.keyword[:1].isdigit()), len(words.left))
    text, faces = split_faces(" ".join(word.typed for word in words.left[start:]))
    words.left = [word for word in words.left[:start] if word.keyword != "for"]
    who, seconds = need_ids(play, words), read_length(play, text).rolled(play, faces)
    no_spare_faces(faces)
    play.do(Exercise(who, pace, seconds))
