"""Six seats beside the GM."""

import select
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmark import measure
from benchmark.measure import FORESIGHT, Floor, Setting, lead_in, p95, start
from benchmark.scripts import TYPING
from benchmark.terminal import Terminal

PLAYERS = ("ines", "teo", "noor", "wren", "ximena", "yusuf")
PHONE = Setting(40, 20, False)


def _shown_on_all(sender: Terminal, keys: str, seats: list[Terminal], text: str) -> float:
    """From the last key until the slowest screen is sent something, which must then be this."""
    lead_in(sender, keys)
    began, waiting = time.perf_counter(), set(seats)
    sender.send("\r")
    while waiting:
        waiting -= set(select.select(list(waiting), [], [], 5)[0] or waiting)
    took = (time.perf_counter() - began) * 1000
    for seat in seats:
        seat.wait_for(text)
    sender.settle(0.05)
    return took


def _keys(program: Terminal, opening: str, text: str, times: int) -> float:
    with Floor() as floor:
        paints = measure.typing(program, opening, text, times, floor)
    return p95([paint.finished for paint in paints]) / floor.key


def _timed(folder: Path, campaign: str, times: int) -> dict[str, float]:
    def keys() -> float:
        return _keys(gm, *next(iter(TYPING.values())), times)

    measure.run(folder, campaign, "add Ximena pc", "add Yusuf pc")
    with ExitStack() as stack:
        gm = stack.enter_context(start(folder, "-c", campaign))
        seats = [
            stack.enter_context(start(folder, "seat", who, "-c", campaign, setting=PHONE))
            for who in PLAYERS
        ]
        for screen, ready in ((gm, "saved"), *((seat, "Tab") for seat in seats)):
            screen.wait_for(ready)
            screen.settle(0.3)
        told = [
            _shown_on_all(gm, f":tell bell {n}.", seats, f"bell {n}.") for n in range(2 * times)
        ]
        rolled = [
            _shown_on_all(seats[0], f"tsearch ={n}", [gm, *seats[1:]], f"{n} against")
            for n in range(11, 11 + min(40, 2 * times))
        ]
        # Unlike those, this changes more than the log, so every seat works out its table again.
        moved = [
            _shown_on_all(gm, f":clock day 2 9:{n:02}", seats, f"09:{n:02}")
            for n in range(min(60, 2 * times))
        ]
        figures = {
            "the GM's action shows on all, p95 ms (≤ 60)": p95(told),
            "a move of the clock shows on all, p95 ms (≤ 60)": p95(moved),
            "a player's shows on all, p95 ms (≤ 60)": p95(rolled),
            "a seat's key, p95 ÷ floor's (≤ 1)": _keys(seats[1], "t", "search -2range", times),
            "the GM's key, p95 ÷ floor's (≤ 1)": keys(),
        }
        for seat in seats:
            seat.settle(0.1)
        figures["idle bytes (0)"] = sum(seat.settle(0.3) for seat in seats)
        figures["a seat's memory, MB (≤ 48)"] = median(seat.resident_megabytes() for seat in seats)
        flood = [
            *FORESIGHT,
            "run",
            "--as",
            "wren",
            "--keep-going",
            f"--saves={folder}",
            "-c",
            campaign,
        ]
        with subprocess.Popen(
            [*flood, *["roll 1d6"] * 20_000], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as flooder:
            gm.settle(1)
            figures["the GM's key during a flood, p95 ÷ floor's (≤ 1)"] = keys()
            flooder.terminate()
    return figures


def seats(folder: Path, times: int) -> None:
    print("\n| six seats | small | large |\n|---|---|---|")
    small, large = (_timed(folder, f"current-{size}", times) for size in ("small", "large"))
    for name in small:
        goal = float(name.rstrip(")").rpartition("(")[2].lstrip("≤ "))
        cells = (f"{n:.3g}{' MISSED' if n > goal else ''}" for n in (small[name], large[name]))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
