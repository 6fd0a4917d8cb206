"""The commands that run a round: initiative, next, the order, and timed effects."""

from foresight_tui.campaign.fight import Effect, Fight
from foresight_tui.campaign.order import members, turn_state
from foresight_tui.campaign.values import whole
from foresight_tui.commands.answering import settle, settle_all
from foresight_tui.commands.combat.field import in_play, member
from foresight_tui.commands.combat.initiative import roll_initiative, take_rollers
from foresight_tui.commands.combat.turns import (
    advance,
    begin,
    close_turn,
    fight_data,
    no_fight,
    not_begun,
    round_seconds,
)
from foresight_tui.commands.core.naming import need_character, take_characters
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.words import Word, Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.durations import parse_span, span
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, choose, clean_name, count, joined, signed

_UNDER_WAY = {"unavailable": not_begun, "syntax": "roll", "shows": "combat"}


@command(
    "init [WHO [MODIFIERS] =DIE …]",
    "Begin a prepared fight, or roll initiative again: for those named, or else for everyone.",
    "init",
    needs=Feature.QUALITY,
    keys=(Key("i", "initiative", "combat", enter=True),),
    unavailable=no_fight,
    syntax="roll",
    shows="combat",
)
def init(play: Play, words: Words) -> None:
    fight = in_play(play)
    if play.owed and play.owed.fight:
        if words or not play.asks:
            settle(play, play.owed, words)
    elif not fight.round:
        begin(play, take_rollers(play, words))
    else:
        given = take_rollers(play, words)
        rolling = [c.id for c, who in members(play, fight) if who.id in given or not given]
        roll_initiative(play, rolling, given)
    play.data.update(fight_data(play))
    play.reply.opens = "answer" if play.owed and play.owed.fight else ""


@command(
    "init",
    "Begin a prepared fight, in the order shown.",
    "init",
    needs=Feature.FACTORS,
    keys=(Key("i", "begin", "combat", enter=True),),
    unavailable=no_fight,
    shows="combat",
)
def begin_turn_list(play: Play, words: Words) -> None:
    if in_play(play).round:
        raise Refusal("The fight has begun. `place` changes the order.")
    begin(play, {})
    play.data.update(fight_data(play))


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
    dice, waiting_to_start = words.dice(), not in_play(play).turn and play.owed
    settle_all(play)
    play.dice.typed["recovery"] = dice
    if not waiting_to_start or not in_play(play).turn:
        close_turn(play)
        advance(play)
    play.data.update(fight_data(play))


@command("order", "Show the turn order, and any other fights.", shows="combat")
def order(play: Play, words: Words) -> None:
    fight = play.fight
    others = [each.name for each in play.all(Fight).values() if each is not fight]
    if fight is None:
        raise Refusal(
            no_fight(play) + f" `resume` goes back to {', '.join(others)}." * bool(others)
        )
    play.say(joined(fight.name, f"{play.rules.round_word} {fight.round}" * bool(fight.round)))
    for combatant, character in members(play, fight):
        quality = f"QR{combatant.quality}" * bool(combatant.quality)
        play.say(joined(character.name, quality, turn_state(play, fight, combatant)))
    play.say(f"Other fights: {', '.join(others)}." * bool(others))
    play.reply.brief = play.lines[0]
    play.data.update(fight_data(play))


@command(
    "place WHO before | after WHO",
    "Move someone in the order.",
    "place teo before ines",
    unavailable=no_fight,
    keywords=("before", "after"),
    shows="combat",
)
def place(play: Play, words: Words) -> None:
    where, others = words.cut("before", "after")
    if not where:
        raise Refusal("Place them where? For example: place bo before amy")
    mover, mark = need_character(play, words), need_character(play, others)
    others.finish()
    if mover is mark:
        raise Refusal("Name two different combatants.")
    moved = member(play, mover).id
    order = [id_ for id_ in in_play(play).order if id_ != moved]
    order.insert(order.index(member(play, mark).id) + (where == "after"), moved)
    play.change(in_play(play), order=tuple(order))
    play.say(f"{mover.name} goes {where} {mark.name}.")
    play.data.update(fight_data(play))


_EFFECT = {"keys": (Key("c", "effect", "combat", "{who} "),), **_UNDER_WAY}


@command(
    "effect [WHO …] NAME ROUNDS",
    "Note an effect that ends at this point of a later round. 0 rounds ends it now.",
    "init",
    "effect teo blinded 2",
    needs=Feature.FACTORS,
    **_EFFECT,
)
@command(
    "effect [WHO …] NAME ROUNDS [+N]",
    "Set an effect that ends at this point of a later round. Its modifier applies by itself. "
    "0 rounds ends it now.",
    "init",
    "effect teo dazzled 2 -1",
    "effect smoke 3",
    needs=Feature.QUALITY,
    **_EFFECT,
)
def effect(play: Play, words: Words) -> None:
    fight, modifiers = in_play(play), words.modifiers() if play.offers(Feature.QUALITY) else []
    numbers = words.take(lambda word: word.keyword.rstrip("r").isdigit())
    words.flag("round", "rounds", "turn", "turns", "for")
    rounds = whole("Rounds", numbers[-1].keyword.rstrip("r"), 0) if numbers else 1
    # The last word is the effect's, even if someone's name starts with it.
    last: list[Word] = [] if modifiers and modifiers[0].name != "modifier" else words.left[-1:]
    words.left = words.left[: len(words.left) - len(last)]
    bearers = take_characters(play, words)
    words.left += last
    if not (name := words.rest() or next((modifier.name for modifier in modifiers), "")):
        raise Refusal("What effect? For example: effect amy dazzled 2")
    name = capital(clean_name(name))
    whom = [member(play, bearer).who for bearer in bearers] or [0]
    if not rounds:
        name = choose(name, [each.name for each in fight.effects], "effect")
    kept = [e for e in fight.effects if e.name != name or (bearers and e.who not in whom)]
    value = sum(modifier.value for modifier in modifiers)
    anchor = fight.place or fight.order[0]
    added = [Effect(name, who, value, fight.round + rounds, anchor) for who in whom if rounds]
    play.change(fight, effects=(*kept, *added))
    lasting = f"for {count(rounds, play.rules.round_word)}" if rounds else "ends"
    on = f" on {', '.join(bearer.name for bearer in bearers)}" * bool(bearers)
    play.log(f"{name}{f' {signed(value)}' * bool(value)}{on} {lasting}.")


@command(
    "length TIME",
    "Set how far each round moves the clock, as for a chase.",
    "length 30s",
    unavailable=no_fight,
    syntax="text",
)
def length(play: Play, words: Words) -> None:
    fight = in_play(play)
    if words.raw:
        fight = play.change(fight, seconds=parse_span(words.raw))
    play.say(f"A {play.rules.round_word} takes {span(round_seconds(play, fight))}.")
