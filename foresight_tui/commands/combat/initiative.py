"""Who goes before whom: by roll today, and by side and speed in 1986."""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec.structs import replace

from foresight_tui.campaign.abilities import attribute, task_for
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.order import (
    awareness_of,
    combatant_of,
    declaration_order,
    is_down,
    members,
)
from foresight_tui.campaign.scene import Owed
from foresight_tui.commands.combat.field import in_play, member, set_side
from foresight_tui.commands.combat.pulse import speed_and_points
from foresight_tui.commands.core.composing import dress
from foresight_tui.commands.core.naming import nobody_called, take_character
from foresight_tui.commands.core.play import Outlook, Play
from foresight_tui.commands.core.rolling import report, throw
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.rounds import AWARENESS, NERVES
from foresight_tui.rules.foresight.task import Modifier, Roll, Task, odds_of
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import joined, listing

Given = Mapping[int, Words]  # each named character's own modifiers and die


def take_rollers(play: Play, words: Words) -> dict[int, Words]:
    """Read `amy -1 =12 bo=40`."""
    given: dict[int, Words] = {}
    while words:
        if words.left[0].kind == "word" and words.left[0].keyword != "hampered":
            character = take_character(play, words)
            if character is None:
                raise nobody_called(play, words.left[0].text)
            given[member(play, character).who] = Words()
        elif given:
            given[next(reversed(given))].left.append(words.left.pop(0))
        else:
            raise Refusal("Whose is that? Put a name before each die: amy=12 bo=40")
    return given


def roll_initiative(play: Play, ids: Sequence[int], given: Given) -> None:
    """For these combatants. Players' dice that are not given are waited for, where we can."""
    fight = in_play(play)
    for owed in list(play.all(Owed).values()):
        if owed.fight == fight.id:
            rolling = {play.all(Combatant)[id_].who for id_ in ids}
            whom = tuple(who for who in owed.whom if who not in rolling)
            play.change(owed, whom=whom) if whom else play.drop(owed)
    by_side = play.offers(Feature.PULSES)
    rollers = (
        _representatives(play, ids, given) if by_side else [play.all(Combatant)[i] for i in ids]
    )
    rolls, waiting = [], []
    for combatant in rollers:
        character = play.characters[combatant.who]
        if play.asks and character.kind == "pc" and character.id not in given:
            waiting.append(character)
        else:
            rolls.append(_roll(play, combatant, character, given.get(character.id, Words()).copy()))
    if waiting:
        question = f"Initiative for {listing(each.name for each in waiting)}"
        whom = tuple(each.id for each in waiting)
        play.put(Owed(play.passing_id(), "initiative", question, whom, fight=fight.id))
    if rolls:
        play.say("Initiative: " + listing(f"{r.task.name} QR{r.quality}" for r in rolls) + ".")
    if not by_side:
        _rerank(play, ids, _by_initiative)
    elif not waiting:
        _announce_declarations(play)


def _announce_declarations(play: Play) -> None:
    fight = in_play(play)
    order = declaration_order(fight)
    seen = {fight.sides[c.side].name for c, who in members(play, fight) if not who.hidden}
    ranked = ", then ".join(f"{side.name} (QR{side.quality})" for side in order)
    public = ", then ".join(side.name for side in order if side.name in seen)
    play.log(
        f"Declare in this order: {ranked}.", f"Declare in this order: {public}." * (len(seen) > 1)
    )


def answer_initiative(play: Play, owed: Owed, words: Words) -> None:
    """The dice go by name, or else in the order that they were asked for."""
    fighting = {who.id: combatant.id for combatant, who in members(play, in_play(play))}
    whom = [who for who in owed.whom if who in fighting]
    if words and words.left[0].kind == "die":
        dice = [
            word._replace(text=face)
            for word in words.take(lambda w: w.kind == "die")
            for face in word.text.split(",")
        ]
        if len(dice) > len(whom):
            raise Refusal(f"That is {len(dice)} dice, and {len(whom)} are wanted.")
        given = {who: Words([die]) for who, die in zip(whom, dice, strict=False)}
    else:
        given = take_rollers(play, words)
    play.foresee(lambda: _outlook(play, whom, given))
    play.drop(owed)
    asks, play.asks = play.asks, False
    roll_initiative(play, [fighting[who] for who in dict.fromkeys((*whom, *given))], given)
    play.asks = asks


