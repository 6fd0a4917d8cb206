"""The text of one paragraph, heading or cell, as styled pieces. Nothing in it stays markup."""

import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import unquote

from markdown_it.common.html_blocks import block_names
from markdown_it.token import Token

from foresight_tui.adventure.blocks import Link, Piece, Style
from foresight_tui.text import clean

WRAPPED_AT = 60  # a shorter line was ended on purpose, as in a stat block or a verse
_STYLES: dict[str, Style] = {"strong": "strong", "em": "emphasis", "s": "struck"}
_INLINE_TAGS = """a abbr audio b big br cite code del em font i img ins kbd mark picture pre q s
script small source span strike strong style sub sup svg u video""".split()
_TAG = re.compile(rf"</?({'|'.join([*block_names, *_INLINE_TAGS])})(?=[\s/>])[^<>]*>", re.I)
_UNSEEN = re.compile(r"<!--(.*?)(?:-->|\Z)|<(?:script|style)\b.*?(?:</s\w+>|\Z)", re.I | re.S)
HIDING = re.compile(
    r"<(del|s|strike|script|style)[\s>]|<(\w+)[^>]*(?:\bhidden|display: ?none)", re.I
)
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_ATTACHMENT = re.compile(r".*\.(?:png|jpe?g|gif|webp|svg|bmp|avif|pdf|mp[34]|ogg|wav)", re.I)
_HIGHLIGHT = re.compile(r"(?<!\w)==(?=\S)([^=]+)(?<=\S)==")
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z0-9-]+\Z")


class Inline:
    """It reads a page's paragraphs in order, since a %%comment%% may run over several."""

    def __init__(self, text: str) -> None:
        self.in_comment = self.in_quote = False
        self._last_comment_line = text.count("\n", 0, max(0, text.rfind("%%")))

    def pieces(self, token: Token, line: int) -> list[Piece]:
        pieces = [piece for piece in self._read(token) if piece.text]
        self._close_stray_comment(line + token.content.count("\n"))
        if pieces:
            pieces[-1] = pieces[-1]._replace(text=_BLOCK_ID.sub("", pieces[-1].text))
        return pieces

    def html(self, source: str, line: int) -> list[Piece]:
        """Its words, without its tags."""
        pieces = list(self._html(source))
        self._close_stray_comment(line + source.count("\n") - 1)
        tidy = (piece._replace(text=" ".join(piece.text.split())) for piece in pieces)
        return [piece._replace(text=f"{piece.text} ") for piece in tidy if piece.text]

    def _close_stray_comment(self, line: int) -> None:
        """One that nothing later closes ends with its paragraph."""
        self.in_comment = self.in_comment and line < self._last_comment_line

    def _read(self, paragraph: Token) -> Iterator[Piece]:
        styles: list[Style] = [""]
        link: Link | None = None
        unseen = ""  # the open tag whose words a browser would hide or strike out
        lengths = iter(map(len, paragraph.content.split("\n")))
        for token in paragraph.children or ():
            struck = unseen or "struck" in styles
            style: Style = "struck" if struck else "link" if link else styles[-1]
            if token.type == "text":
                yield from self._text(token.content, style, link)
            elif token.type in ("softbreak", "hardbreak"):
                wrapped = next(lengths, 0) >= WRAPPED_AT and token.type == "softbreak"
                yield Piece(" " if wrapped else "\n", "break")
            elif token.type == "code_inline":
                yield self._piece(
                    token.content, style if style in ("struck", "link") else "code", link
                )
            elif token.type == "wiki_link":
                shown, target = _wiki_link(token.content.replace("\\|", "|"))
                # An embedded page's name is no part of what is said.
                is_said = target and not (token.markup and self.in_quote)
                yield self._piece(
                    shown, "struck" if style == "struck" else "link" if is_said else "quiet", target
                )
            elif token.type == "image":
                yield self._piece(f"[image{': ' if token.content else ''}{token.content}]", "quiet")
            elif token.type == "inline_footnote":
                yield self._piece(f"[{token.content}]", "quiet")
            elif token.type == "footnote_ref":
                yield self._piece(f"[{token.meta['label']}]", "quiet")
            elif token.type == "html_inline":
                if unseen and token.content.lower() == f"</{unseen.lower()}>":
                    unseen = ""
                elif not unseen and (found := HIDING.match(token.content)):
                    unseen = found[1] or found[2]
                yield from self._html(token.content, gap="")
            elif token.tag == "a":
                link = _link(str(token.attrs["href"])) if token.nesting > 0 else None
            elif token.tag in _STYLES:
                styles = [*styles, _STYLES[token.tag]] if token.nesting > 0 else styles[:-1]

    def _html(self, source: str, gap: str = " ") -> Iterator[Piece]:
        for index, part in enumerate(_UNSEEN.split(source)):
            if index % 2:
                yield self._piece((part or "").strip(), "quiet")
            elif (tag := _TAG.fullmatch(part)) and tag[1].lower() == "br":
                yield Piece("\n", "break")
            else:
                yield from self._text(unescape(_TAG.sub(gap, part)))

    def _text(self, text: str, style: Style = "", link: Link | None = None) -> Iterator[Piece]:
        for index, part in enumerate(text.split("%%")):
            if index:
                self.in_comment = not self.in_comment
            for nth, words in enumerate(_HIGHLIGHT.split(part) if "==" in part else [part]):
                yield self._piece(words, style or ("strong" if nth % 2 else ""), link)

    def _piece(self, text: str, style: Style, link: Link | None = None) -> Piece:
        return Piece(clean(text), "quiet") if self.in_comment else Piece(clean(text), style, link)


def _wiki_link(inside: str) -> tuple[str, Link | None]:
    target, _, alias = map(str.strip, inside.partition("|"))
    page, *headings = map(str.strip, clean(unquote(target)).split("#"))
    if _ATTACHMENT.fullmatch(page):
        return f"[{page}]", None
    heading = headings[-1] if headings else ""
    shown = alias or " › ".join(filter(None, [page.rpartition("/")[2], *headings]))
    return shown, Link(page, heading)


def _link(address: str) -> Link | None:
    """There is none for the web, or for a picture."""
    path, _, heading = (clean(unquote(part)) for part in address.partition("#"))
    if _ELSEWHERE.match(address) or _ATTACHMENT.fullmatch(path) or not address:
        return None
    return Link(path, heading)
