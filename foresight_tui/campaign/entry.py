from typing import Literal

from foresight_tui.campaign.record import Record
from foresight_tui.rules.decisive.engine import Throw
from foresight_tui.rules.foresight.task import Roll

EntryKind = Literal["", "note", "tell", "session", "fight"]


class Entry(Record, frozen=True):
    """One line of the log: what happened, and what the players may know of it."""

    clock: int
    text: str
    public: str = ""  # nothing at all reaches the players if this is empty
    kind: EntryKind = ""
    session: int = 0
    roll: Roll | Throw | None = None
    main: bool = False  # its command's main roll, which later ones may oppose or build on
    group: int = 0  # shared by the rolls of one party
    dice: tuple[int, ...] = ()  # other dice than the roll's
    seconds: int = 0  # time spent that is not yet on the clock

    @property
    def in_full(self) -> str:
        """What the players see of it once the GM shares it."""
        return self.text.replace(" · secret", "")
