"""Moving the clock, through every reminder, effect and recovery roll that falls due."""

import heapq
from collections import Counter
from typing import Literal

from foresight_tui.campaign.character import FirstCharacter
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.owed import Convalescence, Owed
from foresight_tui.campaign.reminder import Reminder
from foresight_tui.campaign.timed_effect import TimedEffect
from foresight_tui.game.effects import end_timed_effects
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.game.healing import convalesce, follow_course
from foresight_tui.game.secrets import alter
from foresight_tui.rules.durations import MINUTE
from foresight_tui.rules.foresight.wounds import CRITICAL

MOST_EVENTS = 2000
MOST_REPEATS = 7  # of one reminder in one jump, after which they are only counted
CALMS_DOWN = 10 * MINUTE
type Stop = Literal["", "asked", "critical", "too many"]


class Reminded(Event, frozen=True):
    reminder: Reminder
    times: int = 1


class CalmedDown(Event, frozen=True):
    who: int
    senses: str


class ClockMoved(Event, frozen=True):
    start: int
    until: int
    stop: Stop = ""
    wounds: dict[int, int] = {}  # as they were
    reminders: list[Reminded] = []  # those that fell due
    effects: list[TimedEffect] = []  # those that ended


class _Diary:
    """The GM's own reminders and effects, which never stop the clock."""

    def __init__(self, game: Game, until: int) -> None:
        self.game = game
        self.repeats: Counter[int] = Counter()
        self.endings: dict[int, list[TimedEffect]] = {}
        for effect in game.all(TimedEffect).values():
            if effect.until <= until:
                self.endings.setdefault(effect.until, []).append(effect)
        reminders = ((r.due, r.id) for r in game.all(Reminder).values() if r.due is not None)
        self.due = sorted((*reminders, *((when, 0) for when in self.endings)))

    def turn_to(self, until: int) -> None:
        game = self.game
        while self.due and self.due[0][0] <= until:
            when, id_ = heapq.heappop(self.due)
            game.change(game.scene, clock=max(when, game.scene.clock))
            if not id_:
                end_timed_effects(game, self.endings[when])
                continue
            reminder = game.all(Reminder)[id_]
            game.emit(Reminded(reminder))
            self.repeats[id_] += 1
            if not reminder.every:
                game.drop(reminder)
                continue
            game.change(reminder, due=when + reminder.every)
            if self.repeats[id_] < MOST_REPEATS:
                heapq.heappush(self.due, (when + reminder.every, id_))
        game.change(game.scene, clock=max(until, game.scene.clock))

    def close(self) -> None:
        for reminder in filter(None, map(self.game.all(Reminder).get, self.repeats)):
            if reminder.due is not None and reminder.due <= self.game.scene.clock:
                times = (self.game.scene.clock - reminder.due) // reminder.every + 1
                self.game.change(reminder, due=reminder.due + times * reminder.every)
                self.game.emit(Reminded(reminder, times))


def pass_time(game: Game, until: int, asks: bool = False, stops: bool = True) -> Stop:
    """Returns what stopped it short, if anything."""
    diary = _Diary(game, until)
    if not (stop := _mend(game, diary, until, asks, stops)):
        diary.turn_to(until)
    diary.close()
    return stop


def _mend(game: Game, diary: _Diary, until: int, asks: bool, stops: bool) -> Stop:
    waiting = [c for c in game.characters.values() if c.wounds or c.senses != "clear"]
    due = [(c.next_due, c.id) for c in waiting if c.next_due and c.kind != "template"]
    due = sorted(event for event in due if event[0] <= until)
    for _ in range(MOST_EVENTS):
        if not due:
            break
        when, id_ = heapq.heappop(due)
        diary.turn_to(when)
        if not follow_course(game, game.characters[id_]):
            die = game.cup.next("convalescence", id_)
            if asks and game.waits_for(die, Convalescence(until, stops)):
                return "asked"
            if convalesce(game, die) and stops and game.scene.clock < until:
                return "critical"
        if 0 < (again := game.characters[id_].next_due) <= until:
            heapq.heappush(due, (again, id_))
    return "too many" if due else ""


class MoveClock(Action, frozen=True):
    until: int
    asks: bool = False
    through: bool = False  # it does not stop for the critical

    rolls = True

    def play(self, game: Game) -> None:
        start = game.scene.clock
        # Such a roll is still due, and comes up again.
        game.drop_each(Owed, lambda owed: isinstance(owed.pending, Convalescence))
        if self.until < start:
            game.change(game.scene, clock=self.until)
            game.emit(ClockMoved(start, self.until))
            return
        wounds = {c.id: c.wounds for c in game.characters.values() if c.wounds}
        reminders = sorted(game.all(Reminder).values(), key=lambda each: each.due or 0)
        effects = list(game.all(TimedEffect).values())
        stop = pass_time(game, self.until, self.asks, stops=not self.through)
        if game.scene.clock - start >= CALMS_DOWN:
            _calm_down(game)
        fired = [Reminded(each, times) for each in reminders if (times := _times(game, each))]
        ended = [each for each in effects if each.id not in game.all(TimedEffect)]
        game.emit(ClockMoved(start, self.until, stop, wounds, fired, ended))


def _times(game: Game, old: Reminder) -> int:
    """How often it has fallen due since it stood so."""
    if not (new := game.all(Reminder).get(old.id)):
        return 1
    return ((new.due or 0) - (old.due or 0)) // old.every if old.every else 0


def _calm_down(game: Game) -> None:
    for character in [each for each in game.characters.values() if each.senses != "clear"]:
        stunned = isinstance(character, FirstCharacter) and character.stunned_until
        if not stunned and character.wounds < CRITICAL and character.kind != "template":
            alter(game, character.with_senses("clear"))
            game.emit(CalmedDown(character.id, character.senses))


class SpendTime(Action, frozen=True):
    seconds: dict[int, int]  # by the entry of the task that took them

    rolls = True

    @property
    def follows(self) -> int:
        return max(self.seconds)

    def play(self, game: Game) -> None:
        clock = game.scene.clock
        for id_, seconds in self.seconds.items():
            if entry := game.all(Entry).get(id_):
                seconds = min(seconds, entry.unspent)  # an amendment may have made it quicker
                game.change(entry, spent=entry.spent + seconds)
            clock += seconds
        MoveClock(clock).play(game)


class Remind(Action, frozen=True):
    text: str
    due: int | None = None  # an open thread has no time
    every: int = 0

    def play(self, game: Game) -> None:
        game.put(Reminder(game.new_id(Reminder), self.text, self.due, every=self.every))
        game.emit(self)


class Dismiss(Action, frozen=True):
    reminder: Reminder

    def play(self, game: Game) -> None:
        game.drop(game.get(Reminder, self.reminder.id))
        game.emit(self)
