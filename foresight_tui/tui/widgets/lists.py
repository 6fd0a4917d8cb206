"""A scrolling list with a cursor, which draws only the rows on show."""

from collections.abc import Callable

from foresight_tui.campaign.character import Character
from foresight_tui.tui.lines import TEXT, Line, fit, inset, marked, panel, paragraph, spread, window


def list_panel(
    title: str,
    total: int,
    row: Callable[[int, int], Line],
    cursor: int,
    size: tuple[int, int],
    pane: int = 0,
    focused: bool = True,
    empty: str = "",
    from_end: bool = False,
) -> list[Line]:
    """`row` takes an index and the width that it has."""
    width, height = size
    shown = window(total, max(0, cursor), height - 2)
    if from_end:
        back = window(total, total - 1 - cursor, height - 2)
        shown = range(total - back.stop, total - back.start)
    rows = [
        marked(
            fit([("▸" if n == cursor else " ", "accent"), *row(n, width - 4)], width - 2),
            focused and n == cursor,
            f"row:{pane}:{n}",
        )
        for n in shown
    ]
    note = f"{max(0, cursor) + 1} of {total:,}" if total > len(shown) else ""
    return panel(
        title, rows or inset(paragraph(empty, width - 4, "muted")), width, height, focused, note
    )


def name_row(character: Character, width: int) -> Line:
    tags: Line = [(f" W{character.wounds}", "bad")] if character.wounds else []
    if character.hidden:
        tags.append((" hid", "warning"))
    if (
        kind := "away"
        if character.absent
        else {"pc": "", "npc": "npc", "template": "tpl"}[character.kind]
    ):
        tags.append((f" {kind}", "muted"))
    return spread([(character.name, "strong" if character.in_party else TEXT)], tags, width)
