"""The tables in a Markdown file."""

import re
from collections.abc import Iterator
from functools import cache

lazy from markdown_it import MarkdownIt

from foresight_tui.exchange.grid import Grid, Row, Tally
from foresight_tui.exchange.incoming import NoCharacters, too_many

MOST_LINES = 100_000
_RULE = re.compile(r"^(?=.*\|)(?=.*-)[ \t|:-]+\r?$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"[\\`*_\[<&]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]")


def has_table(text: str) -> bool:
    return bool(_RULE.search(text))


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt()


def markdown_grids(file: str, text: str) -> list[Grid]:
    """The parser's own tables would drop any cell past the header's last, without a word."""
    if "|" not in text:
        raise NoCharacters(file, "it has no table")
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise too_many(file, MOST_LINES, "lines")
    tally = Tally(file)
    with _parser().reset_rules():
        blocks = _parser().disable("inline").parse(text)
    return [
        Grid(tally.take(_row(*line) for line in table), titled=False)
        for block in blocks
        if block.type == "inline" and block.map
        for table in _tables(block.content.split("\n"), block.map[0] + 1)
    ]


def _tables(lines: list[str], first: int) -> Iterator[list[tuple[int, str]]]:
    """A paragraph's lines from the one above a rule, less the rules and any prose."""
    start = next((n for n, line in enumerate(lines[1:]) if _RULE.match(line)), 0)
    numbered = enumerate(lines[start:], first + start)
    if table := [(n, line) for n, line in numbered if "|" in line and not _RULE.match(line)]:
        yield table


def _row(number: int, line: str) -> Row:
    cells = _BAR.split(line.strip().removeprefix("|"))
    return number, [_text(cell) if _MARKUP.search(cell) else cell for cell in cells]


def _text(cell: str) -> str:
    source = _WIKI_LINK.sub(r"\1", cell.strip().replace("\\|", "|"))
    return "".join(
        "\n" if re.fullmatch(r"<br ?/?>", token.content, re.IGNORECASE) else token.content
        for token in _parser().parseInline(source)[0].children or ()
    )
