"""How many colours a terminal has, going by its name.

SSH passes on TERM but seldom COLORTERM, and the far machine's terminfo often lacks a new terminal.
"""

import re

from rich.color import ColorSystem

_TRUE_COLOUR = {
    *"alacritty contour foot ghostty iterm2 kitty mintty rio vscode wezterm".split(),
    *"direct direct2 direct16 direct256 truecolor 24bit".split(),
}
_MANY_COLOURS = {"256color", "256colors", "iterm", "mlterm", "nsterm", "terminator"}


def colours_of(term: str) -> ColorSystem:
    words = set(re.split(r"[-.+]", term.lower()))
    # GNU screen adds the outer terminal's name to its own, but passes on only 256 colours.
    if words & _TRUE_COLOUR and "screen" not in words:
        return ColorSystem.TRUECOLOR
    if words & (_TRUE_COLOUR | _MANY_COLOURS) or term == "ms-terminal":
        return ColorSystem.EIGHT_BIT
    return ColorSystem.STANDARD
