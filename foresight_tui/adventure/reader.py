"""Turns the parser's tokens into a page's blocks, and finds what can be played in them."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from unicodedata import east_asian_width

from markdown_it.token import Token
from msgspec import Struct

from foresight_tui.adventure.blocks import (
    Block,
    BlockKind,
    Column,
    Contents,
    Piece,
    Playable,
    PlayableKind,
    spoken,
)
from foresight_tui.adventure.inline import HIDING, Inline
from foresight_tui.adventure.markdown import stretches
from foresight_tui.adventure.tables import dice_table, names_a_die
from foresight_tui.errors import Refusal
from foresight_tui.text import capital, clean

MOST_LINES = 200  # of one block
LONGEST_TITLE = 50  # of a callout
_CALLOUT = re.compile(r"\[!([\w -]+)(?:\|[^\]]*)?\][-+]? *")
# Any other callout, such as a warning or a secret, is for the GM.
_TO_BE_TOLD = re.compile(r"(?i)quote|cite|read|boxed|handout|tell|.*\baloud\b.*|readaloud")
_NOT_TO_BE_TOLD = re.compile(
    r"(?i)\A(?:secret|gm|spoiler|hidden)\b|(?:\bnot|\bnever|n['’]t) .*aloud"
)
_NOT_FOR_THEM = re.compile(r"(?i)(?:\bnot|\bnever|n['’]t) .*\b(?:players|PCs|aloud)\b|\bGM only")


class _Quote(Struct):
    first: int  # its first block
    for_gm: bool = False


class _List(Struct):
    number: int | None  # of its next item
    begun: bool = False


class Reader:
    def __init__(self, source: str, page: Contents, checked: Callable[[str], str]) -> None:
        self._source = source
        self._page = page
        self._checked = checked
        self._inline = Inline(source)
        self._quotes: list[_Quote] = []
        self._told: Playable | None = None  # the quote being read
        self._said: list[str] = []
        self._lists: list[_List] = []
        self._bullet = ""
        self._spaced = True
        self._line = 0
        self._table = 0  # the first block of the one being read

    def read(self) -> Iterator[float]:
        goes_on = False
        for stretch in stretches(self._source):
            tokens = stretch.tokens
            for index in range(1 if goes_on else 0, len(tokens)):
                if lines := tokens[index].map:
                    self._line = stretch.first_line + lines[0]
                self._take(tokens[index], tokens[index - 1])
            goes_on = stretch.mid_list
            yield stretch.done

    def _take(self, token: Token, before: Token) -> None:
        self._inline.in_quote = bool(self._quotes)
        if self._quotes and self._turns_private(token):
            self._quotes[-1].for_gm = True
        match token.type:
            case "inline" if before.tag in ("th", "td"):
                self._cell(token, before)
            case "inline" if before.type == "heading_open":
                pieces = self._inline.pieces(token, self._line)
                if spoken(pieces) and not self._quotes:
                    self._page.headings.append(len(self._page.blocks))
                self._prose(pieces, "heading", int(before.tag[1]))
            case "inline":
                self._paragraph(token)
            case "html_block":
                self._prose(self._inline.html(token.content, self._line))
            case "fence" | "code_block":
                self._code(token)
            case "hr":
                self._add(Block("rule", self._line, []))
            case "blockquote_open":
                self._quotes.append(_Quote(len(self._page.blocks)))
            case "blockquote_close":
                self._end_quote()
            case "bullet_list_open" | "ordered_list_open":
                self._spaced = not self._lists
                first = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
                self._lists.append(_List(first))
            case "bullet_list_close" | "ordered_list_close":
                self._lists.pop()
                self._spaced = True
            case "list_item_open":
                self._item(self._lists[-1])
            case "footnote_reference_open":
                self._bullet = f"[{clean(token.meta['label'])}]"
            case "tr_open":
                self._row(is_header=before.type == "thead_open")
            case "tr_close" if self._page.blocks[-1].kind == "row":
                # Obsidian's ^id for a table is written under it, and reads as a row.
                if not any(piece.text for cell in self._page.blocks[-1].cells for piece in cell):
                    self._page.blocks.pop()
            case "table_close":
                self._end_table()

    def _turns_private(self, token: Token) -> bool:
        """Whether the rest of its quote is an aside, though it starts no quote of its own."""
        source, opens = token.content, self._quotes[-1].first == len(self._page.blocks)
        marks = (mark for mark in _CALLOUT.finditer(source) if mark.start() or not opens)
        return (
            any(not _TO_BE_TOLD.fullmatch(mark[1]) for mark in marks)
            or "<details" in source.lower()
            or source.rfind("<!--") > source.rfind("-->")
            or token.type == "footnote_reference_open"
            or (token.type == "html_block" and bool(HIDING.search(source)))
        )

    def _add(self, block: Block) -> Block:
        block.indent, block.quoted = len(self._lists), len(self._quotes)
        block.bullet, self._bullet = self._bullet, ""
        block.spaced, self._spaced = block.spaced and self._spaced, True
        self._page.blocks.append(block)
        return block

    def _playable(self, kind: PlayableKind, block: int | None = None, **fields: Any) -> Playable:
        page = self._page
        where = len(page.blocks) if block is None else block
        playable = Playable(kind, len(page.playables) + 1, where, **fields)
        page.playables.append(playable)
        return playable

    def _with_commands(self, pieces: list[Piece], block: int | None = None) -> list[Piece]:
        for index, (text, style, _) in enumerate(pieces):
            if style == "code" and (line := self._command_in(text)):
                pieces[index] = Piece(
                    text, style, self._playable("line", block, text=line, lines=(line,))
                )
        return pieces

    def _command_in(self, code: str) -> str:
        try:
            return self._checked(code)
        except Refusal:
            return ""

    def _item(self, items: _List) -> None:
        self._spaced, items.begun = self._spaced and not items.begun, True
        self._bullet = "•" if items.number is None else f"{items.number}."
        if items.number is not None:
            items.number += 1

    def _paragraph(self, token: Token) -> None:
        box = token.children[0].content if token.children else ""
        is_clue = box.startswith('<input class="task-list') and not self._inline.in_comment
        if box.startswith('<input class="task-list') and token.children:
            token.children = token.children[1:]
        pieces = _stripped(self._inline.pieces(token, self._line))
        if self._quotes and self._quotes[-1].first == len(self._page.blocks):
            pieces = self._after_callout(pieces)
        if is_clue and pieces:
            clue = self._playable("clue", ticked="checked=" in box)
            self._page.clues += 1
            self._page.ticked += clue.ticked
            block = self._add(
                Block("text", self._line, [self._with_commands(pieces)], part_of=clue)
            )
            # A command in the middle is part of the sentence.
            words = [p._replace(to=None) for p in pieces[:-1]] + pieces[-1:]
            clue.text = spoken(words) or block.text
        else:
            self._prose(pieces)

    def _after_callout(self, pieces: list[Piece]) -> list[Piece]:
        if not (found := pieces and _CALLOUT.match(pieces[0].text)):
            return pieces
        pieces[0] = pieces[0]._replace(text=pieces[0].text[found.end() :])
        breaks = (n for n, piece in enumerate(pieces) if piece.style == "break")
        end = next(breaks, len(pieces))
        own, rest = spoken(pieces[:end]), pieces[end + 1 :]
        self._quotes[-1].for_gm |= bool(_NOT_FOR_THEM.search(own))
        if (
            own.endswith(tuple('.!?"”“'))
            or len(own) > LONGEST_TITLE
            or (own and spoken(rest)[:1].islower())
        ):
            own, rest = "", pieces  # its text starts where a title would
        title = pieces[:end] if own else [Piece(capital(found[1].lower()))]
        labels = found[1], spoken(title)
        is_barred = _NOT_TO_BE_TOLD.search(" ".join(labels))
        self._quotes[-1].for_gm |= bool(is_barred) or not any(map(_TO_BE_TOLD.fullmatch, labels))
        self._prose(title, "callout")
        if self._told and len(self._quotes) == 1:
            self._told.text = own
        self._line, self._spaced = self._line + 1, False
        return rest

    def _prose(self, pieces: list[Piece], kind: BlockKind = "text", level: int = 0) -> None:
        if not (pieces := _stripped(pieces)):
            return
        is_told = bool(self._quotes) and not any(quote.for_gm for quote in self._quotes)
        if is_told and not self._told and not all(piece.style == "quiet" for piece in pieces):
            self._told = self._playable("quote")
        told = self._told if is_told else None
        cells = [self._with_commands(pieces)]
        self._add(Block(kind, self._line, cells, level, part_of=told))
        if told and kind != "callout":
            self._said.append(spoken(pieces))

    def _end_quote(self) -> None:
        self._quotes.pop()
        if self._told and not self._quotes:
            # A callout's title is told only if it has nothing else.
            self._told.text = " ".join(filter(None, self._said)) or self._told.text
            if not self._told.text:
                self._told.problem = "There is nothing in that quote to tell."
            self._told, self._said = None, []

    def _code(self, token: Token) -> None:
        lines = [clean(line.expandtabs(4)) for line in token.content.rstrip("\n").split("\n")]
        hushed, script = self._inline.in_comment, None
        if token.info.lower().split()[:1] == ["foresight"] and not hushed:
            script = self._script(lines)
        first = self._line + (1 if token.type == "fence" else 0)
        for n, line in enumerate(lines):
            cells = [[Piece(line, "quiet" if hushed else "code")]]
            self._add(Block("code", first + n, cells, spaced=not n, part_of=script))

    def _script(self, lines: list[str]) -> Playable | None:
        """One line that cannot be run from a note stops them all."""
        if not (lines := [line.strip() for line in lines if line.lstrip()[:1] not in ("", "#")]):
            return None
        script = self._playable("block", text="\n".join(lines))
        try:
            if len(lines) > MOST_LINES:
                raise Refusal(f"A block can have at most {MOST_LINES} lines.")
            script.lines = tuple(map(self._checked, lines))
        except Refusal as refusal:
            script.problem = str(refusal)
        return script

    def _row(self, is_header: bool) -> None:
        blocks = self._page.blocks
        if is_header:
            self._table = len(blocks)
            self._add(Block("header", self._line, [], columns=[]))
        else:
            header = blocks[self._table]
            self._add(
                Block(
                    "row",
                    self._line,
                    [],
                    spaced=False,
                    part_of=header.part_of,
                    columns=header.columns,
                )
            )

    def _cell(self, token: Token, cell: Token) -> None:
        row, here = self._page.blocks[-1], len(self._page.blocks) - 1
        pieces = self._inline.pieces(token, self._line)
        if cell.tag == "th":
            row.columns.append(Column(str(cell.attrs.get("style", "")).partition(":")[2]))
        if cell.tag == "th" and not row.cells and names_a_die(spoken(pieces)):
            row.part_of = self._playable("table", here)
        else:
            pieces = self._with_commands(pieces, here)
        column = row.columns[len(row.cells)]
        text = "".join(f"» {p.text}" if isinstance(p.to, Playable) else p.text for p in pieces)
        column.width = max(column.width, *map(_width, text.split("\n")))
        row.cells.append(pieces)

    def _end_table(self) -> None:
        if table := self._page.blocks[self._table].part_of:
            heading, *rows = (
                [spoken(piece._replace(to=None) for piece in cell) for cell in block.cells]
                for block in self._page.blocks[self._table :]
            )
            table.text = " · ".join(filter(None, heading))
            try:
                table.table = dice_table(heading, rows)
            except Refusal as refusal:
                table.problem = str(refusal)


def _width(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(east_asian_width(c) in "WF" for c in text))


def _stripped(pieces: list[Piece]) -> list[Piece]:
    """Without blank space at either end, as a comment's marks leave."""
    words = [n for n, piece in enumerate(pieces) if piece.text.strip()]
    if not words:
        return []
    first, *rest = pieces[words[0] : words[-1] + 1]
    return [first._replace(text=first.text.lstrip()), *rest]
