"""What holds for the whole scene or campaign, and what the GM keeps under a name."""

from foresight_tui.campaign.known_modifier import KnownModifier
from foresight_tui.campaign.named_result import NamedResult
from foresight_tui.campaign.saved_task import SavedTask
from foresight_tui.campaign.scene import House
from foresight_tui.game.game import Action, Game
from foresight_tui.rules.foresight.task import Modifier
from foresight_tui.text import fold

MOST_REMEMBERED = 200


class Pin(Action, frozen=True):
    pins: tuple[Modifier, ...]  # all that there are now

    def play(self, game: Game) -> None:
        game.change(game.scene, pins=self.pins)
        game.emit(self)


class SetSurroundings(Action, frozen=True):
    slots: dict[str, str]

    def play(self, game: Game) -> None:
        game.change(game.scene, surroundings=self.slots)
        game.emit(self)


class SetHouseRules(Action, frozen=True):
    house: House

    def play(self, game: Game) -> None:
        game.change(game.scene, house=self.house)
        game.emit(self)


class SaveTask(Action, frozen=True):
    name: str
    words: str
    who: int = 0
    replaces: int = 0

    def play(self, game: Game) -> None:
        game.put(
            SavedTask(self.replaces or game.new_id(SavedTask), self.name, self.words, self.who)
        )
        game.emit(self)


class Remember(Action, frozen=True):
    """It is a move of its own, so that no roll depends on another for having the same names."""

    modifiers: tuple[Modifier, ...]

    def play(self, game: Game) -> None:
        for name, modifier in {fold(each.name): each for each in self.modifiers}.items():
            for old in [e for e in game.all(KnownModifier).values() if fold(e.name) == name]:
                game.drop(old)
            game.put(KnownModifier(game.new_id(KnownModifier), modifier.name, modifier.value))
        for oldest in list(game.all(KnownModifier).values())[:-MOST_REMEMBERED]:
            game.drop(oldest)
        game.emit(self)


class Forget(Action, frozen=True):
    name: str

    def play(self, game: Game) -> None:
        game.drop_each(SavedTask, lambda each: each.name == self.name)
        game.drop_each(KnownModifier, lambda each: each.name == self.name)
        game.drop_each(NamedResult, lambda each: each.name == self.name)
        game.emit(self)
