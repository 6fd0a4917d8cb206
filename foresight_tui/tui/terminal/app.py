"""The little that an app must reach into Textual for."""

import os
import signal
import subprocess
import time
from collections.abc import Iterable
from contextlib import nullcontext

from rich.color import ColorSystem
from textual.app import App
from textual.widget import Widget

from foresight_tui.tui.terminal.colours import colours_of
from foresight_tui.tui.terminal.driver import Driver

CANNOT_RUN = 126  # as a shell would say
# Seconds for which Textual's output thread has the interpreter to itself, after a paint.
WRITERS_TURN = 0.0003


class TerminalApp(App[None]):
    def __init__(self) -> None:
        super().__init__(driver_class=Driver, ansi_color=True)
        # Rich goes by the last word of TERM alone.
        self.console._color_system = self.colours = max(
            self.console._color_system or ColorSystem.STANDARD,
            colours_of(os.environ.get("TERM", "")),
        )

    @property
    def heard_at(self) -> float:
        """When the terminal last sent anything, even if it has yet to become a key."""
        return self._driver.heard_at if isinstance(self._driver, Driver) else 0

    @property
    def has_more_waiting(self) -> bool:
        return self._pending_message is not None or not self._message_queue.empty()

    def paint_now(self, drawn: Iterable[Widget]) -> None:
        """Have Textual paint, ahead of the messages and the timer by which it would get to it.

        If one of those widgets is to move, all is left to them, so that it shows in one go.
        """
        screen = self.screen
        if screen._layout_required or any(widget._layout_required for widget in drawn):
            return
        if changed := {w for w in screen._compositor.visible_widgets if w._repaint_required}:
            screen._dirty_widgets |= changed
            screen._on_timer_update()
            time.sleep(WRITERS_TURN)

    def hand_over(self, command: list[str]) -> int:
        """Give another program the terminal until it ends. Returns its exit status."""
        # Its ctrl+c reaches us too.
        usual = signal.signal(signal.SIGINT, lambda *_: None)
        with nullcontext() if self.is_headless else self.suspend():
            try:
                status = subprocess.call(command)
            except OSError:
                status = CANNOT_RUN
        signal.signal(signal.SIGINT, usual)
        return status

    def redraw(self) -> None:
        """After another program has written on the terminal."""
        if isinstance(self._driver, Driver):
            self._driver.wipe()
        self.screen.refresh()
