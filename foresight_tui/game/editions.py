"""Each rule set's turns and combat."""

from random import Random

from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.current.initiative import CurrentTurns
from foresight_tui.game.combat.current.reactions import CurrentCombat
from foresight_tui.game.combat.first.defence import FirstCombat
from foresight_tui.game.combat.first.initiative import FirstTurns
from foresight_tui.game.edition import Combat, Turns
from foresight_tui.game.game import Edition, Game

EDITIONS = {
    "current": Edition(CurrentTurns, CurrentCombat),
    "1986": Edition(FirstTurns, FirstCombat),
    "decisive": Edition(lambda game: Turns(), lambda game: Combat()),
}


def game_on(campaign: Campaign, random: Random) -> Game:
    return Game(campaign, EDITIONS[campaign.rules.id], random)
