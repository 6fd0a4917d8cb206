"""The Textual app. It hands every key at once to a plain model, whose widgets then catch up."""

import asyncio
import os
import signal
from collections.abc import Callable, Mapping

from rich.color import ColorSystem
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from textual import events
from textual.app import ComposeResult
from textual.errors import NoWidget
from textual.screen import Screen
from textual.widget import Widget

from foresight_tui.tui import sizes
from foresight_tui.tui.between_keys import BetweenKeys
from foresight_tui.tui.keymap import REDRAW
from foresight_tui.tui.model import Model
from foresight_tui.tui.terminal.app import TerminalApp
from foresight_tui.tui.terminal.driver import HUNG_UP, HangUp
from foresight_tui.tui.themes import XTERM, Theme, styles_of, textual_theme
from foresight_tui.tui.widgets.boxes import Lines
from foresight_tui.tui.widgets.pages import STYLES, draw


class Draw(events.Event):
    """Waits behind the keys that have already come."""


class ModelScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    AUTO_FOCUS = ""
    BLANK = True
    HORIZONTAL_BREAKPOINTS = sizes.ACROSS
    VERTICAL_BREAKPOINTS = sizes.DOWN

    def __init__(self, app: ForeSightApp) -> None:
        # With its breakpoints from the start, the first frame is laid out only once.
        super().__init__(classes=sizes.classes_for(*app.size))
        self._owner, self._model, self._drawn_for = app, app.model, app.size

    def compose(self) -> ComposeResult:
        return self._model.compose()

    async def mount_composed_widgets(self, widgets: list[Widget]) -> None:
        """Without Textual's tooltip and toasts, and filled in before anything is painted."""
        await self.mount_all(each for each in widgets if not each.has_class("-textual-system"))
        await self._owner.draw_first()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # it is the only screen, so they cannot have gone stale

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self._drawn_for:
            self._drawn_for = event.size
            self._model.resize(*event.size)
            self._owner.schedule()


class ForeSightApp(TerminalApp, inherit_css=False):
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
        self._drawn: list[Widget] = []
        self._live: list[Lines] = []  # those of them that follow each key of a line
        self._has_widgets = False
        self._drawing = asyncio.Lock()  # keys may come while the first frame is being mounted
        self._between_keys = BetweenKeys(self)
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

    @property
    def ansi_theme(self) -> TerminalTheme:
        """Textual looks this up for each line that it paints, though we convert no colours."""
        return XTERM

    def on_ready(self) -> None:
        if not self.is_headless:
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self.call_after_refresh(self.begin)

    def begin(self) -> None:
        self._between_keys.begin(has_own_process=not self.is_headless)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Draw):
            return await self.draw()
        if isinstance(event, HangUp):
            os._exit(HUNG_UP)
        if isinstance(event, events.Key | events.Paste):
            self._apologised = False
            self._everything |= self.attempt(lambda: self._type(event))
            return self.schedule(everything=False) if self.has_more_waiting else await self.draw()
        if isinstance(event, events.MouseDown) and not event.is_forwarded:
            self.attempt(lambda: self._click(event.x, event.y))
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

    def attempt(self, action: Callable[[], bool | None]) -> bool:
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

    async def draw_first(self) -> None:
        self._has_widgets = True
        await self.draw()

    async def draw(self) -> None:
        if not self._has_widgets:  # a key has come first, and the first draw will show it
            return None
        everything, self._everything, self.behind = self._everything, False, False
        if self.model.done:
            return self.exit()
        if editing := self.model.take_editing():
            self.attempt(lambda: editing.then(self.hand_over(editing.command)))
        if text := self.model.take_clipboard():
            self.copy_to_clipboard(text)
        if self.model.take_bell():
            self.bell()
        if self.model.theme is not self._theme_in_use:
            self._use(self.model.theme)
            for widget in self.screen.query(Lines):
                widget.refresh()
        async with self._drawing:
            self.attempt(self.model.prepare)
            # Textual maps its widgets again when next asked. If it were asked only after one had
            # been hidden, it would forget where that one was, and never paint over it.
            _ = self.screen.region
            if everything:
                with self.batch_update():
                    self._drawn = await draw(self.screen)
                self._live = [w for w in self._drawn if isinstance(w, Lines) and w.live]
            else:
                for widget in self._live:
                    widget.draw()
        self._between_keys.drawn()
        return self.paint_now(self._drawn)

    def post_display_hook(self) -> None:
        self._between_keys.painted()

    def _use(self, theme: Theme) -> None:
        system = ColorSystem.TRUECOLOR if self.is_headless else self.colours
        self._theme_in_use = theme
        self.inks = styles_of(theme, None if self.no_color else system)
        self.register_theme(made := textual_theme(theme, system))
        self.theme = made.name
