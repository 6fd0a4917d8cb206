"""What happened, in ids and numbers. Each subject's own events are beside its actions."""

from msgspec import Struct

from foresight_tui.rules.foresight.task import Roll, Task


class Event(Struct, frozen=True):
    pass


class Played(Event, frozen=True):
    """The last event of every move."""


class Outcome(Event, frozen=True, kw_only=True):
    main: bool = False  # its action's main roll, which later ones may oppose or build on


class Rolled(Outcome, frozen=True):
    roll: Roll

    @property
    def is_the_try(self) -> bool:
        """Whether the line's purpose is this roll's, and not only what led to it."""
        return self.main

    @property
    def against(self) -> Task | None:
        """The other side's, in a contest."""
        return None


class Warned(Event, frozen=True):
    """Something that the book would not allow, or that the GM may have overlooked."""

    reason: str  # a key of the table in wording/warnings.py
    who: int = 0
    what: str = ""
    number: int = 0
    limit: int = 0


class TaskOdds(Event, frozen=True):
    task: Task


class Foreseen(Exception):
    """Ends a preview just before its dice, with what would be at stake."""

    def __init__(self, odds: Event) -> None:
        self.odds = odds


class Absent(Exception):
    """An action names someone or something that is not there when it is played again."""
