"""Each rule set's turns and combat, which are loaded only once there is a fight or a wound."""

from random import Random

from foresight_tui.campaign.state import Campaign
from foresight_tui.game.edition import Combat, Turns
from foresight_tui.game.game import Edition, Game
lazy from foresight_tui.game.combat.current.initiative import CurrentTurns
lazy from foresight_tui.game.combat.current.reactions import CurrentCombat
lazy from foresight_tui.game.combat.first.defence import FirstCombat
lazy from foresight_tui.game.combat.first.initiative import FirstTurns


def _current() -> Edition:
    return Edition(CurrentTurns, CurrentCombat)


def _first() -> Edition:
    return Edition(FirstTurns, FirstCombat)


def _decisive() -> Edition:
    return Edition(lambda game: Turns(), lambda game: Combat())


EDITIONS = {"current": _current, "1986": _first, "decisive": _decisive}


def game_on(campaign: Campaign, random: Random) -> Game:
    return Game(campaign, EDITIONS[campaign.rules.id], random)
