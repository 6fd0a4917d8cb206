"""Plain dice."""

from foresight_tui.game.plain_dice import DiceRolled
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.plain_dice import dice_text
from foresight_tui.wording.players.allowed import tells
from foresight_tui.wording.players.rolls import with_purpose


@tells(DiceRolled)
def dice_rolled(names: PublicNames, event: DiceRolled) -> str:
    return "" if event.action.secret else with_purpose(names, dice_text(event))
