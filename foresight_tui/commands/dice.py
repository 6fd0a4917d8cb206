"""Plain dice."""

import re

from msgspec.structs import replace

from foresight_tui.campaign.values import whole
from foresight_tui.commands.parsing.terms import take_secrecy
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import command, revises
from foresight_tui.commands.words import Words, read_die
from foresight_tui.errors import Refusal
from foresight_tui.game.plain_dice import Handful, RollDice

MOST_DICE = 1000
_DICE = re.compile(r"([0-9]*)d([0-9]+|%)")


@command(
    "roll NdS [+N] [=FACES] [secret]",
    "Roll plain dice.",
    "roll 2d6+1",
    "roll 2d6 =3,5",
    syntax="roll",
    previews=True,
)
def roll(play: Play, words: Words) -> None:
    play.do(revise_dice(play, words, RollDice()))


@revises(RollDice, "roll")
def revise_dice(play: Play, words: Words, action: RollDice) -> RollDice:
    secret, handfuls, bonus = (
        bool(take_secrecy(words, action.secret)),
        list(action.handfuls),
        action.bonus,
    )
    faces = [f for word in words.take(lambda w: w.kind == "die") for f in word.text.split(",")]
    for word in words.take(lambda word: True):
        if found := _DICE.fullmatch(word.typed.lower().lstrip("+-−")):
            number = whole("The number of dice", found[1] or "1", 1, MOST_DICE)
            sides = whole("A die's sides", found[2].replace("%", "100"), 2, 1000)
            handfuls.append(Handful(number, sides, -1 if word.typed[0] in "-−" else 1))
        elif word.kind == "modifier":
            bonus += word.number
        else:
            raise Refusal("Dice are written like 2d6+1. For a task, use `task`.")
        if sum(handful.number for handful in handfuls) > MOST_DICE:
            raise Refusal(f"At most {MOST_DICE:,} dice can be rolled at once.")
    action = replace(action, handfuls=tuple(handfuls), bonus=bonus, secret=secret)
    if not handfuls or len(faces) > len(action.each_die):
        raise Refusal("Dice are written like 2d6+1, with at most one typed face each: 2d6 =3,5.")
    play.typed["die"] = [
        read_die(f, die.sides) for f, die in zip(faces, action.each_die, strict=False)
    ]
    return action
