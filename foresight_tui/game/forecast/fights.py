"""Playing one fight from the counted odds. This is the loop that must be fast."""

from bisect import bisect
from collections.abc import Callable, Sequence
from typing import NamedTuple

from foresight_tui.game.forecast.exchanges import Exchanges, State
from foresight_tui.game.forecast.fighter import MOST_ROUNDS
from foresight_tui.game.forecast.lineup import ROUND_OPENS, Lineup
from foresight_tui.game.forecast.stage import Counting

UNDECIDED = -1
_TURNS_AT_A_TIME = 200


class Ending(NamedTuple):
    winner: int
    round: int
    states: list[State]


def _restocked(exchanges: Exchanges, state: State, reserve: dict[str, int]) -> State:
    """With what they have used made up from their reserve, and any surplus put into it."""
    for name, short in state.short:
        held = reserve.get(name, 0)
        if more := short if short < held else held:
            reserve[name] = held - more
            state = state.topped.get((name, more)) or exchanges.top_up(state, name, more)
    return state


def _end_effects(exchanges: Exchanges, states: list[State], effects: Sequence[int]) -> None:
    for effect in effects:
        states[:] = [exchanges.after_effect(state, effect) for state in states]


def play_out(
    exchanges: Exchanges,
    lineup: Lineup,
    holds_with: Sequence[int],
    focused: bool,
    random: Callable[[], float],
) -> Counting[Ending]:
    """Each side flees once it has fewer up than it `holds_with`."""
    entrants, sides, round_ = lineup.entrants, lineup.sides, lineup.round
    states, ranks, draws, targets = [], [], [], list(lineup.targets)
    reserves: list[dict[str, int]] = [{} for _ in entrants]
    up = [0] * len(holds_with)
    for (_, side, _, (bounds, outcomes), draw), reserve in zip(entrants, reserves, strict=True):
        state, rank = outcomes[bisect(bounds, random())]
        states.append(_restocked(exchanges, state, reserve) if state.short else state)
        draws.append(draw := draw or random())
        ranks.append(rank + draw)
        up[side] += not state.down
    fled = {side for side, number in enumerate(up) if number < holds_with[side]}
    standing = {side for side, number in enumerate(up) if number and side not in fled}
    everyone = sorted(range(len(states)), key=ranks.__getitem__)
    able = [who for who in everyone if not states[who].down and sides[who] in standing]
    if focused:
        able.sort(key=lambda _: random())
    foes_of = [[who for who in able if sides[who] != side] for side in range(len(up))]
    order = lineup.first + [who for who in everyone if who in lineup.rest]
    last_round, turns = round_ + MOST_ROUNDS - 1, 0
    while len(standing) > 1:
        if endings := lineup.endings.get(round_):
            _end_effects(exchanges, states, endings.get(ROUND_OPENS, ()))
        for who in order:
            if endings and who in endings:
                _end_effects(exchanges, states, endings[who])
            state = states[who]
            if state.out or (fled and sides[who] in fled):
                continue
            foes, was_down, target, goes_on = foes_of[sides[who]], state.down, -1, True
            while goes_on:
                if target < 0:
                    target = foes[0 if focused else int(random() * len(foes))]
                    if target != targets[who]:
                        targets[who], state = target, state.turned
                foe = states[target]
                bounds, acts = state.actions.get(foe.outline) or (
                    yield from exchanges.action(state, foe.outline)
                )
                state, blows, goes_on = acts[bisect(bounds, random())]
                if state.short:
                    state = _restocked(exchanges, state, reserves[who])
                states[who] = state
                if not blows:
                    continue
                for blow in blows:
                    bounds, hurts = foe.hits.get(blow) or (yield from exchanges.hit(foe, blow))
                    foe = hurts[bisect(bounds, random())]
                states[target] = foe
                if foe.down:
                    _fall(target, sides, up, holds_with, standing, fled, foes_of)
                    if len(standing) < 2:
                        return Ending(min(standing), round_, states)
                    target = -1
            if state.down is not was_down:
                if was_down:
                    _rise(who, sides, up, standing, foes_of)
                else:
                    _fall(who, sides, up, holds_with, standing, fled, foes_of)
                    if len(standing) < 2:
                        return Ending(min(standing), round_, states)
        if round_ == last_round:
            return Ending(UNDECIDED, round_, states)
        round_ += 1
        if not lineup.endings:
            everyone = [who for who in everyone if not states[who].out]
        for who in everyone:
            state = states[who]
            bounds, outcomes = state.next_round or (yield from exchanges.next_round(state))
            states[who], rank = outcomes[bisect(bounds, random())]
            ranks[who] = rank + draws[who]
        order = sorted(everyone, key=ranks.__getitem__) if exchanges.reorders else everyone
        if (turns := turns + len(order)) > _TURNS_AT_A_TIME:
            turns = 0
            yield
    return Ending(min(standing, default=UNDECIDED), round_, states)


def _fall(
    who: int,
    sides: list[int],
    up: list[int],
    holds_with: Sequence[int],
    standing: set[int],
    fled: set[int],
    foes_of: list[list[int]],
) -> None:
    side = sides[who]
    up[side] -= 1
    for other, foes in enumerate(foes_of):
        if other != side:
            foes.remove(who)
    if up[side] < holds_with[side]:
        fled.add(side)
        for foes in foes_of:
            foes[:] = [each for each in foes if sides[each] != side]
    if side in fled or not up[side]:
        standing.remove(side)


def _rise(
    who: int, sides: list[int], up: list[int], standing: set[int], foes_of: list[list[int]]
) -> None:
    up[sides[who]] += 1
    standing.add(sides[who])
    for other, foes in enumerate(foes_of):
        if other != sides[who]:
            foes.append(who)
