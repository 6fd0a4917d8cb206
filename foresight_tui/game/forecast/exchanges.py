"""The odds of each step of a fight, counted once through the real game and kept by state.

An attack is counted against a dummy, and each blow that it lands is counted by itself against
its target. So the work grows with the number of fighters, and not with the number of pairs.
"""

from collections.abc import Callable, Hashable, Iterable
from itertools import accumulate
from typing import Any

from msgspec.msgpack import encode
from msgspec.structs import asdict, astuple, replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.condition import is_dead, is_unfit
from foresight_tui.campaign.fight import Side
from foresight_tui.campaign.order import is_caught_out, is_down
from foresight_tui.campaign.owed import Blow, Pain
from foresight_tui.campaign.state import Campaign, variant
from foresight_tui.game.combat.attack import usually_guarded
from foresight_tui.game.combat.hit import Defended, Struck, land, strike
from foresight_tui.game.combat.initiative import InitiativeRolled
from foresight_tui.game.combat.pain import roll_pain
from foresight_tui.game.combat.turn_order import advance
from foresight_tui.game.edition import NOBODY
from foresight_tui.game.events import Event
from foresight_tui.game.forecast.fighter import DOWN_AT, LATER, ME, Fighter
from foresight_tui.game.forecast.stage import Counting, Dice, Objection, Setting, Stage, every_way
from foresight_tui.game.forecast.tactics import Choice, Fields, RanIn, Tactics
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.quality import Quality

type Table[H] = tuple[tuple[float, ...], tuple[H, ...]]  # outcomes, after the bounds between them
type Blows = tuple[int, ...]  # each by its number
type Acted = tuple[State, Blows, bool]  # with whether their turn goes on
type _Deed = tuple[Blows, bool]
IN_HAND = 2  # of each supply. The rest is kept out of a state, or no two would be alike.
_RANK_BASE = 4096


class State:
    """A fighter as they are at some moment, with the odds of what may come next."""

    __slots__ = (
        "actions",
        "dead",
        "down",
        "fallen",
        "fighter",
        "hits",
        "is_ready",
        "next_round",
        "out",
        "outline",
        "short",
        "topped",
        "turned",
        "wounds",
    )

    def __init__(self, fighter: Fighter) -> None:
        self.fighter = fighter
        self.is_ready = False

    def make_ready(self, campaign: Campaign) -> None:
        """Only those that a fight can come to need more than their fighter."""
        character, combatant = self.fighter.character, self.fighter.combatant
        self.is_ready, self.wounds, self.dead = True, character.wounds, is_dead(campaign, character)
        self.out = character.wounds >= DOWN_AT or is_down(campaign, combatant, character)
        self.down = self.out or character.senses == "unconscious"  # who may yet come round
        self.fallen = self.down and (combatant.out in ("", "down") or character.wounds >= DOWN_AT)
        self.short: tuple[tuple[str, int], ...] = ()  # how far each supply is below IN_HAND
        self.outline = self.turned = self
        self.next_round: Table[tuple[State, int]] | None = None  # with their rank in it
        self.actions: dict[State, Table[Acted]] = {}  # by the outline of their target
        self.hits: dict[int, Table[State]] = {}
        self.topped: dict[tuple[str, int], State] = {}

    def forget(self) -> None:
        """States refer to each other and to themselves, so they would wait for the collector."""
        if self.is_ready:
            self.is_ready = False
            del self.outline, self.turned, self.next_round, self.actions, self.hits, self.topped


class _Defended(Exception):
    """Stops a blow between its defence and its landing."""


def _add[H: Hashable](chances: dict[H, float], outcome: H, chance: float) -> None:
    chances[outcome] = chances.get(outcome, 0) + chance


def _taking(fighter: Fighter, fields: Fields, source: Fighter) -> Fighter:
    character, combatant = fighter.character, fighter.combatant
    if fields.character:
        theirs = {name: getattr(source.character, name) for name in fields.character}
        character = replace(character, **theirs)
    theirs = {name: getattr(source.combatant, name) for name in fields.combatant}
    return replace(fighter, character=character, combatant=replace(combatant, **theirs))


def rank_number(rank: Iterable[int]) -> int:
    number = 0
    for part in rank:
        number = number * _RANK_BASE + part
    return number


