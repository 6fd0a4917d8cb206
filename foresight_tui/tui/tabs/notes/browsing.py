"""What the Notes tab's keys do: on the page, in the outline, and among a search's hits."""

import time
from collections.abc import Iterator

from foresight_tui.adventure.blocks import Link, Playable
from foresight_tui.adventure.links import linked_character, linked_place, page_of
from foresight_tui.adventure.notebook import Notebook, Place
from foresight_tui.adventure.search import MOST_HITS, Search
from foresight_tui.campaign.character import Character
from foresight_tui.commands.playables import play_it
from foresight_tui.errors import Refusal
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.text import count, quote
from foresight_tui.tui.editor import Editing, editor_command
from foresight_tui.tui.lines import TEXT, Line, cut
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.lists import list_pane
from foresight_tui.tui.sizes import NARROW
from foresight_tui.tui.tabs.notes import panes, steps
from foresight_tui.tui.tabs.notes.outline import Outline
from foresight_tui.tui.tabs.notes.reading import Reading
from foresight_tui.tui.tabs.notes.rows import STOPS, At
from foresight_tui.tui.tabs.tab import Host

PAGE, OUTLINE, HITS = range(3)
SLICE_SECONDS = 0.002
FIRST_SLICE_SECONDS = 0.006


class Browsing:
    def __init__(self, board: Host, notebook: Notebook) -> None:
        self.board, self.notebook = board, notebook
        self.reading = Reading(board, notebook)
        self.pane = PAGE
        self._row = 0  # in the outline, while it has the cursor
        self._query, self._hit = "", 0
        self._search: Search | None = None
        self._indexing: tuple[object, Iterator[object]] = (None, iter(()))

    @property
    def _outline(self) -> Outline:
        return Outline(self.notebook.folder, self.reading.name, self.reading.page)

    @property
    def _open_row(self) -> int:
        reading = self.reading
        block = reading.at.block if reading.page else 0
        return self._outline.row_for(block) if reading.name else 0

    def move(self, across: int, down: int) -> None:
        reading = self.reading
        if self.pane == PAGE and across < 0:
            self.pane, self._row = HITS if self._search else OUTLINE, self._open_row
        elif self.pane == PAGE and across and reading.page:
            if link := steps.next_link(reading.rows(), reading.at, reading.reach):
                reading.move_to(link)
        elif self.pane == PAGE:
            reading.move(down)
        elif across > 0:
            self.choose(space=False)
        elif self.pane == OUTLINE:
            if reading.page and self._row + down > self._open_row:
                page, wanted = reading.page, self._row + down
                page.read_until(lambda: len(page.headings) > wanted)
            self._row = clamp(self._row + down, 0, max(0, len(self._outline) - 1))
        else:
            self._hit = clamp(self._hit + down, 0, max(0, self._hits_to(self._hit + down) - 1))

    def _hits_to(self, wanted: int) -> int:
        """A key goes to the same hit however far the search had got."""
        assert self._search
        while len(self._search.hits) <= wanted and self._search.go_on():
            pass
        return len(self._search.hits)

    def point(self, pane: int, row: int) -> None:
        block, stop = divmod(row, STOPS)
        if pane == PAGE and self.reading.page and self.reading.rows().has(block):
            self.pane = PAGE
            self.reading.move_to(At(block, 0, stop - 1))
            if not isinstance(self.reading.target, Playable | None):
                self.choose(space=False)
        elif pane == OUTLINE or (pane == HITS and self._search):
            self.pane, self._row, self._hit = pane, row, row
            self.choose(space=False)

    def choose(self, space: bool) -> None:
        if self.pane == OUTLINE and self._row < len(outline := self._outline):
            place = outline.place(self._row)
            self.pane = PAGE
            if self._row != self._open_row or not self.reading.name:
                self.open(place)
        elif self.pane == HITS and self._search and self._hit < self._hits_to(self._hit):
            hit = self._search.hits[self._hit]
            list(self.notebook.list_pages())
            if self._search_again():
                raise Refusal("The notes have just changed, and so may these hits.")
            self.open(Place(hit.page, hit.line, -1 if hit.text else None))
        elif self.pane != PAGE:
            self.pane = PAGE
        elif (target := self.reading.target) is None:
            self.reading.move(1)
        elif isinstance(target, Playable):
            self._play(target)
        else:
            self._follow(target, to_page=space)

    def open(self, place: Place) -> None:
        self.reading.go(place)
        self.pane, self.board.view.tab = PAGE, "notes"

    def _play(self, playable: Playable) -> None:
        """It is played as the screen shows it, whatever has since become of its file."""
        board, page = self.board, self.reading.page
        assert page
        if self.reading.displaced:
            self.reading.displaced = False
            raise Refusal("The line under the cursor has changed. Enter again plays what is there.")
        board.desk.selected = board.tab.selected()
        board.show(play_it(board.desk, page, playable))

    def _follow(self, target: Link | int, to_page: bool) -> None:
        campaign, place = self.board.campaign, None
        who = linked_character(campaign, target) if isinstance(target, Link) else target
        if who and not to_page:
            self.board.view.who, self.board.view.tab = who, "characters"
            self.board.tabs["characters"].find("")
            return
        if isinstance(target, Link):
            place = linked_place(self.notebook, self.reading.name, target)
        if place:
            self.open(place)
        elif who:
            self.open_page_of(who)
        else:
            assert isinstance(target, Link)
            raise Refusal(f"There is no page {quote(target.page)} among the notes.")

    def open_page_of(self, who: int) -> None:
        campaign = self.board.campaign
        character = campaign.characters[who]
        if not (name := page_of(self.notebook.folder, campaign, character)):
            raise Refusal(f"{character.name} has no page. `:write {character.name}` makes one.")
        self.open(Place(name))

    def turn(self, back: bool) -> None:
        if not self.notebook.turn(back):
            raise Refusal(f"There is no page to go {'back' if back else 'forward'} to.")
        self.pane = PAGE

    def write(self, name: str) -> None:
        """The open page at the cursor, or else the page of this name, which is made if need be."""
        reading, notebook = self.reading, self.notebook
        editor_command("")  # with no editor, nothing is made
        if name:
            list(notebook.list_pages())
            known = linked_place(notebook, reading.name, Link(name))
            place = known or Place(notebook.folder.make(name), 1)
            list(notebook.list_pages())
            self.open(place)
            line = place.line
        elif reading.name:
            page = reading.page
            line = page.blocks[reading.at.block].line if page and reading.rows().has(0) else 0
        else:
            raise Refusal("There is no page to edit. `write NAME` makes one.")
        self.board.editing = Editing(
            editor_command(notebook.folder.path(reading.name), line + 1), self._edited
        )

    def _edited(self, status: int) -> None:
        self.poll()
        self.reading.displaced = False  # the GM changed it, and knows
        if status:
            self.board.say(f"The editor ended with status {status}.", "warning")

    def find(self, query: str) -> None:
        if query == self._query:
            self.pane = HITS if query else self.pane
            return
        self._query, self._hit, self._search, self.pane = query, 0, None, PAGE
        if query:
            notebook = self.notebook
            self._search = Search(notebook.folder, notebook.index, query, self.reading.name)
            self.pane = HITS

    def poll(self) -> bool:
        changed = self.reading.poll()
        return self._search_again() or changed

    def _search_again(self) -> bool:
        """If the notes have changed since."""
        old, notebook = self._search, self.notebook
        hit = old.hits[self._hit].page if old and self._hit < len(old.hits) else ""
        if not (old and old.is_stale(notebook.folder, hit)):
            return False
        self._search = Search(notebook.folder, notebook.index, self._query, self.reading.name)
        self._hit = clamp(self._hit, 0, max(0, self._hits_to(self._hit) - 1)) if self._hit else 0
        return True

    def _search_a_slice(self) -> bool:
        """Until there is a hit to show, a draw would only hold it up, so the slice is longer."""
        search, began = self._search, time.perf_counter()
        if not search or search.done == 1:
            return False
        is_first = not search.hits
        while search.go_on() and not (is_first and search.hits):
            if time.perf_counter() > began + (FIRST_SLICE_SECONDS if is_first else SLICE_SECONDS):
                break
        return True

    def work(self, in_front: bool) -> bool:
        """With the tab in front and nothing else to do, it gets ready for a search."""
        if self._search_a_slice() or self.reading.work():
            return True
        if not in_front or not (folder := self.notebook.listed):
            return False
        if self.reading.page and self.reading.rows().lay_out_more():
            return True
        if self._indexing[0] is not folder:
            self._indexing = folder, self.notebook.index.fill(folder)
        deadline = time.perf_counter() + SLICE_SECONDS
        return any(time.perf_counter() > deadline for _ in self._indexing[1])

    def show_page(self) -> None:
        self.pane = PAGE

    def page_pane(self, width: int, new_key: str) -> Pane | None:
        shown = self.pane == PAGE or (self.pane == OUTLINE and self.board.size[0] >= NARROW)
        return panes.page_pane(self.reading, width, self.pane == PAGE, new_key) if shown else None

    def about_pane(self, width: int, play_key: str) -> Pane | None:
        return panes.about_pane(self.reading, width, play_key) if self.pane == PAGE else None

    def section_pane(self, width: int) -> Pane | None:
        return panes.section_pane(self.reading, width)

    def character_pane(self, character: Character, width: int, key: str) -> Pane | None:
        return panes.character_pane(self.reading, character, width, f"{key} opens it")

    def outline_pane(self, width: int) -> Pane | None:
        if self.pane == HITS or not self.notebook.listed:
            return None
        if not self.reading.is_ready():
            return Pane("Outline")
        open_row = self._open_row if self.reading.name else -1
        outline, focused = self._outline, self.pane == OUTLINE
        row = min(self._row, len(outline) - 1) if focused else open_row
        title, empty = "Outline", "No pages yet."
        return list_pane(
            title, len(outline), lambda n, _: outline.line(n), row, width, OUTLINE, focused, empty
        )

    def hits_pane(self, width: int) -> Pane | None:
        if self.pane != HITS or not (search := self._search):
            return None
        if not search.hits:  # here, so that a burst of keys searches only for its last word
            self._search_a_slice()

        def row(index: int, width: int) -> Line:
            hit = search.hits[index]
            name = hit.page.rpartition("/")[2] if hit.text else hit.page
            return [(cut(name, width // 4) if hit.text else name, "strong"), (f" {hit.text}", TEXT)]

        hits, over = len(search.hits), search.done == 1
        empty = "Nothing matches. Esc clears the search." if over else "Searching…"
        pane = list_pane(f"Notes /{self._query}", hits, row, self._hit, width, HITS, empty=empty)
        found = f"the first {hits}" if hits == MOST_HITS else f"{hits} found"
        unread = f" · {count(len(search.unread), 'page')} unreadable" if search.unread else ""
        pane.note = found + unread if over else f"searching {search.done:.0%}"
        return pane
