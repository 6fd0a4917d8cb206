"""The commands that run a round: initiative, next and the order."""

from foresight_tui.campaign.combatant import CurrentCombatant
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.order import members, turn_state
from foresight_tui.commands.answers import answer_to, settle_all
from foresight_tui.commands.combat.fights import do_in_fight, no_fight, not_begun
from foresight_tui.commands.parsing.initiative import take_initiative
from foresight_tui.commands.parsing.names import need_character, need_fighting
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.initiative import initiative_die
from foresight_tui.game.combat.turn_order import (
    NextTurn,
    Place,
    RollInitiative,
    SetRoundLength,
)
from foresight_tui.rules.durations import parse_span
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import joined
from foresight_tui.wording.aliases import both_names
from foresight_tui.wording.fights import fight_data

_UNDER_WAY = {"unavailable": not_begun, "syntax": "roll", "shows": "combat"}


@command(
    "init [WHO [MODIFIERS] =DIE …]",
    "Begin a prepared fight, or roll initiative again: for those named, or else for everyone. "
    "Names in a row share one die.",
    "init",
    "init s1 s2 s3 =30",
    needs=Feature.QUALITY,
    keys=(Key("i", "initiative", "combat", enter=True),),
    unavailable=no_fight,
    syntax="roll",
    shows="combat",
    found_by="initiative",
)
def init(play: Play, words: Words) -> None:
    campaign, round_ = play.campaign, play.game.in_play.round
    if not (campaign.owed and campaign.owed.fight):
        named, dice = take_initiative(campaign, words, lambda who: initiative_die(round_, who))
        play.do(RollInitiative(named, dice=dice))
    elif words or not play.game.asks:
        play.do(answer_to(campaign, campaign.owed, words))
    play.data.update(fight_data(campaign))
    play.reply.opens = "answer" if campaign.owed and campaign.owed.fight else ""


@command(
    "init",
    "Begin a prepared fight, in the order shown.",
    "init",
    needs=Feature.FACTORS,
    keys=(Key("i", "begin", "combat", enter=True),),
    unavailable=no_fight,
    shows="combat",
    found_by="initiative",
)
def begin_turn_list(play: Play, words: Words) -> None:
    if play.game.in_play.round:
        raise Refusal("The fight has begun. `place` changes the order.")
    do_in_fight(play, RollInitiative())


_NEXT = {"keys": (Key("n", "next", "combat", enter=True),), **_UNDER_WAY}


@command("next", "End this turn and open the next.", "init", "next", needs=Feature.FACTORS, **_NEXT)
@command(
    "next [=DIE …]",
    "End this turn and open the next. Dice are for any recovery rolls, and owed rolls are rolled.",
    "init",
    "next",
    needs=Feature.QUALITY,
    **_NEXT,
)
def next_turn(play: Play, words: Words) -> None:
    dice, waiting_to_start = words.dice(), not play.game.in_play.turn and play.campaign.owed
    settle_all(play)
    if not waiting_to_start or not play.game.in_play.turn:
        play.typed["recovery"] = dice
        play.do(NextTurn())
    play.data.update(fight_data(play.campaign))


@command("order", "Show the turn order, and any other fights.", shows="combat")
def order(play: Play, words: Words) -> None:
    campaign, fight = play.campaign, play.campaign.fight
    others = ", ".join(each.name for each in campaign.all(Fight).values() if each is not fight)
    if fight is None:
        raise Refusal(no_fight(campaign) + (f" `resume` goes back to {others}." if others else ""))
    stage = f"{campaign.rules.round_word} {fight.round}" if fight.round else ""
    play.reply.brief = joined(fight.name, stage)
    play.say(play.reply.brief)
    for each, who in members(campaign, fight):
        quality = f"QR{each.quality}" if isinstance(each, CurrentCombatant) and each.quality else ""
        play.say(joined(both_names(campaign, who), quality, turn_state(campaign, fight, each)))
    if others:
        play.say(f"Other fights: {others}.")
    play.data.update(fight_data(campaign))


@command(
    "place WHO before | after WHO",
    "Move someone in the order.",
    "place teo before ines",
    unavailable=no_fight,
    keywords=("before", "after"),
    shows="combat",
)
def place(play: Play, words: Words) -> None:
    campaign, (where, others) = play.campaign, words.cut("before", "after")
    if not where:
        raise Refusal("Place them where? For example: place bo before amy")
    mover, mark = (
        need_fighting(campaign, need_character(campaign, each)) for each in (words, others)
    )
    others.finish()
    if mover == mark:
        raise Refusal("Name two different combatants.")
    do_in_fight(play, Place(mover, mark, where == "after"))


@command(
    "length TIME",
    "Set how far each round moves the clock, as for a chase.",
    "length 30s",
    unavailable=no_fight,
    syntax="text",
)
def length(play: Play, words: Words) -> None:
    play.do(SetRoundLength(parse_span(words.raw) if words.raw else None))
