"""Prints each speed goal beside its figure, as ratios taken in this one run."""

import argparse
import time
from collections.abc import Iterable
from itertools import cycle, islice, product
from pathlib import Path
from shutil import copytree
from statistics import median
from tempfile import TemporaryDirectory

from benchmark import campaigns, forecasts, measure
from benchmark.measure import FLOOR, SETTINGS, USUAL, Floor, Setting, launch, p95, start
from benchmark.notes import notes
from benchmark.scripts import ACTIONS, TYPING, Action
from benchmark.seats import seats
from benchmark.terminal import Paint

READY = "saved"


def row(name: str, figure: float, goal: float | None, unit: str = "×", detail: str = "") -> None:
    verdict = "" if goal is None else f"≤ {goal:g}{unit} {'met' if figure <= goal else 'MISSED'}"
    shown = f"{figure:.2f}" if unit == "×" else f"{figure:.0f}"
    print(f"| {name} | {shown}{unit} | {verdict} | {detail} |", flush=True)


def heading(title: str) -> None:
    print(f"\n| {title} | figure | goal | detail |\n|---|---|---|---|")


def cell(figure: float, goal: float, unit: str = "×") -> str:
    shown = f"{figure:.2f}" if unit == "×" else f"{figure:.0f}"
    return f"{shown}{unit}{' MISSED' if figure > goal else ''}"


def across(name: str, goal: float, figures: Iterable[float], unit: str = "×") -> None:
    """One figure for each size and depth of colour."""
    cells = " | ".join(cell(figure, goal, unit) for figure in figures)
    print(f"| {name} | ≤ {goal:g}{unit} | {cells} |", flush=True)


def heading_across(title: str) -> None:
    print(f"\n| {title} | goal | {' | '.join(map(str, SETTINGS))} |")
    print(f"|---|---|{'---|' * len(SETTINGS)}")


def floor_row(name: str, figures: Iterable[float], unit: str) -> None:
    print(f"| {name} | | {' | '.join(f'{figure:.1f} {unit}' for figure in figures)} |")


def launches(folder: Path, setting: Setting, times: int) -> list[float]:
    """The floor's, then those of the small and the large campaign, and of `watch`."""
    rounds = [
        (
            launch(setting.open(FLOOR), "READY"),
            launch(start(folder, "-c", "current-small", setting=setting), READY),
            launch(start(folder, "-c", "current-large", setting=setting), READY),
            launch(start(folder, "watch", "-c", "current-large", setting=setting), "Party"),
        )
        for _ in range(times)
    ]
    return [median(column) for column in zip(*rounds, strict=True)]


def at_rest(folder: Path, setting: Setting, size: str) -> tuple[int, float]:
    """Bytes sent and memory held, once every tab has been shown."""
    with start(folder, "-c", f"current-{size}", setting=setting) as app:
        app.wait_for(READY)
        for tab in "13456782":
            measure.lead_in(app, tab)
        app.settle(0.3)
        return app.settle(1.2), app.resident_megabytes()


def starting(folder: Path, times: int) -> float:
    heading_across("start")
    taken = [launches(folder, setting, times) for setting in SETTINGS]
    for column, name in enumerate(("launch", "launch, large", "`watch` launch, large"), 1):
        across(f"{name} ÷ floor", 1.2, (each[column] / each[0] for each in taken))
    floor_row("floor's launch", (each[0] for each in taken), "ms")
    for size in ("small", "large"):
        sent, held = zip(*(at_rest(folder, setting, size) for setting in SETTINGS), strict=True)
        across(f"idle output, {size}", 0, sent, " B")
        across(f"memory, {size}", 48, held, " MB")
    return taken[0][0]


