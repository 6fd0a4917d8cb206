"""What the app needs of a screen: the GM's, the players' or a seat's."""

from typing import Protocol

from textual.app import ComposeResult

from foresight_tui.tui.editor import Editing
from foresight_tui.tui.themes import Theme


class Model(Protocol):
    """A whole screen. One that inherits from this has only to write what it uses."""

    @property
    def done(self) -> bool: ...
    @property
    def theme(self) -> Theme: ...
    def compose(self) -> ComposeResult: ...
    def resize(self, width: int, height: int) -> None: ...
    def apologise(self, error: Exception) -> None: ...
    def poll(self) -> bool:
        """Take in outside changes. Returns whether there were any."""

    def press(self, key: str) -> bool:
        """Returns False if only the line was edited, so that only live widgets need drawing."""

    def paste(self, text: str) -> None:
        return

    def click(self, target: str) -> None:
        """The target is what follows the "|" in the role of the text that was clicked."""
        return

    def work(self) -> bool:
        """Do a slice of any long job. Returns whether to draw and go on."""
        return False

    def worked_unseen(self) -> bool:
        """Whether that slice changed nothing on show, so that the next need not wait for a draw."""
        return False

    def prepare(self) -> None:
        """Comes once before each draw."""
        return

    def take_clipboard(self) -> str:
        return ""

    def take_bell(self) -> bool:
        return False

    def take_editing(self) -> Editing | None:
        return None
