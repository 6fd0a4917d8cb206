"""The players' own dice, for rolls that the game has asked for."""

from msgspec.structs import replace

from foresight_tui.campaign.ask import Ask
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.owed import Blow, Initiative, Owed
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import NO_DICE, NO_TERMS
from foresight_tui.commands.parsing.attacks import take_defence
from foresight_tui.commands.parsing.efforts import take_faces
from foresight_tui.commands.parsing.initiative import take_initiative
from foresight_tui.commands.parsing.names import longest_match
from foresight_tui.commands.parsing.terms import take_terms
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.answers import Answer
from foresight_tui.game.combat.attack import Defence
from foresight_tui.game.combat.initiative import initiative_die
from foresight_tui.game.decisive.rolls import RollFactors
from foresight_tui.game.edition import NOBODY, Named
from foresight_tui.game.seats import StopAsking, asked_of, owed_by, roll_of
from foresight_tui.rules.decisive.factors import DICE
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.current.rounds import REACTIONS
from foresight_tui.rules.ruleset import Feature


def _nothing_owed(campaign: Campaign) -> str:
    return "" if campaign.owed or asked_of(campaign) else "No roll is being waited for."


@command(
    "answer [WHO] [factor=F fudge=N luck=N]",
    "Roll what a player was asked for, or give their dice.",
    needs=Feature.FACTORS,
    unavailable=_nothing_owed,
    syntax="roll",
    options=DICE,
    previews=True,
)
@command(
    "answer [WHO] [DIE …]",
    "Give the die that a player was asked for, or roll it. A defence may be named, or `none`.",
    needs=Feature.QUALITY,
    unavailable=_nothing_owed,
    syntax="roll",
    dice={"pain": 100, "location": 10},
    keywords=("parry", "dodge", "none"),
    previews=True,
)
def answer(play: Play, words: Words) -> None:
    campaign = play.campaign
    words.numbers_as_dice()
    owed, who = campaign.owed, _whose(campaign, words)
    if (
        who
        and (owed := next(iter(owed_by(campaign, who)), None)) is None
        and not asked_of(campaign, who)
    ):
        raise Refusal(f"No roll of {campaign.characters[who].name}'s is being waited for.")
    if owed:
        play.do(answer_to(campaign, owed, words))
    else:
        take_asked(play, asked_of(campaign, who)[0], words)


def _whose(campaign: Campaign, words: Words) -> int:
    """A PC's name at the front. An initiative line keeps it, as it may name several."""
    if campaign.owed and isinstance(campaign.owed.pending, Initiative):
        return 0
    pcs = {row.id for row in campaign.roster.pcs}
    length, found = longest_match(words, campaign.roster.matching)
    if len(found) != 1 or found[0] not in pcs or words.left[0].keyword in (*REACTIONS, "none"):
        return 0
    words.skip(length)
    return found[0]


def take_asked(play: Play, ask: Ask, words: Words) -> None:
    roll = roll_of(ask)
    if isinstance(roll, RollFactors):
        faces = take_faces(words, 0)
    else:
        faces = {DieName("main", ask.who): face} if (face := words.die()) else {}
    words.finish("An asked roll takes only its dice. `amend` changes it afterwards.")
    play.do(StopAsking((ask.id,), answered=True))
    play.do(replace(roll, dice=NO_DICE.showing(faces), asked=True))


def answer_to(campaign: Campaign, owed: Owed, words: Words, who: int = 0) -> Answer:
    """With `who`, it is for that one alone, of all whom it waits for."""
    awaited = tuple(die for die in owed.awaited if who in (0, die.who))
    die, dice, defence = awaited[0], NO_DICE, None
    if isinstance(owed.pending, Initiative) and not who:
        return _initiative(campaign, owed, words)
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
    named = Named((who,)) if who and isinstance(owed.pending, Initiative) else NOBODY
    return Answer(owed.origin, awaited, defence, named, dice=dice)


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
        named, dice = take_initiative(campaign, words, lambda who: initiative_die(round_, who))
    return Answer(owed.origin, owed.awaited, named=named, dice=dice)


def settle_all(play: Play) -> None:
    """Roll whatever the players have left unrolled."""
    asks, play.game.asks = play.game.asks, False
    while owed := play.campaign.owed:
        play.do(answer_to(play.campaign, owed, Words()))
    play.game.asks = asks
