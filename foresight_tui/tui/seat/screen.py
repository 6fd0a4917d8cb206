"""A seat's widgets: side by side where there is room, and in turns on a phone."""

from fractions import Fraction

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.seat import FAULT
from foresight_tui.rules.decisive.factors import chance_of
from foresight_tui.rules.durations import moment
from foresight_tui.rules.foresight.task import Task, success_chance
from foresight_tui.text import joined, percent
from foresight_tui.tui.keymap import REDRAW
from foresight_tui.tui.lines import TEXT, Line, paragraph, spread, width_of, wrapped
from foresight_tui.tui.model import Model
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.lists import list_pane
from foresight_tui.tui.panes.players import order_pane, party_pane, story_pane
from foresight_tui.tui.panes.prompt_line import hint, prompt_line
from foresight_tui.tui.seat.player import Player
from foresight_tui.tui.sizes import NARROW
from foresight_tui.tui.themes import Theme
from foresight_tui.tui.widgets.boxes import Box, Lines, ListBox
from foresight_tui.wording.phrases import condition_words
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.rolls import working

MOST_MESSAGE_ROWS = 4
_HINTS = {"roll": "dice", "aid": "first aid"}
_ON_THEIR_TURN = ("manoeuvre", "attack", "wait", "do", "hold")


class SeatScreen(Model):
    def __init__(self, player: Player, theme: Theme) -> None:
        self.player = player
        self._theme = theme
        self._roomy = False

    def compose(self) -> ComposeResult:
        yield Lines(self._top_bar, classes="bar")
        yield Horizontal(
            ListBox(self._sheet, "seat-sheet"),
            Vertical(
                ListBox(self._order, "seat-order"),
                Box(self._party, "seat-party"),
                Box(self._story),
                id="seat-table",
            ),
        )
        yield Lines(self._below, classes="fits", live=True)
        yield Lines(self._line, classes="bar", live=True)

    @property
    def done(self) -> bool:
        return self.player.done

    @property
    def theme(self) -> Theme:
        return self._theme

    def resize(self, width: int, height: int) -> None:
        self._roomy = width >= NARROW

    def press(self, key: str) -> bool:
        line = self.player.prompt
        if key != REDRAW:
            self.player.press(key)
        return not line or line is not self.player.prompt

    def paste(self, text: str) -> None:
        self.player.paste(text)

    def click(self, target: str) -> None:
        kind, _, rest = target.partition(":")
        if kind == "key":
            self.player.press(rest)
        elif kind == "row":
            self.player.on_sheet, self.player.row = True, int(rest.partition(":")[2])

    def poll(self) -> bool:
        return self.player.poll()

    def take_bell(self) -> bool:
        due, self.player.ringing = self.player.ringing, False
        return due

    def apologise(self, error: Exception) -> None:
        self.player.complain(FAULT)

    def _top_bar(self, width: int) -> Pane:
        player = self.player
        if player.trouble:
            return Pane(rows=[[(" ForeSight ", "tab")]])
        own, clock = player.seat.character, [(f"{moment(player.view.clock)} ", "muted")]
        state = ", ".join(condition_words(player.seat.table, own))
        left = [(f" {own.name} ", "tab"), (f" {state}", "warning")]
        fits = width_of([*left, *clock]) < width
        return Pane(rows=[spread(left, clock if fits else [], width)])

    def _sheet(self, width: int) -> Pane | None:
        player = self.player
        if player.trouble or not (self._roomy or player.on_sheet):
            return None
        rows, cursor = player.sheet, min(player.row, len(player.sheet) - 1)
        return list_pane(
            "Sheet", len(rows), lambda n, w: rows[n].line(w), cursor, width, focused=player.on_sheet
        )

    @property
    def _table_shows(self) -> bool:
        return self._roomy or not self.player.on_sheet or bool(self.player.trouble)

    def _order(self, width: int) -> Pane | None:
        shows = self._table_shows and not (self.player.trouble or self.player.page)
        return order_pane(self.player.view, width) if shows else None

    def _party(self, width: int) -> Pane | None:
        player = self.player
        shows = self._roomy and not (player.trouble or player.page or player.view.round)
        return party_pane(player.view, width) if shows else None

    def _story(self, width: int) -> Pane | None:
        player = self.player
        if not self._table_shows:
            return None
        if lines := [player.trouble] if player.trouble else player.page[player.page_top :][:200]:
            return Pane("", [row for line in lines for row in paragraph(line, width, TEXT, "  ")])
        pane = story_pane(player.story, player.back, width)
        pane.focused = not player.on_sheet
        return pane

    def _below(self, width: int) -> Pane:
        player, prompt = self.player, self.player.prompt
        text, role = (prompt.error, "bad") if prompt else player.message
        rows = paragraph(text, width, role)[:MOST_MESSAGE_ROWS] if text else []
        if player.trouble:
            return Pane(rows=rows)
        if player.wanted:
            more = f"and {len(player.wanted) - 1} more" if player.wanted[1:] else ""
            rows.append([(f" ▸ {joined(f'Roll: {player.wanted[0]}', more)}", "warning")])
        elif player.my_turn:
            rows.append([(" ▸ Your turn", "warning")])
        outlook = player.outlook()
        chance = _chance(player.seat.table, outlook, width) if outlook else []
        # While a line is open they keep their room, since a new size lays the screen out again.
        keeps_room = prompt and prompt.command != "whisper"
        rows += [*chance, [], []][:2] if keeps_room else chance
        return Pane(rows=rows)

    def _line(self, width: int) -> Pane:
        player = self.player
        if player.prompt:
            return Pane(rows=[prompt_line(player.prompt, width, [])])
        if player.trouble:
            return Pane(rows=[hint("Q", "quit")])
        useful = {name: key for key, name in player.hotkeys.items() if self._is_useful(name)}
        own = {name: hint(key, _HINTS.get(name, name)) for name, key in useful.items()}
        urgent = [own.pop(name) for name in (*_ON_THEIR_TURN, "declare") if name in own]
        sheet = hint("Tab", "story" if player.on_sheet else "sheet", "tab")
        hints = [*urgent, sheet, *own.values(), hint("Q", "quit")]
        if player.wanted or player.on_sheet:
            hints[:0] = [hint("Enter", "roll", "enter"), hint("=", "my die")]
        line: Line = []
        for each in hints:
            if width_of([*line, *each, *hint("?", "")]) <= width:
                line += each
        return Pane(rows=[spread(line, hint("?", ""), width)])

    def _is_useful(self, name: str) -> bool:
        player, view = self.player, self.player.view
        if name == "manoeuvre" and not view.tracks:
            return False
        if name in _ON_THEIR_TURN:
            return player.my_turn
        if name == "aid":
            return any(pc.wounds for pc in player.seat.table.party)
        return bool(view.round) or name not in ("react", "declare")


def _chance(table: Campaign, outlook: Outlook, width: int) -> list[Line]:
    task = outlook.task
    if isinstance(task, Task):
        chance, parts = success_chance(task, table.edition), working(task, table.edition)
    else:
        chance, parts = chance_of(task) if task else Fraction(), outlook.title
    first, *rest = wrapped(f"{percent(chance)} · {parts}", width - 1)[:2]
    return [[(f" {first}", "strong")], *([(f" {row}", "muted")] for row in rest)]
