"""Playing from the GM's notes: where they are, what has been played, and their tables."""

from foresight_tui.campaign.adventure import Adventure
from foresight_tui.campaign.mark import Mark, Spot
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.rules.dice_table import DiceTable


class SetAdventure(Action, frozen=True):
    folder: str

    def play(self, game: Game) -> None:
        game.drop_each(Adventure, lambda old: old.folder != self.folder)
        if self.folder and not game.all(Adventure):
            game.put(Adventure(game.new_id(Adventure), self.folder))


class SetMark(Action, frozen=True):
    spot: Spot
    mark: int = 0  # the one that it has already
    done: bool = True
    rolled: int | None = None

    def play(self, game: Game) -> None:
        game.put(Mark(self.mark or game.new_id(Mark), self.spot, self.done, self.rolled))


class Tick(Action, frozen=True):
    clue: str
    mark: SetMark

    def play(self, game: Game) -> None:
        self.mark.play(game)
        game.emit(self)


class RollOnTable(Action, frozen=True):
    table: DiceTable
    mark: SetMark

    rolls = repeats = True

    def play(self, game: Game) -> None:
        dice, mark = self.table.dice, self.mark
        game.foresee(lambda: TableOdds(self.table))
        faces = tuple(game.cup.throw(game.cup.next("die"), dice.sides) for _ in range(dice.number))
        # A repeat finds the mark that the first roll left.
        left = next((each.id for each in game.all(Mark).values() if each.spot == mark.spot), 0)
        SetMark(mark.spot, mark.mark or left, rolled=dice.total(faces)).play(game)
        game.emit(TableRolled(self.table, faces))


class TableOdds(Event, frozen=True):
    table: DiceTable


class TableRolled(Event, frozen=True):
    table: DiceTable
    faces: tuple[int, ...]
