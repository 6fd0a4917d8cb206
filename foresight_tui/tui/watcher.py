"""The players' screen. It holds only the players' view, runs nothing and writes nothing."""

from contextlib import suppress

from foresight_tui.campaign.entry import Entry
from foresight_tui.errors import Refusal
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.rules.durations import moment
from foresight_tui.storage.saves import Saves
from foresight_tui.storage.store import Store
from foresight_tui.text import capital
from foresight_tui.tui.lines import (
    TEXT,
    Line,
    beside,
    fit,
    inset,
    marked,
    panel,
    paragraph,
    spread,
    window,
)
from foresight_tui.tui.themes import opening_theme
from foresight_tui.wording.players_view import PublicTurn, players_view

RECENT = 100
MOST_BACK = 1_000_000


class Watcher:
    def __init__(self, saves: Saves, campaign: str | None, theme: str | None) -> None:
        folder = saves.find(saves.last() if campaign is None else campaign)
        self._store = Store(folder, mends=False)
        self.theme = opening_theme(theme or "")[0]
        self.size = (80, 24)
        self.done = False
        self.clipboard = ""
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

    def press(self, key: str) -> None:
        self.done = key in ("q", "Q", "ctrl+c")
        page = max(1, self.size[1] - 4)
        steps = {"up": 1, "k": 1, "down": -1, "j": -1, "pageup": page, "pagedown": -page}
        back = {"home": MOST_BACK, "end": 0, "escape": 0}.get(key, self._back + steps.get(key, 0))
        if back + page > len(self._told):
            with suppress(Refusal):
                self._look(back)
        self._back = clamp(back, 0, max(0, len(self._told) - 1))

    def paste(self, text: str) -> None:
        pass

    def click(self, x: int, y: int) -> None:
        pass

    def work(self) -> bool:
        return False

    def apologise(self, error: Exception) -> None:
        self.done = True

    def poll(self) -> bool:
        # A save that cannot be read is the GM's to hear about. The last good view stays up.
        with suppress(Refusal):
            if self._store.refresh():
                self._back = 0
                self._look()
                return True
        return False

    def frame(self) -> list[Line]:
        (width, height), view = self.size, self._view
        top = spread(
            [(" ForeSight ", "tab")],
            [
                (f"{moment(view.clock)}  ", TEXT),
                ("↑↓", "key"),
                (" scroll  ", "muted"),
                ("Q", "key"),
                (" quit ", "muted"),
            ],
            width,
        )
        left, body = min(36, width * 2 // 5), height - 1
        party = self._party(left - 4)
        party_height = min(len(party) + 2, body // 2) if view.round else body
        column = [
            *self._order(left, body - party_height),
            *panel("Party", inset(party), left, party_height),
        ]
        return [top, *beside(column, self._story(width - left, body))][:height]

    def _party(self, width: int) -> list[Line]:
        rows: list[Line] = []
        for name, state in self._view.party:
            rows.append([(name, "strong")])
            if state:
                rows += paragraph(f"  {state}", width, "warning")[:2]
        return rows

    def _story(self, width: int, height: int) -> list[Line]:
        title = "Earlier · End returns" if self._back else "What happens"
        rows = [
            row
            for text, strong in self._told[: len(self._told) - self._back][-height:]
            for row in paragraph(text, width - 4, "strong" if strong else TEXT, "  ")
        ]
        return panel(title, inset(rows[max(0, len(rows) - height + 2) :]), width, height)

    def _order(self, width: int, height: int) -> list[Line]:
        order, others = self._view.order, self._view.others
        if others:
            order = [*order, PublicTurn("", False, "Also here"), *others]
        now = next((n for n, turn in enumerate(order) if turn.now), 0)
        rows = []
        for turn in (order[n] for n in window(len(order), now, height - 2)):
            line = [
                ("▶ " if turn.now else "  ", "accent"),
                (turn.name, TEXT),
                (f"  {turn.state}" if turn.state else "", "muted"),
            ]
            rows.append(marked(fit(line, width - 2), turn.now))
        return panel(capital(self._view.round), rows, width, height)
