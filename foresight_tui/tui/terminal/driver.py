"""Textual's driver, made to survive bad bytes and to end when the terminal does."""

import os
import select
import signal
import time
from contextlib import suppress
from typing import NoReturn

from textual import events
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from foresight_tui.tui.terminal.keyboard import Keyboard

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
    heard_at = 0.0  # when input last came, by the monotonic clock

    def start_application_mode(self) -> None:
        signal.signal(signal.SIGHUP, lambda *_: setattr(self, "_hung_up", True))
        super().start_application_mode()  # type: ignore[no-untyped-call]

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

    def run_input_thread(self) -> None:
        keyboard = Keyboard(os.environ.get("TERM", ""))
        while not self.exit_event.is_set():
            data = self._read(ESCAPE_DELAY if keyboard.waiting else POLL)
            for message in keyboard.feed(data) if data else keyboard.time_out():
                self.process_message(message)

    def _read(self, patience: float) -> bytes:
        """What has been typed, or nothing after a wait. It ends the process with the terminal."""
        if not select.select([self.fileno], [], [], patience)[0]:
            return self._end() if self._hung_up else b""
        self.heard_at = time.monotonic()
        with suppress(OSError):
            if data := os.read(self.fileno, 1 << 16):
                return data
        return self._end()

    def _end(self) -> NoReturn:
        """Keys already received get a moment to run. There is no screen left to tidy."""
        self.send_message(HangUp())
        time.sleep(GRACE)
        os._exit(HUNG_UP)
