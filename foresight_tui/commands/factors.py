"""Decisive Factor rolls, plain and opposed."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.order import acting, combatant_of
from foresight_tui.campaign.values import one_of
from foresight_tui.commands.combat.engaging import ATTACK_KEY
from foresight_tui.commands.core.attempts import OPTIONS, gear_of, is_pair, read_attempt
from foresight_tui.commands.core.composing import last_roll
from foresight_tui.commands.core.naming import need_party, take_character
from foresight_tui.commands.core.play import Outlook, Play
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.saved_tasks import expand_saved
from foresight_tui.commands.core.throws import (
    Rerolls,
    foreseen,
    fraction,
    log_throw,
    outlook_of_attempt,
    take_rerolls,
    throw_data,
    throw_of,
    title_of,
)
from foresight_tui.commands.core.words import Words, roll_words, spelled
from foresight_tui.commands.opposing import OPPOSE_KEY, odds_line, side_names
from foresight_tui.commands.tasks import TASK_KEY
from foresight_tui.errors import Refusal
from foresight_tui.rules.contest import Winner
from foresight_tui.rules.decisive import engine
from foresight_tui.rules.decisive.engine import TIE_RULES, Attempt, Throw, TieRule
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import joined, percent

_KEYWORDS = ("adv", "dis", "secret")
_ROLLS = {
    "needs": Feature.FACTORS,
    "syntax": "roll",
    "options": OPTIONS,
    "previews": True,
    "amends": True,
    "repeats": True,
}


class Side(NamedTuple):
    attempt: Attempt
    dice: Words  # those that were typed
    thrown: Throw | None = None  # if it was rolled before it was opposed


def _side(play: Play, words: Words, default: int) -> Side:
    return Side(read_attempt(play, words, default), words)


def _roll(play: Play, side: Side, rerolls: Rerolls, main: bool) -> dict[str, Any]:
    throw = throw_of(play, side.attempt, side.dice, rerolls)
    log_throw(play, throw, main)
    chance = fraction(engine.chance_of(side.attempt))
    return {"chance": chance, **throw_data(throw), "success": throw.success}


@command(
    "task [WHO] ATTRIBUTE/SKILL [diff=N] [GEAR] [help=WHO] [adv | dis] [secret]",
    "Roll the factor and fudge dice, or type them: factor=, fudge= and luck=. "
    "assist=N is any other help, and fixed=FACTOR sets what decides it.",
    "task 3/4 diff=4 assist=2 adv",
    "task ines agility/ranged bow factor=skill fudge=-1",
    keys=(TASK_KEY,),
    keywords=_KEYWORDS,
    **_ROLLS,
)
def task(play: Play, words: Words) -> None:
    expand_saved(play, words)
    if words.flag("party"):
        return party(play, words)
    rerolls, side = take_rerolls(words), _side(play, words, play.selected)
    play.foresee(lambda: outlook_of_attempt(play, foreseen(side.attempt, side.dice)))
    return play.data.update(_roll(play, side, rerolls, main=True))


@command(
    "party ATTRIBUTE/SKILL [diff=N] …",
    "Roll for every PC who is present.",
    "party wits/notice diff=3",
    keywords=_KEYWORDS,
    **_ROLLS,
)
def party(play: Play, words: Words) -> None:
    rerolls, line = take_rerolls(words), words.take(lambda word: True)
    if take_character(play, Words(line)):
        raise Refusal("A party roll is for every PC, so it takes no name.")
    sides = [
        _side(play, Words([*roll_words(spelled(pc.name, always=True), ()), *line]), pc.id)
        for pc in need_party(play)
    ]
    if sides[0].dice:
        raise Refusal("Each PC has dice of their own. To type them, roll one PC at a time.")

    def outlook() -> Outlook:
        attempts = (side.attempt for side in sides)
        lines = [joined(title_of(each), percent(engine.chance_of(each))) for each in attempts]
        return Outlook("Party", lines=lines)

    play.foresee(outlook)
    play.data["rolls"] = [
        {"name": side.attempt.name, **_roll(play, side, rerolls, main=side is sides[0])}
        for side in sides
    ]


def _contest_outlook(first: Side, second: Side, tie: TieRule) -> Outlook:
    opening = first.thrown or foreseen(first.attempt, first.dice)
    odds = engine.opposed_odds(opening, foreseen(second.attempt, second.dice), tie)
    return Outlook(
        f"{title_of(first.attempt)} vs {title_of(second.attempt)}",
        lines=[odds_line(odds, *side_names(first.attempt.name, second.attempt.name))],
        data={"odds": {winner: fraction(chance) for winner, chance in odds.items()}},
    )


def _verdict(winner: Winner, level: bool, tie: TieRule, first: str, second: str) -> str:
    if winner == "tie":
        return "A tie, with mixed results."
    won, lost = {
        "combat": (f"{first} hits {second}.", f"{first} misses {second}."),
        "magic": (f"{first}'s spell affects {second}.", f"{second} resists {first}'s spell."),
        "mixed": (f"{first} wins.", f"{second} wins."),
    }[tie]
    if level:
        return f"{won} A tie goes to the {'attacker' if tie == 'combat' else 'caster'}."
    return won if winner == "first" else lost


def _contest(play: Play, first: Side, second: Side, tie: TieRule, rerolls: Rerolls) -> None:
    play.foresee(lambda: _contest_outlook(first, second, tie))
    rollers = [c for side in (first, second) if (c := play.characters.get(side.attempt.who))]
    # One side's roll alone would tell the players that someone unseen is there.
    secret = first.attempt.secret or second.attempt.secret or any(c.hidden for c in rollers)

    def thrown(side: Side) -> Throw:
        throw = throw_of(play, replace(side.attempt, secret=secret), side.dice, rerolls)
        log_throw(play, throw, main=side is first, opposed=True)
        return throw

    opening, answer = first.thrown or thrown(first), thrown(second)
    winner = engine.winner_of(opening.total, answer.total, tie)
    names = side_names(first.attempt.name, second.attempt.name)
    text = _verdict(winner, opening.total == answer.total, tie, *names)
    # That it was a tie would give away an NPC's total.
    play.log(text, "" if secret else _verdict(winner, False, tie, *names), rollers)
    play.data.update(
        winner=winner,
        first={**throw_data(opening), "success": winner == "first"},
        second={**throw_data(answer), "success": winner == "second"},
    )
    play.data.update(play.data["second" if first.thrown else "first"])


@command(
    "oppose [ROLL vs] ROLL [combat | magic]",
    "Roll one side against another, or against the last roll. A tie is mixed, or goes to the first "
    "in combat and magic.",
    "oppose 3/4 vs 2/5 magic",
    keys=(OPPOSE_KEY,),
    keywords=(*_KEYWORDS, "vs", "combat", "magic"),
    splits=("vs",),
    **_ROLLS,
)
def oppose(play: Play, words: Words) -> None:
    rerolls, tie = take_rerolls(words), one_of("", words.flag(*TIE_RULES) or "mixed", TIE_RULES)
    two_sided, others = words.cut("vs")
    if two_sided:
        first, second = _side(play, words, play.selected), _side(play, others, play.selected)
    elif (entry := last_roll(play)) and isinstance(entry.roll, Throw):
        first = Side(entry.roll.attempt, Words(), entry.roll)
        second = _side(play, words, play.selected)
    else:
        raise Refusal("There is no roll to oppose yet. Give both sides: oppose ROLL vs ROLL.")
    _contest(play, first, second, tie, rerolls)


def _habit(attempt: Attempt, character: Character | None) -> str:
    """The pair and the gear, as they would be typed again."""
    pair = "/".join(each.name or str(each.value) for each in (attempt.attribute, attempt.skill))
    gear = [each.name for each in attempt.assists if each.name in gear_of(character)]
    return " ".join(spelled(word, always=True) for word in dict.fromkeys((pair, *gear)))


def _lacks_pair(words: Words) -> bool:
    return not any(map(is_pair, words.left))


def _last_attack(combatant: Combatant | None) -> tuple[Words, Words]:
    """What they attacked with, and what their target answered with."""
    own = Words(roll_words(combatant.weapon if combatant else "", ()))
    return own, own.cut("vs")[1]


@command(
    "attack [WHO] [ROLL] [vs TARGET [ROLL]]",
    "An opposed roll in which a tie hits. The target rolls the same pair unless you say. "
    "In a fight, what you leave out is as in their last attack.",
    "attack ines agility/ranged bow vs teo agility/melee",
    keys=(replace(ATTACK_KEY, line="{who} ", firm=True),),
    keywords=(*_KEYWORDS, "vs"),
    splits=("vs",),
    **_ROLLS,
)
def attack(play: Play, words: Words) -> None:
    rerolls, (_, others) = take_rerolls(words), words.cut("vs")
    for side in (words, others):
        expand_saved(play, side)
    attacker = take_character(play, words.copy()) or acting(play)
    who = attacker.id if attacker else play.selected
    combatant = combatant_of(play, who)
    last_roll_words, last_defence = _last_attack(combatant)
    if _lacks_pair(words):
        words.left += last_roll_words.left
    pair = [word for word in words.left if is_pair(word)][-1:]
    first = _side(play, words, who)

    last_target = play.characters.get(combatant.target) if combatant else None
    target = take_character(play, others.copy()) or last_target
    if not target and not others:
        raise Refusal("Attack whom? Name a target after `vs`.")
    if _lacks_pair(others):
        others.left += last_defence.left if target and target is last_target else pair
    second = _side(play, others, target.id if target else 0)
    if combatant and target:
        own, theirs = _habit(first.attempt, play.characters[who]), _habit(second.attempt, target)
        play.change(combatant, weapon=f"{own} vs {theirs}", target=target.id)
    _contest(play, first, second, "combat", rerolls)
