"""The Textual app. It hands every key at once to a plain model, and draws what that returns."""

import asyncio
import gc
import os
import signal
from collections.abc import Callable
from typing import Protocol

from rich.color import ColorSystem
from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from foresight_tui.tui.colours import colours_of
from foresight_tui.tui.keymap import REDRAW
from foresight_tui.tui.lines import Line
from foresight_tui.tui.painter import Painter
from foresight_tui.tui.terminal.driver import HUNG_UP, Driver, HangUp
from foresight_tui.tui.themes import Theme, styles_of

POLL_SECONDS = 0.25


class Model(Protocol):
    size: tuple[int, int]
    done: bool
    clipboard: str

    @property
    def theme(self) -> Theme: ...
    def press(self, key: str) -> None: ...
    def paste(self, text: str) -> None: ...
    def click(self, x: int, y: int) -> None: ...
    def poll(self) -> bool:
        """Take in outside changes. Returns whether there were any."""

    def work(self) -> bool:
        """Do a slice of any long job, or of housekeeping. Returns whether to draw and go on."""

    def apologise(self, error: Exception) -> None: ...
    def frame(self) -> list[Line]: ...


class Canvas(Widget):
    """Draws the app's present frame, whenever Textual wants the whole screen."""

    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def render_lines(self, crop: Region) -> list[Strip]:
        assert isinstance(self.app, ForeSightApp)
        strips = self.app.strips()
        return [
            strips[y].crop(crop.x, crop.right) if y < len(strips) else Strip.blank(crop.width)
            for y in crop.line_range
        ]


class ForeSightApp(App[None]):
    TITLE = "ForeSight"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, model: Model) -> None:
        super().__init__(driver_class=Driver, ansi_color=True)
        # Rich goes by the last word of TERM alone, and Textual has no option for this.
        self.console._color_system = max(
            self.console._color_system or ColorSystem.STANDARD,
            colours_of(os.environ.get("TERM", "")),
        )
        self.model = model
        self._canvas = Canvas()
        self._shown: list[Line] | None = None
        self._scheduled = False
        self._use(model.theme)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()
        if not self.is_headless:
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self._poll()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, HangUp):
            os._exit(HUNG_UP)
        if isinstance(event, events.InputEvent | events.Paste):
            self._attempt(lambda: self._apply(event))
            return self._schedule()
        if isinstance(event, events.Resize):
            self.model.size, self._shown = (event.size.width, event.size.height), None
            self._schedule()
        return await super().on_event(event)

    def _apply(self, event: events.Event) -> None:
        if self.model.done:
            return
        if isinstance(event, events.Key):
            if event.key == REDRAW and isinstance(self._driver, Driver):
                self._driver.wipe()
                self._shown = None
            self.model.press(
                event.character if event.character and event.is_printable else event.key
            )
        elif isinstance(event, events.Paste):
            self.model.paste(event.text)
        elif isinstance(event, events.MouseDown):
            self.model.click(event.x, event.y)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self.model.press("wheelup" if isinstance(event, events.MouseScrollUp) else "wheeldown")

    def _attempt(self, action: Callable[[], object]) -> object:
        """A fault of ours must not take the screen away in the middle of a game."""
        try:
            return action()
        except Exception as error:
            self.model.apologise(error)
            return None

    def _schedule(self) -> None:
        """However many keys a burst holds, what is already waiting is drawn once."""
        if not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._draw)

    def _poll(self) -> None:
        if self._attempt(self.model.poll) is not False:
            self._schedule()
        asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)

    def _draw(self) -> None:
        self._scheduled = False
        if self.model.done:
            return self.exit()
        if self.model.clipboard:
            self.copy_to_clipboard(self.model.clipboard)
            self.model.clipboard = ""
        if self.model.theme is not self._theme:
            self._use(self.model.theme)
        if self._shown is None or self.is_headless or self._driver is None:
            self._shown = None
            self._canvas.refresh()
        else:
            shown, self._shown = self._shown, self._frame()
            if changes := self._painter.difference(shown, self._shown):
                self._driver.write(changes)
        # The writer's thread needs a moment of its own before anything more is done.
        asyncio.get_running_loop().call_later(0.001, self._work)
        return None

    def _work(self) -> None:
        if not self._scheduled and self._attempt(self.model.work) is not False:
            self._schedule()

    def _use(self, theme: Theme) -> None:
        system = ColorSystem.TRUECOLOR if self.is_headless else self.console._color_system
        self._theme, self._shown = theme, None
        self._styles = styles_of(theme, None if self.no_color else system)
        self._painter = Painter(self._styles)

    def _frame(self) -> list[Line]:
        try:
            return self.model.frame()
        except Exception as error:
            self.model.apologise(error)
            return self.model.frame()

    def strips(self) -> list[Strip]:
        if self._shown is None:
            if self.is_headless:
                self._use(self.model.theme)
            self._shown = self._frame()
        styles = self._styles
        return [
            Strip([Segment(text, styles[role.partition("|")[0]]) for text, role in line]).simplify()
            for line in self._shown
        ]
