"""The whole log, read from its sealed pages only as they come into view."""

from bisect import bisect_right
from collections.abc import Callable, Generator
from functools import lru_cache
from itertools import accumulate

from textual.app import ComposeResult

from foresight_tui.campaign.entry import Entry
from foresight_tui.commands.journal import containing, labelled
from foresight_tui.rules.durations import DAY, moment
from foresight_tui.storage.format import PAGE
from foresight_tui.storage.gaps import is_gap
from foresight_tui.text import joined
from foresight_tui.tui.lines import TEXT, Line, rated
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.journal import entry_pane, heard_pane, luck_pane, open_pane
from foresight_tui.tui.panes.lists import list_pane
from foresight_tui.tui.panes.sidebar import party
from foresight_tui.tui.sizes import TALL
from foresight_tui.tui.tabs.tab import Host, Tab
from foresight_tui.tui.widgets.boxes import Box, ListBox
from foresight_tui.tui.widgets.pages import Page
from foresight_tui.wording.reply import Reply

MOST_FOUND = 1000  # `log TEXT` lists them all
_ROLES = {"note": "warning", "tell": "good", "session": "title", "fight": "strong"}


class LogTab(Tab):
    name = "log"
    finds_as_typed = False
    _stands: tuple[object, int, Pane | None] = (None, 0, None)

    def __init__(self, board: Host) -> None:
        super().__init__(board)
        self.back = 0  # rows from the newest
        self._placed_among = 0
        # What a search has found, in which tail and among which sealed pages.
        self._recent: list[Entry] = []
        self._older: list[Entry] = []
        self._tail: object = None
        self._searched: tuple[str, ...] | None = None
        self._page = lru_cache(maxsize=4)(board.desk.store.page)
        self._layout: tuple[tuple[str, ...], set[str]] = ((), set())
        self._page_starts = [0]

    def _starts(self) -> list[int]:
        """The first row of each sealed page, and of the tail. A lost page takes one row."""
        sealed, lost = self.board.desk.store.sealed, self.board.desk.store.lost
        if (sealed, lost) != self._layout:
            self._layout = (sealed, set(lost))
            self._page_starts = [0, *accumulate(1 if name in lost else PAGE for name in sealed)]
            self._page.cache_clear()
        return self._page_starts

    def total(self) -> int:
        if self.query:
            return len(self.found)
        return self._starts()[-1] + len(self.campaign.all(Entry))

    def entries(self) -> Callable[[int], Entry]:
        """By row, oldest first."""
        sealed, tail = self.board.desk.store.sealed, list(self.campaign.all(Entry).values())
        starts, found = self._starts(), self.found

        def entry(row: int) -> Entry:
            if self.query:
                return found[-1 - row]
            if row >= starts[-1]:
                return tail[row - starts[-1]]
            number = bisect_right(starts, row) - 1
            page = self._page(sealed[number])
            # A page is found to be lost only now, and has all its rows until the next frame.
            return page[min(row - starts[number], len(page) - 1)]

        return entry

    def cursor(self, pane: int) -> tuple[int, int]:
        return max(0, self.total() - 1 - self.back), self.total()

    def place(self, pane: int, row: int) -> None:
        self._placed_among = self.total()
        self.back = self._placed_among - 1 - row

    def follow(self, reply: Reply) -> None:
        """To the newest, unless nothing is new, as after an amendment."""
        if self.total() != self._placed_among:
            self.back = 0

    def find(self, query: str) -> None:
        super().find(query)
        self.back, self._searched, self._tail = 0, None, None
        self._recent, self._older = [], []
        self._catch_up()

    def _catch_up(self) -> None:
        """The tail is searched at once and whenever it changes, and sealed pages between keys."""
        if not self.query:
            return
        if (tail := self.campaign.all(Entry)) is not self._tail:
            self._tail, self._recent = tail, containing(reversed([*tail.values()]), self.query)
        if (sealed := self.board.desk.store.sealed) != self._searched:
            self._searched, self._older = sealed, []
            if sealed:
                self.board.jobs.append(self._search(self._older, sealed, self.query))

    def _search(self, found: list[Entry], sealed: tuple[str, ...], query: str) -> Generator[float]:
        for done, name in enumerate(reversed(sealed)):
            if found is not self._older or len(found) >= MOST_FOUND:
                return
            found += reversed(containing(self.board.desk.store.page(name), query))
            yield done / len(sealed)

    @property
    def found(self) -> list[Entry]:
        """Newest first."""
        self._catch_up()
        return [*self._recent, *self._older][:MOST_FOUND]

    def copied(self) -> str:
        return self.entries()(self.cursor(0)[0]).text if self.total() else ""

    def placeholders(self) -> dict[str, str]:
        placeholders = super().placeholders()
        entry = self.entries()(self.cursor(0)[0]) if self.total() else None
        shown = self.board.desk.last_roll_shown
        is_another = entry and entry.roll and not (entry.main and entry is shown)
        is_no_roll = entry and shown and not entry.rolled and entry.move != shown.move
        if entry and (self.back or self.query or is_another or is_no_roll):
            placeholders["entry"] = f"entry={entry.id} "
        return placeholders

    def hints(self) -> tuple[str, ...]:
        return ("note", "tell", "find", "amend", "copy", "undo")

    def compose(self) -> ComposeResult:
        yield ListBox(self._list)
        yield Box(self._details, "log-entry", "fits")
        yield Box(lambda width: luck_pane(self.campaign, width), None, "fits tall-only")

    def side(self) -> Page:
        return "log-side", self._compose_side

    def _compose_side(self) -> ComposeResult:
        yield Box(lambda width: party(self.campaign, width), "log-party", "fits")
        yield Box(self._open, "log-open", "fits")
        yield Box(lambda width: heard_pane(self.campaign, width))

    def _open(self, width: int) -> Pane | None:
        """It goes through every character, so it is not made anew for a cursor key."""
        if self._stands[:2] != (self.campaign, width):
            self._stands = (self.campaign, width, open_pane(self.campaign, width))
        return self._stands[2]

    def _list(self, width: int) -> Pane:
        entry, (at, total) = self.entries(), self.cursor(0)

        def row(index: int, width: int) -> Line:
            each = entry(index)
            time = f"{each.clock // DAY + 1:>2} {moment(each.clock)[-5:]} "
            # A time stands out where it changes.
            again = index and index != at and entry(index - 1).clock // 60 == each.clock // 60
            role = "bad" if is_gap(each) else _ROLES.get(each.kind, TEXT)
            return [
                (time, "border" if again else "muted"),
                ("● " if each.public else "  ", "good"),
                *rated(labelled(each)[: 2 * width], role),
            ]

        empty = (
            "Nothing matches. Esc clears the search."
            if self.query
            else f"Nothing yet. {self.key('note')} writes a note."
        )
        title = joined(
            self.titled("Log"),
            f"the newest {MOST_FOUND:,}" if len(self.found) >= MOST_FOUND else "",
        )
        pane = list_pane(title, total, row, at, width, empty=empty)
        pane.note = joined("● the players see it", f"{at + 1:,} of {total:,}") if total else ""
        return pane

    def _details(self, width: int) -> Pane | None:
        at, total = self.cursor(0)
        if not total:
            return None
        return entry_pane(self.campaign, self.entries()(at), width, self.board.size[1] >= TALL)
