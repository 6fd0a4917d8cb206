"""The files that an `import` line means."""

import glob
import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

ENDINGS = (".csv", ".tsv", ".json", ".xlsx", ".ods", ".md")


def files_meant(line: str, words: Callable[[], list[str]]) -> dict[Path, bool]:
    """Each file, and whether it was named itself and not by its folder or a wildcard."""
    files: dict[Path, bool] = {}
    for name in names_meant(line, words):
        if os.path.isdir(name):
            inside = glob.glob(f"{glob.escape(name)}/*")
            found = [path for path in inside if path.lower().endswith(ENDINGS)]
        else:
            found = [] if os.path.exists(name) else glob.glob(name)
        # Excel keeps such a lock file beside each open spreadsheet.
        found = [path for path in found if not os.path.basename(path).startswith("~$")]
        for path in sorted(found):
            files.setdefault(Path(path), False)
        if not found:
            files[Path(name)] = True
    return files


def names_meant(line: str, words: Callable[[], list[str]]) -> list[str]:
    """One name needs no quotes, and a terminal spells a dragged file as a shell would."""
    spellings = [[line]]
    with suppress(ValueError):
        spellings.append(shlex.split(line))
    for spelling in spellings:
        if all(map(os.path.exists, names := [_expanded(name) for name in spelling])):
            return names
    if len(spellings) > 1 and "\\ " in line:
        return names
    return [_expanded(name) for name in words()]


def _expanded(name: str) -> str:
    if name.startswith("file:///"):
        return unquote(name.removeprefix("file://"))
    return os.path.expanduser(name)
