"""Textual's scrollbar, less the work that changes nothing on the screen."""

from typing import Self, cast

from textual.geometry import Region
from textual.scrollbar import ScrollBar
from textual.widget import Widget


class QuietScrollBar(ScrollBar):
    """After any layout, Textual's own asks for another paint, and if resized for another layout."""

    _shown: tuple[object, ...] = ()

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        styles = cast(Widget, self.parent).styles
        colours = styles.scrollbar_color, styles.scrollbar_background
        state = self.position, self.window_virtual_size, self.mouse_over, self.grabbed, colours
        if state != self._shown:
            self._shown = state
            super().refresh()
        return self
