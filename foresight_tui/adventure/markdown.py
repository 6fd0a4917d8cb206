"""Markdown as Obsidian and GitHub write it, parsed a stretch at a time so that no key waits."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

STRETCH = 1200  # characters
LONGEST_PARAGRAPH = 4000  # a longer one may be read as several
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]\n]{1,400})\]\]")
_DEFINITION = re.compile(r"^ {0,3}\[[^\]\n^]{1,400}\]:.*", re.MULTILINE)
_FRONT_MATTER_END = re.compile(r"\n(?:---+|\.\.\.)[ \t]*$", re.MULTILINE)
_ROW_WITH_LINK = re.compile(r"^[ >]*\|.*\[\[.*", re.MULTILINE)


class Stretch(NamedTuple):
    tokens: list[Token]
    first_line: int  # to be added to the tokens' own lines
    done: float
    mid_list: bool  # its last list goes on in the next one


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found or state.src.startswith("(", found.end()):
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.content, token.markup = found[1], "!" if found[0][0] == "!" else ""
    state.pos = found.end()
    return True


def _inline_footnote(state: StateInline, silent: bool) -> bool:
    """The plug-in's own gives its text only at the end of the whole page."""
    if not state.src.startswith("^[", state.pos):
        return False
    if (end := state.md.helpers.parseLinkLabel(state, state.pos + 1)) < 0:
        return False
    if not silent:
        state.push("inline_footnote", "", 0).content = state.src[state.pos + 2 : end]
    state.pos = end + 1
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(tasklists_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.inline.ruler.before("link", "inline_footnote", _inline_footnote)
    return parser


def _with_safe_bars(row: re.Match[str]) -> str:
    """The bar of a [[page|alias]] does not end a cell."""
    return _WIKI_LINK.sub(lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), row[0])


def stretches(text: str) -> Iterator[Stretch]:
    """The last block of each may have been cut short, so the next one starts with it again."""
    if "[[" in text:
        text = _ROW_WITH_LINK.sub(_with_safe_bars, text)
    definitions: dict[str, Any] = {}
    if "]:" in text:
        _parser().parse("\n\n".join(_DEFINITION.findall(text)), definitions)
    top = start = line = len(text) - len(text.lstrip("\n"))
    front_matter = text.startswith("---", top) and _FRONT_MATTER_END.search(text, top)
    size = STRETCH + (front_matter.end() if front_matter else 0)
    header = ""  # of a table that goes on
    while start < len(text):
        end = _end_of(text, start + size)
        # Only the very first line can open front matter.
        lead = header or ("\n" if start > top else "")
        source, first = lead + text[start:end], line - lead.count("\n")
        tokens = _parser().parse(source, {"references": definitions.get("references", {})})
        known = _past_header(tokens) if header else 0
        if end == len(text):
            yield Stretch(tokens[known:], first, 1, False)
            return
        cut, its_line = _last_start(tokens)
        alone = tokens[cut].type if tokens and first + its_line <= line else ""
        if first + its_line > line:
            header, rest = "", source.split("\n", its_line)[-1]
        elif (
            alone == "table_open"
            and tokens[-2].type == "tbody_close"
            and _ends_with(tokens[cut], source)
        ):
            header = "".join(f"{row}\n" for row in source.split("\n")[its_line : its_line + 2])
            cut, rest = len(tokens) - 2, ""
        elif alone == "paragraph_open" and end - start > LONGEST_PARAGRAPH:
            cut, rest = len(tokens), ""
        else:
            size *= 4
            continue
        line, start, size = (
            line + text.count("\n", start, end - len(rest)),
            end - len(rest),
            STRETCH,
        )
        mid_list = bool(rest) and tokens[cut].level > 0
        yield Stretch(tokens[known:cut], first, start / len(text), mid_list)


def _end_of(text: str, place: int) -> int:
    """The next end of a line or, in an endless one, of a sentence or a word."""
    if len(text) <= place + LONGEST_PARAGRAPH:
        return text.find("\n", place) + 1 or len(text)
    ends = (text.find(mark, place, place + LONGEST_PARAGRAPH) + 1 for mark in "\n. ")
    return next(filter(None, ends), place + LONGEST_PARAGRAPH)


def _ends_with(table: Token, source: str) -> bool:
    return source.endswith("\n") and bool(table.map and table.map[1] == source.count("\n"))


def _past_header(tokens: list[Token]) -> int:
    return next(n for n, token in enumerate(tokens) if token.type == "thead_close") + 1


def _last_start(tokens: list[Token]) -> tuple[int, int]:
    """The index and line of the last outermost block, or of the last item if that is a list."""
    for index in reversed(range(len(tokens))):
        token = tokens[index]
        is_item = token.level == 1 and token.type == "list_item_open"
        if token.map and (token.level == 0 or (is_item and tokens[index - 1].nesting < 0)):
            return index, token.map[0]
    return 0, 0
