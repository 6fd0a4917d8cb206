"""Handing a file to the GM's own editor."""

import os
import shlex
from collections.abc import Callable
from shutil import which
from typing import NamedTuple

from foresight_tui.errors import Refusal
from foresight_tui.text import clean, quote

# These take FILE:LINE. The rest take +LINE, as vi does.
_BY_COLON = {"code": ["-g"], "codium": ["-g"], "cursor": ["-g"], "subl": [], "zed": []}


class Editing(NamedTuple):
    """A tab leaves one on the board. The app then gives up the terminal until the editor ends."""

    command: list[str]
    then: Callable[[int], None]  # given the editor's exit status


def editor_command(path: str, line: int = 1) -> list[str]:
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR") or which("nano") or "vi"
    try:
        words = shlex.split(chosen)
    except ValueError:
        words = [chosen]
    if not words or not which(words[0]):
        raise Refusal(f"There is no editor {quote(clean(chosen))}. Set $EDITOR to one.")
    path = os.path.abspath(path)
    if (flags := _BY_COLON.get(os.path.basename(words[0]))) is not None:
        return [*words, *flags, f"{path}:{line}"]
    return [*words, f"+{line}", path]
