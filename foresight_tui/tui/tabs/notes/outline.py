"""The folders and pages, with the open page's headings under it."""

from functools import lru_cache

from foresight_tui.adventure.folder import Folder
from foresight_tui.adventure.notebook import Place
from foresight_tui.adventure.page import Page
from foresight_tui.tui.lines import TEXT, Line


@lru_cache(maxsize=1)
def _listed(folder: Folder) -> tuple[list[str], dict[str, int]]:
    """A folder's row is its path with a slash at the end."""
    rows, last = list[str](), ""
    for name in folder.names:
        if (inside := name[: name.rfind("/") + 1]) != last:
            rows.append(last := inside)
        rows.append(name)
    return rows, {name: row for row, name in enumerate(rows)}


class Outline:
    def __init__(self, folder: Folder, name: str, page: Page | None) -> None:
        self._rows, rows = _listed(folder)
        self._open = rows.get(name, len(self._rows))
        self._page = page if name in rows else None
        # A title that opens the page is the page's own row.
        self._skipped = 1 if page and page.headings[:1] == [0] and page.blocks[0].level == 1 else 0
        self._headings = len(self._page.headings) - self._skipped if self._page else 0

    def __len__(self) -> int:
        return len(self._rows) + self._headings

    def row_for(self, block: int) -> int:
        """Of the heading that this block of the open page is under."""
        under = self._page.headings_to(block) - self._skipped if self._page else 0
        return min(self._open + max(0, under), len(self) - 1)

    def _at(self, row: int) -> str | int:
        """A name, or else a heading's block."""
        if self._page and self._open < row <= self._open + self._headings:
            return self._page.headings[row - self._open - 1 + self._skipped]
        return self._rows[row if row <= self._open else row - self._headings]

    def place(self, row: int) -> Place:
        found = self._at(row)
        if isinstance(found, str):
            return self.place(row + 1) if found.endswith("/") else Place(found)
        assert self._page
        return Place(self._page.name, self._page.blocks[found].line)

    def line(self, row: int) -> Line:
        found = self._at(row)
        if isinstance(found, int):
            assert self._page
            heading, nested = self._page.blocks[found], "/" in self._page.name
            indent = " " * (max(2, heading.level) + (1 if nested else 0))
            return [(indent + heading.text.replace("\n", " "), TEXT)]
        if found.endswith("/"):
            return [(found if len(found) < 20 else f"…{found[-18:]}", "muted")]
        folder, _, name = found.rpartition("/")
        return [(f" {name}" if folder else name, "title" if row == self._open else "strong")]
