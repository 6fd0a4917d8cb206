from foresight_tui.campaign.condition import is_unfit
from foresight_tui.game.events import Warned
from foresight_tui.game.game import Game


def warn_if_unfit(game: Game, who: int) -> None:
    """For anything that someone chooses to do. A bare Score is always fit."""
    if who and is_unfit(game, game.character(who)):
        game.emit(Warned("unfit", who))
