"""One ForeSight task against another."""

from collections.abc import Callable

from msgspec.structs import replace

from foresight_tui.campaign.entry import Entry
from foresight_tui.game.events import Absent, Event, Rolled
from foresight_tui.game.game import Action, Game
from foresight_tui.game.tasks import Attempt, grow_familiar
from foresight_tui.game.terms import is_private
from foresight_tui.rules.contest import Winner
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.opposed import reply_to, winner_of
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll, Task, resolve


class OpposedOdds(Event, frozen=True):
    first: Task
    second: Task
    tiebreak: bool = False
    standing: Quality | None = None  # the first's QR, where that is already rolled


class SideRolled(Rolled, frozen=True):
    rival: Task

    is_the_try = True

    @property
    def against(self) -> Task:
        return self.rival


class Contested(Event, frozen=True):
    first: Roll
    second: Roll
    winner: Winner
    answered: bool = False  # the first had been rolled before


class PartyOpposed(Event, frozen=True):
    results: list[tuple[Task, Winner]]


class Oppose(Action, frozen=True):
    first: Attempt | int  # or the entry of a roll already made
    second: Attempt
    tiebreak: bool = False

    rolls = repeats = True

    @property
    def follows(self) -> int:
        return self.first if isinstance(self.first, int) else 0

    def play(self, game: Game) -> None:
        if isinstance(self.first, int):
            self._answer(game, game.get(Entry, self.first))
            return
        first, second = self.first.task(game), self.second.task(game)
        if self.first.terms.secret or self.second.terms.secret:
            first, second = replace(first, secret=True), replace(second, secret=True)
        opening = game.roll(first, odds=lambda task: OpposedOdds(task, second, self.tiebreak))
        game.emit(SideRolled(opening, second, main=True))
        grow_familiar(game, opening)
        contest(game, opening, second, "second", self.tiebreak)

    def _answer(self, game: Game, entry: Entry) -> None:
        together = [e for e in game.all(Entry).values() if entry.group == e.group > 0] or [entry]
        party = [each.roll for each in together if isinstance(each.roll, Roll)]
        if not party:
            raise Absent
        # Against a party, it is the worst roll that gives them away.
        worst, second = max(party, key=lambda roll: roll.quality), self.second.task(game)
        if worst.task.secret and self.second.terms.secret is None:
            second = replace(second, secret=True)

        def odds(_: Task) -> Event:
            return OpposedOdds(worst.task, second, self.tiebreak, worst.quality)

        answer = contest(game, worst, second, "main", self.tiebreak, odds).second
        if entry.group:
            game.emit(PartyOpposed([self._against(game, roll, answer, second) for roll in party]))

    def _against(self, game: Game, roll: Roll, answer: Roll, second: Task) -> tuple[Task, Winner]:
        """The one die stands against them all."""
        reply = resolve(reply_to(roll.quality, second, game.edition), answer.die, game.edition)
        sides = (roll.task, roll.quality), (reply.task, reply.quality)
        return roll.task, winner_of(*sides, game.edition, self.tiebreak)


def contest(
    game: Game,
    opening: Roll,
    second: Task,
    die: str,
    tiebreak: bool = False,
    odds: Callable[[Task], Event] | None = None,
) -> Contested:
    """Roll the second side. `odds` are given where the first was rolled before."""
    first, reply = opening.task, reply_to(opening.quality, second, game.edition)
    if game.edition.opposes_in_turn and is_private(game, first):
        reply = replace(reply, veiled=True)
    if odds:
        game.foresee(lambda: odds(reply))
    answer = game.roll(reply, DieName(die, reply.who))
    game.emit(SideRolled(answer, first))
    grow_familiar(game, answer)
    sides = (first, opening.quality), (answer.task, answer.quality)
    result = Contested(opening, answer, winner_of(*sides, game.edition, tiebreak), bool(odds))
    game.emit(result)
    return result
