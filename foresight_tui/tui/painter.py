"""Sends a terminal only the cells that differ from the last frame.

Textual repaints from a widget's left edge and restates every colour, which costs several times
the bytes, and it waits for a timer first.
"""

import itertools
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rich.cells import cell_len
from rich.style import Style

from foresight_tui.tui.lines import Line

NEAR = 4  # it is cheaper to rewrite this many cells than to jump them
_ATTRIBUTES = (("bold", "1"), ("dim", "2"), ("reverse", "7"))


class Painter:
    def __init__(self, styles: Mapping[str, Style]) -> None:
        self._codes = {role: _codes(style) for role, style in styles.items()}
        self._switches: dict[tuple[str, str], str] = {}

    def difference(self, old: Sequence[Line], new: Sequence[Line]) -> str:
        out, pen = [], ""
        for y, (before, after) in enumerate(zip(old, new, strict=True)):
            if before == after:
                continue
            for x, spans in _changes(before, after):
                out.append(f"\x1b[{y + 1};{x + 1}H")
                for text, role in spans:
                    if role != pen:
                        out.append(self._switch(pen, role))
                        pen = role
                    out.append(text)
        return "".join(out) + "\x1b[0m" if out else ""

    def _switch(self, old: str, new: str) -> str:
        if (old, new) not in self._switches:
            was, now = self._codes.get(old), self._codes[new]
            if was and was[0] == now[0]:
                codes = [code for code, before in zip(now, was, strict=True) if code != before]
            else:
                codes = ["0", *filter(None, now)]
            self._switches[old, new] = f"\x1b[{';'.join(codes)}m" if codes else ""
        return self._switches[old, new]


def _codes(style: Style) -> tuple[str, str, str]:
    return (
        ";".join(code for name, code in _ATTRIBUTES if getattr(style, name)),
        ";".join(style.color.get_ansi_codes()) if style.color else "",
        ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else "",
    )


def _cells(line: Line) -> tuple[str, list[str]]:
    roles: list[str] = []
    for text, role in line:
        roles += [role.partition("|")[0]] * len(text)
    return "".join([text for text, _ in line]), roles


def _changes(before: Line, after: Line) -> list[tuple[int, Line]]:
    (old, old_roles), (new, roles) = _cells(before), _cells(after)
    if len(old) != len(new) or not (_is_narrow(old) and _is_narrow(new)):
        # Terminals disagree about wide characters, so such a row is written whole.
        return [(0, [(text, role.partition("|")[0]) for text, role in after])]
    cells = zip(old, new, old_roles, roles, strict=True)
    changed = [x for x, (was, now, had, has) in enumerate(cells) if was != now or had != has]
    runs: list[list[int]] = []
    for x in changed:
        if runs and x - runs[-1][1] <= NEAR:
            runs[-1][1] = x + 1
        else:
            runs.append([x, x + 1])
    return [(start, _spans(new, roles, start, end)) for start, end in runs]


def _spans(text: str, roles: list[str], start: int, end: int) -> Line:
    breaks = [start, *(x for x in range(start + 1, end) if roles[x] != roles[x - 1]), end]
    return [(text[left:right], roles[left]) for left, right in itertools.pairwise(breaks)]


@lru_cache(maxsize=256)
def _is_narrow(text: str) -> bool:
    """Whether each character takes exactly one cell."""
    return text.isascii() or all(cell_len(character) == 1 for character in set(text))
