"""Prints each speed goal beside its figure, as ratios taken in this one run."""

import argparse
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmark import campaigns, measure
from benchmark.measure import FLOOR, launch, p95, start
from benchmark.scripts import ACTIONS, TYPING
from benchmark.terminal import Terminal

READY = "saved"


def row(name: str, figure: float, goal: float | None, unit: str = "×", detail: str = "") -> None:
    verdict = "" if goal is None else f"≤ {goal:g}{unit} {'met' if figure <= goal else 'MISSED'}"
    shown = f"{figure:.2f}" if unit == "×" else f"{figure:.0f}"
    print(f"| {name} | {shown}{unit} | {verdict} | {detail} |", flush=True)


def heading(title: str) -> None:
    print(f"\n| {title} | figure | goal | detail |\n|---|---|---|---|")


def starting(folder: Path, times: int) -> float:
    heading("start")
    floor, small, large, watch, ran = [], [], [], [], []
    for _ in range(times):
        floor.append(launch(Terminal(FLOOR), "READY"))
        small.append(launch(start(folder, "-c", "current-small"), READY))
        large.append(launch(start(folder, "-c", "current-large"), READY))
        watch.append(launch(start(folder, "watch", "-c", "current-large"), "Party"))
        ran.append(measure.run(folder, "current-small", "task 17x4"))
    base = median(floor)
    row("launch ÷ floor", median(small) / base, 1.35, detail=f"floor {base:.0f} ms")
    row("launch, large ÷ floor", median(large) / base, 1.35)
    row("`watch` launch, large ÷ floor", median(watch) / base, 1.35)
    row("`run` with one line ÷ floor's launch", median(ran) / base, 0.6)
    for size in ("small", "large"):
        with start(folder, "-c", f"current-{size}") as app:
            app.wait_for(READY)
            measure.lead_in(app, "1345672")
            app.settle(0.3)
            row(f"idle output, {size}", app.settle(1.5), 0, " B")
            row(f"memory, {size}", app.resident_megabytes(), 48, " MB")
    return base


def keys(folder: Path, times: int) -> float:
    heading("typed key, p95 ÷ floor's")
    floor = []
    for name, (opening, text) in TYPING.items():
        floor += [paint.milliseconds for paint in measure.floor_keys(4 * times)]
        ratios, sizes = [], []
        for size in ("small", "large"):
            with start(folder, "-c", f"current-{size}") as app:
                app.wait_for(READY)
                paints = measure.typing(app, opening, text, max(1, 5 * times // len(text)))
            ratios.append(p95([paint.milliseconds for paint in paints]) / p95(floor))
            sizes += [paint.size for paint in paints]
        row(name, max(ratios), 1.25, detail=f"small {ratios[0]:.2f}, large {ratios[1]:.2f}")
        row("… median bytes", median(sizes), 250, " B")
    print(f"| floor's key | {p95(floor):.1f} ms | | |")
    return p95(floor)


def actions(folder: Path, times: int, floor_key: float, floor_launch: float) -> None:
    print(
        "\n| action, saved and painted | p95 ÷ floor's key (≤ 4) | the same, large "
        "| large ÷ small (≤ 1.5) | `run` ÷ floor's launch, small and large (≤ 0.6) |"
    )
    print("|---|---|---|---|---|")
    for rules, script in ACTIONS.items():
        names = [f"{rules}-{size}" for size in ("small", "large")]
        with start(folder, "-c", names[0]) as small, start(folder, "-c", names[1]) as large:
            for app in (small, large):
                app.wait_for(READY)
            for what in script:
                quick, slow = map(p95, measure.action((small, large), what, 4 * times))
                ran = [
                    median(measure.run(folder, n, line) for line in islice(cycle(what.lines), 4))
                    / floor_launch
                    for n in names
                    if what.lines
                ]
                cells = [(quick / floor_key, 4), (slow / floor_key, 4), (slow / quick, 1.5)]
                shown = [f"{ratio:.2f}{' MISSED' * (ratio > goal)}" for ratio, goal in cells]
                print(
                    f"| {what.name} | {' | '.join(shown)} | {', '.join(f'{r:.2f}' for r in ran)} |",
                    flush=True,
                )


def whole_jobs(folder: Path, floor_launch: float) -> None:
    heading("whole jobs")
    took = []
    for rows in (2_000, 20_000):
        measure.run(folder, "current-small", f"new import-{rows}")
        roster = campaigns.write_roster(folder / "import.csv", rows)
        took.append(measure.run(folder, f"import-{rows}", f"import {roster}"))
    row("import of 2,000 ÷ floor's launch", took[0] / floor_launch, 5)
    row("import of 20,000 ÷ import of 2,000", took[1] / took[0], 10)
    for line in ("log pier", "recap players", "recap gm"):
        row(
            f"`{line}` of 100,000 ÷ floor's launch",
            measure.run(folder, "current-large", line) / floor_launch,
            None,
        )
    with (
        start(folder, "-c", "current-large") as app,
        start(folder, "watch", "-c", "current-large") as watch,
    ):
        app.wait_for(READY)
        watch.wait_for("Party")
        lags = []
        for number in range(10):
            app.send(f":tell bell {number}\r")
            watch.send("")
            lags.append(watch.wait_for(f"bell {number}").milliseconds)
            app.settle(0.03)
        row("`watch` shows a change after, at worst", max(lags), None, " ms")
        waits = []
        for _ in range(5):
            app.send(":recap gm\r")
            time.sleep(0.05)
            app.send("t")
            waits.append(app.wait_for("task›").milliseconds)
            while "reading" in app.text:
                app.settle(0.05)
            measure.lead_in(app, "\x07\x07")
        row("a key during a recap of 100,000, at worst", max(waits), None, " ms")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmark", description=__doc__)
    parser.add_argument("--times", type=int, default=10, help="samples grow with this (default 10)")
    times = parser.parse_args().times
    with TemporaryDirectory() as name:
        folder = Path(name)
        for rules in ACTIONS:
            for large in (False, True):
                campaigns.build(folder, rules, large)
        floor_launch = starting(folder, times)
        floor_key = keys(folder, times)
        actions(folder, times, floor_key, floor_launch)
        whole_jobs(folder, floor_launch)


main()
