"""Finding each mark's place on a page that may have been edited since it was made."""

from collections import defaultdict
from collections.abc import Iterable
from zlib import crc32

from foresight_tui.adventure.blocks import Playable
from foresight_tui.adventure.page import Page
from foresight_tui.campaign.mark import Mark, Spot

THE_SAME = 24  # the greatest likeness


def _digest(text: str) -> int:
    return crc32(" ".join(text.split()).encode())


class Spots:
    """Where each playable is, as far as the page has been read."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._twins: dict[int, list[Playable]] = defaultdict(list)
        # By playable: its words, and how many of its twins come first under its heading and in all.
        self._ranks: list[tuple[int, int, int]] = []
        self._counts: dict[tuple[int, int | None], int] = defaultdict(int)
        self._known: dict[Playable, Spot] = {}

    def catch_up(self) -> None:
        for playable in self._page.playables[len(self._ranks) :]:
            if playable.kind == "table" and not playable.text:
                break  # it is still being read
            words = _digest(f"{playable.kind} {playable.text}")
            under = words, self._page.heading_over(playable.block)
            self._ranks.append((words, self._counts[under], len(self._twins[words])))
            self._twins[words].append(playable)
            self._counts[under] += 1

    def of(self, playable: Playable) -> Spot:
        if playable in self._known:
            return self._known[playable]
        page = self._page
        self.catch_up()

        def text_of(block: int | None) -> int:
            inside = block is not None and 0 <= block < len(page.blocks)
            return _digest(page.blocks[block or 0].text) if inside else 0

        last = playable.block
        while last + 1 < len(page.blocks) and page.blocks[last + 1].part_of is playable:
            last += 1
        around = playable.block, page.heading_over(playable.block), playable.block - 1, last + 1
        paragraph, heading, before, after = map(text_of, around)
        words, nth, rank = self._ranks[playable.number - 1]
        alone = len(self._twins[words]) == 1
        spot = Spot(page.name, words, paragraph, heading, before, after, nth, rank, alone)
        if page.done == 1:
            self._known[playable] = spot
        return spot

    def marked(self, marks: Iterable[Mark]) -> dict[Playable, Mark]:
        """Among things with the same words, each mark goes to the one most like its own."""
        self.catch_up()
        found: dict[Playable, Mark] = {}
        moved: list[tuple[int, int, int, Mark, Playable]] = []
        for mark in reversed(list(marks)):
            spot = mark.spot
            twins = self._twins.get(spot.words, []) if spot.page == self._page.name else []
            same = twins[spot.rank] if spot.rank < len(twins) else None
            if same and same not in found and _likeness(spot, self.of(same)) == THE_SAME:
                found[same] = mark
            elif self._page.done == 1:
                moved += (
                    (-likeness, abs(rank - spot.rank), -mark.id, mark, twin)
                    for rank, twin in enumerate(twins)
                    if (likeness := _likeness(spot, self.of(twin)))
                )
        placed: set[int] = set()
        for *_, mark, twin in sorted(moved, key=lambda each: each[:3]):
            if twin not in found and mark.id not in placed:
                found[twin] = mark
                placed.add(mark.id)
        return found


def _likeness(then: Spot, now: Spot) -> int:
    """It is 0 for a twin that is left when the one that was marked has been deleted."""
    paragraph, heading = then.paragraph == now.paragraph, then.heading == now.heading
    neighbours = (then.before == now.before) + (then.after == now.after)
    nth = then.nth == now.nth
    if not (
        then.alone
        or neighbours == 2
        or (paragraph and (heading or neighbours))
        or (heading and nth)
    ):
        return 0
    return 1 + 12 * paragraph + 6 * heading + 2 * neighbours + nth
