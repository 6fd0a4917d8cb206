"""Plain dice."""

import re

from msgspec.structs import replace

from foresight_tui.commands.parsing.amounts import read_face
from foresight_tui.commands.parsing.terms import take_secrecy
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import command, revises
from foresight_tui.commands.words import TENS_AND_UNITS, Words
from foresight_tui.errors import Refusal
from foresight_tui.game.plain_dice import RollDice
from foresight_tui.rules.formulas import added, each_die, read_formula
from foresight_tui.text import closest, quote

_FACES = re.compile(r"= ?((?:[-+−]?[0-9]+|[-+−])(?:, ?(?:[-+−]?[0-9]+|[-+−]))*)")
_FACES_AS_A_SUM = r"= ?[0-9,]+ ?\+ ?[0-9]+(?![0-9d])"
_D100 = re.compile(r"1?d(?:100|%)(?![0-9])", re.IGNORECASE)
_PERCENTILE = re.compile(rf"= ?({TENS_AND_UNITS}|[0-9]+(?:,[0-9]+)*)")
_LABEL = re.compile(r"(?:[^\W\d_]{2}|a |i )(?:[^\W\d_]|[ '’.,:?!-])*", re.IGNORECASE)
# Other dice rollers' words, which would be ignored if they passed for a label.
_ARITHMETIC = frozenset(
    """adv advantage dis disadvantage keep drop kh kl best worst highest lowest plus minus times
    higher lower twice half halved double doubled triple tripled reroll rerolling explode exploding
    vs hidden private""".split()
)
_HOW = "Dice are written like 2d6+1, d6x10, 4d6kh3, 2d20kl1 or 4dF."


@command(
    "roll DICE [LABEL] [=FACES] [secret]",
    "Roll plain dice. They add and multiply, kh3 and kl1 keep the highest or lowest, "
    "and dF is a fudge die.",
    "roll 2d6+1",
    "roll 2d6 =3,5",
    "roll 4d6kh3 strength",
    syntax="roll",
    previews=True,
    found_by="dice d6 d20 random",
)
def roll(play: Play, words: Words) -> None:
    play.do(revise_dice(play, words, RollDice()))


@revises(RollDice, "roll")
def revise_dice(play: Play, words: Words, action: RollDice) -> RollDice:
    secret = bool(take_secrecy(words, action.secret))
    line, words.left = str(words), []
    is_percentile = [die.sides for die in each_die(action.formula)] == [100] or _D100.match(line)
    pattern = _PERCENTILE if is_percentile else _FACES
    formula, label = action.formula, pattern.sub(" ", line).strip()
    if read := read_formula(label):
        formula, label = added(formula, read.formula) if formula else read.formula, read.rest
    if not (dice := each_die(formula)):
        raise Refusal(f"{_HOW} For a task, use `task`.")
    if label:
        play.purpose = " ".join(filter(None, (_checked(label), play.purpose)))
    faces = pattern.findall(line)
    if not is_percentile or len(dice) > 1:
        faces = [face.strip() for typed in faces for face in typed.split(",")]
    if len(faces) > len(dice):
        raise Refusal("Dice are written like 2d6+1, with at most one typed face each: 2d6 =3,5.")
    if len(faces) < len(dice) and not is_percentile and re.search(_FACES_AS_A_SUM, line):
        raise Refusal("Part the faces with commas, as in =3,4. What is added goes before the =.")
    play.typed["die"] = [read_face(face, die) for face, die in zip(faces, dice, strict=False)]
    return replace(action, formula=formula, secret=secret)


def _checked(label: str) -> str:
    if label[0] == label[-1] == '"' and len(label) > 2:
        return label[1:-1]
    for word in label.lower().split():
        if near := closest(word, ("secret", "public"), 0.75):
            raise Refusal(f"{quote(word)} means nothing here. Did you mean {near}?")
    if not _LABEL.fullmatch(label) or _ARITHMETIC.intersection(label.lower().split()):
        raise Refusal(
            f"{quote(label)} is not dice or a plain label. {_HOW} Any text can follow `for`."
        )
    return label
