"""The Textual app. It hands every key at once to a plain model, whose widgets then catch up."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable, Mapping
from typing import Protocol

from rich.color import ColorSystem
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.errors import NoWidget
from textual.screen import Screen
from textual.widget import Widget

from foresight_tui.tui import sizes, tidying
from foresight_tui.tui.editor import Editing
from foresight_tui.tui.keymap import REDRAW
from foresight_tui.tui.terminal.app import TerminalApp
from foresight_tui.tui.terminal.driver import HUNG_UP, HangUp
from foresight_tui.tui.themes import Theme, styles_of, textual_theme
from foresight_tui.tui.widgets.boxes import Lines
from foresight_tui.tui.widgets.pages import STYLES, draw

POLL_SECONDS = 0.015  # a look is one stat of a file, and what a player does should show at once
BREATH = 0.001
THREADS_TURN = 0.0003  # the longest that work keeps the threads for keys and output waiting
PAINT = 0.03  # more than the slowest takes
FIRST_BREATH = 0.02  # a whole frame must be written before loading the rest holds the interpreter
LULL = 0.1  # after a key, before the result of work that nobody is waiting for is drawn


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


class Draw(events.Event):
    """Waits behind the keys that have already come."""


class ModelScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    BLANK = True
    HORIZONTAL_BREAKPOINTS = sizes.ACROSS
    VERTICAL_BREAKPOINTS = sizes.DOWN

    def __init__(self, app: "ForeSightApp") -> None:
        # With its breakpoints from the start, the first frame is laid out only once.
        super().__init__(classes=sizes.classes_for(*app.size))
        self._owner, self._model, self._drawn_for = app, app.model, app.size

    def compose(self) -> ComposeResult:
        return self._model.compose()

    async def mount_composed_widgets(self, widgets: list[Widget]) -> None:
        """Without Textual's tooltip and toasts, and filled in before anything is painted."""
        await self.mount_all(each for each in widgets if not each.has_class("-textual-system"))
        await self._owner.draw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # it is the only screen, so they cannot have gone stale

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self._drawn_for:
            self._drawn_for = event.size
            self._model.resize(*event.size)
            self._owner.schedule()


