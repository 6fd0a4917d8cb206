"""Decisive Factor rolls, plain and opposed."""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character, DecisiveCharacter
from foresight_tui.campaign.combatant import DecisiveCombatant, Pairing
from foresight_tui.campaign.order import acting, combatant_of
from foresight_tui.campaign.terms import NO_DICE
from foresight_tui.campaign.values import one_of
from foresight_tui.commands.opposed import OPPOSE_KEY
from foresight_tui.commands.parsing.efforts import (
    OPTIONS,
    Unpaired,
    paired_anew,
    revise_effort,
    starts_roll,
    take_effort,
    take_faces,
)
from foresight_tui.commands.parsing.names import (
    named_character,
    need_party,
    nobody_called,
    take_character,
    take_several,
)
from foresight_tui.commands.parsing.saved_tasks import expand_saved
from foresight_tui.commands.parsing.terms import last_roll
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.tasks import TASK_KEY
from foresight_tui.commands.words import Word, Words
from foresight_tui.errors import Refusal
from foresight_tui.game.decisive.rolls import Contest, Effort, RollFactors, gear_of
from foresight_tui.rules.decisive.factors import TIE_RULES, Throw
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import listing

_KEYWORDS = ("adv", "dis", "secret")
_ROLLS = {"needs": Feature.FACTORS, "syntax": "roll", "options": OPTIONS, "previews": True}


@command(
    "task [WHO …] ATTRIBUTE/SKILL [diff=N] [GEAR] [help=WHO] [adv | dis] [secret]",
    "Roll the factor and fudge dice, or type them: factor=, fudge= and luck=. "
    "assist=N is any other help, and fixed=FACTOR sets what decides it.",
    "task 3/4 diff=4 assist=2 adv",
    "task ines agility/ranged bow factor=skill fudge=-1",
    keys=(TASK_KEY,),
    keywords=_KEYWORDS,
    found_by="check test skill",
    **{**_ROLLS, "options": (*OPTIONS, "who")},
)
def task(play: Play, words: Words) -> None:
    expand_saved(play, words)
    if everyone := take_several(play.campaign, words, starts_roll):
        return _roll_for_each(play, words, everyone)
    if words.flag("party"):
        return party(play, words)
    effort = take_effort(play, words, play.selected)
    return play.do(RollFactors((effort,), dice=NO_DICE.showing(take_faces(words, 0))))


@command(
    "party ATTRIBUTE/SKILL [diff=N] …",
    "Roll for every PC who is present.",
    "party wits/notice diff=3",
    keywords=_KEYWORDS,
    **_ROLLS,
)
def party(play: Play, words: Words) -> None:
    if take_character(play.campaign, words.copy()):
        raise Refusal("A party roll is for every PC, so it takes no name.")
    _roll_for_each(play, words, need_party(play.campaign))


def _roll_for_each(play: Play, words: Words, everyone: list[Character]) -> None:
    line = words.take(lambda word: True)
    if take_faces(Words(line), 0):
        raise Refusal("Each has dice of their own. To type them, roll one at a time.")
    efforts = (
        take_effort(play, Words([Word("word", each.name, '"'), *line]), each.id)
        for each in everyone
    )
    play.do(RollFactors(tuple(efforts), party=True))


@revises(RollFactors, "task")
def revise_factors(play: Play, words: Words, action: RollFactors) -> RollFactors:
    heir, efforts, dice = words.option("who"), list(action.efforts), action.dice
    if heir:
        if len(efforts) > 1:
            raise Refusal("A party's roll cannot change hands.")
        efforts = [_handed_to(named_character(play.campaign, heir), efforts[0])]
    line = words.take(lambda word: True)
    for nth in range(len(efforts)) if play.picked is None else [play.picked]:
        own = Words(line)
        efforts[nth] = revise_effort(play, own, paired_anew(play, own, efforts[nth]))
        if own and play.picked is None and len(efforts) > 1:
            known = play.campaign.characters
            names = listing((known[each.who].name for each in efforts if each.who in known), "or")
            raise Refusal(f"Whose die? Add who= with {names}.")
        dice = dice.showing(_corrected(own, nth, efforts[nth]))
    return replace(action, efforts=tuple(efforts), dice=dice)


def _handed_to(heir: Character, effort: Effort) -> Effort:
    """With their own ratings, and only such of the gear as they have too."""
    if effort.reroll and heir.id != effort.who:
        raise Refusal("A roll that a kudo was spent on cannot change hands.")
    gear = tuple(name for name in effort.pairing.gear if name in gear_of(heir))
    return replace(effort, who=heir.id, pairing=replace(effort.pairing, gear=gear))


def _corrected(words: Words, nth: int, effort: Effort) -> dict[DieName, int]:
    """Of a die that a kudo rerolled, it is the new face that is meant."""
    return {
        replace(die, name="reroll") if die.name == effort.reroll else die: face
        for die, face in take_faces(words, nth).items()
    }


