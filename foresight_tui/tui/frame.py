"""The GM's whole screen: the tab bar, the tab, the side column, the message, line and hints."""

import time
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from foresight_tui.campaign.ask import Ask
from foresight_tui.campaign.roster import name_word
from foresight_tui.rules.durations import moment
from foresight_tui.tui.board import Board
from foresight_tui.tui.editor import Editing
from foresight_tui.tui.lines import TEXT, Line, fit, marked, paragraph, rated, spread, width_of
from foresight_tui.tui.model import Model
from foresight_tui.tui.pane import Pane, Source
from foresight_tui.tui.panes.prompt_line import hint, prompt_line
from foresight_tui.tui.panes.sidebar import lately, party, scene
from foresight_tui.tui.sizes import SHORT, SMALLEST, TALL
from foresight_tui.tui.tabs.lineup import NUMBERS
from foresight_tui.tui.tabs.notes.tab import notes_tab
from foresight_tui.tui.themes import Theme
from foresight_tui.tui.widgets.boxes import Box, Lines, ListBox
from foresight_tui.tui.widgets.pages import Page, Pages
from foresight_tui.wording.phrases import question
lazy from foresight_tui.game.seats import is_open
lazy from foresight_tui.tui import router
lazy from foresight_tui.tui.open_line import OpenLine
lazy from foresight_tui.tui.panes.seats import seats_line

THOROUGH_POLL = 0.25  # seconds
MOST_MESSAGE_ROWS = 6
# The first frame does without what keys need, and the first key should not wait for it.
LOADED_AFTER_THE_FIRST_FRAME = (
    "tui.router",
    "tui.open_line",
    *(f"wording.{whose}{what}" for whose in ("", "players.") for what in ("tasks", "attacks")),
)
_SHORT_TITLES = {
    "characters": "Cast",
    "combat": "Fight",
    "interaction": "Meet",
    "procedures": "Procs",
}


