"""The hundred rolls of a task as a bar, which reads without colour."""

from functools import lru_cache
from itertools import groupby

from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import spread_of
from foresight_tui.tui.lines import Line

ROLLS = 100
SHADES = {1: "█", 2: "▓", 3: "▒", 4: "░", 7: "·", 10: "×"}


@lru_cache(maxsize=256)
def bar(chance: int, edition: Edition, width: int, die: int = 0) -> Line:
    """Each cell shows the worst of the rolls that fall in it, or the die if that is one of them."""
    faces, cells = spread_of(chance, edition).faces, min(width, ROLLS)
    shown = [max(faces[share]) for share in _shares(cells)]
    if die:
        shown[cell_of(die, width)] = faces[die - 1]
    return [(_band(quality, len(list(run))), f"qr{quality}") for quality, run in groupby(shown)]


@lru_cache(maxsize=8)
def _shares(cells: int) -> list[slice]:
    return [slice(n * ROLLS // cells, (n + 1) * ROLLS // cells) for n in range(cells)]


def _band(quality: Quality, cells: int) -> str:
    label = f"QR{quality}" if quality <= Quality.BARE and cells >= len("█QR1█") else ""
    return label.center(cells, SHADES[quality])


def cell_of(die: int, width: int) -> int:
    """Where on the bar a roll falls."""
    return (die * min(width, ROLLS) - 1) // ROLLS
