"""Drive a full-screen program through a real pseudo-terminal and read its screen. Needs pyte."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import termios
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pyte

# Keyboard-protocol and mode queries: pyte would print their tails as text.
UNSUPPORTED = re.compile(rb"\x1b\[[<>=][0-9;]*u|\x1b\[\?\d+\$p")
QUIET_SECONDS = 0.05


@dataclass(frozen=True)
class Paint:
    """How long the awaited screen took, and the bytes sent until the program fell quiet."""

    milliseconds: float
    size: int
    finished: float  # milliseconds to its last byte


class Terminal:
    def __init__(
        self,
        argv: Sequence[str],
        columns: int = 80,
        rows: int = 24,
        env: dict[str, str] | None = None,
    ) -> None:
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self._fd, child_side = pty.openpty()
        self._open = True
        self._reaped = False
        fcntl.ioctl(child_side, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        environment = {
            "PATH": os.environ["PATH"],
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            **(env or {}),
        }
        self._since = time.perf_counter()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.close(self._fd)
                os.login_tty(child_side)
                signal.signal(signal.SIGHUP, signal.SIG_DFL)
                os.execvpe(argv[0], list(argv), environment)
            finally:
                os._exit(127)
        os.close(child_side)

    def __enter__(self) -> Terminal:
        return self

    def __exit__(self, *_: object) -> None:
        if self.running():
            os.kill(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)
        self.hang_up()

    @property
    def text(self) -> str:
        return "\n".join(self.screen.display)

    def fileno(self) -> int:
        return self._fd

    def send(self, keys: str) -> None:
        """Write all the keys at once, as a stalled link delivers them."""
        self._since = time.perf_counter()
        os.write(self._fd, keys.encode())

    def wait_for(self, wanted: str | Callable[[str], bool], timeout: float = 15) -> Paint:
        """Time from the last send (or the launch) until the screen shows what is wanted."""
        shown = (lambda text: wanted in text) if isinstance(wanted, str) else wanted
        arrived, size, stamp = None, 0, 0.0
        deadline = time.perf_counter() + timeout
        while arrived is None:
            if time.perf_counter() > deadline:
                raise TimeoutError(f"never showed {wanted!r}:\n{self.text}")
            # Chunks are stamped on arrival and parsed afterwards, so pyte's cost is not timed.
            for stamp, chunk in self._read_until_quiet():
                self._stream.feed(UNSUPPORTED.sub(b"", chunk))
                size += len(chunk)
                if arrived is None and shown(self.text):
                    arrived = stamp
        return Paint((arrived - self._since) * 1000, size, (stamp - self._since) * 1000)

    def settle(self, seconds: float) -> int:
        """Read for a while and return the number of bytes that arrived."""
        size, deadline = 0, time.perf_counter() + seconds
        while time.perf_counter() < deadline:
            for _, chunk in self._read_until_quiet():
                self._stream.feed(UNSUPPORTED.sub(b"", chunk))
                size += len(chunk)
        return size

    def resident_megabytes(self) -> float:
        with open(f"/proc/{self.pid}/statm") as statm:
            return int(statm.read().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20

    def running(self) -> bool:
        self._reaped = self._reaped or os.waitpid(self.pid, os.WNOHANG)[0] != 0
        return not self._reaped

    def hang_up(self) -> None:
        """Close the terminal under the program, as a dropped connection does."""
        if self._open:
            os.close(self._fd)
            self._open = False

    def _read_until_quiet(self) -> list[tuple[float, bytes]]:
        chunks: list[tuple[float, bytes]] = []
        deadline = time.perf_counter() + 1
        while (
            time.perf_counter() < deadline and select.select([self._fd], [], [], QUIET_SECONDS)[0]
        ):
            try:
                chunk = os.read(self._fd, 1 << 16)
            except OSError:
                time.sleep(QUIET_SECONDS)
                break
            chunks.append((time.perf_counter(), chunk))
        return chunks
