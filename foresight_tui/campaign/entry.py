from typing import Literal

from foresight_tui.campaign.record import Record
from foresight_tui.rules.contest import Winner
from foresight_tui.rules.decisive.factors import Throw
from foresight_tui.rules.foresight.task import Roll

type EntryKind = Literal["", "note", "tell", "session", "fight", "whisper"]


class Entry(Record, frozen=True):
    """One line of the log: what happened, and what the players were told of it."""

    clock: int
    text: str
    public: str = ""  # nothing at all reaches the players if this is empty
    kind: EntryKind = ""
    session: int = 0
    move: int = 0  # the one that made it
    story: str = ""  # its line in the story, where that is not just what was told
    met: str = ""  # whom the party met, as they know them
    asides: dict[int, str] = {}  # by PC: what their player alone is told, in place of `public`
    roll: Roll | Throw | None = None
    main: bool = False  # its action's main roll, which later ones may oppose or build on
    group: int = 0  # shared by the rolls of one party
    dice: tuple[int, ...] = ()  # other dice than the roll's
    quality: int = 0  # of a hit
    about: int = 0  # whom it hit
    verdict: tuple[Winner, int, int] | None = None  # of a contest, with its two sides
    if_shared: str = ""  # what the players would be told of those dice
    seconds: int = 0  # the time that it took
    spent: int = 0  # how much of that is on the clock
    amended: str = ""  # the note with which its text ends

    @property
    def place(self) -> tuple[int, int]:
        """What an amendment adds stays with the roll that it came of."""
        return self.move or self.id, self.id

    def heard_by(self, who: int) -> str:
        return self.asides.get(who) or self.public

    @property
    def rolled(self) -> bool:
        return bool(self.roll or self.dice or self.quality)

    @property
    def roller(self) -> int:
        """Or else whom it hit."""
        if self.roll is None:
            return self.about
        return self.roll.task.who if isinstance(self.roll, Roll) else self.roll.attempt.who

    @property
    def unspent(self) -> int:
        return max(0, self.seconds - self.spent)
