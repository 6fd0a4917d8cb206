"""Plain dice."""

import re

from foresight_tui.campaign.values import whole
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.words import Words, read_die
from foresight_tui.errors import Refusal
from foresight_tui.text import figure, joined, signed

MOST_DICE = 1000
MOST_SHOWN = 30
_DICE = re.compile(r"([0-9]*)d([0-9]+|%)")


@command(
    "roll NdS [+N] [=FACES] [secret]",
    "Roll plain dice.",
    "roll 2d6+1",
    "roll 2d6 =3,5",
    syntax="roll",
    amends=True,
    repeats=True,
)
def roll(play: Play, words: Words) -> None:
    secret = words.flag("secret", "public") == "secret"
    faces = [
        face for word in words.take(lambda w: w.kind == "die") for face in word.text.split(",")
    ]
    dice: list[tuple[int, int]] = []  # sign and sides
    terms: list[str] = []
    bonus = 0
    for word in words.take(lambda word: True):
        sign = -1 if word.typed[0] in "-−" else 1
        if found := _DICE.fullmatch(word.typed.lower().lstrip("+-−")):
            number = whole("The number of dice", found[1] or "1", 1, MOST_DICE)
            sides = whole("A die's sides", found[2].replace("%", "100"), 2, 1000)
            dice += [(sign, sides)] * number
            terms.append(f"{'−' if sign < 0 else '+' * bool(terms)}{number}d{sides}")
        elif word.kind == "modifier":
            bonus += word.number
        else:
            raise Refusal("Dice are written like 2d6+1. For a task, use `task`.")
        if len(dice) > MOST_DICE:
            raise Refusal(f"At most {MOST_DICE:,} dice can be rolled at once.")
    if not dice or len(faces) > len(dice):
        raise Refusal("Dice are written like 2d6+1, with at most one typed face each: 2d6 =3,5.")
    play.dice.typed["die"] = [
        read_die(f, sides) for f, (_, sides) in zip(faces, dice, strict=False)
    ]
    thrown = [play.dice.throw("die", sides) for _, sides in dice]
    total = bonus + sum(sign * face for (sign, _), face in zip(dice, thrown, strict=True))
    shown = " ".join(map(str, thrown)) if len(thrown) <= MOST_SHOWN else f"{len(thrown)} dice"
    text = f"{''.join(terms)}{signed(bonus) if bonus else ''} · {shown} → {figure(total)}"
    play.log(joined(text, "secret" * secret), "" if secret else text, dice=tuple(thrown))
    play.data.update(dice=thrown, total=total)
