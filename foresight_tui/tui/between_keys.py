"""What goes on while no key is waiting: looks for outside changes, and slices of long work."""

import asyncio
import sys
import time
from collections.abc import Callable
from typing import Protocol

from foresight_tui.tui import tidying
from foresight_tui.tui.model import Model

# All in seconds.
POLL = 0.01  # a look is one stat of a file, and what a player does should show at once
BREATH = 0.001  # for the thread that writes a paint
FIRST_BREATH = 0.02  # a whole frame must be written before loading the rest holds the interpreter
THREADS_TURN = 0.00005  # the longest that work keeps the thread for output waiting
PAINT = 0.03  # more than the slowest takes
LULL = 0.1  # after a key, before the result of work that nobody is waiting for is drawn


class Owner(Protocol):
    model: Model
    behind: bool

    @property
    def heard_at(self) -> float: ...
    def attempt(self, action: Callable[[], bool | None]) -> bool: ...
    def schedule(self) -> None: ...


class BetweenKeys:
    def __init__(self, app: Owner) -> None:
        self._app = app
        self._has_begun = self._tidies = False
        self._unseen = False  # the last slice changed nothing on show
        self._drawn_at = self._painted_at = 0.0
        self._next_slice: asyncio.Handle | None = None

    def begin(self, has_own_process: bool) -> None:
        """Once the first frame has been painted."""
        if has_own_process:
            sys.setswitchinterval(THREADS_TURN)
            sys.set_lazy_imports("normal")  # the rest is loaded whole, so that no key waits for it
            tidying.begin()
        self._has_begun, self._tidies = True, has_own_process
        self._work_in(FIRST_BREATH)
        asyncio.get_running_loop().call_later(FIRST_BREATH, self._poll)

    def drawn(self) -> None:
        """Work must not cut in ahead of a key's paint, though a key may have changed nothing."""
        self._drawn_at = time.monotonic()
        self._work_in(PAINT if self._since_a_key < PAINT else BREATH)

    def painted(self) -> None:
        self._painted_at = time.monotonic()
        self._work_in(BREATH)

    @property
    def _since_a_key(self) -> float:
        return time.monotonic() - self._app.heard_at

    def _poll(self) -> None:
        """Not between a key and its paint."""
        is_shown = self._painted_at > self._app.heard_at or self._since_a_key > PAINT
        if is_shown and self._app.attempt(self._app.model.poll):
            self._app.schedule()
        elif self._tidies and self._since_a_key > LULL:
            tidying.tidy(self._since_a_key)
        asyncio.get_running_loop().call_later(POLL, self._poll)

    def _work_in(self, seconds: float) -> None:
        if self._next_slice:
            self._next_slice.cancel()
        if self._has_begun:
            self._next_slice = asyncio.get_running_loop().call_later(seconds, self._work)

    def _work(self) -> None:
        app = self._app
        if app.behind:
            return
        if app.heard_at > self._drawn_at and self._since_a_key < PAINT:
            self._work_in(BREATH)  # a key is on its way
            return
        if self._tidies:
            tidying.tidy(self._since_a_key)
        lull = LULL - self._since_a_key if self._unseen else 0
        goes_on = app.attempt(app.model.work)
        self._unseen = goes_on and app.model.worked_unseen()
        if self._unseen:
            self._work_in(0)
        elif goes_on and lull > 0:
            asyncio.get_running_loop().call_later(lull, app.schedule)
        elif goes_on:
            app.schedule()
