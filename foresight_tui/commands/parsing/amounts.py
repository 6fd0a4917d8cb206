"""Plain dice on a line: their typed faces, and dice that stand for a number."""

import re

from foresight_tui.campaign.terms import Dice
from foresight_tui.commands.play import Play
from foresight_tui.commands.words import Words, read_die
from foresight_tui.errors import Refusal
from foresight_tui.game.plain_dice import RollAmount
from foresight_tui.rules.formulas import Formula, Handful, each_die, read_formula, total_of
from foresight_tui.text import quote

_FUDGE = {"-": 1, "-1": 1, "0": 2, "+": 3, "+1": 3, "1": 3}
# A lone `d6` may be someone's label, so it takes its number: `1d6`.
_AMOUNT = re.compile(r"\(*(?:[0-9]+[-+x*×]\(*[0-9]*|[0-9]+)d[0-9%f]")


def read_face(typed: str, die: Handful) -> int:
    if not die.fudge:
        return read_die(typed, die.sides)
    if (face := _FUDGE.get(typed.replace("−", "-"))) is None:
        raise Refusal(f"A fudge die shows +, 0 or -, not {quote(typed)}.")
    return face


def roll_amount(play: Play, formula: Formula, typed: list[str]) -> int:
    """Its dice take their faces from the front of `typed`, and the rest are left there."""
    dice = each_die(formula)
    given = tuple(read_face(typed.pop(0), die) for die in dice if typed)
    if dice:
        play.do(RollAmount(formula, dice=Dice(typed={"die": given} if given else {})))
    return total_of(formula, (face for _, face in play.game.cup.kept().faces))


def is_dice(text: str) -> bool:
    return bool(_AMOUNT.match(text.lower()))


def take_rolled(play: Play, words: Words, text: str) -> int:
    """`text` is dice such as `1d4+1`, and the next word may give their faces: `=3`."""
    read = read_formula(text)
    if not read or read.rest:
        raise Refusal(f"{quote(text)} is not a number or dice. Dice are written like 2d6+1.")
    faces = words.word()[1:].split(",") if words and words.left[0].keyword[:1] == "=" else []
    total = roll_amount(play, read.formula, faces)
    no_spare_faces(faces)
    return total


def no_spare_faces(typed: list[str]) -> None:
    if typed:
        raise Refusal(f"There is no die here to show {quote(typed[0])}.")
