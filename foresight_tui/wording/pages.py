"""A page as plain text, with a number before each thing that can be played."""

from collections.abc import Iterator, Mapping
from typing import Any

from foresight_tui.adventure.blocks import Block, Piece, Playable
from foresight_tui.adventure.page import Page
from foresight_tui.campaign.mark import Mark

type Marks = Mapping[Playable, Mark]


def playable_data(playable: Playable, mark: Mark | None) -> dict[str, Any]:
    data = {"kind": playable.kind, "text": playable.text, "done": playable.is_done(mark)}
    return data | ({"problem": playable.problem} if playable.problem else {})


def page_text(page: Page, marks: Marks) -> str:
    lines = (line for index in range(len(page.blocks)) for line in _lines(page, index, marks))
    return "\n".join(lines).strip("\n") or "This page is empty."


def _label(playable: Playable, marks: Marks) -> str:
    done = playable.is_done(marks.get(playable))
    if playable.kind == "clue":
        return f"({playable.number}) [{'x' if done else ' '}] "
    return f"({playable.number}{' ✓' if done else ''}) "


def _piece(piece: Piece, block: Block, marks: Marks) -> str:
    if isinstance(piece.to, Playable):
        return f"{_label(piece.to, marks)}`{piece.text}`"
    return f"~~{piece.text}~~" if piece.style == "struck" else piece.text


def _lines(page: Page, index: int, marks: Marks) -> Iterator[str]:
    block = page.blocks[index]
    own = block.part_of if block.part_of and block.part_of.block == index else None
    text = " | ".join("".join(_piece(p, block, marks) for p in cell) for cell in block.cells)
    bullet = f"{block.bullet} " if block.bullet else ""
    margin = "> " * block.quoted + "  " * max(0, block.indent - (1 if bullet else 0))
    if block.spaced:
        yield ""
    if block.kind == "code":
        if own:
            yield f"{margin}{_label(own, marks)}{own.problem}".rstrip()
        yield f"{margin}{bullet}    {text}".rstrip()
        return
    lead = {"heading": "#" * block.level + " ", "rule": "---"}.get(block.kind, "")
    first, *rest = f"{bullet}{_label(own, marks) if own else ''}{lead}{text}".split("\n")
    yield (margin + first).rstrip()
    yield from (f"{margin}{' ' * len(bullet)}{line}".rstrip() for line in rest)
