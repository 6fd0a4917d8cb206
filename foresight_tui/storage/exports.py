"""Writing a file that the GM has named."""

import os
from pathlib import Path

from foresight_tui.errors import Refusal
from foresight_tui.storage.files import explained, write_atomically
from foresight_tui.storage.saves import Saves
from foresight_tui.text import quote


def write_file(saves: Saves, name: str, text: str, may_replace: bool) -> Path:
    path = Path(os.path.realpath(os.path.expanduser(name)))
    if path.is_relative_to(os.path.realpath(saves.folder)) and (
        path.parent != Path(os.path.realpath(saves.folder)) or path.name.startswith(".")
    ):
        raise Refusal(f"{quote(name)} is among the campaigns' own files. Pick another place.")
    with explained(f"write {quote(name)}"):
        if path.exists() and not path.is_file():
            raise Refusal(f"{quote(name)} is not a file that can be replaced.")
        if path.exists() and not may_replace:
            raise Refusal(f"{quote(name)} exists. Add `replace` to write over it.")
        write_atomically(path, text.encode())
    return path
