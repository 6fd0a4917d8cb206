"""Starting a chase, putting people in vehicles, and the GM's overrule of any track."""

from collections.abc import Iterable

from msgspec.structs import replace

from foresight_tui.campaign.chases import ends_of, rides_in_play, tracks_in_play
from foresight_tui.campaign.track import Ride, Track
from foresight_tui.game.combat.turn_order import member, start_if_ready
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.rules.foresight.current.tracks import (
    CAUGHT,
    CHASE_SECONDS,
    USUAL_RANGE,
    outcome_of,
)


def move_track(game: Game, track: Track, position: int, told: int) -> Track:
    """Rounds are long while a chase runs, and ordinary once it is over."""
    was_over = outcome_of(game.latest(track).position)
    track = game.change(track, position=position, told=told)
    if track.kind == "chase" and outcome_of(position) != was_over:
        _set_pace(game, running=position != CAUGHT and _is_running(game))
    return track


def _is_running(game: Game) -> bool:
    return any(not outcome_of(each.position) for each in tracks_in_play(game, "chase"))


def _set_pace(game: Game, running: bool) -> None:
    game.change(game.in_play, seconds=CHASE_SECONDS if running else 0)


def grapple_between(game: Game, first: int, second: int) -> Track:
    """The one that they are in, or else a new one."""
    pair = {first, second}
    for track in tracks_in_play(game, "grapple"):
        if {*track.first, *track.second} == pair:
            return track
    fight = game.in_play.id
    game.drop_each(
        Track, lambda t: (t.fight, t.kind, {*t.first, *t.second}) == (fight, "grapple", pair)
    )
    return game.put(Track(game.new_id(Track), fight, "grapple", (first,), (second,), 0, 0))


class ChaseBegan(Event, frozen=True):
    track: Track


class StartChase(Action, frozen=True):
    """In the fight in play. Those who were in another chase together split off from it."""

    pursuers: tuple[int, ...]
    quarry: tuple[int, ...]
    range: int | None = None  # that of the chase which they leave, or else the usual one

    def play(self, game: Game) -> None:
        for who in self.pursuers + self.quarry:
            if (combatant := member(game, who)).out in ("fled", "left"):
                game.change(combatant, out="")
        was_running = _is_running(game)
        left = [each for each in tracks_in_play(game, "chase") if self._splits(game, each)]
        # Each by itself, or the players would learn that a secret roll had ended the old chase.
        position = self._opening(each.position for each in left)
        told = self._opening(each.told for each in left)
        id_, fight = game.new_id(Track), game.in_play.id
        habits = {who: habit for each in left for who, habit in each.habits.items()}
        track = game.put(
            Track(id_, fight, "chase", self.pursuers, self.quarry, position, told, habits)
        )
        if not was_running or not game.in_play.seconds or outcome_of(position):
            _set_pace(game, running=_is_running(game))
        game.emit(ChaseBegan(track))
        start_if_ready(game)

    def _opening(self, ranges: Iterable[int]) -> int:
        running = (each for each in ranges if not outcome_of(each))
        return next(running, USUAL_RANGE) if self.range is None else self.range

    def _splits(self, game: Game, old: Track) -> bool:
        named, ends = {*self.pursuers, *self.quarry}, ends_of(game, old)
        if not all(named.intersection(end) for end in ends):
            return False
        hidden = {who for who in named if game.characters[who].hidden}
        if hidden.issuperset(self.pursuers) or hidden.issuperset(self.quarry):
            named = hidden  # the chase that the players can see must not change
        first, second = (tuple(who for who in end if who not in named) for end in ends)
        if first or second:
            game.change(old, first=first or tuple(ends[0]), second=second or tuple(ends[1]))
        else:
            game.drop(old)
        return True


class Embark(Action, frozen=True):
    """The first of them takes the wheel. With no vehicle, they go on foot."""

    who: tuple[int, ...]
    vehicle: int = 0

    def play(self, game: Game) -> None:
        boarding, passengers = set(self.who), tuple[int, ...]()
        for ride in list(rides_in_play(game)):
            staying = tuple(who for who in ride.aboard if who not in boarding)
            if ride.vehicle == self.vehicle:
                passengers = staying
                game.drop(ride)
            elif staying != ride.aboard:
                game.change(ride, aboard=staying)
        if self.vehicle:
            vehicle = game.character(self.vehicle).id
            game.put(Ride(game.new_id(Ride), game.in_play.id, vehicle, self.who + passengers))
        for track in tracks_in_play(game, "chase"):
            habits = {who: habit for who, habit in track.habits.items() if who not in boarding}
            game.put(replace(track, habits=habits))
        game.emit(self)


class TrackSet(Event, frozen=True):
    track: Track
    before: Track
    secret: bool


class SetTrack(Action, frozen=True):
    track: int
    position: int
    secret: bool = False

    def play(self, game: Game) -> None:
        _overrule(game, game.get(Track, self.track), self.position, self.secret)


class SetControl(Action, frozen=True):
    who: int
    rival: int
    control: int  # in favour of `who`
    secret: bool = False

    def play(self, game: Game) -> None:
        track = grapple_between(game, self.who, self.rival)
        control = self.control if self.who in track.first else -self.control
        hidden = any(game.character(who).hidden for who in (self.who, self.rival))
        _overrule(game, track, control, self.secret or hidden)


def _overrule(game: Game, track: Track, position: int, secret: bool) -> None:
    moved = move_track(game, track, position, track.told if secret else position)
    game.emit(TrackSet(moved, track, secret))


class TrackEnded(Event, frozen=True):
    track: Track


class EndTrack(Action, frozen=True):
    """The fight goes on without it."""

    track: int

    def play(self, game: Game) -> None:
        track = game.get(Track, self.track)
        game.emit(TrackEnded(track))
        game.drop(track)
        if track.kind == "chase" and not _is_running(game):
            _set_pace(game, running=False)
