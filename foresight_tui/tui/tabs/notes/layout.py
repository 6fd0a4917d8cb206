"""One block of a page as rows of a given width, with the places where the cursor can stop."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, chop_cells

from foresight_tui.adventure.blocks import Column, Link, Piece, Playable
from foresight_tui.adventure.links import names_in
from foresight_tui.adventure.page import Page
from foresight_tui.campaign.roster import Roster
from foresight_tui.tui.lines import TEXT, wrapped

# Roles that stand for a playable's sign, which depends on its mark and is filled in when drawn.
SIGN, BAR, ROLLED = "sign", "bar", "rolled"
UNBROKEN = "\ue000"  # holds the place of a sign's space, so that no row ends there
DEEPEST = 5
NARROWEST_COLUMN = 8
_ROLES = {"code": "warning", "quiet": "muted", "break": TEXT}
type Target = Playable | Link | int  # a number is a character


class Span(NamedTuple):
    text: str
    role: str = TEXT
    stop: int = -1  # which of its block's


Row = list[Span]


class Stop(NamedTuple):
    row: int
    target: Target


class Layout:
    def __init__(self, page: Page, index: int, width: int, roster: Roster) -> None:
        self._roster = roster
        block = self._block = page.blocks[index]
        self._opens = bool(block.part_of and block.part_of.block == index)
        self._targets: list[Target] = [block.part_of] if block.part_of and self._opens else []
        first, later = self._margin(True), self._margin(False)
        body = self._body(max(8, width - sum(cell_len(span.text) for span in first))) or [[]]
        self.rows: list[Row] = [[*(later if n else first), *row] for n, row in enumerate(body)]
        self.first = 1 if block.spaced and index else 0  # its first row that is not blank
        if self.first:
            inside = block.quoted and page.blocks[index - 1].quoted and not self._opens
            self.rows.insert(0, later[:1] if inside and block.kind != "callout" else [])
        rows = {span.stop: n for n, row in reversed(list(enumerate(self.rows))) for span in row}
        self.stops = [Stop(rows.get(n, self.first), to) for n, to in enumerate(self._targets)]

    def _margin(self, first: bool) -> Row:
        block, own = self._block, self._block.part_of
        kind, margin = own.kind if own else "", []
        for depth in range(min(block.quoted, DEEPEST)):
            if kind == "quote" and not depth:
                margin.append(Span("  ", SIGN, 0) if first and self._opens else Span("┃ ", BAR))
            else:
                margin.append(Span("│ ", "border"))
        if block.indent > 1:
            margin.append(Span("  " * (min(block.indent, DEEPEST) - 1)))
        if kind == "clue":
            margin.append(Span("    ", SIGN, 0) if first else Span("    "))
        elif block.bullet:
            bullet = f"{block.bullet[:12]} "
            margin.append(Span(bullet if first else " " * cell_len(bullet), "muted"))
        elif block.indent:
            margin.append(Span("  "))
        if kind in ("block", "table"):
            later = Span("┃ ", BAR) if kind == "block" else Span("  ", ROLLED if first else TEXT)
            margin.append(Span("  ", SIGN, 0) if first and self._opens else later)
        elif block.kind == "code":
            margin.append(Span("  "))
        return margin

    def _body(self, width: int) -> list[Row]:
        block = self._block
        if block.kind == "rule":
            return [[Span("─" * width, "border")]]
        if block.kind == "code":
            text, style, _ = block.cells[0][0]
            role = "accent" if block.part_of and not block.part_of.problem else _ROLES[style]
            parts = wrapped(text, width, "  ") if block.part_of else chop_cells(text, width)
            return [[Span(part, role)] for part in parts]
        if block.columns:
            return self._table_row(width)
        plain = {"heading": "title" if block.level < 3 else "strong", "callout": "strong"}
        rows = _wrap(list(self._spans(block.cells[0], plain.get(block.kind, TEXT))), width)
        if block.level in (1, 2) and rows and (rest := width - _width(rows[-1]) - 1) > 0:
            rows[-1].append(Span(" " + ("━" if block.level == 1 else "─") * rest, "border"))
        return rows

    def _spans(self, pieces: list[Piece], plain: str) -> Iterator[Span]:
        block = self._block
        own = 0 if block.part_of and block.part_of.kind == "clue" else -1
        last: Target | None = None
        for text, style, to in pieces:
            role = _ROLES.get(style, style) or plain
            if isinstance(to, Playable):
                yield Span(UNBROKEN * 2, SIGN, self._stop_at(to))
                yield Span(text, "accent", len(self._targets) - 1)
            elif to:
                yield Span(text, role, len(self._targets) - 1 if to is last else self._stop_at(to))
            elif style in ("", "strong", "emphasis") and block.kind != "heading":
                for words, who in names_in(self._roster, text):
                    yield Span(words, "name", self._stop_at(who)) if who else Span(words, role, own)
            else:
                yield Span(text, role, own)
            last = to

    def _stop_at(self, target: Target) -> int:
        self._targets.append(target)
        return len(self._targets) - 1

    def _table_row(self, width: int) -> list[Row]:
        block = self._block
        plain = "strong" if block.kind == "header" else TEXT
        cells = [list(self._spans(cell, plain)) for cell in block.cells]
        if (sizes := _column_sizes(block.columns, width)) is None:
            # Too many columns to stand side by side.
            run = [span for cell in cells for span in (Span(" · ", "border"), *cell)]
            return _wrap([Span("• ", "muted"), *run[1:]], width)
        rows: list[Row] = []
        for parts in zip_longest(*map(_wrap, cells, sizes, strict=False), fillvalue=Row()):
            rows.append([])
            for part, size, column in zip(parts, sizes, block.columns, strict=False):
                spare = size - _width(part)
                left = {"right": spare, "center": spare // 2}.get(column.align, 0)
                rows[-1] += [
                    Span(" " * left),
                    *part,
                    Span(" " * (spare - left)),
                    Span(" │ ", "border"),
                ]
            rows[-1].pop()
        if block.kind == "header":
            rows.append([Span("─┼─".join("─" * size for size in sizes), "border")])
        return rows


def _width(row: Row) -> int:
    return sum(cell_len(span.text) for span in row)


def _column_sizes(columns: list[Column], width: int) -> list[int] | None:
    """The narrow ones get all that they need, and the rest share what is left."""
    sizes = [max(1, column.width) for column in columns]
    room = width - 3 * (len(sizes) - 1)
    for done, index in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        share = room // (len(sizes) - done)
        if share < min(sizes[index], NARROWEST_COLUMN):
            return None
        sizes[index] = min(sizes[index], share)
        room -= sizes[index]
    return sizes


def _wrap(spans: list[Span], width: int) -> list[Row]:
    """The plain text is wrapped, and the spans are cut where it was."""
    text, rows = "".join(span.text for span in spans), []
    index = offset = end = 0  # a span, and where in the text it starts
    for line in (row.strip() for part in text.split("\n") for row in wrapped(part, width)):
        start = text.index(line, end)
        end, row = start + len(line), []
        while offset < end:
            span = spans[index]
            if part := span.text[max(0, start - offset) : end - offset]:
                row.append(span._replace(text=part))
            if offset + len(span.text) > end:
                break
            index, offset = index + 1, offset + len(span.text)
        rows.append(row)
    return rows
