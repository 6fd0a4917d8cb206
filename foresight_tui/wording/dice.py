"""Plain dice, with every face on show."""

from collections.abc import Iterator, Sequence
from itertools import islice

from foresight_tui.game.plain_dice import DiceRolled
from foresight_tui.rules.formulas import Formula, handfuls, written
from foresight_tui.text import figure

MOST_SHOWN = 30


def faces_text(formula: Formula, faces: Sequence[int], total: int) -> str:
    """A die that was not kept is in brackets."""
    many = len(faces) > MOST_SHOWN
    shown = f"{len(faces)} dice" if many else " ".join(_marks(formula, iter(faces)))
    return f"{written(formula)} · {shown} → {figure(total)}"


def dice_text(event: DiceRolled) -> str:
    return faces_text(event.action.formula, event.faces, event.total)


def _marks(formula: Formula, faces: Iterator[int]) -> Iterator[str]:
    for handful in handfuls(formula):
        own = list(islice(faces, handful.number))
        dropped = handful.dropped(own)
        for place, face in enumerate(own):
            mark = "−0+"[face - 1] if handful.fudge else str(face)
            yield f"({mark})" if place in dropped else mark
