"""Textual's scrollbar, less the work that changes nothing on the screen."""

from typing import Self, cast

from textual.geometry import Region, Size
from textual.scrollbar import ScrollBar
from textual.strip import Strip
from textual.widget import Widget


class QuietScrollBar(ScrollBar):
    """After any layout, Textual's own asks for another paint, and if resized for another layout."""

    _shown: tuple[object, ...] = ()
    _painted: tuple[Size, Region, list[Strip]] | None = None

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        styles = cast(Widget, self.parent).styles
        colours = styles.scrollbar_color, styles.scrollbar_background
        state = self.position, self.window_virtual_size, self.mouse_over, self.grabbed, colours
        if state != self._shown:
            self._shown = state
            self._painted = None
            super().refresh()
        return self

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks for it again whenever one of its neighbours changes."""
        if not self._painted or self._painted[:2] != (self.outer_size, crop):
            self._painted = self.outer_size, crop, super().render_lines(crop)
        return self._painted[2]