@revises(Contest, "oppose")
def revise_contest(play: Play, words: Words, action: Contest) -> Contest:
    tie = one_of("", words.flag(*TIE_RULES) or action.tie, TIE_RULES)
    target = words.option("target")
    others, efforts, dice = words.cut("vs")[1], list(action.efforts), action.dice
    if target is not None:
        efforts[-1] = _retargeted(play, action, named_character(play.campaign, target))
    for nth, own in ((play.picked or 0, words), (len(efforts) - 1, others)):
        skill, speaks_of_gear = efforts[nth].pairing.skill.name, _speaks_of_gear(own)
        efforts[nth] = revise_effort(play, own, paired_anew(play, own, efforts[nth]))
        if action.attack and efforts[nth].pairing.skill.name != skill and not speaks_of_gear:
            efforts[nth] = _with_usual_gear(play, efforts[nth])
        dice = dice.showing(_corrected(own, nth, efforts[nth]))
    return replace(action, efforts=tuple(efforts), tie=tie, dice=dice)


def _retargeted(play: Play, action: Contest, target: Character) -> Effort:
    """They make the same defence, unless it was the old target's usual one and they have theirs."""
    if not action.attack:
        raise Refusal("That roll was not an attack, so it has no target.")
    old = action.efforts[-1]
    if target.id == old.who:
        return old
    usual = target.of(DecisiveCharacter).defence if action.as_usual else None
    effort = replace(_handed_to(target, old), pairing=replace(usual or old.pairing, gear=()))
    return _with_usual_gear(play, effort, usual)


def _like(first: Effort) -> Pairing | None:
    """Where one side has fixed the factor, the other need say no more than who they are."""
    return None if first.fixed in (None, "none") else replace(first.pairing, gear=())


@command(
    "oppose [ROLL vs] ROLL [combat | magic]",
    "Roll one side against another, or against the last roll. A tie is mixed, or goes to the first "
    "in combat and magic.",
    "oppose 3/4 vs 2/5 magic",
    keys=(OPPOSE_KEY,),
    keywords=(*_KEYWORDS, "vs", "combat", "magic"),
    **{**_ROLLS, "options": (*OPTIONS, "target")},
)
def oppose(play: Play, words: Words) -> None:
    tie, standing = one_of("", words.flag(*TIE_RULES) or "mixed", TIE_RULES), 0
    two_sided, others = words.cut("vs")
    if not two_sided:
        if not (entry := last_roll(play.campaign)) or not isinstance(entry.roll, Throw):
            raise Refusal("There is no roll to oppose yet. Give both sides: oppose ROLL vs ROLL.")
        standing = entry.id
    efforts: tuple[Effort, ...] = (take_effort(play, words, play.selected),)
    if two_sided:
        efforts += (take_effort(play, others, play.selected, _like(efforts[0])),)
    dice = NO_DICE.showing(take_faces(words, 0) | take_faces(others, 1))
    play.do(Contest(efforts, tie=tie, standing=standing, dice=dice))


@command(
    "attack [WHO] [ROLL] [vs TARGET [ROLL]]",
    "An opposed roll in which a tie hits. The target makes their last defence unless you say, and "
    "each uses the gear that they last used with that skill. In a fight, what else you leave out "
    "is as in the last attack.",
    "attack ines agility/ranged bow vs teo agility/melee",
    keys=(Key("a", "attack", "combat", "{who} ", firm=True),),
    keywords=(*_KEYWORDS, "vs"),
    **_ROLLS,
)
def attack(play: Play, words: Words) -> None:
    campaign, others = play.campaign, words.cut("vs")[1]
    for side in (words, others):
        expand_saved(play, side)
    attacker = take_character(campaign, words.copy()) or acting(campaign)
    who = attacker.id if attacker else play.selected
    last = (combatant_of(campaign, who) or DecisiveCombatant(0, 0)).of(DecisiveCombatant)
    first = _armed(play, words, who, last.attacked_with)
    named, typed = take_character(campaign, others.copy()), others.phrases()
    target = named or campaign.characters.get(last.target)
    if not target and not others:
        raise Refusal("Attack whom? Name a target after `vs`.")
    usual = target.of(DecisiveCharacter).defence if target else None
    if target and target.id == last.target:
        usual = usual or last.answered_with
    try:
        second = _armed(play, others, target.id if target else 0, usual)
    except Unpaired as unpaired:
        if typed and not named:
            raise nobody_called(campaign, typed[0]) from unpaired
        name = target.name if target else "the target"
        raise Refusal(
            f"How does {name} defend? Add ATTRIBUTE/SKILL after `vs` and the name."
        ) from unpaired
    dice = NO_DICE.showing(take_faces(words, 0) | take_faces(others, 1))
    as_usual = replace(second.pairing, gear=()) == (usual and replace(usual, gear=()))
    play.do(Contest((first, second), tie="combat", attack=True, as_usual=as_usual, dice=dice))


def _speaks_of_gear(words: Words) -> bool:
    return any(word.key == "gear" for word in words.left)


def _armed(play: Play, words: Words, default: int, usual: Pairing | None) -> Effort:
    """With the gear last used with that skill, unless the line speaks of gear."""
    speaks_of_gear = _speaks_of_gear(words)
    effort = take_effort(play, words, default, usual and replace(usual, gear=()))
    return effort if speaks_of_gear else _with_usual_gear(play, effort, usual)


def _with_usual_gear(play: Play, effort: Effort, usual: Pairing | None = None) -> Effort:
    pairing, roller = effort.pairing, play.campaign.characters.get(effort.who)
    if pairing.gear or not roller:
        return effort
    same = usual.gear if usual and usual.skill.name == pairing.skill.name else ()
    used = roller.of(DecisiveCharacter).gear_by_skill.get(pairing.skill.name, same)
    gear = tuple(name for name in used if name in gear_of(roller))
    return replace(effort, pairing=replace(pairing, gear=gear))
