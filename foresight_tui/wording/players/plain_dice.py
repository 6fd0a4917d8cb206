"""Plain dice."""

from foresight_tui.game.plain_dice import DiceRolled
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.dice import dice_text
from foresight_tui.wording.players.allowed import tells
from foresight_tui.wording.players.rolls import open_purpose, with_purpose


@tells(DiceRolled)
def dice_rolled(names: PublicNames, event: DiceRolled) -> str:
    line = "" if event.action.secret else dice_text(event)
    return with_purpose(names, line, open_purpose(names))
