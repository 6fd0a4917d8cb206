"""The players' own dice, for rolls that the game has asked for."""

from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.owed import Blow, Initiative, Owed
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import NO_DICE, NO_TERMS
from foresight_tui.commands.parsing.attacks import take_defence
from foresight_tui.commands.parsing.rollers import take_rollers
from foresight_tui.commands.parsing.terms import take_terms
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.answers import Answer
from foresight_tui.game.combat.attack import Defence
from foresight_tui.game.combat.initiative import initiative_die
from foresight_tui.game.edition import Named
from foresight_tui.rules.foresight.current.rounds import REACTIONS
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
    assert play.campaign.owed
    words.numbers_as_dice()
    settle(play, play.campaign.owed, words)


def settle(play: Play, owed: Owed, words: Words) -> None:
    campaign, die, dice, defence = play.campaign, owed.awaited[0], NO_DICE, None
    if isinstance(owed.pending, Initiative):
        return play.do(_initiative(campaign, owed, words))
    if face := words.die():
        dice = dice.showing({die: face})
    if words and isinstance(owed.pending, Blow) and die.who in campaign.characters:
        kinds = REACTIONS if campaign.offers(Feature.ROUNDS) else ("parry", "dodge")
        kind = (
            "" if words.flag("none", "undefended") else words.flag(*kinds) or owed.pending.defence
        )
        defence = take_defence(campaign, words, die.who, kind) if kind else Defence("")
    elif (terms := take_terms(campaign, words, die.who)) != NO_TERMS:
        dice = dice.with_terms(die, terms)
    return play.do(Answer(owed.origin, owed.awaited, defence, dice=dice))


def _initiative(campaign: Campaign, owed: Owed, words: Words) -> Answer:
    """The dice go by name, or else in the order that they were asked for."""
    round_ = campaign.all(Fight)[owed.fight].round
    if words and words.left[0].kind == "die":
        faces = words.dice()
        if len(faces) > len(owed.awaited):
            raise Refusal(f"That is {len(faces)} dice, and {len(owed.awaited)} are wanted.")
        given = dict(zip((initiative_die(round_, who) for who in owed.whom), faces, strict=False))
        named, dice = Named(tuple(die.who for die in given)), NO_DICE.showing(given)
    else:
        named, dice = take_rollers(campaign, words, lambda who: initiative_die(round_, who))
    return Answer(owed.origin, owed.awaited, named=named, dice=dice)


def settle_all(play: Play) -> None:
    """Roll whatever the players have left unrolled."""
    asks, play.game.asks = play.game.asks, False
    while owed := play.campaign.owed:
        settle(play, owed, Words())
    play.game.asks = asks
