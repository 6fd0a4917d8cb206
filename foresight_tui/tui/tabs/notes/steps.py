"""Where each key takes the cursor on a page."""

from collections.abc import Iterator
from itertools import chain, islice

from foresight_tui.adventure.blocks import Playable
from foresight_tui.tui.tabs.notes.rows import At, PageRows

FURTHEST_LINK = 300  # rows


def _walk(rows: PageRows, at: At, way: int) -> Iterator[At]:
    """Each row from this one on, down for 1 and up for −1."""
    block = at.block
    while rows.has(block):
        numbers = range(len(rows[block].rows))[::way]
        yield from (At(block, n) for n in numbers if block != at.block or (n - at.row) * way >= 0)
        block += way


def _stops(rows: PageRows, row: At, playable: bool) -> list[At]:
    return [
        row._replace(stop=n)
        for n, stop in enumerate(rows[row.block].stops)
        if stop.row == row.row and isinstance(stop.target, Playable) == playable
    ]


def next_playable(rows: PageRows, at: At, way: int, reach: int) -> At | None:
    """Within so many rows, so that no words are passed unseen."""
    for row in islice(_walk(rows, at, way), reach + 1):
        for stop in _stops(rows, row, playable=True)[::way]:
            if stop > at if way > 0 else stop < at:
                return stop
    return None


def scrolled(rows: PageRows, at: At, way: int, reach: int) -> At:
    if not rows.has(at.block):
        return at
    *_, last = at, *islice(_walk(rows, at, way), 1, reach + 1)
    if last.row < rows[last.block].first:  # a blank row
        last = next(islice(_walk(rows, last, -way), 1, None), last)
    return at if last[:2] == at[:2] else next(iter(_stops(rows, last, playable=True)), last)


def stepped(rows: PageRows, at: At, way: int, reach: int) -> At:
    return next_playable(rows, at, way, reach) or scrolled(rows, at, way, reach)


def next_link(rows: PageRows, at: At, reach: int) -> At | None:
    """A link or a name. From anything else it starts a little way up, and it goes round."""
    on_one = not isinstance(rows.target(at), Playable | None)
    start = at if on_one else scrolled(rows, at, -1, reach // 2)._replace(stop=-1)
    onwards = islice(_walk(rows, start, 1), FURTHEST_LINK)
    again = islice(_walk(rows, At(max(0, at.block - FURTHEST_LINK // 3), 0), 1), FURTHEST_LINK)
    later = (stop for row in onwards for stop in _stops(rows, row, playable=False) if stop > start)
    return next(chain(later, (s for row in again for s in _stops(rows, row, playable=False))), None)
