"""The real app, with no terminal, stepped by hand so that a test need not wait or be async."""

import asyncio

from textual import events
from textual.geometry import Size

from foresight_tui.tui.app import ForeSightApp

MOST_OPEN = 6


class SteppedApp(ForeSightApp):
    """It polls and works only when a test does, and a fault is the test's failure."""

    error = None

    def begin(self):
        pass

    def fault(self, error):
        self.error = error

    def attempt(self, action):
        try:
            return bool(action())
        except Exception as error:
            self.error = error
            return True


class Display:
    _open = {}

    @classmethod
    def of(cls, model, size=(80, 23)):
        """This model's display, drawn as the model now is."""
        display = cls._open.pop(model, None) or cls(model, size)
        cls._open[model] = display
        if len(cls._open) > MOST_OPEN:
            cls._open.pop(next(iter(cls._open))).close()
        display.draw(size)
        return display

    @classmethod
    def close_all(cls):
        while cls._open:
            cls._open.popitem()[1].close()

    def __init__(self, model, size):
        self.app, self._loop = SteppedApp(model), asyncio.new_event_loop()
        self._running = self._loop.create_task(self.app.run_async(headless=True, size=size))
        self._step(lambda: None)

    def draw(self, size):
        if self.app.size != size:
            self.app._size = self.app._driver._size = Size(*size)
            resize = events.Resize(Size(*size), Size(*size))
            self._step(lambda: self.app.screen.post_message(resize))
        self._step(self.app.schedule)

    def send(self, messages):
        """Keys, pastes and mouse events, as the driver would post them."""
        self._step(lambda: [self.app.post_message(message) for message in messages])
        return self.text

    @property
    def text(self):
        with self.app._context():
            return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def svg(self):
        with self.app._context():
            return self.app.export_screenshot(simplify=True)

    def close(self):
        async def end():
            self.app.exit()
            await self._running

        self._loop.run_until_complete(end())
        self._loop.close()

    def _step(self, action):
        self._loop.run_until_complete(self._settle(action))
        error, self.app.error = self.app.error or self.app._exception, None
        if error:
            raise error

    async def _settle(self, action):
        with self.app._context():
            action()
            while not self._running.done():
                await asyncio.sleep(0)
                if self._loop._ready:
                    continue
                if not self.app.is_running or self.app._batch_count:
                    await asyncio.sleep(0.001)
                    continue
                screen = self.app.screen
                due = screen._layout_required or screen._scroll_required or screen._repaint_required
                if not (due or screen._dirty_widgets):
                    return
                screen._on_timer_update()


def shown(model, size=(80, 23)):
    """Any model's screen, as text."""
    return Display.of(model, size).text
