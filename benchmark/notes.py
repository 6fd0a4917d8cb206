"""The Notes tab with the sample's two pages, with 2,000, and with one of 1 MB."""

from contextlib import ExitStack
from math import inf
from pathlib import Path
from random import Random
from statistics import median

from benchmark import campaigns, measure
from benchmark.measure import FLOOR, USUAL, Floor, launch, lead_in, p95, press, start
from benchmark.terminal import Terminal
from foresight_tui.commands.campaigns import SAMPLES

PAGES = 2_000
READY = "saved"
SIZES = ("sample", "many", "long")


def _build(folder: Path) -> None:
    """Each is the sample's adventure over and over, with one rare word at its very end."""
    random, sample = Random(0), (SAMPLES / "current" / "Low Water.md").read_text("utf-8")

    def section() -> str:
        words = ("".join(random.choices(campaigns.SYLLABLES, k=3)) for _ in range(60))
        return f"{sample}\n{' '.join(words)}.\n\n"

    for size in SIZES:
        measure.run(folder, "current-small", f"new notes-{size} sample")
        notes = folder / f"notes-{size}" / "notes"
        last = notes / "Low Water.md"
        if size == "long":
            last.write_text("".join(section() for _ in range(2**20 // len(section()))), "utf-8")
        for number in range(PAGES if size == "many" else 0):
            last = notes / f"part {number // 50}" / f"Scene {number}.md"
            last.parent.mkdir(exist_ok=True)
            last.write_text(section(), "utf-8")
        with last.open("a") as page:
            page.write("\nA quixotic end.\n")


def _keys(app: Terminal, keys: str) -> list[float]:
    return [press(app, key).finished for key in keys]


def _search(app: Terminal, word: str, shows: str) -> list[float]:
    lead_in(app, "/")
    app.send(word)
    took = app.wait_for(shows).milliseconds
    app.settle(0.2)
    lead_in(app, "\x07")
    return [took]


def _play(app: Terminal) -> list[float]:
    took = press(app, "\r").finished
    lead_in(app, "u")
    return [took]


JOBS = {
    "cursor key": lambda app: _keys(app, "jjjjkkkk"),
    "Enter on a roll": _play,
    "to the tab and away": lambda app: _keys(app, "28"),
    "first results for a common word": lambda app: _search(app, "tide", "tide hatch"),
    "first results for the last word": lambda app: _search(app, "quixotic", "quixotic end"),
}


def notes(folder: Path, times: int) -> None:
    def row(name: str, figures: list[float], goal: float = inf, form: str = ".2f") -> None:
        cells = (f"{each:{form}}{' MISSED' if each > goal else ''}" for each in figures)
        stated = f" (≤ {goal:g})" if goal < inf else ""
        print(f"| {name}{stated} | {' | '.join(cells)} |", flush=True)

    _build(folder)
    print("\n| notes, p95 ÷ floor's key | sample | 2,000 pages | 1 MB |\n|---|---|---|---|")
    with ExitStack() as stack:
        apps, floor_app = [], stack.enter_context(Floor())
        for size in SIZES:
            apps.append(app := stack.enter_context(start(folder, "-c", f"notes-{size}")))
            app.wait_for(READY)
            app.send("8")
            app.wait_for("clues found", timeout=60)
            app.settle(1.5)
            lead_in(app, "jj")
        for name, job in JOBS.items():
            rounds = []
            for _ in range(2 * times):
                rounds.append([])
                for app in apps:
                    rounds[-1].append(job(app))
                    floor_app.press()
            timings = ([took for each in own for took in each] for own in zip(*rounds, strict=True))
            row(name, [p95(own) / floor_app.key for own in timings], 3)
        row("memory, MB", [app.resident_megabytes() for app in apps], 48, ".0f")
    for name, shows, goal in (("first frame", READY, 1.2), ("page", "Low Water", inf)):
        launches = [
            [
                launch(USUAL.open(FLOOR), "READY"),
                *(launch(start(folder, "-c", f"notes-{size}"), shows) for size in SIZES),
            ]
            for _ in range(times)
        ]
        floor, *medians = map(median, zip(*launches, strict=True))
        row(f"launch on this tab, to its {name} ÷ floor's", [ms / floor for ms in medians], goal)
