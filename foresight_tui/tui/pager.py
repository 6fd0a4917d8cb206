"""Long text, over the tab."""

from foresight_tui.text import mentioning
from foresight_tui.tui.lines import Line, inset, panel, paragraph


class Pager:
    def __init__(self, title: str, lines: list[str]) -> None:
        self.title = title
        self.everything = self.lines = lines
        self.query = ""
        self.top = 0

    def find(self, query: str) -> None:
        self.lines = list(filter(mentioning(query), self.everything))
        self.query, self.top = query, 0

    def scroll(self, rows: int) -> None:
        self.top = max(0, min(len(self.lines) - 5, self.top + rows))

    def draw(self, width: int, height: int) -> list[Line]:
        rows: list[Line] = []
        for line in self.lines[self.top : self.top + height]:
            heading = line.startswith("#") or (self.title in ("Help", "Keys") and line[:1] != " ")
            # What comes before a tab is a label, which the rest hangs from.
            label, _, text = line.rpartition("\t")
            body = paragraph(
                text, width - 4 - len(label), "title" if heading else "text", "" if label else "  "
            )
            rows += [
                [(" " * len(label) if n else label, "key"), *row] for n, row in enumerate(body)
            ]
        title = f"{self.title} · {self.query}" if self.query else self.title
        note = (
            f"{self.top + 1} of {len(self.lines):,}" if len(rows) > height - 2 or self.top else ""
        )
        return panel(
            title, inset(rows or [[("Nothing matches.", "muted")]]), width, height, True, note
        )
