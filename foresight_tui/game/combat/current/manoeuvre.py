"""The opposed roll that moves a track."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.chases import ends_of, ratings_of, vehicle_of
from foresight_tui.campaign.condition import is_helpless
from foresight_tui.campaign.knowledge import as_known, shows_numbers
from foresight_tui.campaign.owed import Challenge
from foresight_tui.campaign.terms import NO_TERMS
from foresight_tui.campaign.track import Habit, Track
from foresight_tui.game.combat.current.chase import grapple_between, move_track
from foresight_tui.game.combat.current.waiting import use_action
from foresight_tui.game.events import Absent, Event, Warned
from foresight_tui.game.fitness import warn_if_unfit
from foresight_tui.game.game import Action, Game
from foresight_tui.game.opposed import SideRolled
from foresight_tui.game.tasks import Attempt
from foresight_tui.game.terms import on_terms
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.current.tracks import (
    MANOEUVRES,
    SCALES,
    WHOLE_TURN,
    outcome_of,
    step_odds,
    steps_won,
)
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Modifier, Roll, Task


class ManoeuvreOdds(Event, frozen=True):
    track: Track
    name: str
    mover: Task
    rival: Task
    steps: dict[int, Fraction]  # won by the mover
    positions: dict[int, Fraction]
    opening: Roll | None = None  # the mover's roll, where that is already made


class Manoeuvred(Event, frozen=True):
    track: Track
    before: Track
    name: str
    mover: Roll
    rival: Roll
    steps: int  # won by the mover
    seen: bool
    mishaps: list[int]


class Manoeuvre(Action, frozen=True):
    mover: Attempt
    rival: Attempt
    track: int = 0  # a chase, or else the two of them grapple
    name: str = ""
    stakes: int = 0  # the penalty that both take

    rolls = repeats = True

    def play(self, game: Game) -> None:
        track = self._track(game)
        mover, rival = self._task(game, self.mover), self._task(game, self.rival)
        if not _is_seen(game, mover, rival):
            mover, rival = replace(mover, secret=True), replace(rival, secret=True)
        warn_if_unfit(game, mover.who)
        use_action(game, mover.who, "primary")
        if self.name == WHOLE_TURN:
            use_action(game, mover.who, "secondary")
        die = DieName("second", rival.who)
        opening = game.roll(
            mover,
            odds=lambda task: _odds(game, track, self.name, task, game.as_amended(rival, die)),
        )
        game.emit(SideRolled(opening, rival, main=True))
        challenge = Challenge(track.id, self.name, opening, rival)
        if mover.secret or not game.waits_for(die, challenge):
            meet_challenge(game, challenge, die)

    def _track(self, game: Game) -> Track:
        """It remembers what each of them rolled, for the next time."""
        mover, rival = self.mover, self.rival
        if self.track:
            track = game.get(Track, self.track)
            if track.fight != game.scene.fight:
                raise Absent
            if over := outcome_of(track.position):
                game.emit(Warned("chase over", what=over))
        else:
            track = grapple_between(game, mover.who, rival.who)
        habits = track.habits | {rival.who: Habit(rival.ability, rival.bare, mover.who)}
        habits[mover.who] = Habit(mover.ability, mover.bare, rival.who)
        return game.change(track, habits=habits)

    def _task(self, game: Game, attempt: Attempt) -> Task:
        task = replace(attempt, terms=NO_TERMS).task(game).plus(Modifier("stakes", -self.stakes))
        if self.track and (vehicle := vehicle_of(game, attempt.who)):
            rating = MANOEUVRES[self.name]
            value, damage = ratings_of(vehicle).get(rating, 0), -vehicle.wounds
            known = shows_numbers(vehicle)
            untold = damage + as_known(game, vehicle).wounds if known else damage
            task = task.plus(
                Modifier(rating, value, untold=0 if known else value),
                Modifier("vehicle damage", damage, untold),
            )
            if is_helpless(game, vehicle):
                game.emit(Warned("wrecked", vehicle.id))
        return on_terms(game, task, attempt.terms)


def _is_seen(game: Game, *tasks: Task) -> bool:
    return not any(task.secret or game.character(task.who).hidden for task in tasks)


def _moved(game: Game, track: Track, position: int, mover: int, steps: int) -> int:
    first = mover in ends_of(game, track)[0] or mover in track.first
    return SCALES[track.kind].moved(position, steps if first else -steps)


def _odds(
    game: Game, track: Track, name: str, mover: Task, rival: Task, opening: Roll | None = None
) -> ManoeuvreOdds:
    steps = step_odds(track.kind, mover, rival, game.edition, opening.quality if opening else None)
    positions: dict[int, Fraction] = {}
    for won, chance in steps.items():
        position = _moved(game, track, track.position, mover.who, won)
        positions[position] = positions.get(position, 0) + chance
    return ManoeuvreOdds(track, name, mover, rival, steps, positions, opening)


def meet_challenge(game: Game, challenge: Challenge, die: DieName) -> None:
    """The rival's roll, which settles it."""
    opening, mover = challenge.opening, challenge.opening.task
    track = game.all(Track).get(challenge.track)
    if track is None or track.fight != game.scene.fight or mover.who not in game.characters:
        return game.emit(Warned("no longer needed"))
    answer = game.roll(
        challenge.task, die, lambda task: _odds(game, track, challenge.name, mover, task, opening)
    )
    game.emit(SideRolled(answer, mover))
    steps = steps_won(track.kind, (mover, opening.quality), (answer.task, answer.quality))
    seen = _is_seen(game, mover, answer.task)
    position = _moved(game, track, track.position, mover.who, steps)
    told = _moved(game, track, track.told, mover.who, steps) if seen else track.told
    botched = [each.task.who for each in (opening, answer) if each.quality is Quality.BOTCH]
    mishaps = [who for who in botched if track.kind == "chase" and vehicle_of(game, who)]
    moved = move_track(game, track, position, told)
    return game.emit(
        Manoeuvred(moved, track, challenge.name, opening, answer, steps, seen, mishaps)
    )
