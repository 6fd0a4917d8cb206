"""The players' own dice, for rolls that the game has asked for."""

from foresight_tui.campaign.scene import Owed
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.combat.blows import answer_defence
from foresight_tui.commands.combat.initiative import answer_initiative
from foresight_tui.commands.combat.senses import pain_roll, recovery_roll
from foresight_tui.commands.combat.turns import start_if_ready
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.words import Words
from foresight_tui.commands.passing_time import convalesce, pass_time
from foresight_tui.rules.ruleset import Feature


def _nothing_owed(campaign: Campaign) -> str:
    return "" if campaign.owed else "No roll is being waited for."


@command(
    "answer [DIE …]",
    "Give the die that a player was asked for, or roll it. A defence may be named, or `none`.",
    needs=Feature.QUALITY,
    unavailable=_nothing_owed,
    syntax="roll",
    dice={"pain": 100, "location": 10},
    keywords=("parry", "dodge", "none"),
    previews=True,
)
def answer(play: Play, words: Words) -> None:
    assert play.owed
    words.numbers_as_dice()
    settle(play, play.owed, words)


def settle(play: Play, owed: Owed, words: Words) -> None:
    if owed.kind == "initiative":
        answer_initiative(play, owed, words)
        return start_if_ready(play)
    character = play.characters.get(owed.whom[0])
    die = words.die()
    if character is None:
        play.drop(owed)
        return play.say("That roll is no longer needed.")
    if owed.kind == "defence":
        return answer_defence(play, owed, die, words)
    with play.resuming(owed, die):
        if owed.kind == "pain":
            pain_roll(play, character, owed.detail, owed.secret, owed.ability)
        elif owed.kind == "recovery":
            recovery_roll(play, character, owed.detail)
        elif not convalesce(play, character) and owed.until >= play.scene.clock:
            pass_time(play, owed.until, asks=True)
    return None


def settle_all(play: Play) -> None:
    """Roll whatever the players have left unrolled."""
    asks, play.asks = play.asks, False
    while play.owed:
        settle(play, play.owed, Words())
    play.asks = asks
