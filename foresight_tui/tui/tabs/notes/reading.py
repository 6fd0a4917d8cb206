"""The open page and the cursor on it, kept in step with the bookmark and with the disk."""

from collections.abc import Iterator
from typing import Literal

from foresight_tui.adventure.blocks import Playable
from foresight_tui.adventure.notebook import Notebook, Place
from foresight_tui.adventure.page import Page
from foresight_tui.campaign.mark import Mark
from foresight_tui.campaign.roster import Roster
from foresight_tui.commands.playables import marks_on, outlook_of, spots_of
from foresight_tui.errors import Refusal
from foresight_tui.tui.sizes import NARROW, TALL, WIDE, tab_width
from foresight_tui.tui.tabs.notes import steps
from foresight_tui.tui.tabs.notes.layout import Target
from foresight_tui.tui.tabs.notes.rows import At, Marks, PageRows
from foresight_tui.tui.tabs.tab import Host

AT_ONCE = 6  # stretches that are read for a pane, before it says that it is still reading
WIDTHS_KEPT = 6
TO_THE_END = 1000
# As the stylesheet has them.
OUTLINE, WIDE_OUTLINE, EDGES = 22, 26, 4
AROUND_THE_PAGE, TALLER_ODDS = 11, 3
WIDEST = 100  # longer rows are hard to read