class ForeSightApp(TerminalApp):
    TITLE = "ForeSight"
    CSS_PATH = [*sorted(STYLES.glob("*.tcss"))]
    ENABLE_COMMAND_PALETTE = False
    ENABLE_SELECT_AUTO_SCROLL = False

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.animation_level = "none"
        self.model = model
        self.inks: Mapping[str, Style] = {}
        self.behind = False
        self._everything = True
        self._shown = False  # long work waits for the first frame
        self._unseen = False
        self._drawn_at = 0.0
        self._next_slice: asyncio.Handle | None = None
        self._apologised = False
        self._theme_in_use: Theme | None = None
        self._styled_for = ""

    def get_default_screen(self) -> ModelScreen:
        self._use(self.model.theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme
        self.model.resize(*self.size)
        return ModelScreen(self)

    def refresh_css(self, animate: bool = True) -> None:
        """At launch, Textual would read the stylesheets again for the theme that they have."""
        if self._styled_for != self.theme:
            self._styled_for = self.theme
            super().refresh_css(animate)

    def on_ready(self) -> None:
        if not self.is_headless:
            tidying.begin()
            sys.setswitchinterval(THREADS_TURN)
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self.call_after_refresh(asyncio.get_running_loop().call_later, FIRST_BREATH, self._begin)

    def _begin(self) -> None:
        self._shown = True
        self._work_in(BREATH)
        asyncio.get_running_loop().call_later(BREATH, self.poll)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Draw):
            return await self.draw()
        if isinstance(event, HangUp):
            os._exit(HUNG_UP)
        if isinstance(event, events.Key | events.Paste):
            self._apologised = False
            return self.schedule(self._attempt(lambda: self._type(event)))
        if isinstance(event, events.MouseDown) and not event.is_forwarded:
            self._attempt(lambda: self._click(event.x, event.y))
        return await super().on_event(event)

    def _type(self, event: events.Key | events.Paste) -> bool:
        if self.model.done:
            return True
        if self.screen.selections:
            self.screen.clear_selection()
        if isinstance(event, events.Paste):
            self.model.paste(event.text)
            return True
        if event.key == REDRAW:
            self.redraw()
        return self.model.press(
            event.character if event.character and event.is_printable else event.key
        )

    def _click(self, x: int, y: int) -> bool:
        """Here, and not in the widget's own queue, so that it keeps its place among the keys."""
        try:
            widget, _ = self.get_widget_at(x, y)
        except NoWidget:
            return False
        if isinstance(widget, Lines) and (target := widget.target_at(x, y)):
            self.schedule()
            self.model.click(target)
        return True

    def on_text_selected(self) -> None:
        if text := self.screen.get_selected_text():
            self.copy_to_clipboard(text)

    def _attempt(self, action: Callable[[], bool | None]) -> bool:
        """A fault of ours must not take the screen away in the middle of a game."""
        try:
            return bool(action())
        except Exception as error:
            self.model.apologise(error)
            return True

    def fault(self, error: Exception) -> None:
        """A pane could not be drawn. It stays empty, and the rest of the screen goes on."""
        if not self._apologised and not self.behind:
            self._apologised = True
            self.model.apologise(error)
            self.schedule()

    def schedule(self, everything: bool = True) -> None:
        """However many keys a burst holds, those that are already waiting are drawn once."""
        self._everything |= everything
        if not self.behind:
            self.behind = True
            self.post_message(Draw())

    def poll(self) -> None:
        if self._attempt(self.model.poll):
            self.schedule()
        elif time.monotonic() > self.heard_at + LULL:
            self._tidy()
        asyncio.get_running_loop().call_later(POLL_SECONDS, self.poll)

    def _tidy(self) -> None:
        if not self.is_headless:
            tidying.tidy(time.monotonic() - self.heard_at)

    def work(self) -> None:
        if not self._shown or self.behind:
            return
        if self.heard_at > max(self._drawn_at, time.monotonic() - PAINT):
            self._work_in(BREATH)  # a key is on its way
            return
        self._tidy()
        lull = self.heard_at + LULL - time.monotonic() if self._unseen else 0
        goes_on = self._attempt(self.model.work)
        self._unseen = goes_on and self.model.worked_unseen()
        if self._unseen:
            self._work_in(0)
        elif goes_on and lull > 0:
            asyncio.get_running_loop().call_later(lull, self.schedule)
        elif goes_on:
            self.schedule()

    def _work_in(self, seconds: float) -> None:
        if self._next_slice:
            self._next_slice.cancel()
        self._next_slice = asyncio.get_running_loop().call_later(seconds, self.work)

    async def draw(self) -> None:
        everything, self._everything, self.behind = self._everything, False, False
        self._drawn_at = time.monotonic()
        if self.model.done:
            return self.exit()
        if editing := self.model.take_editing():
            self._attempt(lambda: editing.then(self.hand_over(editing.command)))
        if text := self.model.take_clipboard():
            self.copy_to_clipboard(text)
        if self.model.take_bell():
            self.bell()
        if self.model.theme is not self._theme_in_use:
            self._use(self.model.theme)
            for widget in self.screen.query(Lines):
                widget.refresh()
        self._attempt(self.model.prepare)
        with self.batch_update():
            await draw(self.screen, everything)
        # Work must not cut in ahead of a key's paint, if the key has changed anything.
        self._work_in(PAINT if time.monotonic() < self.heard_at + PAINT else BREATH)
        return None

    def post_display_hook(self) -> None:
        """The writer's thread needs a moment before anything more is done."""
        self._work_in(BREATH)

    def _use(self, theme: Theme) -> None:
        system = ColorSystem.TRUECOLOR if self.is_headless else self.colours
        self._theme_in_use = theme
        self.inks = styles_of(theme, None if self.no_color else system)
        self.register_theme(made := textual_theme(theme, system))
        self.theme = made.name
