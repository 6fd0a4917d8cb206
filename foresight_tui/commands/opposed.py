"""Opposed ForeSight tasks, and Block on its own."""

from msgspec.structs import replace

from foresight_tui.campaign.values import whole
from foresight_tui.commands.parsing.attempts import revise_attempt, take_roller
from foresight_tui.commands.parsing.saved_tasks import expand_saved
from foresight_tui.commands.parsing.terms import TASK_KEYWORDS, TASK_OPTIONS, last_roll
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.opposed import Oppose
from foresight_tui.game.tasks import Attempt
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
    needs=Feature.QUALITY,
    keys=(OPPOSE_KEY,),
    syntax="roll",
    options=TASK_OPTIONS,
    keywords=(*TASK_KEYWORDS, "vs", "tiebreak"),
    previews=True,
)
def oppose(play: Play, words: Words) -> None:
    tiebreak = bool(words.flag("tiebreak"))
    two_sided, others = words.cut("vs")
    if two_sided:
        return play.do(Oppose(_side(play, words, "main"), _side(play, others, "second"), tiebreak))
    second, entry = _side(play, words, "main"), last_roll(play.campaign)
    if not entry or not isinstance(entry.roll, Roll):
        raise Refusal("There is no roll to oppose yet. Give both sides: oppose TASK vs TASK.")
    return play.do(Oppose(entry.id, second, tiebreak))


@revises(Oppose, "oppose")
def revise_opposed(play: Play, words: Words, action: Oppose) -> Oppose:
    action = replace(action, tiebreak=bool(words.flag("tiebreak")) or action.tiebreak)
    if isinstance(action.first, int):
        words.flag("vs")
        return replace(action, second=_side(play, words, "main", action.second))
    others = words.cut("vs")[1]
    first = _side(play, words, "main", action.first)
    return replace(action, first=first, second=_side(play, others, "second", action.second))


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
