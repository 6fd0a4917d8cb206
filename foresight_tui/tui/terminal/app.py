"""The little that an app must reach into Textual for."""

import os

from rich.color import ColorSystem
from textual.app import App

from foresight_tui.tui.terminal.colours import colours_of
from foresight_tui.tui.terminal.driver import Driver


class TerminalApp(App[None]):
    def __init__(self) -> None:
        super().__init__(driver_class=Driver, ansi_color=True)
        # Rich goes by the last word of TERM alone.
        self.console._color_system = self.colours = max(
            self.console._color_system or ColorSystem.STANDARD,
            colours_of(os.environ.get("TERM", "")),
        )

    def redraw(self) -> None:
        """After another program has written on the terminal."""
        if isinstance(self._driver, Driver):
            self._driver.wipe()
        self.screen.refresh()
