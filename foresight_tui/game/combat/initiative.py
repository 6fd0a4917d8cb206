"""What both editions do to roll initiative and to put a fight in order."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.owed import Initiative, Owed
from foresight_tui.campaign.penalties import task_for
from foresight_tui.game.edition import Named
from foresight_tui.game.events import Event, Rolled
from foresight_tui.game.game import Game
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Modifier, Roll, Task


class InitiativeOdds(Event, frozen=True):
    tasks: list[tuple[Task, int | None]]  # each with its die, if that has been typed


class InitiativeRolled(Rolled, frozen=True):
    hampered: bool


class InitiativeIn(Event, frozen=True):
    rolls: list[Roll]


def initiative_die(round_: int, who: int) -> DieName:
    return DieName("initiative", who, max(1, round_))


def initiative_task(game: Game, combatant: Combatant, *own: Modifier) -> Task:
    side = game.in_play.sides[combatant.side]
    task = task_for(game, game.characters[combatant.who], "Initiative")
    return task.plus(*own, Modifier(side.name, side.bonus))


def roll_each(
    game: Game, ids: Sequence[int], rollers: Sequence[tuple[Combatant, Task]], named: Named
) -> list[tuple[Combatant, Roll]]:
    """`rollers` roll for the combatants in `ids`. Players' dice are waited for, where we can."""
    fight, covered = game.in_play, {game.all(Combatant)[id_].who for id_ in ids}
    for owed in [each for each in game.all(Owed).values() if each.fight == fight.id]:
        if still := tuple(die for die in owed.awaited if die.who not in covered):
            game.change(owed, awaited=still)
        else:
            game.drop(owed)
    dice = [(c, task, initiative_die(fight.round, c.who)) for c, task in rollers]
    game.foresee(
        lambda: InitiativeOdds(
            [(game.as_amended(t, die), game.cup.shows(die)) for _, t, die in dice]
        )
    )
    rolls, awaited = [], []
    for combatant, task, die in dice:
        if die.who not in named.who and game.is_awaited(die):
            awaited.append(die)
            continue
        roll, hampered = game.roll(task, die), die.who in named.hampered
        rolls.append((combatant, replace(roll, quality=Quality.BOTCH) if hampered else roll))
        game.emit(InitiativeRolled(rolls[-1][1], hampered))
    if awaited:
        unused, thrown = game.cup.kept(unused_only=True), game.cup.thrown
        pending = Initiative(fight.id)
        game.put(Owed(game.new_id(Owed), pending, tuple(awaited), game.origin, unused, thrown))
    if rolls:
        game.emit(InitiativeIn([roll for _, roll in rolls]))
    return rolls


def rerank(game: Game, ids: Collection[int], rank: Callable[[Combatant], tuple[int, ...]]) -> None:
    """Only these move, so that an order that the GM has changed stays changed."""
    fight, combatants, moving = game.in_play, game.all(Combatant), set(ids)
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
    game.change(fight, order=(*order, *reversed(movers)))
