"""The line that is being typed, and hints of keys, for any screen that has them."""

from functools import lru_cache

from rich.cells import cell_len

from foresight_tui.tui.glyphs import steady
from foresight_tui.tui.lines import TEXT, Line, marked, spread, width_of
from foresight_tui.tui.prompt import Prompt


def prompt_line(prompt: Prompt, width: int, status: Line) -> Line:
    """The status, at its right, gives way to a long line."""
    label = f" {prompt.command}› " if prompt.command else " :"
    head = [(label, "key"), (prompt.lead(prompt.text)[: width // 2], "muted")]
    if width_of(head) + cell_len(prompt.text) + width_of(status) >= width:
        status = []
    return spread([*head, *typed(prompt, max(4, width - width_of(head) - 1))], status, width)


def typed(prompt: Prompt, width: int) -> Line:
    before = steady(prompt.text[max(0, prompt.cursor - width) : prompt.cursor])
    while before and cell_len(before) > width - 2:
        before = before[1:]
    after = steady(prompt.text[prompt.cursor : prompt.cursor + width])
    return [(before, TEXT), (after[:1] or " ", "caret"), (after[1:], TEXT)]


@lru_cache(maxsize=256)
def hint(key: str, label: str, press: str = "") -> Line:
    """A click on it presses the key."""
    return marked([(f" {key}", "key"), (f" {label} ", "muted")], False, f"key:{press or key}")
