"""The GM's notes. What reads and draws them is loaded only once it is wanted."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.sizes import WIDE
from foresight_tui.tui.tabs.tab import Host, Tab
from foresight_tui.tui.widgets.boxes import Box, ListBox
from foresight_tui.wording.reply import Reply
lazy from foresight_tui.commands.playables import notebook_of
lazy from foresight_tui.tui.tabs.notes.browsing import Browsing

WITH_A_PAGE = ("characters", "interaction")  # the tabs that show a character's


class NotesTab(Tab):
    name = "notes"
    _browsing: Browsing | None = None

    @property
    def browsing(self) -> Browsing:
        """Of whichever folder the campaign now has, at whichever page is now open."""
        notebook = notebook_of(self.board.desk)
        if not self._browsing or self._browsing.notebook is not notebook:
            self._browsing, self.query = Browsing(self.board, notebook), ""
        self._browsing.reading.follow_bookmark()
        return self._browsing

    @property
    def _is_wanted(self) -> bool:
        """Here or on another tab."""
        return self.board.size[0] >= WIDE or self.board.tab.name in (self.name, *WITH_A_PAGE)

    @property
    def _is_on_show(self) -> bool:
        """Their libraries are slow to load, so the rest of the screen is painted first."""
        return self._is_wanted and self._browsing is not None

    def move(self, across: int, down: int) -> None:
        self.browsing.move(across, down)

    def point(self, pane: int, row: int) -> None:
        self.browsing.point(pane, row)

    def choose(self, space: bool) -> None:
        self.browsing.choose(space)

    def find(self, query: str) -> None:
        browsing = self.browsing
        super().find(query)
        browsing.find(self.query)

    def follow(self, reply: Reply) -> None:
        if reply.tab == self.name:
            self.find("")
            self.browsing.show_page()

    def poll(self) -> bool:
        return self._is_on_show and self.browsing.poll()

    def work(self) -> bool:
        is_new = self._browsing is None
        return self._is_wanted and (self.browsing.work(self.board.tab is self) or is_new)

    def hints(self) -> tuple[str, ...]:
        return ("play with", "find", "go to", "back", "edit", "new page")

    def placeholders(self) -> dict[str, str]:
        placeholders = super().placeholders()
        placeholders["playable"] = self.browsing.reading.number
        return placeholders

    def copied(self) -> str:
        return self.browsing.reading.words

    def compose(self) -> ComposeResult:
        yield Horizontal(
            ListBox(self._outline, "notes-outline", "turns"),
            Vertical(
                ListBox(self._hits),
                ListBox(self._page),
                Box(self._about, "notes-about"),
            ),
        )

    def _outline(self, width: int) -> Pane | None:
        return self.browsing.outline_pane(width) if self._is_on_show else Pane("Outline")

    def _hits(self, width: int) -> Pane | None:
        return self.browsing.hits_pane(width) if self._is_on_show else None

    def _page(self, width: int) -> Pane | None:
        if not self._is_on_show:
            return Pane("Notes", focused=True)
        return self.browsing.page_pane(width, self.key("new page"))

    def _about(self, width: int) -> Pane | None:
        return (
            self.browsing.about_pane(width, self.key("play with")) if self._is_on_show else Pane()
        )

    def section_pane(self, width: int) -> Pane | None:
        """For beside the other tabs."""
        if self.board.tab is self or not self._is_on_show:
            return None
        return self.browsing.section_pane(width)

    def character_pane(self, width: int) -> Pane | None:
        character = self.board.tab.subject()
        if not character or not self._is_on_show:
            return None
        return self.browsing.character_pane(character, width, self.board.tab.key("their page"))


def their_page(board: Host, classes: str = "") -> Box:
    return Box(
        lambda width: notes_tab(board).character_pane(width), None, f"fits their-page {classes}"
    )


def notes_tab(board: Host) -> NotesTab:
    tab = board.tabs["notes"]
    assert isinstance(tab, NotesTab)
    return tab


@command(
    "back [forward]",
    "Go back to the last place in the notes, or forward again.",
    keys=(
        Key("<", "back", "notes", enter=True),
        Key(">", "forward", "notes", "forward", enter=True),
    ),
    scope="screen",
)
def back(board: Host, words: Words) -> None:
    notes_tab(board).browsing.turn(back=not words.flag("forward"))
    board.view.tab = "notes"


@command(
    "write [NAME]",
    "Edit the open page in $EDITOR, at the cursor. With a name, edit that page, or make it.",
    keys=(Key("E", "edit", "notes", enter=True), Key("a", "new page", "notes")),
    scope="screen",
    syntax="text",
)
def write(board: Host, words: Words) -> None:
    notes_tab(board).browsing.write(words.raw.strip('"'))


@command(
    "lookup",
    "Open this character's page of the notes.",
    keys=tuple(Key("N", "their page", tab, enter=True) for tab in WITH_A_PAGE),
    scope="screen",
)
def lookup(board: Host, words: Words) -> None:
    if not (who := board.tab.subject()):
        raise Refusal("There is nobody here to look up.")
    notes_tab(board).browsing.open_page_of(who.id)
