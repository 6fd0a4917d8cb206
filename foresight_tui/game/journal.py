"""Notes, what the GM opens to the players, and game sessions."""

from foresight_tui.campaign.character import DecisiveCharacter
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.seen import Seen
from foresight_tui.game.events import Absent, Event
from foresight_tui.game.game import Action, Game
from foresight_tui.game.secrets import keep_untold
from foresight_tui.rules.decisive.factors import SESSION_KUDOS


class Note(Action, frozen=True):
    text: str


class Tell(Action, frozen=True):
    text: str
    prose: bool = False  # from the notes, where quotation marks hold speech

    def play(self, game: Game) -> None:
        game.foresee(lambda: TellForeseen(self))
        game.emit(self)


class TellForeseen(Event, frozen=True):
    tell: Tell


class RollShared(Event, frozen=True):
    entry: Entry


class ShareRoll(Action, frozen=True):
    entry: int
    roller: int  # the say-so is for their numbers alone

    @property
    def follows(self) -> int:
        return self.entry

    def play(self, game: Game) -> None:
        shown = game.get(Entry, self.entry)
        if self.roller != shown.roller:
            raise Absent
        party = [each for each in game.all(Entry).values() if each.group == shown.group]
        verdicts = [e for e in game.all(Entry).values() if e.verdict and e.move == shown.move]
        for entry in (*(party if shown.group else [shown]), *verdicts):
            game.emit(RollShared(entry))


class ShareNumbers(Action, frozen=True):
    """It also tells the players what secret rolls have done to them."""

    who: tuple[int, ...]
    shared: bool = True

    def play(self, game: Game) -> None:
        for character in map(game.character, self.who):
            game.change(character, shared=self.shared)
            if self.shared and character.id in game.all(Seen):
                keep_untold(game, character.id, {})
        game.emit(self)


class ToppedUp(Event, frozen=True):
    who: list[int]


class StartSession(Action, frozen=True):
    def play(self, game: Game) -> None:
        if game.scene.in_session:
            EndSession().play(game)
        game.change(game.scene, session=game.scene.session + 1, in_session=True)
        game.emit(self)
        short = [
            game.change(each, kudos=SESSION_KUDOS).id
            for each in list(game.characters.values())
            if isinstance(each, DecisiveCharacter) and each.kind == "pc"
            if each.kudos < SESSION_KUDOS
        ]
        if short:
            game.emit(ToppedUp(short))


class EndSession(Action, frozen=True):
    def play(self, game: Game) -> None:
        game.change(game.scene, in_session=False)
        game.emit(self)
