"""Finding each mark's place on a page that may have been edited since it was made."""

from collections import defaultdict
from collections.abc import Iterable
from zlib import crc32

from foresight_tui.adventure.blocks import Playable
from foresight_tui.adventure.page import Page
from foresight_tui.campaign.mark import Mark, Spot


def _digest(text: str) -> int:
    return crc32(" ".join(text.split()).encode())


class Spots:
    """Where each playable is, as far as the page has been read."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._twins: dict[int, list[Playable]] = defaultdict(list)
        self._words: list[int] = []
        self._nths: list[int] = []
        self._counts: dict[tuple[int, int | None], int] = defaultdict(int)

    def catch_up(self) -> None:
        for playable in self._page.playables[len(self._words) :]:
            words = _digest(f"{playable.kind} {playable.text}")
            under = words, self._page.heading_over(playable.block)
            self._twins[words].append(playable)
            self._words.append(words)
            self._nths.append(self._counts[under])
            self._counts[under] += 1

    def of(self, playable: Playable) -> Spot:
        self.catch_up()
        page, words = self._page, self._words[playable.number - 1]

        def text_of(block: int | None) -> int:
            inside = block is not None and 0 <= block < len(page.blocks)
            return _digest(page.blocks[block or 0].text) if inside else 0

        last = playable.block
        while last + 1 < len(page.blocks) and page.blocks[last + 1].part_of is playable:
            last += 1
        around = playable.block, page.heading_over(playable.block), playable.block - 1, last + 1
        paragraph, heading, before, after = map(text_of, around)
        nth, alone = self._nths[playable.number - 1], len(self._twins[words]) == 1
        return Spot(page.name, words, paragraph, heading, before, after, nth, alone)

    def find(self, spot: Spot) -> Playable | None:
        return next(iter(self.marked([Mark(0, spot)])), None)

    def marked(self, marks: Iterable[Mark]) -> dict[Playable, Mark]:
        """Among things with the same words, each mark goes to the one most like its own."""
        self.catch_up()
        by_words: dict[int, list[Mark]] = defaultdict(list)
        for mark in marks:
            if mark.spot.page == self._page.name and mark.spot.words in self._twins:
                by_words[mark.spot.words].append(mark)
        found: dict[Playable, Mark] = {}
        for words, theirs in by_words.items():
            twins = [(self.of(playable), playable) for playable in self._twins[words]]
            pairs = [(_likeness(m.spot, spot), m, twin) for m in theirs for spot, twin in twins]
            placed: set[int] = set()
            for likeness, mark, twin in sorted(pairs, key=lambda pair: (-pair[0], -pair[1].id)):
                if likeness and twin not in found and mark.id not in placed:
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
