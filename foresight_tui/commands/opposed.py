"""Opposed ForeSight tasks, and Block on its own."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from foresight_tui.campaign.values import whole
from foresight_tui.commands.parsing.attempts import (
    revise_attempt,
    take_attempts,
    take_roller,
    take_several_rollers,
)
from foresight_tui.commands.parsing.saved_tasks import expand_saved
from foresight_tui.commands.parsing.terms import TASK_KEYWORDS, TASK_OPTIONS, last_roll
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.opposed import Oppose
from foresight_tui.game.tasks import Attempt, RollParty, RollTask
from foresight_tui.rules.foresight.quality import QUALITIES, Quality, block
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.ruleset import Feature

OPPOSE_KEY = Key("o", "oppose")


def _side(play: Play, words: Words, die: str, attempt: Attempt | None = None) -> Attempt:
    if attempt is None:
        expand_saved(play, words)
        attempt = take_roller(play, words)
    play.type_die(words.die(), die)
    attempt = revise_attempt(play.campaign, words, attempt)
    words.finish()
    return attempt


@command(
    "oppose [TASK vs] TASK [tiebreak]",
    "Roll one task against another, or against the last roll.",
    "oppose 17x4 =20 vs 12x5 =50",
    "oppose ines stealth vs harbourmaster pc",
    "oppose party stealth vs s1-s2 pc",
    needs=Feature.QUALITY,
    keys=(OPPOSE_KEY,),
    syntax="roll",
    options=(*TASK_OPTIONS, "who", "ability"),
    keywords=(*TASK_KEYWORDS, "vs", "tiebreak"),
    previews=True,
    found_by="contest versus resist",
)
def oppose(play: Play, words: Words) -> None:
    tiebreak = bool(words.flag("tiebreak"))
    two_sided, others = words.cut("vs")
    if any(take_several_rollers(play.campaign, side.copy()) for side in (words, others)):
        return _in_turn(
            play, words if two_sided else None, others if two_sided else words, tiebreak
        )
    if two_sided:
        return play.do(Oppose(_side(play, words, "main"), _side(play, others, "second"), tiebreak))
    second = _side(play, words, "main")
    return play.do(Oppose(_standing(play), second, tiebreak))


def _standing(play: Play) -> int:
    entry = last_roll(play.campaign)
    if not entry or not isinstance(entry.roll, Roll):
        raise Refusal("There is no roll to oppose yet. Give both sides: oppose TASK vs TASK.")
    return entry.id


def _attempts(play: Play, words: Words) -> tuple[tuple[Attempt, ...], Sequence[int]]:
    """With the dice that were typed for them."""
    everyone = take_several_rollers(play.campaign, words)
    attempts = take_attempts(play, words, everyone) if everyone else (_side(play, words, "main"),)
    return attempts, play.typed.pop("main", ())


def _in_turn(play: Play, first: Words | None, second: Words, tiebreak: bool) -> None:
    """Where a side is several, the first side rolls, and then each of the second answers it."""
    purpose = play.purpose
    if first is not None:
        secret = [word for word in (*first.left, *second.left) if word.keyword == "secret"]
        for side in (first, second):
            side.left += secret
    answers, faces = _attempts(play, second)
    if first is not None:
        attempts, play.typed["main"] = _attempts(play, first)
        play.do(RollParty(attempts) if attempts[1:] else RollTask(attempts[0]))
    entry = _standing(play)
    for attempt, face in zip_longest(answers, faces):
        play.type_die(face)
        play.purpose = purpose
        play.do(Oppose(entry, attempt, tiebreak))


@revises(Oppose, "oppose")
def revise_opposed(play: Play, words: Words, action: Oppose) -> Oppose:
    action = replace(action, tiebreak=bool(words.flag("tiebreak")) or action.tiebreak)
    if isinstance(action.first, int):
        words.flag("vs")
        if words.option("who"):
            raise Refusal("That roll answered another, and cannot change hands. Undo the line.")
        return replace(action, second=_side(play, words, "main", action.second))
    others = words.cut("vs")[1]
    first = _side(play, words, "main", action.first)
    second = _side(play, others, "second", action.second)
    if first.who == second.who != action.second.who:
        raise Refusal("That would put one roller on both sides. Put who= before `vs`.")
    dice = action.dice.handed_over({action.first.who: first.who}, ("main",))
    dice = dice.handed_over({action.second.who: second.who}, ("second",))
    return replace(action, first=first, second=second, dice=dice)


@command(
    "block ATTACK-QR DEFENCE-QR",
    "Work out how much of an attack gets through a defence.",
    "block 1 4",
    needs=Feature.ROUNDS,
)
def block_command(play: Play, words: Words) -> None:
    attack, defence = (read_quality(words.word().lower().removeprefix("qr")) for _ in range(2))
    left = block(attack, defence) if attack <= Quality.BARE else None
    through = f"QR{left} gets" if left else "nothing gets"
    play.say(f"QR{attack} against QR{defence}: {through} through.")
    play.data["qr"] = left and int(left)


def read_quality(text: str) -> Quality:
    number = whole("A QR", text, 1, 10)
    if number not in QUALITIES:
        raise Refusal(f"There is no QR{number}. The QRs are 1, 2, 3, 4, 7 and 10.")
    return Quality(number)
