"""A pseudo-terminal that keeps every byte that it was sent, and takes any bytes as keys."""

import fcntl
import os
import select
import struct
import termios
import time

from benchmark.terminal import Terminal

PATIENCE = 20


def eventually(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)


class Recorder(Terminal):
    def __init__(self, argv, columns=80, rows=23, env=None):
        self.received = b""
        self.screens = []
        folders = {name: os.environ[name] for name in ("FORESIGHT_SAVES", "FORESIGHT_CONFIG")}
        super().__init__(argv, columns, rows, {**folders, **(env or {})})

    def until(self, wanted):
        """Read until the screen holds this text, or passes this check. Returns the screen."""
        shown = wanted if callable(wanted) else lambda text: wanted in text
        deadline = time.monotonic() + PATIENCE
        while not shown(self.text):
            assert time.monotonic() < deadline, f"never showed {wanted!r}:\n{self.text}"
            self.settle(0.01)
        self.screens.append(self.text)
        return self.text

    def type(self, keys, until):
        self.send_bytes(keys.encode())
        return self.until(until)

    def send_bytes(self, data):
        """Reads only when it must, lest both ends wait for the other."""
        while data:
            if select.select([], [self._fd], [], 0.05)[1]:
                data = data[os.write(self._fd, data[:1024]) :]
            else:
                self.settle(0.01)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def click(self, text, until):
        y, row = next((y, row) for y, row in enumerate(self.screen.display) if text in row)
        place = f"\x1b[<0;{row.index(text) + 1};{y + 1}"
        return self.type(f"{place}M{place}m", until)

    def stall(self, stalled):
        """Make the program's writes block, as they do once a dead link's buffers are full."""
        with self._programs_side() as terminal:
            termios.tcflow(terminal, termios.TCOOFF if stalled else termios.TCOON)

    def print(self, data):
        """Write to the screen as another program would."""
        with self._programs_side() as terminal:
            terminal.write(data)

    def _programs_side(self):
        return open(os.open(f"/proc/{self.pid}/fd/0", os.O_RDWR | os.O_NOCTTY), "wb")

    def wait_for_exit(self):
        def ended():
            if self._open:
                self.settle(0.01)
            return not self.running()

        eventually(ended, "the process ends")

    def _read_until_quiet(self):
        chunks = super()._read_until_quiet()
        self.received += b"".join(chunk for _, chunk in chunks)
        return chunks
