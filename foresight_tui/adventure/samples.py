"""Gives a sample campaign its adventure."""

from contextlib import suppress
from pathlib import Path

from foresight_tui.adventure.notebook import OWN_FOLDER, Bookmark, Place, bookmark_memo
from foresight_tui.storage.files import explained


def copy_adventure(source: Path, campaign: Path) -> None:
    """A page that is there already may be the GM's by now, so it stays."""
    with explained("copy the sample adventure"):
        for page in source.rglob("*.md"):
            copy = campaign / OWN_FOLDER / page.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError), open(copy, "xb") as file:
                file.write(page.read_bytes())
    bookmark_memo(campaign).write(Bookmark(Place(next(source.glob("*.md")).stem)))