class Frame(Model):
    def __init__(self, board: Board) -> None:
        self.board = board
        self._thorough_at = 0.0
        self._tallest: tuple[object, int] = (None, 0)  # message, since the tab was opened
        self._open: OpenLine | None = None

    def compose(self) -> ComposeResult:
        yield Lines(self._tab_bar, classes="bar")
        yield Horizontal(
            Vertical(
                ListBox(self._while_open(lambda line: line.picker), "picker", live=True),
                Box(self._while_open(lambda line: line.odds), "outlook", "fits", live=True),
                # Last, or Textual would count it as moved whenever one of those comes or goes.
                Pages(self._page),
            ),
            Vertical(
                Pages(self._side_page),
                Box(
                    lambda width: notes_tab(self.board).section_pane(width), "notes-section", "fits"
                ),
                id="side",
                classes="wide-only",
            ),
        )
        yield Lines(self._below, "below", "fits", live=True)
        yield Lines(self._curtain, "curtain")

    def _while_open(self, part: Callable[[OpenLine], Source]) -> Source:
        return lambda width: part(self._open)(width) if self._open else None

    def _page(self) -> Page:
        tab = self.board.tab
        if self._open and self._open.is_form:
            return "form", self._compose_form
        return ("pager", self._compose_pager) if self.board.pager else (tab.name, tab.compose)

    def _compose_form(self) -> ComposeResult:
        yield Horizontal(
            ListBox(self._while_open(lambda line: line.fields), "fields", live=True),
            ListBox(self._while_open(lambda line: line.preview), "preview", live=True),
        )

    def _compose_pager(self) -> ComposeResult:
        yield Box(lambda width: self.board.pager.pane(width) if self.board.pager else Pane())

    def _side_page(self) -> Page:
        return self.board.tab.side() or ("usual-side", self._compose_side)

    def _compose_side(self) -> ComposeResult:
        yield Box(lambda width: party(self.board.campaign, width), "party", "fits")
        yield Box(lambda width: scene(self.board.campaign, width), "scene", "fits tall-only")
        yield Box(lambda width: lately(self.board.campaign, width))

    @property
    def done(self) -> bool:
        return self.board.done

    @property
    def theme(self) -> Theme:
        return self.board.theme

    def resize(self, width: int, height: int) -> None:
        self.board.size = (width, height)

    def press(self, key: str) -> bool:
        if self.board.editing:  # it was meant for the editor
            return True
        self.board.start()
        line = self.board.prompt
        router.press(self.board, key)
        return (
            not line or line is not self.board.prompt or line.command == "find" or bool(line.error)
        )

    def paste(self, text: str) -> None:
        self.board.start()
        router.paste(self.board, text)

    def click(self, target: str) -> None:
        router.click(self.board, target)

    def poll(self) -> bool:
        if thorough := time.monotonic() >= self._thorough_at:
            self._thorough_at = time.monotonic() + THOROUGH_POLL
        return self.board.poll(thorough)

    def work(self) -> bool:
        if not self.board.has_started:
            for module in LOADED_AFTER_THE_FIRST_FRAME:
                import_module(f"foresight_tui.{module}")
            name_word()
        return self.board.work()

    def worked_unseen(self) -> bool:
        return self.board.unseen

    def apologise(self, error: Exception) -> None:
        self.board.apologise(error)

    def take_clipboard(self) -> str:
        due, self.board.copying = self.board.copying, False
        return self.board.clipboard if due else ""

    def take_editing(self) -> Editing | None:
        editing, self.board.editing = self.board.editing, None
        return editing

    def prepare(self) -> None:
        """What is shown is saved first, the place on the screen included."""
        board = self.board
        board.remember_view()
        before, self._open = self._open, None
        if board.prompt:
            self._open = OpenLine(board, board.prompt, before)

    def _curtain(self, width: int) -> Pane | None:
        columns, rows = self.board.size
        if self.board.blank:
            text = "ForeSight"
        elif columns < SMALLEST[0] or rows < SMALLEST[1]:
            text = f"Too small: this needs {SMALLEST[0]}x{SMALLEST[1]}."
        else:
            return None
        return Pane(rows=[*[[]] * (rows // 2), [(text.center(width), "muted")]])

    def _below(self, width: int) -> Pane:
        """In one widget, since a key often changes two of these and each widget costs a pass."""
        message = ([(" ", TEXT), *fit(row, width - 2)] for row in self._message(width - 2))
        return Pane(rows=[*message, self._line(width), self._hints(width)])

    def _message(self, width: int) -> list[Line]:
        board, height = self.board, self.board.size[1]
        most = min(MOST_MESSAGE_ROWS, height // 4)
        least = 2 if height >= SHORT else 1
        if board.prompt and self._open:
            rows = self._open.advice(width)
            rows = rows[:most] if board.prompt.error else rows[-least:]
        else:
            rows = _said(*board.message, width, most)
        rows += [[]] * (least - len(rows))
        # Each new height moves the whole tab, so with rows to spare it does not shrink.
        place, tallest = (board.tab.name, board.size), len(rows)
        if height >= TALL and self._tallest[0] == place:
            tallest = max(tallest, self._tallest[1])
        self._tallest = place, tallest
        return [*[[]] * (tallest - len(rows)), *rows]

    def _tab_bar(self, width: int) -> Pane:
        board = self.board
        bar = _tab_titles(tuple(board.tabs), board.tab.name, width)
        name = f"{board.desk.store.folder.name} · {board.campaign.rules.title} "
        fits = width_of(bar) + cell_len(name) < width
        return Pane(rows=[spread(bar, [(name, "muted")] if fits else [], width)])

    def _line(self, width: int) -> Line:
        board = self.board
        state = ("NOT SAVING", "bad") if board.unsaved else ("saved", "good")
        if board.jobs:
            state = (f"reading {board.progress:4.0%}", "warning")
        status = [(f" {moment(board.campaign.scene.clock)} · ", "muted"), state, (" ", TEXT)]
        if board.prompt:
            return prompt_line(board.prompt, width, status)
        if owed := board.campaign.owed:
            keys = [*hint("Enter", "roll", "enter"), *hint("=", "type it")]
            asked = [(f" ▸ {question(board.campaign, owed)} ", "warning")]
            if board.seated.issuperset(owed.whom) and is_open(board.campaign, owed, owed.whom[0]):
                asked.append(("at their seat", "good"))
            return spread(asked, keys, width)
        if not (board.seated or board.campaign.all(Ask)):
            return spread([], status, width)
        return spread(seats_line(board.campaign, board.seated), status, width)

    def _hints(self, width: int) -> Line:
        if not self.board.has_started:
            return []  # they need every command loaded, which the first frame does not wait for
        return self._open.keys() if self._open else _key_hints(self.board, width)


@lru_cache(maxsize=16)
def _tab_titles(names: tuple[str, ...], current: str, width: int) -> Line:
    """The fullest that fit."""
    for short, gap in ((False, "  "), (False, " "), (True, " ")):
        bar: Line = []
        lead = " "
        for name in names:
            title = (short and _SHORT_TITLES.get(name)) or name.capitalize()
            # The open tab's highlight takes a space from each side, so that no title moves.
            if name == current:
                spans, lead = [(lead[1:], TEXT), (f" {NUMBERS[name]} {title} ", "tab")], gap[1:]
            else:
                spans, lead = [(f"{lead}{NUMBERS[name]}", "key"), (f" {title}", "muted")], gap
            bar += marked(spans, False, f"tab:{name}")
        if width_of(bar) <= width:
            break
    return bar


def _said(text: str, role: str, width: int, most: int) -> list[Line]:
    lines = text.splitlines()
    rows = [row for line in lines for row in paragraph(line[:2000], width, role, "  ")]
    if len(rows) <= most and role != "muted":
        return rows
    rows = [rated(line, role) for line in lines]
    if len(rows) <= most:
        return rows
    return [*rows[: max(0, most - 2)], [("… the rest is in the log", "muted")], rows[-1]]


def _key_hints(board: Board, width: int) -> Line:
    bound = board.keymap.on(board.campaign.rules, board.tab.name)
    keys = {b.key.hint: key for key, b in bound.items() if not b.command.why_not(board.campaign)}
    ending = [*hint(keys["task"], "task"), *hint(":", "more"), *hint(keys["help"], "help")]
    if board.pager:
        hints = [
            hint("j k", "scroll", "j"),
            hint(keys["find"], "find"),
            hint(keys["copy"], "copy"),
            hint("Esc", "close", "escape"),
        ]
    else:
        first = [name for name in board.tab.hints() if name in keys]
        names = dict.fromkeys((*first, *keys))
        hints = [hint(keys[name], name) for name in names if name not in ("task", "help")]
    line: Line = []
    room = width - width_of(ending)
    for each in hints:
        room -= width_of(each)
        if room < 0:
            break
        line += each
    return spread(line, ending, width)
