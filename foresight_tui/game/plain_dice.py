from msgspec import Struct

from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game


class Handful(Struct, frozen=True, array_like=True):
    number: int
    sides: int
    sign: int = 1


class RollDice(Action, frozen=True):
    handfuls: tuple[Handful, ...] = ()
    bonus: int = 0
    secret: bool = False

    rolls = repeats = True

    @property
    def each_die(self) -> list[Handful]:
        return [handful for handful in self.handfuls for _ in range(handful.number)]

    def play(self, game: Game) -> None:
        dice = self.each_die
        faces = tuple(game.cup.throw(game.cup.next("die"), die.sides) for die in dice)
        total = self.bonus + sum(die.sign * face for die, face in zip(dice, faces, strict=True))
        game.emit(DiceRolled(self, faces, total))


class DiceRolled(Event, frozen=True):
    action: RollDice
    faces: tuple[int, ...]
    total: int
