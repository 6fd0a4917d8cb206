"""The pages in a folder. No link, symlink or path leads out of it."""

import os
import posixpath
import re
import stat
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

lazy from ftfy.fixes import remove_terminal_escapes

from foresight_tui.errors import Refusal
from foresight_tui.exchange.decoding import decoded
from foresight_tui.storage.files import explained
from foresight_tui.text import clean, fold, quote, unadorned

LARGEST_PAGE = 2 * 2**20
MOST_FILES = 20_000
ENDINGS = (".md", ".markdown")
_RUNS = re.compile(r"[0-9]+|[^0-9]+")
type Stamp = tuple[int, int, int] | None


def stamp_of(path: str | Path) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_ctime_ns, status.st_size


def without_ending(name: str) -> str:
    return name.rpartition(".")[0] if name.lower().endswith(ENDINGS) else name


def key_of(name: str) -> str:
    return " ".join(unadorned(name).split())


def _order(name: str) -> list[tuple[int, str]]:
    """Scene 2 comes before Scene 10."""
    return [
        (0, word.zfill(9)) if word.isdigit() else (1, word) for word in _RUNS.findall(key_of(name))
    ]


def _tidied(text: str) -> str:
    """Text pasted from a terminal has colour codes, and from the web, spaces that end no markup."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return remove_terminal_escapes(text)


class Folder:
    """As it was when it was listed. A page's name is its path in it, with no ending."""

    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))
        self.names: list[str] = []  # a folder's own pages come before those in its folders
        self.rows: dict[str, int] = {}
        self.by_stem: dict[str, list[str]] = defaultdict(list)
        self.problem = ""
        self._paths: dict[str, str] = {}
        self._stamps: dict[str, Stamp] = {}

    def list_pages(self) -> Iterator[float]:
        waiting, files = [(str(self.root), "")], 0
        while waiting:
            path, lead = waiting.pop()
            self._stamps[path] = stamp_of(path)
            pages, folders = [], []
            with suppress(OSError), os.scandir(path) as entries:
                for seen, entry in enumerate(entries, 1):
                    if entry.name.startswith("."):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        folders.append((_order(entry.name), entry.name, entry.path))
                    else:
                        files += 1
                        if entry.name.lower().endswith(ENDINGS) and self._is_a_page(entry):
                            pages.append(
                                (_order(without_ending(entry.name)), entry.name, entry.path)
                            )
                    if max(files, len(self._stamps) + len(waiting) + len(folders)) > MOST_FILES:
                        raise Refusal(
                            f"{clean(str(self.root))} holds more than {MOST_FILES:,} files. "
                            "Give `adventure` a folder inside it."
                        )
                    if not seen % 100:
                        yield 0
            for seen, (_, name, page) in enumerate(sorted(pages), 1):
                self._add(lead + clean(without_ending(name)), page)
                if not seen % 300:
                    yield 0
            waiting += [
                (p, f"{lead}{clean(name)}/") for _, name, p in sorted(folders, reverse=True)
            ]
            if waiting and not len(self._stamps) % 10:
                yield 0

    def give_up(self, problem: str) -> None:
        """It has no pages, and is not gone through again until its top has changed."""
        self.problem, self.names, self.rows, self._paths = problem, [], {}, {}
        self.by_stem.clear()
        self._stamps = {str(self.root): self._stamps[str(self.root)]}

    def _is_a_page(self, entry: os.DirEntry[str]) -> bool:
        return entry.is_file() and (not entry.is_symlink() or self._holds(entry.path))

    def _holds(self, path: str | Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def _add(self, name: str, path: str) -> None:
        if name in self._paths:
            name += clean(os.path.splitext(path)[1])
        self._paths[name], self.rows[name] = path, len(self.names)
        self.names.append(name)
        self.by_stem[key_of(posixpath.basename(name))].append(name)

    def has_changed(self) -> bool:
        """Whether a file has come, gone or been renamed."""
        return any(stamp_of(path) != stamp for path, stamp in self._stamps.items())

    def stamp(self, name: str) -> Stamp:
        return stamp_of(self._paths[name]) if name in self._paths else None

    def age(self, name: str) -> float:
        """The seconds since this page last changed."""
        stamp = self.stamp(name)
        return (time.time_ns() - stamp[1]) / 1e9 if stamp else 0

    def path(self, name: str) -> str:
        path = self._paths.get(name)
        if path is None or not self._holds(path):
            raise Refusal(f"{quote(name)} is no longer among the notes.")
        return path

    def text(self, name: str) -> str:
        with explained(f"read {quote(name)}"):
            # A pipe that has taken a page's place must not hang the game.
            descriptor = os.open(self.path(name), os.O_RDONLY | os.O_NONBLOCK)
            with open(descriptor, "rb") as file:
                if not stat.S_ISREG(os.fstat(descriptor).st_mode):
                    raise Refusal(f"{quote(name)} is not a file that can be read.")
                data = file.read(LARGEST_PAGE + 1)
        if len(data) > LARGEST_PAGE:
            raise Refusal(f"{quote(name)} is over 2 MB, the most for one page. Split it.")
        return _tidied(decoded(quote(name), data)[0])

    def make(self, name: str) -> str:
        """A new page that holds only its title. It never takes another's place."""
        name = without_ending(clean(name).strip())
        parts = [part.strip() for part in name.split("/")]
        path = self.root.joinpath(*parts[:-1], f"{parts[-1]}.md")
        if any(not fold(part) or part.startswith(".") for part in parts) or not self._holds(path):
            raise Refusal(f"{quote(name)} cannot name a page inside the folder of notes.")
        with explained(f"make {quote(name)}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "x", encoding="utf-8") as file:
                file.write(f"# {parts[-1]}\n\n")
        return "/".join(parts)
