"""Long text, over the tab."""

from foresight_tui.text import mentioning
from foresight_tui.tui.lines import Line, paragraph
from foresight_tui.tui.pane import Pane, Paragraphs


class Pager:
    finds_as_typed = False

    def __init__(self, title: str, lines: list[str]) -> None:
        self.title = title
        self.everything = self.lines = lines
        self.query = ""
        self.top = 0

    def find(self, query: str) -> None:
        self.lines = list(filter(mentioning(query), self.everything))
        self.query, self.top = query, 0

    def scroll_to(self, top: int) -> None:
        self.top = top

    def scroll(self, rows: int) -> None:
        self.top = max(0, min(len(self.lines) - 5, self.top + rows))

    def pane(self, width: int) -> Pane:
        lines = self.lines

        def wrapped(index: int) -> list[Line]:
            line = lines[index]
            heading = line.startswith("#") or (self.title in ("Help", "Keys") and line[:1] != " ")
            # What comes before a tab is a label, which the rest hangs from.
            label, _, text = line.rpartition("\t")
            role, indent = "title" if heading else "text", "" if label else "  "
            body = paragraph(text, width - len(label), role, indent)
            return [[(" " * len(label) if n else label, "key"), *row] for n, row in enumerate(body)]

        title = f"{self.title} · {self.query}" if self.query else self.title
        if not lines:
            return Pane(title, [[("Nothing matches.", "muted")]], focused=True)
        rows = Paragraphs(len(lines), wrapped)
        return Pane(title, rows, focused=True, top=self.top, scrolled=self.scroll_to)
