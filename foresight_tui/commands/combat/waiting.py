"""Today's choices on a turn: acting, waiting, pre-empting and reacting."""

from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.order import acting, combatant_of, members
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.combat.fights import do_in_fight, not_begun
from foresight_tui.commands.parsing.attempts import take_ability
from foresight_tui.commands.parsing.initiative import take_initiative
from foresight_tui.commands.parsing.names import (
    need_characters,
    need_fighting,
    one_or_selected,
    take_characters,
    take_group_word,
    take_member,
)
from foresight_tui.commands.parsing.terms import TASK_OPTIONS, take_terms
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.current.reactions import React
from foresight_tui.game.combat.current.waiting import Act, GoAfter, Preempt, Wait
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.current.rounds import BOTH_ACTIONS, REACTIONS
from foresight_tui.rules.ruleset import Feature

_IN_A_ROUND = {"needs": Feature.ROUNDS, "unavailable": not_begun, "shows": "combat"}


@command(
    "act [WHO] [secondary] [TEXT]",
    "Count an action that is not an attack. A roll takes `both`, `triple` or `concentrating`.",
    keys=(Key("s", "other action", "combat", "{who} secondary ", firm=True),),
    keywords=tuple(BOTH_ACTIONS),
    **_IN_A_ROUND,
)
def act(play: Play, words: Words) -> None:
    secondary = words.flag(*BOTH_ACTIONS) == "secondary"
    everyone = _take_group(play.campaign, words) or [take_member(play.campaign, words)]
    text = words.text()
    for who in everyone:
        play.do(Act(who.id, "secondary" if secondary else "primary", text))


def _take_group(campaign: Campaign, words: Words) -> list[Character]:
    """A group, or names that are plainly a list, since a second may start the free text."""
    everyone = take_group_word(campaign, words, able=True) or _take_list(campaign, words)
    for each in everyone:
        need_fighting(campaign, each)
    return everyone


def _take_list(campaign: Campaign, words: Words) -> list[Character]:
    """`amy and bo`, `amy, bo` or `g1 g2`."""
    said = [word.keyword for word in words.left]
    labels = [*takewhile(lambda word: word[-1:].isdigit() and word in campaign.roster.ids, said)]
    end = max(1, len(labels))
    while end < len(said) and (said[end - 1].endswith(",") or said[end] in ("and", "&")):
        end += 2 if said[end] in ("and", "&") else 1
    listed = Words(words.left[:end])
    with suppress(Refusal):
        if len(everyone := take_characters(campaign, listed, able=True)) > 1 and not listed:
            words.skip(end)
            return everyone
    return []


@command(
    "wait [WHO] [TRIGGER]",
    "Hold an action, until it is used or their declaration comes again.",
    "init",
    "wait teo anyone draws",
    keys=(Key("w", "wait", "combat", "{who} ", firm=True),),
    **_IN_A_ROUND,
)
def wait(play: Play, words: Words) -> None:
    # A trigger may well start with a name, so only someone who could wait is taken for the waiter.
    campaign = play.campaign
    named = campaign.roster.matching(words.left[0].text) if words else []
    is_named = len(named) == 1 and len(words.left[0].text) > 1 and combatant_of(campaign, named[0])
    everyone = _take_group(campaign, words) or [
        take_member(campaign, words if is_named else Words())
    ]
    trigger, order = words.text(), [who.id for _, who in members(play.game, play.game.in_play)]
    # In the fight's order, so that the turn passes over those who come one after another.
    for who in sorted(everyone, key=lambda each: order.index(each.id)):
        do_in_fight(play, Wait(who.id, trigger))


def _check_waiters(campaign: Campaign, waiters: tuple[int, ...]) -> None:
    if (actor := acting(campaign)) is None:
        raise Refusal("Nobody is acting yet.")
    if actor.id in waiters:
        raise Refusal(f"It is {actor.name}'s turn already. Name someone who is waiting.")


@command(
    "after WHO …",
    "A waiter goes just after the action under way.",
    "init ines=1",
    "wait teo",
    "after teo",
    keys=(Key("g", "go after", "combat", "{waiter}", enter=True),),
    **_IN_A_ROUND,
)
def after(play: Play, words: Words) -> None:
    campaign = play.campaign
    if not words and not any(each.is_waiting for each, _ in members(campaign, play.game.in_play)):
        raise Refusal("Nobody is waiting. `wait` holds an action.")
    waiters = tuple(need_fighting(campaign, each) for each in need_characters(campaign, words))
    _check_waiters(campaign, waiters)
    do_in_fight(play, GoAfter(waiters))


@command(
    "preempt WHO [MODIFIERS] [=DIE] [WHO …]",
    "A waiter rolls Coordination to go just before the action under way. Name rivals on one line.",
    "init ines=1",
    "wait teo",
    "preempt teo =12",
    keys=(Key("p", "pre-empt", "combat", "{waiter} "),),
    syntax="roll",
    previews=True,
    **_IN_A_ROUND,
)
def preempt(play: Play, words: Words) -> None:
    named, dice = take_initiative(play.campaign, words, lambda who: DieName("main", who))
    if not named.who:
        raise Refusal("Who pre-empts? Name someone who is waiting.")
    _check_waiters(play.campaign, named.who)
    do_in_fight(play, Preempt(named.who, dice=dice))


@command(
    "react [WHO] [parry | dodge | flinch | cover | ABILITY] [MODIFIERS] [=DIE]",
    "Roll a reaction: −2 for the first in a round, −4 for the second, and so on.",
    "init",
    "react teo dodge -1 =30",
    keys=(Key("r", "react", "combat", "{who} "),),
    syntax="roll",
    options=TASK_OPTIONS,
    keywords=tuple(REACTIONS),
    previews=True,
    **_IN_A_ROUND,
)
def react(play: Play, words: Words) -> None:
    kind = words.flag(*REACTIONS)
    play.type_die(words.die())
    who = need_fighting(play.campaign, one_or_selected(play, words))
    play.do(revise_reaction(play, words, React(who, kind)))


@revises(React, "react")
def revise_reaction(play: Play, words: Words, action: React) -> React:
    campaign, kind = play.campaign, words.flag(*REACTIONS) or action.kind
    play.type_die(words.die())
    ability = take_ability(campaign, play.game.character(action.who), words) or action.ability
    terms = take_terms(campaign, words, action.who, action.terms)
    return replace(action, kind=kind, ability=ability, terms=terms)
