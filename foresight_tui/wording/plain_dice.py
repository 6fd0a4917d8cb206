"""Rolls of plain dice, and amounts that dice gave."""

from foresight_tui.game.plain_dice import AmountRolled, DiceRolled
from foresight_tui.text import joined
from foresight_tui.wording.dice import dice_text, faces_text
from foresight_tui.wording.report import Report, words


@words(DiceRolled)
def dice_rolled(out: Report, event: DiceRolled) -> None:
    text = joined(dice_text(event), out.purpose, "secret" if event.action.secret else "")
    out.log(text, dice=event.faces, if_shared=dice_text(event))
    out.data.update(dice=list(event.faces), total=event.total)


@words(AmountRolled)
def amount_rolled(out: Report, event: AmountRolled) -> None:
    entry = out.log(faces_text(event.formula, event.faces, event.total), quiet=True)
    out.afterword.append(f"Rolled {entry.text}.")
