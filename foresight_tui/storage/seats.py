"""Who is in their seat just now, and how busy they have been. None of it is part of the game."""

import fcntl
import os
import time
from contextlib import suppress
from pathlib import Path

from foresight_tui.storage.files import PRIVATE_FOLDER
from foresight_tui.storage.saves import Memo

MINUTE = 60


class Seats:
    def __init__(self, campaign_folder: Path) -> None:
        self._folder = campaign_folder / ".seats"

    def sit(self, who: int) -> int:
        """Until the returned descriptor is closed, which a dropped link or a kill also does."""
        self._folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        held = os.open(self._folder / f"{who}.lock", os.O_RDONLY | os.O_CREAT, 0o600)
        fcntl.flock(held, fcntl.LOCK_SH)
        return held

    def seated(self) -> set[int]:
        found = set()
        for path in self._folder.glob("[0-9]*.lock"):
            with suppress(OSError, ValueError), path.open() as file:
                try:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    found.add(int(path.stem))
        return found

    def changes_this_minute(self, who: int) -> list[float]:
        times, now = Memo(self._folder / f"{who}.json").read().get("changes"), time.time()
        known = times if isinstance(times, list) else []
        return [each for each in known if isinstance(each, float) and 0 <= now - each < MINUTE]

    def note_change(self, who: int) -> None:
        """On disk, so that connecting again does not start the count afresh."""
        self._folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        changes = [*self.changes_this_minute(who), time.time()]
        Memo(self._folder / f"{who}.json").write({"changes": changes})