class Reading:
    def __init__(self, board: Host, notebook: Notebook) -> None:
        self.board, self.notebook = board, notebook
        self.page: Page | None = None
        self.problem = ""  # why there is no page
        self.aim: Literal["top", "up", "down"] = "top"  # what the last move should bring in view
        self.top = At(0, 0)  # where it jumped to
        self.displaced = False  # the line that the cursor was on has gone from the file
        self._place: Place | None = None
        self._at: At | None = None  # none until the page has been read as far as the place
        self._rows: dict[tuple[Page, int, Roster], PageRows] = {}
        self._marks: tuple[object, Marks] = (None, {})
        self._listing: Iterator[float] | None = None
        self._caught_up: tuple[Page | None, float] = (None, 0)
        notebook.listed = None

    def follow_bookmark(self) -> None:
        try:
            place = self.notebook.place
            if place == self._place and (self.page or self.problem):
                return
            self._place, self._at, self.aim, self.displaced = place, None, "top", False
            self.page = self.notebook.page(place.page) if place else None
            self.problem = "" if place else self.notebook.no_place
        except Refusal as refusal:
            self.page, self.problem = None, str(refusal)

    @property
    def name(self) -> str:
        return self._place.page if self._place else ""

    @property
    def room(self) -> int:
        """The page's rows. Keys go by the terminal's size, and never by what was drawn."""
        height = self.board.size[1]
        return max(4, height - AROUND_THE_PAGE - (TALLER_ODDS if height >= TALL else 0))

    @property
    def reach(self) -> int:
        """The rows that an arrow may pass, since the box scrolls by half of itself."""
        return self.room // 2 + 1

    def rows(self, width: int = 0, page: Page | None = None) -> PageRows:
        """Of the open page on its own tab, unless told otherwise."""
        page, across = page or self.page, self.board.size[0]
        assert page
        outline = WIDE_OUTLINE if across >= WIDE else OUTLINE if across >= NARROW else 0
        width = width or min(WIDEST, tab_width(across) - EDGES - outline)
        key = page, width, self.board.campaign.roster
        self._rows[key] = self._rows.pop(key) if key in self._rows else PageRows(*key)
        if len(self._rows) > WIDTHS_KEPT:
            del self._rows[next(iter(self._rows))]
        return self._rows[key]

    def marks(self) -> Marks:
        assert self.page
        campaign = self.board.campaign
        state = (self.page, self.page.done, campaign.all(Mark))
        if self._marks[0] != state:
            self._marks = state, marks_on(campaign, self.page)
        return self._marks[1]

    def is_ready(self) -> bool:
        """Whether the cursor can be found with no long wait."""
        page, place = self.page, self._place
        for _ in range(AT_ONCE):
            if not page or not place or self._at or page.has_reached(place.line):
                return True
            page.read_on()
        return False

    @property
    def target(self) -> Target | None:
        return self.rows().target(self.at) if self.page else None

    @property
    def number(self) -> str:
        """Of the playable under the cursor, as `play` takes it."""
        return f"{target.number} " if isinstance(target := self.target, Playable) else ""

    @property
    def words(self) -> str:
        """Those under the cursor. Of a quote, they are what the players would get."""
        if not (self.page and self.rows().has(0)):
            return ""
        if not isinstance(target := self.target, Playable):
            return self.page.blocks[self.at.block].text
        told = outlook_of(self.board.desk, self.page, target) if target.kind == "quote" else None
        return told.lines[0] if told else target.text

    @property
    def at(self) -> At:
        """A place with no stop of its own has the first playable that is in view from it."""
        assert self._place
        rows = self.rows()
        if self._at is None:
            block = rows.page.block_at(self._place.line)
            self._at = self.top = At(block, rows[block].first if rows.has(block) else 0)
            if self._place.stop is None:
                self._at = steps.next_playable(rows, self._at, 1, self.room - 2) or self._at
            else:
                self._at, self.aim = self._at._replace(stop=self._place.stop), "down"
        block, row, stop = self._at
        if not rows.has(block):
            return self._at
        # The width, or who is in the roster, may have changed since it went there.
        layout = rows[block]
        if 0 <= stop < len(layout.stops):
            return At(block, layout.stops[stop].row, stop)
        return At(block, max(layout.first, min(row, len(layout.rows) - 1)))

    def go(self, place: Place) -> None:
        self.notebook.go(place)
        self._place = None
        self.follow_bookmark()

    def move(self, down: int) -> None:
        """By one stop, by a screenful, or to an end."""
        if not self.page:
            return
        rows, way = self.rows(), 1 if down > 0 else -1
        if abs(down) == 1:
            self.move_to(steps.stepped(rows, self.at, way, self.reach))
        elif abs(down) < TO_THE_END:
            self.move_to(steps.scrolled(rows, self.at, way, self.room - 1))
            self.aim, self.top = "top", self.at
        elif way < 0:
            self.move_to(At(0, 0))
        elif last := len(self.page.whole().blocks):
            self.move_to(At(last - 1, len(rows[last - 1].rows) - 1))

    def wheeled(self, top: int) -> None:
        """The cursor stays on show, so that Enter plays nothing unseen."""
        rows = self.rows()
        if not top <= rows.row_of(*self.at[:2]) < top + self.room:
            self.move_to(rows.at(top))
            self.aim, self.top = "top", self.at

    def move_to(self, at: At) -> None:
        assert self.page
        self.displaced = False
        if self.page.blocks:
            self.aim = "up" if self._at and at < self._at else "down"
            self._at, line = at, self.page.blocks[at.block].line
            self._place = self.notebook.bookmark.place = Place(self.page.name, line, at.stop)
            self.notebook.remember()

    def poll(self) -> bool:
        """Returns whether anything has changed on disk."""
        notebook, old = self.notebook, self.page
        if not self._listing and notebook.listed and notebook.listed.has_changed():
            self._listing = notebook.list_pages()
        if self._listing or not self._place:
            return bool(self._listing)
        others = notebook.forget_changed()  # such as a character's, beside their sheet
        try:
            self.page, problem = notebook.page(self._place.page), ""
        except Refusal as refusal:
            self.page, problem = None, str(refusal)
        changed, self.problem = self.page is not old or problem != self.problem, problem
        if changed:
            self._keep_place(old)
        return changed or others

    def _keep_place(self, old: Page | None) -> None:
        """On the same words, if they are still on the page."""
        at, self._at, new = self._at, None, self.page
        if not (old and new and at and old.blocks and self._place):
            return
        was = old.blocks[at.block].line
        before, after = old.source.split("\n"), new.source.split("\n")
        same = [n for n, words in enumerate(after) if words == before[was]]
        self.displaced |= not same
        # Either what is above it or what is below it is likely to be as long as it was.
        shifted = was + len(after) - len(before)
        upper_same = before[: was + 1] == after[: was + 1]
        line = was if upper_same else min(same, key=lambda n: abs(n - shifted), default=was)
        self._place = self.notebook.bookmark.place = self._place._replace(line=line)
        self.notebook.remember()

    def work(self) -> bool:
        if not self._listing:
            if not self.page or self._caught_up == (self.page, 1):
                return False
            # A pane may have read on after the outline was drawn, so its end is always news.
            self.page.read_on()
            self._caught_up = self.page, self.page.done
            spots_of(self.page).catch_up()
            return True
        if next(self._listing, None) is None:
            self._listing = None
            self.follow_bookmark()
            self.poll()
        return True
