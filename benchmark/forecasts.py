"""Fights per second, and what a forecast does to the keys and to memory."""

import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmark import measure
from benchmark.measure import p95, start
from foresight_tui.commands.campaigns import create
from foresight_tui.commands.desk import Desk
from foresight_tui.rules.ruleset import RULE_SETS
from foresight_tui.storage.saves import Saves
from foresight_tui.storage.store import Store

type Row = Callable[..., None]
RUNS = {2: 10_000, 10: 10_000, 100: 1_000}  # by the number of fighters
SKILLS = {
    "current": ("Firearms", "EN", "Initiative"),
    "1986": ("Handguns", "Pain_Resistance", "AG"),
}


def _campaign(folder: Path, rules: str, name: str, lines: list[str]) -> str:
    saves = Saves(folder)
    desk = Desk(saves, Store(create(saves, name, RULE_SETS[rules], sample=not lines)), seed=1)
    for line in lines:
        desk.run(line)
    return name


def _gunfight(folder: Path, rules: str, fighters: int, alike: bool) -> str:
    """Two equal numbers with pistols. Unless they are alike, no two have the same sheet."""
    shoots, endures, moves = SKILLS[rules]
    lines = [
        f"add F{n} {shoots}={12 + k % 7} {endures}={10 + k % 5} {moves}={9 + k % 3} weapon=pistol"
        for n, k in ((n, 0 if alike else n) for n in range(fighters))
    ]
    half = fighters // 2
    lines.append(f"prepare f0-f{half - 1} vs f{half}-f{fighters - 1}")
    return _campaign(folder, rules, f"{rules}-{fighters}-{'alike' if alike else 'apart'}", lines)


def ambushes(folder: Path, times: int, floor_launch: float, row: Row) -> None:
    for rules, goals in (("current", (12, 1)), ("1986", (None, None))):
        name = _campaign(folder, rules, f"{rules}-ambush", [])
        whole = median(measure.run(folder, name, "forecast") for _ in range(3))
        first = []
        for _ in range(max(3, times // 2)):
            with start(folder, "-c", name) as app:
                app.wait_for("saved")
                app.send("3")
                first.append(app.wait_for(" wins ").milliseconds)
                measure.lead_in(app, "2")
        for what, took, goal in zip(
            ("10,000 fights", "first figure"), (whole, median(first)), goals, strict=True
        ):
            title = f"{what} of the {rules} sample ÷ floor's launch"
            row(title, took / floor_launch, goal, detail=f"{took:.0f} ms")


def rates(folder: Path, row: Row) -> None:
    """Through `foresight run`, so its start and all the counting are included."""
    for rules in SKILLS:
        for fighters, runs in RUNS.items():
            for alike in (True, False):
                name = _gunfight(folder, rules, fighters, alike)
                took = measure.run(folder, name, f"forecast runs={runs}")
                title = f"{rules}, {fighters} fighters, all {'copies' if alike else 'different'}"
                row(title, 1000 * runs / took, None, " a second", f"over {runs:,}")


def meanwhile(folder: Path, times: int, floor_key: float, row: Row) -> None:
    """The fight is a crowd, whose forecast lasts as long as the keys do."""
    with start(folder, "-c", _gunfight(folder, "1986", 104, alike=False)) as app:
        app.wait_for("saved")
        for what, opening in (("in the border", "3"), ("typed", ":forecast runs=1000000\r")):
            app.send(opening)
            time.sleep(1)
            measure.lead_in(app, ":note ")
            waits, line = [], ""
            for letter in islice(cycle("thequickbrownfox"), 5 * times):
                line += letter
                app.send(letter)
                waits.append(app.wait_for(line[-10:]).milliseconds)
            row(f"typed key during a forecast {what}, p95 ÷ floor's", p95(waits) / floor_key, 1)
            row("… memory", app.resident_megabytes(), None, " MB")
            measure.lead_in(app, "\x07")
