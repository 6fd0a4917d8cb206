"""One screen of this tab's keys, with every other command a search away."""

from itertools import groupby
from typing import NamedTuple

from foresight_tui.commands.help import help_lines, searched
from foresight_tui.commands.registry import commands_for
from foresight_tui.tui.lines import TEXT, Line, cut, plain
from foresight_tui.tui.pager import Pager
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.columns import beside, dealt, heading, labelled
from foresight_tui.tui.sizes import tab_width
from foresight_tui.tui.tabs.tab import Host

AROUND = 7  # rows: the tab bar, the borders, the message, the line and the hints
CELL = 19
LEAST_SUMMARY = 30


class Entry(NamedTuple):
    key: str
    hint: str
    summary: str = ""


ALWAYS = (
    Entry("1–8", "tabs"),
    Entry(":", "commands"),
    Entry("hjkl", "move"),
    Entry("Enter", "choose"),
    Entry("=", "type a die"),
    Entry("Esc", "back"),
    Entry("ctrl+l", "redraw"),
)


class KeySheet(Pager):
    finds_as_typed = True

    def __init__(self, board: Host) -> None:
        self._board = board
        super().__init__("Keys", [])
        self.find("")

    def find(self, query: str) -> None:
        self.query, self.top = query.strip(), 0
        if not self.query:
            self.lines = plain(self._sheet(tab_width(self._board.size[0]) - 4)).splitlines()
            return
        rules, tab = self._board.campaign.rules, self._board.tab.name
        found = searched(commands_for(rules).values(), self.query)
        self.lines = list(help_lines(found, lambda key: self._pressed(key.tab or tab, key.hint)))

    def _pressed(self, tab: str, hint: str) -> str:
        return self._board.keymap.key_for(self._board.campaign.rules, tab, hint)

    def pane(self, width: int) -> Pane:
        if self.query:
            return super().pane(width)
        note = f"{self._board.tab.key('find')} searches every command"
        rows = self._sheet(width)
        return Pane(self.title, rows, note, focused=True, top=self.top, scrolled=self.scroll_to)

    def _entries(self, scope: str) -> list[Entry]:
        board = self._board
        ranks = {hint: rank for rank, hint in enumerate(board.tab.hints())}
        bound = board.keymap.on(board.campaign.rules, board.tab.name).items()
        entries = [
            Entry(at, key.hint, each.summary) for at, (each, key) in bound if key.tab == scope
        ]
        return sorted(entries, key=lambda entry: ranks.get(entry.hint, len(ranks)))

    def _sheet(self, width: int) -> list[Line]:
        """As much is spelt out as fits on one screen, this tab's keys first."""
        tab, room = self._board.tab, self._board.size[1] - AROUND
        here, anywhere = self._entries(tab.name), [*self._entries(""), *ALWAYS]
        below = [heading("Anywhere", width, "title"), *_grid(anywhere, width)]
        brief = [entry._replace(summary=_first_sentence(entry.summary)) for entry in here]
        layouts = (
            _spelt_out(here, width),
            _spelt_out(brief, width),
            _spelt_out(brief, width, wraps=False),
            _grid(here, width),
        )
        above = next((rows for rows in layouts if 1 + len(rows) + len(below) <= room), layouts[-1])
        sheet = [heading(f"On the {tab.name.capitalize()} tab", width, "title"), *above, *below]
        commands = self._commands(width)
        return [*sheet, *commands] if len(sheet) + len(commands) <= room else sheet

    def _commands(self, width: int) -> list[Line]:
        """Those that have no key."""
        commands = commands_for(self._board.campaign.rules).values()
        rows = [heading("After :", width, "title")]
        for subject, group in groupby((c for c in commands if not c.keys), lambda c: c.subject):
            label = subject.removeprefix("The ").partition(" ")[0].capitalize()
            rows += labelled(cut(label, 11), " ".join(each.name for each in group), width)
        return rows


def _grid(entries: list[Entry], width: int) -> list[Line]:
    columns, cells = max(1, width // CELL), [[(f"{k} ", "key"), (h, TEXT)] for k, h, _ in entries]
    return beside(dealt(cells, columns), width // columns) if cells else []


def _first_sentence(text: str) -> str:
    return text.partition(". ")[0].removesuffix(".") + "."


def _spelt_out(entries: list[Entry], width: int, wraps: bool = True) -> list[Line]:
    keys = max((len(entry.key) for entry in entries), default=0) + 1
    hints = max((len(entry.hint) for entry in entries), default=0) + 2
    if width - keys - hints < LEAST_SUMMARY:
        return _grid(entries, width)
    rows: list[Line] = []
    for key, hint, summary in entries:
        label: Line = [(cut(key, keys), "key"), (cut(hint, hints), TEXT)]
        (_, *first), *rest = labelled(" " * (keys + hints), summary, width, ink="muted")
        rows += [[*label, *first], *rest] if wraps else [[*label, (summary, "muted")]]
    return rows
