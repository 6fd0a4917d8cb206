"""What a page is made of: blocks of styled text, and the things in them that the cursor visits."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from foresight_tui.campaign.mark import Mark
from foresight_tui.rules.dice_table import DiceTable

type Style = Literal["", "strong", "emphasis", "struck", "code", "link", "quiet", "break"]
type PlayableKind = Literal["line", "block", "quote", "clue", "table"]
type BlockKind = Literal["heading", "text", "callout", "code", "rule", "header", "row"]


class Link(NamedTuple):
    page: str  # empty for a heading of this page
    heading: str = ""


class Playable(Struct, eq=False):
    kind: PlayableKind
    number: int  # on its page, from 1
    block: int  # the first that it is in
    text: str = ""
    lines: tuple[str, ...] = ()  # the commands that it runs
    problem: str = ""  # why it cannot be played
    ticked: bool = False  # in the file
    table: DiceTable | None = None

    def is_done(self, mark: Mark | None) -> bool:
        return mark.done if mark else self.ticked


class Piece(NamedTuple):
    """Quiet and struck text is for the GM's eyes only: it is never played or told."""

    text: str
    style: Style = ""
    to: Link | Playable | None = None


class Block(Struct):
    """A heading or a paragraph, one line of code, or one row of a table."""

    kind: BlockKind
    line: int  # in the file, from 0
    cells: list[list[Piece]]  # only a table has more than one
    level: int = 0  # of a heading
    bullet: str = ""
    indent: int = 0  # how many lists it is in
    quoted: int = 0  # how many quotes it is in
    spaced: bool = True  # a blank line comes before it
    part_of: Playable | None = None
    columns: list[Column] = []  # one list for the whole table

    @property
    def text(self) -> str:
        return " | ".join("".join(piece.text for piece in cell) for cell in self.cells)


class Column(Struct):
    align: str
    width: int = 0  # of its widest cell


class Contents:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.headings: list[int] = []  # which blocks they are
        self.playables: list[Playable] = []
        self.clues = self.ticked = 0  # how many it has, and how many its file ticks


def spoken(pieces: Iterable[Piece]) -> str:
    """Without comments, pictures, struck text and commands."""
    kept = (p for p in pieces if p.style not in ("quiet", "struck"))
    return " ".join("".join(p.text for p in kept if not isinstance(p.to, Playable)).split())
