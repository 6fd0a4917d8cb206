from typing import Any

from msgspec import Struct

from foresight_tui.rules.decisive.factors import Attempt
from foresight_tui.rules.foresight.task import Task


class Reply(Struct):
    text: str
    data: dict[str, Any] = {}
    tab: str = ""
    title: str = ""  # set for text that is to be read in a pager
    brief: str = ""  # in place of the text, where the tab shows it all
    opens: str = ""  # a command that a hotkey should go on to prompt for
    focus: int = 0  # a character for the cursor to go to


class Outlook(Struct, frozen=True):
    """The odds of a line that has not been run."""

    title: str
    task: Task | Attempt | None = None
    lines: list[str] = []
    data: dict[str, Any] = {}