def _outlook(play: Play, whom: Sequence[int], given: Given) -> Outlook:
    lines = []
    for who in whom:
        combatant, words = combatant_of(play, who), given.get(who, Words()).copy()
        assert combatant
        task, die = _task(play, combatant), words.die()
        odds = odds_of(task, play.edition)
        typed = f"{die} → QR{odds.spread.faces[die - 1]}" if die else "Enter rolls it"
        lines.append(joined(task.name, f"SC {odds.sc}", typed))
    return Outlook("Initiative: the dice in this order, or as NAME=DIE", lines=lines)


def _task(play: Play, combatant: Combatant) -> Task:
    fight = in_play(play)
    side, awareness = fight.sides[combatant.side], awareness_of(fight, combatant)
    task = task_for(play, play.characters[combatant.who], "Initiative")
    if play.offers(Feature.ROUNDS) and fight.round <= 1:
        task = task.plus(Modifier(awareness, AWARENESS[awareness]))
    return task.plus(Modifier(side.name, side.bonus))


def _roll(play: Play, combatant: Combatant, character: Character, words: Words) -> Roll:
    die, hampered = words.die(), words.flag("hampered")
    roll = throw(play, dress(play, _task(play, combatant), words), "initiative", die)
    if hampered:
        roll = replace(roll, quality=Quality.BOTCH)
    ranking = {"quality": int(roll.quality), "score": roll.task.score}
    if play.offers(Feature.PULSES):
        set_side(play, combatant.side, draw=play.dice.draw(), **ranking)
        result = "hampered" if hampered else ""
    else:
        play.change(combatant, draw=combatant.draw or play.dice.draw(), **ranking)
        result = NERVES.get(roll.quality, "")
    report(play, roll, "", result, public="", quiet=True)
    return roll


def _representatives(play: Play, ids: Sequence[int], given: Given) -> list[Combatant]:
    """Whoever the GM named rolls for their side, or else its best."""
    everyone = [combatant for combatant, _ in members(play, in_play(play))]
    chosen = []
    for side in sorted({play.all(Combatant)[id_].side for id_ in ids}):
        able = [c for c in everyone if c.side == side and (c.who in given or not is_down(play, c))]
        if able:
            named = [c for c in able if c.who in given]
            chosen.append(
                max(named or able, key=lambda c: odds_of(_task(play, c), play.edition).sc)
            )
    return chosen


def _by_initiative(combatant: Combatant) -> tuple[int, ...]:
    return combatant.quality or 99, -combatant.score, combatant.draw


def _rerank(play: Play, ids: Collection[int], rank: Callable[[Combatant], tuple[int, ...]]) -> None:
    """Only these move, so that an order that the GM has changed stays changed."""
    fight, combatants, moving = in_play(play), play.all(Combatant), set(ids)
    ranks = {id_: rank(combatants[id_]) for id_ in fight.order}
    movers = sorted(
        (id_ for id_ in reversed(fight.order) if id_ in moving), key=ranks.__getitem__, reverse=True
    )
    order = []
    for id_ in fight.order:
        if id_ not in moving:
            while movers and ranks[movers[-1]] < ranks[id_]:
                order.append(movers.pop())
            order.append(id_)
    play.change(fight, order=(*order, *reversed(movers)))


def order_by_speed(play: Play, only: Collection[int] = ()) -> None:
    fight = in_play(play)
    ids = [c.id for c, _ in members(play, fight) if not only or c.id in only]
    for combatant in (play.all(Combatant)[id_] for id_ in ids):
        speed = speed_and_points(play, combatant)[0] - combatant.delay
        if speed != combatant.speed or not combatant.draw:
            play.change(combatant, speed=speed, draw=combatant.draw or play.dice.draw())

    def rank(combatant: Combatant) -> tuple[int, ...]:
        character = play.characters.get(combatant.who)
        return -combatant.speed, -attribute(character, "AG") if character else 0, combatant.draw

    _rerank(play, ids, rank)
