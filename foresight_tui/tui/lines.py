"""Styled lines. Text is never parsed as markup."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

from foresight_tui.tui.glyphs import steady

# Text and its role in the theme. After a "|" in the role comes what a click on it does.
type Span = tuple[str, str]
Line = list[Span]
TEXT = "text"
SELECTED = "*"
_QUALITY = re.compile(r"(QR(?:10|[1-47]))\b(?![–])")


def width_of(line: Iterable[Span]) -> int:
    return sum(len(text) if text.isascii() else cell_len(text) for text, _ in line)


def cut(text: str, width: int) -> str:
    """Exactly this wide."""
    size = len(text) if text.isascii() else cell_len(text := steady(text))
    if size <= width:
        return text + " " * (width - size)
    return _shortened(text, width) if width > 0 else ""


@lru_cache(maxsize=256)
def _shortened(text: str, width: int) -> str:
    return set_cell_size(text, width - 1) + "…"


def fit(line: Iterable[Span], width: int, fill: str = TEXT) -> Line:
    fitted: Line = []
    for text, role in line:
        size = len(text) if text.isascii() else cell_len(text := steady(text))
        if size > width:
            return [*fitted, (cut(text, width), role)]
        fitted.append((text, role))
        width -= size
    return [*fitted, (" " * width, fill)] if width else fitted


def spread(left: Line, right: Line, width: int) -> Line:
    """One at each end, and the left one gives way."""
    return fit([*fit(left, max(0, width - width_of(right))), *right], width)


def marked(line: Line, selected: bool, click: str = "") -> Line:
    suffix = (SELECTED if selected else "") + (f"|{click}" if click else "")
    return [(text, role + suffix) for text, role in line]


def rated(text: str, role: str = TEXT) -> Line:
    """With each QR in its own colour."""
    if "QR" not in text:
        return [(text, role)]
    parts = _QUALITY.split(text)
    return [(part, part.lower() if n % 2 else role) for n, part in enumerate(parts) if part]


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    if width < 8 or cell_len(text) <= width:
        return [text]
    lead = text[: len(text) - len(text.lstrip())][: width // 2]
    lines, line, size = [], lead, len(lead)
    lead += indent
    for word in text.lstrip().split(" "):
        for piece in chop_cells(word, width - len(lead)) or [""]:
            length = cell_len(piece)
            if size + length > width:
                lines.append(line.rstrip())
                line, size = lead, len(lead)
            line, size = f"{line}{piece} ", size + length + 1
    return [*lines, line.rstrip()]


def paragraph(text: str, width: int, role: str = TEXT, indent: str = "") -> list[Line]:
    return [rated(line, role) for line in wrapped(text, width, indent)]


def plain(lines: Iterable[Line]) -> str:
    return "\n".join("".join(text for text, _ in line) for line in lines)
