"""Today's exhaustion tracks: exerting, pushing, gathering power and resting."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.character import Character, CurrentCharacter
from foresight_tui.campaign.condition import with_wounds
from foresight_tui.campaign.penalties import in_domain, task_for, toughness_task
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.game.events import Event, Rolled, Warned
from foresight_tui.game.fitness import warn_if_unfit
from foresight_tui.game.game import Action, Game
from foresight_tui.game.secrets import alter
from foresight_tui.game.terms import on_terms
from foresight_tui.rules.foresight.current.exhaustion import (
    FATIGUE,
    HARMFUL_DEPTH,
    PUSH,
    REST,
    gathering,
)
from foresight_tui.rules.foresight.task import Modifier, Roll, Task, success_chance


class Tired(Event, frozen=True):
    who: int
    track: str
    secret: bool


class Overexerted(Rolled, frozen=True):
    pass


def tire(game: Game, who: int, track: str, secret: bool) -> None:
    character = game.character(who).of(CurrentCharacter)
    level = character.tracks.get(track, 0) + 1
    tired = alter(game, character.with_track(track, level), secret)
    game.emit(Tired(who, track, secret))
    if level >= HARMFUL_DEPTH:
        secret = secret or character.is_own_track(track)
        task = replace(toughness_task(game, tired), secret=secret)
        roll = game.roll(task, game.cup.next("toughness", who))
        game.emit(Overexerted(roll))
        if not roll.success:
            alter(game, with_wounds(game, tired, tired.wounds + 1), secret)


def ways_to_tire(game: Game, character: Character, track: str) -> list[tuple[Character, Fraction]]:
    """How `tire` may leave them, with the chance of each."""
    character = character.of(CurrentCharacter)
    level = character.tracks.get(track, 0) + 1
    tired = character.with_track(track, level)
    if level < HARMFUL_DEPTH:
        return [(tired, Fraction(1))]
    holds = success_chance(toughness_task(game, tired), game.edition)
    return [(tired, holds), (with_wounds(game, tired, tired.wounds + 1), 1 - holds)]


def push_on(task: Task, track: str | None) -> Task:
    return task if track is None else task.plus(Modifier("push", PUSH))


@contextmanager
def pushed(game: Game, task: Task, track: str | None) -> Iterator[Task]:
    """The level is taken once the roll is made, since it counts only from the next."""
    if track is None:
        yield task
        return
    usual = game.character(task.who).of(CurrentCharacter).pool_of(task.ability) or FATIGUE
    yield push_on(task, track)
    tire(game, task.who, track or usual, task.secret)


class Exerted(Rolled, frozen=True):
    pass


class Exert(Action, frozen=True):
    who: int
    track: str = FATIGUE
    ability: str = ""
    terms: Terms = NO_TERMS

    rolls = repeats = True

    def play(self, game: Game) -> None:
        warn_if_unfit(game, self.who)
        task = toughness_task(game, game.character(self.who), self.ability)
        roll = game.roll(on_terms(game, task, self.terms))
        game.emit(Exerted(roll, main=True))
        if not roll.success:
            tire(game, self.who, self.track, roll.task.secret)


class Gathered(Rolled, frozen=True):
    pool: str
    works: bool
    cost: int


def gather_task(game: Game, caster: CurrentCharacter, pool: str) -> Task:
    """A pool with no skill of its own is gathered with WP, on which it then counts in full."""
    if pool in caster.pools:
        return task_for(game, caster, caster.pools[pool])
    return in_domain(game, caster, task_for(game, caster, "WP"), pool)


def gather(game: Game, roll: Roll, pool: str, main: bool = False) -> bool:
    """Returns whether the power comes."""
    works, cost = gathering(roll.quality)
    game.emit(Gathered(roll, pool, works, cost, main=main))
    if cost:
        tire(game, roll.task.who, pool, roll.task.secret)
    return works


class Gather(Action, frozen=True):
    who: int
    pool: str
    skill: str = ""  # it is remembered for that pool
    push: str | None = None
    terms: Terms = NO_TERMS

    rolls = repeats = True

    def play(self, game: Game) -> None:
        warn_if_unfit(game, self.who)
        caster = game.character(self.who).of(CurrentCharacter)
        if self.skill:
            caster = game.change(caster, pools={**caster.pools, self.pool: self.skill})
        task = on_terms(game, gather_task(game, caster, self.pool), self.terms)
        with pushed(game, task, None if self.push is None else self.push or self.pool) as task:
            gather(game, game.roll(task), self.pool, main=True)


class Rested(Event, frozen=True):
    who: int
    track: str


class TimeTaken(Event, frozen=True):
    """Time that `spend` can put on the clock."""

    doing: str
    seconds: int


class Rest(Action, frozen=True):
    who: tuple[int, ...]
    track: str = ""  # every one, if empty
    helped: bool = False
    fully: bool = False  # or else one level

    def play(self, game: Game) -> None:
        longest = 0
        for who in self.who:
            character = game.character(who).of(CurrentCharacter)
            for track, depth in character.tracks.items():
                # A track of the GM's own may be a curse, so it is emptied only by name.
                spared = self.fully and not self.track and character.is_own_track(track)
                if spared or self.track not in ("", track):
                    continue
                if depth not in REST and not self.helped:
                    game.emit(Warned("needs help", who, track, depth))
                    continue
                left = 0 if self.fully else depth - 1
                alter(game, game.character(who).of(CurrentCharacter).with_track(track, left))
                longest = max(longest, sum(REST.get(level, 0) for level in range(depth, left, -1)))
                game.emit(Rested(who, track))
        if longest:
            game.emit(TimeTaken("rest", longest))
