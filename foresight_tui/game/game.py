"""An action, and the game on which it is played."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.history import EMPTY, Move, decoded, encoded, patches_of
from foresight_tui.campaign.owed import OneRoll, Owed
from foresight_tui.campaign.record import Record
from foresight_tui.campaign.state import TABLES, Campaign, Draft, Replaced
from foresight_tui.campaign.terms import NO_DICE, Dice
from foresight_tui.game.dice import Cup
from foresight_tui.game.edition import Combat, Turns
from foresight_tui.game.events import Absent, Event, Foreseen, Outcome, Played, Rolled, TaskOdds
from foresight_tui.game.terms import on_terms
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.task import Roll, Task, resolve


class Action(Event, frozen=True, kw_only=True, omit_defaults=True, tag=True):
    """Something done, in ids and numbers. One that says it all is its own event.

    History stores it under its class's name, so a rename leaves older rolls unamendable.
    """

    by: int = 0  # the character whose player did it, or else the GM
    typed: bool = False  # that player typed its dice
    asked: bool = False  # the GM set it up, and left only its dice to a player
    amended: bool = False  # the GM has changed what a player claimed
    dice: Dice = NO_DICE
    purpose: str = ""

    rolls: ClassVar[bool] = False  # a line's typed dice and purpose are its own
    repeats: ClassVar[bool] = False
    stored: ClassVar[bool] = True

    def play(self, game: Game) -> None:
        game.emit(self)

    @property
    def follows(self) -> int:
        """The log entry that it takes as it finds it, and so does not hold against amending."""
        return 0

    def again(self) -> Self:
        """With no dice thrown."""
        own = tuple(each for each in self.dice.terms if each[0].name in ("main", "second"))
        return replace(self, dice=Dice(terms=own), asked=False)


class FromSeat(Event, frozen=True):
    """Follows the events of an action that a player did."""

    action: Action


class Edition(NamedTuple):
    turns: Callable[[Game], Turns]
    combat: Callable[[Game], Combat]


class Game(Draft):
    """A draft of the campaign. Throwing it away at any point changes nothing."""

    def __init__(self, campaign: Campaign, edition: Callable[[], Edition], random: Random) -> None:
        super().__init__(campaign)
        self._edition = edition
        self.random = random
        self.hear: Callable[[Event], None] = lambda event: None
        self.asks = False  # whether to wait for the players' own dice
        self.previewing = False
        self.moves: list[Move] = []
        # Of the move being played.
        self.move = self.origin = 0
        self.purpose = ""
        self.players_words = False  # its text is a player's, and so holds no secret of the GM's
        self.cup = Cup(NO_DICE, random)
        self.replaced: Replaced = {}
        self._old_ids: dict[type[Record], list[int]] = {}

    @cached_property
    def turns(self) -> Turns:
        return self._edition().turns(self)

    @cached_property
    def combat(self) -> Combat:
        return self._edition().combat(self)

    def do(self, action: Action, earlier: Move | None = None) -> Move:
        """Played again as an `earlier` move, it gives out the ids that it gave out then."""
        self.open_move(earlier)
        self.cup, self.purpose = Cup(action.dice, self.random), action.purpose
        self.players_words = bool(action.by) and not action.asked
        action.play(self)
        if action.by:
            self.emit(FromSeat(action))
        self.emit(Played())
        dice = self.cup.kept()
        played = action if dice == action.dice else replace(action, dice=dice)
        return self.close_move(action=encoded(played) if action.stored else EMPTY)

    def open_move(self, earlier: Move | None = None) -> None:
        self.replaced, self._old_ids = {}, {}
        self.move = self.origin = earlier.id if earlier else self.new_id()
        for table, patches in decoded(earlier.patches).items() if earlier else ():
            made = (id_ for id_, patch in patches.items() if patch is None)
            self._old_ids[TABLES[table]] = sorted(made, reverse=True)

    def close_move(self, **parts: Any) -> Move:
        patches = encoded(patches_of(self, self.replaced))
        origin = 0 if self.origin == self.move else self.origin
        self.moves.append(Move(self.move, patches=patches, origin=origin, asks=self.asks, **parts))
        return self.moves[-1]

    def write(self, kind: type[Record], id_: int, record: Any) -> None:
        self.replaced.setdefault(kind, {}).setdefault(id_, self.tables[kind].get(id_))
        super().write(kind, id_, record)

    def new_id(self, kind: type[Record] = Record) -> int:
        if old := self._old_ids.get(kind):
            return old.pop()
        self.serial += 1
        return self.serial

    def get[R: Record](self, kind: type[R], id_: int) -> R:
        if id_ not in self.tables[kind]:
            raise Absent
        return self.all(kind)[id_]

    def character(self, id_: int) -> Character:
        return self.get(Character, id_)

    @property
    def in_play(self) -> Fight:
        return self.get(Fight, self.scene.fight)

    def emit(self, event: Event) -> None:
        if isinstance(event, Rolled):
            self.note_roller(event, event.roll.task.who)
        self.hear(event)

    def note_roller(self, outcome: Outcome, who: int) -> None:
        if outcome.main and who and who != self.scene.last_roller:
            self.change(self.scene, last_roller=who)

    def foresee(self, odds: Callable[[], Event]) -> None:
        if self.previewing:
            raise Foreseen(odds())

    def as_amended(self, task: Task, die: DieName) -> Task:
        terms = self.cup.terms.get(die)
        return on_terms(self, task, terms) if terms else task

    def roll(
        self, task: Task, die: DieName | None = None, odds: Callable[[Task], Event] = TaskOdds
    ) -> Roll:
        """A preview ends at its first roll, so it cannot disagree with the real one."""
        die = die or DieName("main", task.who)
        task = self.as_amended(task, die)
        self.foresee(lambda: odds(task))
        return resolve(task, self.cup.throw(die), self.edition, die)

    def is_awaited(self, die: DieName) -> bool:
        """A PC's roll is left to their player, if there is one to ask and no die is known."""
        if die in self.cup.asked:
            return True
        return self.asks and self.characters[die.who].kind == "pc" and not self.cup.shows(die)

    def waits_for(self, die: DieName, pending: OneRoll) -> bool:
        if not self.is_awaited(die):
            return False
        unused = self.cup.kept(unused_only=True)
        self.put(Owed(self.new_id(Owed), pending, (die,), self.origin, unused, self.cup.thrown))
        return True
