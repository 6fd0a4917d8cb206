"""The whole screen: tab bar, tab, message, prompt line and hints."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.cells import cell_len

from foresight_tui.rules.durations import moment
from foresight_tui.tui import assist
from foresight_tui.tui.glyphs import steady
from foresight_tui.tui.lines import (
    TEXT,
    Line,
    beside,
    fit,
    inset,
    marked,
    paragraph,
    rated,
    spread,
    width_of,
)
from foresight_tui.tui.prompt import Prompt
from foresight_tui.tui.widgets.odds import outlook_panel
from foresight_tui.tui.widgets.sidebar import sidebar
from foresight_tui.wording.phrases import question

if TYPE_CHECKING:
    from foresight_tui.tui.board import Board

SMALLEST = (40, 12)
MESSAGE_ROWS = (2, 6)
FULL_TAB_BAR = 78
_SHORT_TITLES = {"characters": "Cast", "interaction": "Meet", "procedures": "Procs"}


def draw(board: "Board") -> list[Line]:
    width, height = board.size
    if board.blank or width < SMALLEST[0] or height < SMALLEST[1]:
        text = "ForeSight" if board.blank else f"Too small: this needs {SMALLEST[0]}x{SMALLEST[1]}."
        middle = [(text.center(width), "muted")]
        return [fit(middle if y == height // 2 else [], width) for y in range(height)]
    prompt = None if board.broken else board.prompt
    outlook, problem = assist.foresee(board, prompt) if prompt else (None, "")
    least, most = MESSAGE_ROWS[0] if height >= 20 else 1, min(MESSAGE_ROWS[1], height // 4)
    message = (
        assist.advice(board, prompt, problem, width - 2)
        if prompt
        else _message(board, width - 2, most)
    )
    message = message[:most] if not prompt or prompt.error else message[-least:]
    message += [[]] * (least - len(message))
    room = height - 3 - len(message)
    main = board.tab_width
    over = assist.picker(board, prompt, main, room) if prompt else []
    if outlook:
        over = outlook_panel(
            board.campaign, outlook, main, room - 4, max(1, room - board.tab.height_wanted())
        )
    body = _body(board, main, room, over)
    if main < width:
        body = beside(
            body, _kept(board, "side", (room,), lambda: sidebar(board.campaign, width - main, room))
        )
    below = [*inset(message), _prompt_line(board, width), _hints(board, width)]
    return [_tab_bar(board, width), *body, *(fit(line, width) for line in below)]


def _kept(board: "Board", part: str, shape: object, make: Callable[[], list[Line]]) -> list[Line]:
    """Typing on the line redraws nothing above it."""
    state = (board.version, board.campaign, shape)
    if part not in board.drawn or board.drawn[part][0] != state:
        board.drawn[part] = (state, make())
    return board.drawn[part][1]


def _body(board: "Board", width: int, height: int, over: list[Line]) -> list[Line]:
    if board.broken:
        return [fit([], width)] * height
    rest = height - len(over)

    def make() -> list[Line]:
        if board.pager:
            return board.pager.draw(width, rest)
        return board.tab.draw(width, rest, covered=bool(over))

    return [*_kept(board, "tab", (width, rest, board.pager), make), *over]


def _message(board: "Board", width: int, most: int) -> list[Line]:
    text, role = board.message
    lines = text.splitlines()
    rows = [row for line in lines for row in paragraph(line[:2000], width, role, "  ")]
    if len(rows) <= most and role != "muted":
        return rows
    rows = [rated(line, role) for line in lines]
    return (
        rows
        if len(rows) <= most
        else [*rows[: most - 2], [("… the rest is in the log", "muted")], rows[-1]]
    )


def _tab_bar(board: "Board", width: int) -> Line:
    bar: Line = []
    for tab in board.tabs.values():
        active, click = tab is board.tab, f"key:{tab.number}"
        title = f"{tab.title} " if width >= FULL_TAB_BAR else _SHORT_TITLES.get(tab.name, tab.title)
        if active:
            bar += marked([(f" {tab.number} {title.strip()} ", "tab")], False, click)
        else:
            bar += marked([(f" {tab.number}", "key"), (f" {title}", "muted")], False, click)
    name = f"{board.desk.store.folder.name} · {board.campaign.rules.title} "
    return spread(bar, [(name, "muted")] if width_of(bar) + cell_len(name) < width else [], width)


def _prompt_line(board: "Board", width: int) -> Line:
    state = ("NOT SAVING", "bad") if board.unsaved else ("saved", "good")
    if board.jobs:
        state = (f"reading {board.progress:4.0%}", "warning")
    status: Line = [(f" {moment(board.campaign.scene.clock)} · ", "muted"), state, (" ", TEXT)]
    if board.prompt:
        label = f" {board.prompt.command}› " if board.prompt.command else " :"
        head = [(label, "key"), (board.prompt.lead(board.prompt.text)[: width // 2], "muted")]
        if width_of(head) + cell_len(board.prompt.text) + width_of(status) >= width:
            status = []
        return spread(
            [*head, *_typed(board.prompt, max(4, width - width_of(head) - 1))], status, width
        )
    if owed := board.campaign.owed:
        keys = [*_hint("Enter", "roll", "enter"), *_hint("=", "type it", "=")]
        return spread([(f" ▸ {question(board.campaign, owed)} ", "warning")], keys, width)
    return spread([], status, width)


def _typed(prompt: Prompt, width: int) -> Line:
    before = steady(prompt.text[max(0, prompt.cursor - width) : prompt.cursor])
    while cell_len(before) > width - 2:
        before = before[1:]
    after = steady(prompt.text[prompt.cursor : prompt.cursor + width])
    return [(before, TEXT), (after[:1] or " ", "caret"), (after[1:], TEXT)]


def _hint(key: str, label: str, press: str = "") -> Line:
    return marked([(f" {key}", "key"), (f" {label} ", "muted")], False, f"key:{press or key}")


def _hints(board: "Board", width: int) -> Line:
    if board.prompt:
        keys = (("Enter", "run"), ("Tab", "complete"), ("↑", "history"), ("Esc", "cancel"))
        return [span for key, label in keys for span in _hint(key, label)]
    return _kept(board, "hints", (width, board.pager), lambda: [_key_hints(board, width)])[0]


def _key_hints(board: "Board", width: int) -> Line:
    bound = board.keymap.on(board.campaign.rules, board.tab.name)
    keys = {b.key.hint: key for key, b in bound.items() if not b.command.why_not(board.campaign)}
    ending = [*_hint(keys["task"], "task"), *_hint(":", "more"), *_hint(keys["help"], "help")]
    if board.pager:
        hints = [
            _hint("j k", "scroll", "j"),
            _hint(keys["find"], "find"),
            _hint(keys["copy"], "copy"),
            _hint("Esc", "close", "escape"),
        ]
    else:
        first = [hint for hint in board.tab.hints() if hint in keys]
        hints = [
            _hint(keys[hint], hint)
            for hint in dict.fromkeys((*first, *keys))
            if hint not in ("task", "help")
        ]
    line: Line = []
    room = width - width_of(ending)
    for hint in hints:
        room -= width_of(hint)
        if room < 0:
            break
        line += hint
    return spread(line, ending, width)
