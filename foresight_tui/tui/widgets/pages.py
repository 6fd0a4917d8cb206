"""One of several containers at a time, each mounted with its styles when it is first wanted."""

from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from foresight_tui.tui.widgets.boxes import Lines

STYLES = Path(__file__).parent.with_name("styles")
# A container's id, and what yields its widgets.
type Page = tuple[str, Callable[[], ComposeResult]]


class Pages(Widget, inherit_css=False):
    def __init__(self, current: Callable[[], Page], id: str | None = None) -> None:
        super().__init__(id=id)
        self._current = current
        self._pages: dict[str, tuple[Page, Vertical]] = {}

    async def turn(self) -> Vertical:
        page = name, compose = self._current()
        if name in self._pages and self._pages[name][0] != page:
            await self._pages.pop(name)[1].remove()
        if name not in self._pages:
            if (styles := STYLES / "pages" / f"{name}.tcss").exists():
                self.app.stylesheet.read(styles)
            self._pages[name] = page, Vertical(*compose(), id=name)
            await self.mount(self._pages[name][1])
        for other, (_, column) in self._pages.items():
            if column.display != (other == name):
                column.display = other == name
        return self._pages[name][1]


async def draw(parent: Widget) -> list[Widget]:
    """Bring what is on show up to date. Returns every widget that it went through."""
    drawn = [parent]
    for widget in parent.children:
        if isinstance(widget, Lines):
            if widget.live or not _has_no_room(widget):
                widget.draw()
            drawn.append(widget)
        elif isinstance(widget, Pages):
            drawn += await draw(await widget.turn())
        elif widget.display:
            drawn += await draw(widget)
    return drawn


def _has_no_room(widget: Lines) -> bool:
    """Whether the stylesheet hides it at this size. One that takes turns hides until focused."""
    return widget.styles.base.display == "none" and not widget.has_class("turns")