class Exchanges:
    def __init__(self, campaign: Campaign, tactics: Tactics, most_kept: int) -> None:
        self.setting, self.tactics = Setting(campaign), tactics
        self.dice = Dice(tactics.idle_dice)
        self._most_kept = most_kept
        self._characters: dict[bytes, Character] = {}  # which hold dicts, and so have no hash
        self._combatants: dict[Combatant, Combatant] = {}
        self._states: dict[Hashable, State] = {}
        self._stale: list[State] = []  # still to be forgotten
        self._steps: dict[Hashable, Any] = {}
        self._bounds: dict[tuple[float, ...], tuple[float, ...]] = {}
        self._blows: list[tuple[Blow, bool]] = []  # with whether it can be defended against
        self._numbers: dict[tuple[Blow, bool], int] = {}
        self._tables = 0
        # A machine makes no defence and feels no pain, so an attack on one ends with its blows.
        machine = replace(campaign.blank(ME, ""), machine=True)
        self.dummy = Fighter(machine, variant(campaign.rules, Combatant)(ME, ME))
        stage = Stage(self.setting.holding(self.dummy), self.dice)
        stage.turns.order_round(NOBODY)
        self.reorders = any(isinstance(event, InitiativeRolled) for event in stage.events)

    @property
    def size(self) -> int:
        return len(self._states) + len(self._steps) + self._tables

    @property
    def is_full(self) -> bool:
        return self.size > self._most_kept

    def forget(self) -> Counting[None]:
        """A little at a time. It may be left off at any pause."""
        steps = self._steps
        self._stale += self._states.values()
        self._steps, self._states, self._bounds, self._tables = {}, {}, {}, 0
        self._characters, self._combatants = {}, {}
        while steps:
            steps.popitem()
            yield
        while self._stale:
            self._stale.pop().forget()
            yield

    def __del__(self) -> None:
        for state in (*self._states.values(), *self._stale):
            state.forget()

    def _state(self, fighter: Fighter) -> State:
        """The one for all who are just so. They share their records, to save memory."""
        character = self._characters.setdefault(encode(fighter.character), fighter.character)
        combatant = self._combatants.setdefault(fighter.combatant, fighter.combatant)
        key = id(character), id(combatant), *astuple(fighter)[2:]
        if (state := self._states.get(key)) is None:
            fighter = replace(fighter, character=character, combatant=combatant)
            state = self._states[key] = State(fighter)
        return state

    def state(self, fighter: Fighter) -> State:
        return self._ready(self._state(fighter))

    def _ready(self, state: State) -> State:
        if state.is_ready:
            return state
        fighter, tactics, empty = state.fighter, self.tactics, self.setting.empty
        state.make_ready(empty)
        if not state.out:
            dummy = replace(self.dummy, metres=fighter.metres)
            state.outline = self._state(tactics.outline(fighter, dummy))
            state.turned = self.state(replace(fighter, combatant=tactics.turned(fighter.combatant)))
            supplies = tactics.supplies(empty, fighter).items()
            state.short = tuple((name, IN_HAND - n) for name, n in supplies if n != IN_HAND)
        return state

    def table[H: Hashable](self, chances: dict[H, float]) -> Table[H]:
        self._tables += 1
        bounds = tuple(accumulate(chances.values()))[:-1]
        return self._bounds.setdefault(bounds, bounds), tuple(chances)

    def _every_way[H: Hashable](
        self, fighter: Fighter, play: Callable[[Stage], H], mark: Fighter | None = None
    ) -> Counting[dict[H, float]]:
        return every_way(self.setting.holding(fighter, mark), self.dice, play)

    def _once[H: Hashable](
        self, count: Callable[..., Counting[dict[H, float]]], *given: Hashable
    ) -> Counting[dict[H, float]]:
        key = count.__name__, *given
        chances: dict[H, float] | None = self._steps.get(key)
        if chances is None:
            chances = self._steps[key] = yield from count(*given)
        return chances

    def _without[H: Hashable](
        self,
        fields: Fields,
        count: Callable[..., Counting[dict[tuple[State, H], float]]],
        state: State,
        *given: Hashable,
    ) -> Counting[dict[tuple[State, H], float]]:
        """Counts once for all who differ only in these fields, which the step leaves alone."""
        bare = self._state(_taking(state.fighter, fields, self.dummy))
        chances = yield from self._once(count, bare, *given)
        if bare is state:
            return chances
        return {
            (self._state(_taking(after.fighter, fields, state.fighter)), rest): chance
            for (after, rest), chance in chances.items()
        }

    def top_up(self, state: State, name: str, more: int) -> State:
        left = IN_HAND - dict(state.short)[name] + more
        character = self.tactics.supplied(self.setting.empty, state.fighter.character, name, left)
        topped = state.topped[name, more] = self.state(replace(state.fighter, character=character))
        return topped

    def after_effect(self, state: State, effect: int) -> State:
        after: State | None = self._steps.get((state, effect))
        if after is None:
            kept = tuple(each for each in state.fighter.effects if each.last_round != effect)
            after = self._steps[state, effect] = self.state(replace(state.fighter, effects=kept))
        return after

    def next_round(self, state: State) -> Counting[Table[tuple[State, int]]]:
        was = state.fighter
        now = min(was.round + 1, LATER)
        combatant = self.tactics.rounds_later(was.combatant, was.round + 1 - now, now)
        fresh = self._resting(replace(was, round=now, combatant=combatant))
        chances = yield from self._without(self.tactics.unread_by_turns, self._order, fresh)
        for after, _ in chances:
            self._ready(after)
        table = state.next_round = self.table(chances)
        return table

    def _order(self, state: State) -> Counting[dict[tuple[State, int], float]]:
        def play(stage: Stage) -> tuple[State, int]:
            stage.turns.order_round(NOBODY)
            after = stage.fighter(state.fighter)
            rank = rank_number(stage.turns.rank(after.combatant)[:-1])
            if not is_caught_out(stage.in_play, after.combatant):
                # Nothing else sets the first round apart.
                after = replace(after, round=LATER, side=Side("", bonus=after.side.bonus))
            return self._resting(after), rank

        return self._every_way(state.fighter, play)

    def _resting(self, fighter: Fighter) -> State:
        combatant = replace(self.tactics.between_turns(fighter.combatant), reached=0)
        return self._state(replace(fighter, combatant=combatant, acting=False))

    def action(self, state: State, outline: State) -> Counting[Table[Acted]]:
        """Their next action, with the rolls that open and close their turn."""
        by_turns, by_actions = self.tactics.unread_by_turns, self.tactics.unread_by_actions
        chances: dict[Acted, float] = {}
        opened = {(state, True): 1.0}
        if not state.fighter.acting:
            opened = yield from self._without(by_turns, self._open, state)
        for (ready, has_turn), first in opened.items():
            if not has_turn:
                _add(chances, (self._ready(ready), (), False), first)
                continue
            acts = yield from self._without(by_actions, self._act, ready, outline)
            for (acted, (blows, goes_on)), second in acts.items():
                after = {(acted, None): 1.0}
                if not goes_on:
                    after = yield from self._without(by_turns, self._close, acted)
                for (closed, _), third in after.items():
                    _add(chances, (self._ready(closed), blows, goes_on), first * second * third)
            yield
        table = state.actions[outline] = self.table(chances)
        return table

    def _open(self, state: State) -> Counting[dict[tuple[State, bool], float]]:
        def play(stage: Stage) -> tuple[State, bool]:
            advance(stage)
            if stage.in_play.turn != ME:
                return state, False
            return self._state(replace(stage.fighter(state.fighter), acting=True)), True

        return self._every_way(state.fighter, play, self.dummy)

    def _close(self, state: State) -> Counting[dict[tuple[State, None], float]]:
        def play(stage: Stage) -> tuple[State, None]:
            stage.turns.close_turn(state.fighter.combatant)
            return self._resting(stage.fighter(state.fighter)), None

        return self._every_way(state.fighter, play)

    def _act(self, state: State, outline: State) -> Counting[dict[tuple[State, _Deed], float]]:
        fighter = state.fighter
        campaign = self.setting.holding(fighter, outline.fighter)
        # Each has closed some of the range, and what they have run adds up.
        gap = max(0, fighter.metres + outline.fighter.metres - (self.tactics.range.metres or 0))
        fit = not is_unfit(campaign, fighter.character) and fighter.character.wounds < DOWN_AT
        for choice in self.tactics.choices(campaign, fighter, gap) if fit else ():
            try:
                dice = self.dice._replace(jam=choice.jam)
                return (yield from every_way(campaign, dice, self._playing(fighter, choice)))
            except Objection:
                yield
        return {(state, ((), False)): 1.0}

    def _playing(self, fighter: Fighter, choice: Choice) -> Callable[[Stage], tuple[State, _Deed]]:
        def play(stage: Stage) -> tuple[State, _Deed]:
            stage.heeds_warnings = True
            choice.play(stage)
            blows = [event.blow for event in stage.events if isinstance(event, Struck)]
            if choice.melee and not blows:
                blows += self.tactics.missed
            ran = sum(event.metres for event in stage.events if isinstance(event, RanIn))
            after = replace(stage.fighter(fighter), metres=max(0, fighter.metres - ran))
            numbers = tuple(self._number(blow, choice.melee) for blow in blows)
            return self._state(after), (numbers, self.tactics.goes_on(stage))

        return play

    def _number(self, blow: Blow, melee: bool) -> int:
        key = replace(blow, target=ME, attacker=0, nth=0), melee
        if key not in self._numbers:
            self._numbers[key] = len(self._blows)
            self._blows.append(key)
        return self._numbers[key]

    def hit(self, state: State, number: int) -> Counting[Table[State]]:
        """Through defence, armour and pain."""
        blow, melee = self._blows[number]
        met: dict[tuple[State, Blow | None], float] = {(state, blow): 1.0}
        if melee:
            met = yield from self._without(self.tactics.unread_by_defences, self._meet, state, blow)
        chances: dict[State, float] = {}
        for (target, left), first in met.items():
            if left is None:
                _add(chances, self._ready(target), first)
                continue
            body = self._state(Fighter(target.fighter.character, self.dummy.combatant))
            for hurt, second in (yield from self._once(self._suffer, body, left)).items():
                _add(chances, self._with_body(target, hurt), first * second)
            yield
        table = state.hits[number] = self.table(chances)
        return table

    def _meet(self, state: State, blow: Blow) -> Counting[dict[tuple[State, Blow | None], float]]:
        def stop(event: Event) -> None:
            if isinstance(event, Defended):
                raise _Defended(event.left and replace(event.left, guard=None, defence=""))

        def play(stage: Stage) -> tuple[State, Blow | None]:
            guarded = usually_guarded(stage, blow)
            left, stage.hear = blow if blow.quality <= Quality.BARE else None, stop
            if guarded.guard:
                self.tactics.commit(stage, guarded)
            try:
                if guarded.guard and left:
                    strike(stage, guarded)
            except _Defended as defended:
                (left,) = defended.args
            return self._state(stage.fighter(state.fighter)), left

        return self._every_way(state.fighter, play)

    def _suffer(self, body: State, blow: Blow) -> Counting[dict[State, float]]:
        def play(stage: Stage) -> tuple[State, Pain | None]:
            stage.leaves_pain = True
            land(stage, blow)
            return self._state(stage.fighter(body.fighter)), stage.pain

        chances: dict[State, float] = {}
        for (hurt, pain), first in (yield from self._every_way(body.fighter, play)).items():
            # The pain of someone who is down already changes no figure.
            if pain and hurt.fighter.character.wounds < DOWN_AT:
                for pained, second in (yield from self._once(self._bear, hurt, pain)).items():
                    _add(chances, pained, first * second)
            else:
                _add(chances, hurt, first)
        return chances

    def _bear(self, body: State, pain: Pain) -> Counting[dict[State, float]]:
        def play(stage: Stage) -> State:
            roll_pain(stage, DieName("pain", ME), pain)
            return self._state(stage.fighter(body.fighter))

        return self._every_way(body.fighter, play)

    def _with_body(self, state: State, body: State) -> State:
        """A blow is counted on the character alone, though it may also knock them over."""
        if self._ready(body).out:
            return body
        combatant, blank = state.fighter.combatant, self.dummy.combatant
        if body.fighter.combatant != blank:
            fields = asdict(body.fighter.combatant).items()
            combatant = replace(combatant, **{k: v for k, v in fields if v != getattr(blank, k)})
        fighter = replace(state.fighter, character=body.fighter.character, combatant=combatant)
        return self.state(fighter)
