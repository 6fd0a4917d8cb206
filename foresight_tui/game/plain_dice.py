from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.rules.formulas import Formula, each_die, total_of


class RollDice(Action, frozen=True):
    formula: Formula = 0
    secret: bool = False

    rolls = repeats = True

    def play(self, game: Game) -> None:
        faces = _thrown(game, self.formula)
        game.emit(DiceRolled(self, faces, total_of(self.formula, iter(faces))))


class DiceRolled(Event, frozen=True):
    action: RollDice
    faces: tuple[int, ...]
    total: int


class RollAmount(Action, frozen=True):
    """How many, or how long. What is then done holds the number, so this is no roll to amend."""

    formula: Formula

    def play(self, game: Game) -> None:
        faces = _thrown(game, self.formula)
        game.emit(AmountRolled(self.formula, faces, total_of(self.formula, iter(faces))))


class AmountRolled(Event, frozen=True):
    formula: Formula
    faces: tuple[int, ...]
    total: int


def _thrown(game: Game, formula: Formula) -> tuple[int, ...]:
    return tuple(game.cup.throw(game.cup.next("die"), die.sides) for die in each_die(formula))
