"""Textual's driver, made to survive bad bytes and to end when the terminal does."""

import asyncio
import os
import signal
import time
from collections.abc import Iterable
from functools import cached_property

from textual import events
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

lazy from foresight_tui.tui.terminal.keyboard import Keyboard

ESCAPE_DELAY = 0.05
POLL = 0.2
GRACE = 1.0
HUNG_UP = 128 + signal.SIGHUP
# The usual character set, colours, margins and overwriting, no cursor, and an empty screen.
_AFRESH = "\x0f\x1b(B\x1b[0m\x1b[r\x1b[?6l\x1b[4l\x1b[?25l\x1b[2J"


class HangUp(events.Event):
    """Comes after every key that the terminal sent before it went."""


class Driver(LinuxDriver):
    _hung_up = False
    _pause: asyncio.TimerHandle | None = None  # after which what the keyboard holds was typed
    heard_at = 0.0  # when input last came, by the monotonic clock

    def start_application_mode(self) -> None:
        signal.signal(signal.SIGHUP, lambda *_: setattr(self, "_hung_up", True))
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self._key_thread and self._key_thread.is_alive():  # or else we are in the background
            # A thread would take a tenth of each key's time to hand it over.
            self._loop.add_reader(self.fileno, self._hear)

    def wipe(self) -> None:
        """Clear the screen, and undo any modes that another program's output has changed."""
        self.write(_AFRESH)
        self._disable_line_wrap()
        self._enable_bracketed_paste()
        self._enable_mouse_support()

    def _enable_mouse_support(self) -> None:
        """Clicks, drags and the wheel only. Reporting every movement floods a slow link."""
        self.write("\x1b[?1000h\x1b[?1002h\x1b[?1006h")

    def _disable_mouse_support(self) -> None:
        self.write("\x1b[?1002l")
        super()._disable_mouse_support()

    def _query_in_band_window_resize(self) -> None:
        """SIGWINCH is enough, and the answer would turn on mouse reports in pixels."""

    def send_message(self, message: Message) -> None:
        """Textual would start a task for each key, only to do this."""
        self._app.post_message(message)

    @cached_property
    def _keyboard(self) -> Keyboard:
        return Keyboard(os.environ.get("TERM", ""))

    def _hear(self) -> None:
        try:
            data = os.read(self.fileno, 1 << 16)
        except OSError:
            data = b""
        if not data:
            self._loop.remove_reader(self.fileno)
            self._hung_up = True
            return self.send_message(HangUp())
        if self._pause:
            self._pause.cancel()
            if self._pause.when() < self._loop.time():  # it passed while we were busy
                self._paused()
        self.heard_at, self._pause = time.monotonic(), None
        self._pass_on(self._keyboard.feed(data))
        if self._keyboard.waiting:
            self._pause = self._loop.call_later(ESCAPE_DELAY, self._paused)
        return None

    def _paused(self) -> None:
        self._pause = None
        self._pass_on(self._keyboard.time_out())

    def _pass_on(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.process_message(message)

    def disable_input(self) -> None:
        self._loop.remove_reader(self.fileno)
        super().disable_input()

    def run_input_thread(self) -> None:
        """It only ends the process with the terminal, even if the app is stuck on its output."""
        while not self.exit_event.wait(POLL):
            if self._hung_up or not os.isatty(self.fileno):
                self.send_message(HangUp())
                time.sleep(GRACE)  # for the keys already received. There is no screen left to tidy.
                os._exit(HUNG_UP)