def typed(folder: Path, setting: Setting, times: int) -> dict[str, tuple[list[Paint], list[Paint]]]:
    """Each line's keys in both campaigns, and the floor's that were pressed in turn with them."""
    lines: dict[str, tuple[list[Paint], list[Paint]]] = {name: ([], []) for name in TYPING}
    with Floor(setting) as floor:
        for size in ("small", "large"):
            with start(folder, "-c", f"current-{size}", setting=setting) as app:
                app.wait_for(READY)
                app.settle(0.5)
                for name, (opening, text) in TYPING.items():
                    ours, floors = lines[name]
                    rounds, floor.paints = max(1, 10 * times // len(text)), []
                    ours += measure.typing(app, opening, text, rounds, floor)
                    floors += floor.paints
    return lines


def keys(folder: Path, times: int) -> float:
    def slowness(ours: list[Paint], floors: list[Paint]) -> float:
        return p95([paint.finished for paint in ours]) / wait(floors)

    def wait(floors: list[Paint]) -> float:
        return p95([paint.milliseconds for paint in floors])

    def size(paints: list[Paint]) -> float:
        return median(paint.size for paint in paints)

    heading_across("typed key ÷ floor's")
    taken = [typed(folder, setting, times) for setting in SETTINGS]
    for name in TYPING:
        across(f"{name}, p95", 1, (slowness(*each[name]) for each in taken))
        across("… median bytes", 0.2, (size(each[name][0]) / size(each[name][1]) for each in taken))
    floors = [[paint for _, paints in each.values() for paint in paints] for each in taken]
    floor_row("floor's key", map(wait, floors), "ms")
    floor_row("floor's bytes", map(size, floors), "B")
    return wait(floors[0])


def timed(folder: Path, setting: Setting, times: int) -> dict[Action, list[float]]:
    """Each action's p95 ÷ the floor's key, in the small campaign and the large."""
    timings: dict[Action, list[list[float]]] = {}
    with Floor(setting) as floor:
        for rules, script in ACTIONS.items():
            timings |= _on_copies(folder, rules, setting, script, times, floor)
    return {what: [p95(each) / floor.key for each in both] for what, both in timings.items()}


def _on_copies(
    folder: Path, rules: str, setting: Setting, script: Iterable[Action], times: int, floor: Floor
) -> dict[Action, list[list[float]]]:
    """So that every setting starts alike."""
    with TemporaryDirectory() as temporary:
        copy = Path(temporary)
        for size in ("small", "large"):
            copytree(folder / f"{rules}-{size}", copy / size)
        with (
            start(copy, "-c", "small", setting=setting) as small,
            start(copy, "-c", "large", setting=setting) as large,
        ):
            for app in (small, large):
                app.wait_for(READY)
            return {what: measure.action((small, large), what, 2 * times, floor) for what in script}


def actions(folder: Path, times: int) -> None:
    timings = [timed(folder, setting, times) for setting in SETTINGS]
    heading_across("action, saved and painted, p95 ÷ floor's key")
    for what in timings[0]:
        across(what.name, 3, (each[what][0] for each in timings))
    heading_across("action in the large campaign ÷ the small")
    for what in timings[0]:
        across(what.name, 1.3, (each[what][1] / each[what][0] for each in timings))


def runs(folder: Path) -> None:
    print("\n| `foresight run` ÷ floor's launch | goal | small | large |\n|---|---|---|---|")
    for rules, script in ACTIONS.items():
        both = [f"{rules}-{size}" for size in ("small", "large")]
        for what in (each for each in script if each.lines):
            for line, campaign in product(what.needs, both):
                measure.run(folder, campaign, line)
            rounds = [
                (launch(USUAL.open(FLOOR), "READY"), *(measure.run(folder, c, line) for c in both))
                for line in islice(cycle(what.lines), 4)
            ]
            floor, *taken = map(median, zip(*rounds, strict=True))
            across(what.name, 0.5, (each / floor for each in taken))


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
        row("`watch` shows a change after, at worst", max(lags), 60, " ms")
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
    parser.add_argument("--times", type=int, default=6, help="samples grow with this (default 6)")
    times = parser.parse_args().times
    with TemporaryDirectory() as name:
        folder = Path(name)
        for rules in ACTIONS:
            for large in (False, True):
                campaigns.build(folder, rules, large)
        floor_launch = starting(folder, times)
        floor_key = keys(folder, times)
        actions(folder, times)
        runs(folder)
        whole_jobs(folder, floor_launch)
        heading("forecasts")
        forecasts.ambushes(folder, times, floor_launch, row)
        forecasts.rates(folder, row)
        forecasts.meanwhile(folder, times, floor_key, row)
        notes(folder, times)
        seats(folder, times)


main()
