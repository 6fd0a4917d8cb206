"""A list with a cursor, for a ListBox."""

from collections.abc import Callable

from foresight_tui.campaign.character import Character
from foresight_tui.tui.lines import TEXT, Line, fit, marked, paragraph, spread
from foresight_tui.tui.pane import Pane, Rows


def list_pane(
    title: str,
    total: int,
    row: Callable[[int, int], Line],
    cursor: int,
    width: int,
    pane: int = 0,
    focused: bool = True,
    empty: str = "",
) -> Pane:
    """`row` takes an index and the width that it has. `pane` is its number on the tab."""

    def pointed(index: int) -> Line:
        line = [("▸" if index == cursor else " ", "accent"), *row(index, width - 1)]
        return marked(fit(line, width), focused and index == cursor, f"row:{pane}:{index}")

    if not total:
        advice = [[(" ", TEXT), *line] for line in paragraph(empty, width - 1, "muted")]
        return Pane(title, advice, focused=focused)
    return Pane(title, Rows(total, pointed), focused=focused, cursor=cursor)


def name_row(character: Character, width: int) -> Line:
    tags: Line = [(f" W{character.wounds}", "bad")] if character.wounds else []
    if character.hidden:
        tags.append((" hid", "warning"))
    kind = {"pc": "", "npc": "npc", "template": "tpl"}[character.kind]
    if kind := "away" if character.absent else kind:
        tags.append((f" {kind}", "muted"))
    return spread([(character.name, "strong" if character.in_party else TEXT)], tags, width)
