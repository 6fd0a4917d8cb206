"""Moving the clock, through every reminder and recovery roll that falls due."""

import heapq
from typing import Literal

from foresight_tui.campaign.character import FirstCharacter
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.owed import Convalescence, Owed
from foresight_tui.campaign.reminder import Reminder
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.game.healing import convalesce, follow_course
from foresight_tui.game.secrets import alter
from foresight_tui.rules.durations import MINUTE
from foresight_tui.rules.foresight.wounds import CRITICAL

MOST_EVENTS = 2000
CALMS_DOWN = 10 * MINUTE
Stop = Literal["", "asked", "critical", "too many"]


class Reminded(Event, frozen=True):
    reminder: Reminder


class CalmedDown(Event, frozen=True):
    who: int
    senses: str


class ClockMoved(Event, frozen=True):
    start: int
    until: int
    stop: Stop = ""
    wounds: dict[int, int] = {}  # as they were
    reminders: list[Reminder] = []  # those that fell due


def pass_time(game: Game, until: int, asks: bool = False, stops: bool = True) -> Stop:
    """Returns what stopped it short, if anything."""
    waiting = [c for c in game.characters.values() if c.wounds or c.senses != "clear"]
    due = [(c.next_due, c.id) for c in waiting if c.next_due and c.kind != "template"]
    due += [(r.due, r.id) for r in game.all(Reminder).values() if r.due is not None]
    due = sorted(event for event in due if event[0] <= until)
    for _ in range(MOST_EVENTS):
        if not due:
            break
        when, id_ = heapq.heappop(due)
        game.change(game.scene, clock=max(when, game.scene.clock))
        if reminder := game.all(Reminder).get(id_):
            game.drop(reminder)
            game.emit(Reminded(reminder))
            continue
        if not follow_course(game, game.characters[id_]):
            die = game.cup.next("convalescence", id_)
            if asks and game.waits_for(die, Convalescence(until, stops)):
                return "asked"
            if convalesce(game, die) and stops and game.scene.clock < until:
                return "critical"
        if 0 < (again := game.characters[id_].next_due) <= until:
            heapq.heappush(due, (again, id_))
    if due:
        return "too many"
    game.change(game.scene, clock=max(until, game.scene.clock))
    return ""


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
        stop = pass_time(game, self.until, self.asks, stops=not self.through)
        if game.scene.clock - start >= CALMS_DOWN:
            _calm_down(game)
        fired = [each for each in reminders if each.id not in game.all(Reminder)]
        game.emit(ClockMoved(start, self.until, stop, wounds, fired))


def _calm_down(game: Game) -> None:
    for character in [each for each in game.characters.values() if each.senses != "clear"]:
        stunned = isinstance(character, FirstCharacter) and character.stunned_until
        if not stunned and character.wounds < CRITICAL and character.kind != "template":
            alter(game, character.with_senses("clear"))
            game.emit(CalmedDown(character.id, character.senses))


class SpendTime(Action, frozen=True):
    seconds: dict[int, int]  # by the entry of the task that took them

    rolls = True

    def play(self, game: Game) -> None:
        for id_, seconds in self.seconds.items():
            if entry := game.all(Entry).get(id_):
                game.change(entry, spent=entry.spent + seconds)
        MoveClock(game.scene.clock + sum(self.seconds.values())).play(game)


class Remind(Action, frozen=True):
    text: str
    due: int | None = None  # an open thread has no time

    def play(self, game: Game) -> None:
        game.put(Reminder(game.new_id(Reminder), self.text, self.due))
        game.emit(self)


class Dismiss(Action, frozen=True):
    reminder: Reminder

    def play(self, game: Game) -> None:
        game.drop(game.get(Reminder, self.reminder.id))
        game.emit(self)
