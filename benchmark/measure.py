"""Timings through a real pseudo-terminal."""

import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from benchmark.scripts import Action
from benchmark.terminal import Paint, Terminal

FORESIGHT = [str(Path(sys.executable).with_name("foresight"))]
FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]


class Setting(NamedTuple):
    columns: int
    rows: int
    true_colour: bool

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}, {'true' if self.true_colour else '256'}"

    def open(self, command: Sequence[str], **environment: str) -> Terminal:
        if self.true_colour:
            environment["COLORTERM"] = "truecolor"
        return Terminal(command, self.columns, self.rows, environment)


SETTINGS = [Setting(*size, true) for size in ((80, 24), (200, 50)) for true in (False, True)]
USUAL = SETTINGS[0]


def p95(samples: Sequence[float]) -> float:
    return sorted(samples)[round(0.95 * (len(samples) - 1))]


def start(folder: Path, *arguments: str, setting: Setting = USUAL) -> Terminal:
    command = [*FORESIGHT, "--saves", str(folder), "--seed", "1", *arguments]
    return setting.open(command, FORESIGHT_CONFIG=str(folder / "config"))


def launch(program: Terminal, shows: str) -> float:
    with program:
        return program.wait_for(shows).milliseconds


def press(program: Terminal, key: str) -> Paint:
    """Textual may paint a key's effect in several goes, so its time is `finished`."""
    program.send(key)
    return program.wait_for(lambda _: True)


def lead_in(program: Terminal, keys: str) -> None:
    if keys:
        program.send(keys)
        program.settle(0.08 if keys.endswith("\x1b") else 0.03)


class Floor(ExitStack):
    """It takes a key after each of ours, so that the machine's moods fall on both alike."""

    def __init__(self, setting: Setting = USUAL) -> None:
        super().__init__()
        self.paints: list[Paint] = []
        self._letters, self._text = cycle("thequickbrownfox"), ""
        self._program = self.enter_context(setting.open(FLOOR))
        self._program.wait_for("READY")
        self._program.settle(0.2)

    def press(self) -> None:
        if len(self._text) == 40:
            self._text = ""
            lead_in(self._program, "\x15")
        self._text += next(self._letters)
        self._program.send(self._text[-1])
        self.paints.append(self._program.wait_for(self._text[-10:]))

    @property
    def key(self) -> float:
        return p95([paint.milliseconds for paint in self.paints])


def typing(program: Terminal, opening: str, keys: str, times: int, floor: Floor) -> list[Paint]:
    paints = []
    for _ in range(times):
        lead_in(program, opening)
        for key in keys:
            paints.append(press(program, key))
            floor.press()
        lead_in(program, "\x07\x07")
    return paints


def action(
    programs: Sequence[Terminal], what: Action, times: int, floor: Floor
) -> list[list[float]]:
    """The programs take turns, so that the machine's moods fall on each alike."""
    timings: list[list[float]] = [[] for _ in programs]
    for program in programs:
        lead_in(program, what.before)
    for keys in what.keys if what.once else islice(cycle(what.keys), times):
        head, last = ("", keys) if keys.startswith("\x1b") else (keys[:-1], keys[-1])
        for program, own in zip(programs, timings, strict=True):
            lead_in(program, head)
            paint = press(program, last)
            own.append(paint.milliseconds if what.goes_on else paint.finished)
            if "Esc cancel" in program.text:
                program.settle(1)  # on a busy machine, that may have been an earlier key's paint
            if "Esc cancel" in program.text:
                raise SystemExit(f"{what.name} was refused, so it cannot be timed:\n{program.text}")
            while "reading" in program.text:
                program.settle(0.05)
        # A fight on show has a forecast running, which would slow the floor and flatter us.
        if not any(" Turn " in program.text for program in programs):
            floor.press()
    for program in programs:
        lead_in(program, "\x07\x07")
    return timings


def run(folder: Path, campaign: str, *lines: str) -> float:
    began = time.perf_counter()
    command = [*FORESIGHT, "run", "--saves", str(folder), "-c", campaign, *lines]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - began) * 1000
