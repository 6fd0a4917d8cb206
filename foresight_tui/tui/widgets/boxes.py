"""Scroll views that draw a pane through the Line API, and refresh only the rows that changed."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import Protocol, Self, cast

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.content import Content
from textual.geometry import Offset, Region, Size
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollBar
from textual.selection import Selection
from textual.strip import Strip

from foresight_tui.tui.glyphs import steady
from foresight_tui.tui.lines import Line, fit, plain, width_of
from foresight_tui.tui.pane import Pane, Source
from foresight_tui.tui.widgets.scrollbar import QuietScrollBar

EDGES = 2  # columns at the right of a box: its scrollbar and its border


class Stage(Protocol):
    """What these widgets need of their app."""

    inks: Mapping[str, Style]  # by role

    @property
    def behind(self) -> bool:
        """Whether the model has changed since it was last drawn."""

    def schedule(self) -> None: ...
    def fault(self, error: Exception) -> None: ...


class Lines(ScrollView, can_focus=False, inherit_bindings=False, inherit_css=False):
    """A pane with no border. A `live` one is also drawn for a key that only edits the line."""

    ALLOW_SELECT = True
    _painted: tuple[Size, Region, list[Strip]] | None = None
    _edges: tuple[Region, ...] = ()  # all that a refresh need paint, while a label is being set

    def __init__(
        self, source: Source, id: str | None = None, classes: str = "", live: bool = False
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(Lines.auto_links, False)
        self.live = live
        self._source = source
        self._pane: Pane | None = None
        self.display = False  # until it has something to show
        self._asked_at = 0  # the width for which the pane was made
        self._filled = Size(0, 0)
        self._filled_from: Pane | None = None
        self._rows: list[Line] = []  # on show, as the pane gave them
        self._lines: list[Line] = []  # and cut or padded to the width
        self._top = 0
        self._aim: tuple[int, ...] = ()
        self._painting = False
        self._selection: Selection | None = None  # looked up once for each paint

    @property
    def _stage(self) -> Stage:
        return cast(Stage, self.app)

    @cached_property
    def background_colors(self) -> tuple[Color, Color]:
        """Textual works this and the opacity out from every ancestor, for each paint."""
        return super().background_colors

    @property
    def content_offset(self) -> Offset:
        """Without asking after the scrollbar, which is never at the left or the top."""
        return Offset(*self.styles.gutter.top_left)

    @property
    def opacity(self) -> float:
        return 1.0

    def notify_style_update(self) -> None:
        vars(self).pop("background_colors", None)
        super().notify_style_update()

    @property
    def _room(self) -> Size:
        width, height = self.container_size
        return Size(max(0, width - self.styles.scrollbar_size_vertical), height)

    @cached_property
    def vertical_scrollbar(self) -> ScrollBar:
        bar = super().vertical_scrollbar
        bar.__class__ = QuietScrollBar  # Textual has no setting for which class it makes
        return bar

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        self._painted = None
        regions = regions or self._edges
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def draw(self) -> None:
        """Catch up with the model."""
        before = self._pane
        pane = self._ask((room := self._room).width or self.app.size.width)
        if (pane is None) != (before is None):
            self.styles.display = "none" if pane is None else None
        if pane is None or (room == self._filled and pane.is_same_as(self._filled_from)):
            return
        self.label(pane)
        if self.styles.is_auto_height and (before is None or self._resizes(before, pane)):
            self.clear_cached_dimensions()
            self.refresh(repaint=False, layout=True)
        self._refresh_changes(self._lines, self._fill())

    def _resizes(self, before: Pane, pane: Pane) -> bool:
        """It does not if it was already held to its most or its least, and still is."""
        least, most = sorted((before.height, pane.height))
        held = self.container_size.height
        is_held = held and before.height != held and not least < held < most
        return least != most and not is_held

    def label(self, pane: Pane) -> None:
        pass

    def _ask(self, width: int) -> Pane | None:
        self._asked_at = width
        try:
            self._pane = self._source(width)
        except Exception as error:
            self._pane = Pane()
            self._stage.fault(error)
        return self._pane

    def _catch_up(self, width: int) -> Pane:
        """For when Textual asks between draws. A pane's rows may be read only while it is true."""
        before = self._pane
        if before and (width != self._asked_at or self._stage.behind):
            self._pane = self._ask(width) or before
            self.label(self._pane)
        return self._pane or Pane()

    def _fill(self) -> list[Line]:
        width, height = room = self._room
        old = self._rows if width == self._filled.width else []
        self._filled, self._filled_from = room, None
        if not self._pane:
            return self._lines
        if not width or not height:
            # So that its first layout already knows whether it needs a scrollbar.
            self.virtual_size = Size(0, self._pane.least_height)
            self._rows = []
            return self._lines
        try:
            self._scroll_for(self._pane, height)
            rows = self._pane.shown(self._top, height)
            self._lines = [
                self._lines[y] if old[y : y + 1] == [row] else fit(row, width)
                for y, row in enumerate(rows)
            ]
            self._rows, self._filled_from = rows, self._pane
        except Exception as error:
            self._rows, self._lines = [], []
            self._stage.fault(error)
        return self._lines

    def _scroll_for(self, pane: Pane, height: int) -> None:
        if pane.is_made and max(pane.height, self.virtual_size.height) <= height and not self._top:
            self._aim = ()
            return self._stretch(pane.least_height)
        last, top = pane.top_for(pane.total - 1, height), self._top
        # As many paragraphs as before may yet take more rows.
        end = -1
        if pane.bottom >= 0:
            end = last if pane.bottom == pane.total - 1 else pane.top_for(pane.bottom, height)
        if (aim := (pane.cursor, pane.top, pane.bottom, end, pane.total, height)) != self._aim:
            # A place found at another height may hide rows for which there is now room.
            top = top if self._aim[-1:] == (height,) else 0
            self._aim, room = aim, pane.room(height)
            if pane.bottom >= 0:
                top = end
            elif pane.cursor < 0:
                top = max(0, pane.top)
            elif not top <= pane.cursor < top + room:
                # By half a page, so that most cursor keys repaint only two rows.
                top = max(0, pane.cursor - room // 2)
        self._top = min(top, last)
        self._stretch(last + height if last else pane.least_height)
        if self._top != round(self.scroll_y):
            self.scroll_to(y=self._top, animate=False, force=True)
        return None

    def _stretch(self, rows: int) -> None:
        """Only a scrollbar that comes or goes is worth laying the screen out again."""
        if rows == self.virtual_size.height:
            return
        has_bar = self.show_vertical_scrollbar
        if has_bar == (rows > self._filled.height) or self.styles.overflow_y != "auto":
            self.set_reactive(Lines.virtual_size, Size(0, rows))
            if has_bar:
                self.vertical_scrollbar.window_virtual_size = rows
        else:
            self.virtual_size = Size(0, rows)

    def _refresh_changes(self, old: list[Line], new: list[Line]) -> None:
        width, changed = self._filled.width, []
        for y, (before, after) in enumerate(zip_longest(old, new, fillvalue=Line())):
            if before != after:
                reach = _reach(before, after, width)
                # Cutting a row costs Textual more time than a short end of it is worth in bytes.
                changed.append(Region(0, y, reach if 2 * reach < width else width + EDGES, 1))
        if changed:
            self.refresh(*changed)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self.watch_show_vertical_scrollbar(self.show_vertical_scrollbar)
        if round(new_value) != self._top and self._filled == self._room:
            self._top = round(new_value)
            self._catch_up(self._room.width)
            self._refresh_changes(self._lines, self._fill())
            if self.text_selection:
                self.screen.clear_selection()
            if self._pane and self._pane.scrolled:
                self._pane.scrolled(self._top)
                self._stage.schedule()

    def watch_show_vertical_scrollbar(self, shown: bool) -> None:
        if shown:
            self.vertical_scrollbar.position = self.scroll_y

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._catch_up(max(1, width - self.styles.scrollbar_size_vertical)).height

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks for a box again whenever one of its neighbours changes."""
        if self._painted and self._painted[:2] == (self.outer_size, crop):
            return self._painted[2]
        if self._filled != self._room:
            self._catch_up(self._room.width or self._asked_at)
            self._fill()
        self._painting, self._selection = True, self.text_selection
        strips = super().render_lines(crop)
        self._painting, self._painted = False, (self.outer_size, crop, strips)
        return strips

    def render_line(self, y: int) -> Strip:
        inks, width = self._stage.inks, self._filled.width
        if y >= len(self._lines):
            return Strip.blank(width, inks["text"])
        strip = Strip(_segments(self._lines[y], inks), width)
        if self._painting and self._selection and (span := self._selection.get_span(y)):
            text = strip.text
            start, end = cell_len(text[: span[0]]), cell_len(text[: span[1]].rstrip("\n"))
            end = width if span[1] < 0 else end
            chosen = Strip([Segment(strip.crop(start, end).text, inks["caret"])])
            strip = Strip.join([strip.crop(0, start), chosen, strip.crop(end, width)])
        # Offsets are slow to make, and are only read to find the text under the mouse.
        return strip if self._painting else strip.apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        text = selection.extract(plain(self._lines))
        return "\n".join(line.rstrip() for line in text.splitlines()), "\n"

    def target_at(self, screen_x: int, screen_y: int) -> str:
        """What a click here does."""
        x, y = screen_x - self.content_region.x, screen_y - self.content_region.y
        for span in self._lines[y] if x >= 0 and 0 <= y < len(self._lines) else ():
            x -= width_of([span])
            if x < 0:
                return span[1].partition("|")[2]
        return ""


class Box(Lines):
    """A pane in a border, with its title above and its note below."""

    _labels = ("", "")
    _looks = (False, False)

    def label(self, pane: Pane) -> None:
        if (pane.focused, pane.grows) != self._looks:
            self._looks = pane.focused, pane.grows
            self.update_classes({"focused": pane.focused, "grows": pane.grows})
        if (pane.title, pane.note) == self._labels:
            return
        # Textual would repaint the whole box for a new title.
        (left, top), (width, height) = self.content_offset, self.outer_size
        if pane.title != self._labels[0]:
            self._edges = (Region(-left, -top, width, 1),)
            self.border_title = Content(steady(pane.title)) if pane.title else None
        if pane.note != self._labels[1]:
            self._edges = (Region(-left, height - 1 - top, width, 1),)
            self.border_subtitle = Content(steady(pane.note)) if pane.note else None
        self._labels, self._edges = (pane.title, pane.note), ()


class ListBox(Box):
    """A box whose rows start at its border, so that the cursor has a column."""


def _segments(line: Line, inks: Mapping[str, Style]) -> list[Segment]:
    """As few as can be, since Textual sends each one's colours afresh."""
    segments: list[Segment] = []
    run, last = "", inks["text"]
    for text, role in line:
        ink = inks[role] if role in inks else inks.get(role.partition("|")[0], inks["text"])
        if not run:
            last = ink
        elif text and ink is not last and not (text.isspace() and _same_paper(ink, last)):
            segments.append(Segment(run, last))
            run, last = "", ink
        run += text
    return [*segments, Segment(run, last)] if run else segments


@lru_cache(maxsize=256)
def _same_paper(one: Style, other: Style) -> bool:
    shows = one.reverse or other.reverse or one.underline or other.underline or other.strike
    return one.bgcolor == other.bgcolor and not shows


def _reach(before: Line, after: Line, width: int) -> int:
    """Where the last change in a row ends. Textual paints from the left edge as far as that."""
    for old, new in zip(reversed(before), reversed(after), strict=False):
        if old != new:
            if old[1] == new[1]:
                width -= min(len(text) - len(text.rstrip(" ")) for text, _ in (old, new))
            break
        width -= cell_len(old[0])
    return max(1, width)
