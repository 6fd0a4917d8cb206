"""The players' screen. It holds only the players' view, runs nothing and writes nothing."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from foresight_tui.campaign.entry import Entry
from foresight_tui.errors import Refusal
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.rules.durations import moment
from foresight_tui.storage.saves import Saves
from foresight_tui.storage.store import Store
from foresight_tui.tui.lines import (
    TEXT,
    spread,
)
from foresight_tui.tui.model import Model
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.players import order_pane, party_pane, story_pane
from foresight_tui.tui.panes.prompt_line import hint
from foresight_tui.tui.themes import Theme, opening_theme
from foresight_tui.tui.widgets.boxes import Box, Lines, ListBox
from foresight_tui.wording.players_view import players_view

RECENT = 100
MOST_BACK = 1_000_000


class Watcher(Model):
    def __init__(self, saves: Saves, campaign: str | None, theme: str | None) -> None:
        folder = saves.find(saves.last() if campaign is None else campaign)
        self._store = Store(folder, mends=False)
        self._theme = opening_theme(theme or "")[0]
        self._height = 24
        self._done = False
        self._back = 0  # lines scrolled back from the newest
        self._told: list[tuple[str, bool]] = []
        self._look()

    def _look(self, wanted: int = 0) -> None:
        """Sealed pages are read only as far back as the story has been scrolled."""
        store, wanted = self._store, max(wanted, self._back) + RECENT
        told = [entry for entry in store.campaign.all(Entry).values() if entry.public]
        for name in reversed(store.sealed):
            if len(told) >= wanted:
                break
            told[:0] = (entry for entry in store.page(name) if entry.public)
        self._view = players_view(store.campaign)
        self._told = [(entry.public, bool(entry.kind)) for entry in told]

    @property
    def done(self) -> bool:
        return self._done

    @property
    def theme(self) -> Theme:
        return self._theme

    def resize(self, width: int, height: int) -> None:
        self._height = height

    def press(self, key: str) -> bool:
        self._done = key in ("q", "Q", "ctrl+c")
        page = max(1, self._height - 4)
        steps = {"up": 1, "k": 1, "down": -1, "j": -1, "pageup": page, "pagedown": -page}
        back = {"home": MOST_BACK, "end": 0, "escape": 0}.get(key, self._back + steps.get(key, 0))
        if back + page > len(self._told):
            with suppress(Refusal):
                self._look(back)
        self._back = clamp(back, 0, max(0, len(self._told) - 1))
        return True

    def apologise(self, error: Exception) -> None:
        self._done = True

    def poll(self) -> bool:
        # A save that cannot be read is the GM's to hear about. The last good view stays up.
        with suppress(Refusal):
            if self._store.refresh():
                self._back = 0
                self._look()
                return True
        return False

    def compose(self) -> ComposeResult:
        yield Lines(self._top_bar, classes="bar")
        yield Horizontal(
            Vertical(
                ListBox(lambda width: order_pane(self._view, width), "players-order"),
                Box(lambda width: party_pane(self._view, width), "players-party"),
                id="players-state",
            ),
            Box(self._story),
        )

    def _top_bar(self, width: int) -> Pane:
        clock = (f"{moment(self._view.clock)} ", TEXT)
        keys = [*hint("↑↓", "scroll", "up"), *hint("Q", "quit")]
        return Pane(rows=[spread([(" ForeSight ", "tab")], [clock, *keys], width)])

    def _story(self, width: int) -> Pane:
        return story_pane(self._told, self._back, width)
