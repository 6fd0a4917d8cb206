"""A campaign's notes as they are on disk now, and the GM's place in them."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct, field

from foresight_tui.adventure.folder import Folder, Stamp
from foresight_tui.adventure.page import Page
from foresight_tui.adventure.search import Index
from foresight_tui.errors import Refusal
from foresight_tui.storage.saves import Memo
from foresight_tui.text import clean, quote

OWN_FOLDER = "notes"
PAGES_KEPT = 8
PLACES_KEPT = 50


class Place(NamedTuple):
    page: str
    line: int = 0
    stop: int | None = None  # the cursor's, in the block on that line


class Bookmark(Struct, omit_defaults=True):
    """It is kept beside the campaign, and is no part of undo."""

    place: Place | None = None
    back: list[Place] = field(default_factory=list)
    forward: list[Place] = field(default_factory=list)
    root: str = ""  # of the folder that these are in


def bookmark_memo(campaign: Path) -> Memo:
    return Memo(campaign / "bookmark.json")


class Notebook:
    def __init__(self, campaign: Path, root: Path, checked: Callable[[str], str]) -> None:
        self.root = root
        self.is_own = root == campaign / OWN_FOLDER
        self.listed: Folder | None = None
        self.index = Index()
        self._checked = checked
        self._pages: dict[str, tuple[Stamp, Page]] = {}
        self._memo = bookmark_memo(campaign)
        self.bookmark = Bookmark()
        self.recall()

    def list_pages(self) -> Iterator[float]:
        """Again, if any have come or gone."""
        if self.listed is None or self.listed.has_changed():
            folder = Folder(self.root)
            try:
                yield from folder.list_pages()
            except Refusal as refusal:
                folder.give_up(str(refusal))
            self.listed = folder

    def refresh(self) -> None:
        list(self.list_pages())
        self.recall()

    @property
    def no_pages(self) -> str:
        """The campaign's own folder is made with its first page, so it need not be there."""
        where = clean(str(self.root))
        if self.folder.problem:
            return self.folder.problem
        if self.is_own or os.access(self.root, os.R_OK | os.X_OK):
            return f"There are no pages in {where}. `adventure FOLDER` picks a folder of Markdown."
        return f"The notes are in {where}, which cannot be read. `adventure FOLDER` picks another."

    @property
    def folder(self) -> Folder:
        if self.listed is None:
            list(self.list_pages())
        assert self.listed
        return self.listed

    def page(self, name: str) -> Page:
        """It is the same object for as long as its file stays the same."""
        stamp, kept = self.folder.stamp(name), self._pages.pop(name, None)
        if not kept or kept[0] != stamp:
            kept = stamp, Page(name, self.folder.text(name), self._checked)
        self._pages[name] = kept
        if len(self._pages) > PAGES_KEPT:
            del self._pages[next(iter(self._pages))]
        return kept[1]

    def forget_changed(self) -> bool:
        """Returns whether any page that was read lately has changed since."""
        changed = [n for n, (stamp, _) in self._pages.items() if stamp != self.folder.stamp(n)]
        for name in changed:
            del self._pages[name]
        return bool(changed)

    @property
    def place(self) -> Place | None:
        """The first page, until another is opened. If that has gone, no other takes its place."""
        place, folder = self.bookmark.place, self.folder
        if place and place.page in folder.rows:
            return place
        return Place(folder.names[0]) if folder.names and not self._gone else None

    @property
    def _gone(self) -> str:
        place = self.bookmark.place
        return place.page if place and self.bookmark.root == clean(str(self.root)) else ""

    @property
    def no_place(self) -> str:
        if self.folder.names:
            return f"{quote(self._gone)} is no longer among the notes. `page NAME` opens another."
        return self.no_pages

    def recall(self) -> None:
        """Another copy may have turned the page."""
        try:
            self.bookmark = msgspec.convert(self._memo.read(), Bookmark)
        except msgspec.ValidationError:
            self.bookmark = Bookmark()

    def remember(self) -> None:
        self.bookmark.root = clean(str(self.root))
        self._memo.write(self.bookmark)

    def go(self, place: Place) -> None:
        """So that `turn` can come back."""
        if (here := self.place) and here != place:
            self.bookmark.back = [*self.bookmark.back, here][-PLACES_KEPT:]
            self.bookmark.forward = []
        self.bookmark.place = place
        self.remember()

    def turn(self, back: bool) -> bool:
        """Returns whether there was anywhere to go."""
        marks, here = self.bookmark, self.place
        source, target = (marks.back, marks.forward) if back else (marks.forward, marks.back)
        while source:
            if (place := source.pop()).page in self.folder.rows:
                target += [here] if here else []
                marks.place = place
                self.remember()
                return True
        return False
