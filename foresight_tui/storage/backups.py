"""Dated copies of a whole campaign, inside its folder."""

import os
import shutil
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.history import Step
from foresight_tui.errors import Refusal
from foresight_tui.storage.files import PRIVATE_FOLDER, explained, locked, write_atomically
from foresight_tui.storage.format import (
    CAMPAIGN_FILE,
    SEALED_PREFIXES,
    Damaged,
    campaign_of,
    read_document,
    read_sealed,
)
from foresight_tui.text import quote

INTERVAL = 10 * 60
AUTOMATIC = "auto"
RECENT_KEPT = 12
DAYS_KEPT = 30
_SEALED: dict[str, tuple[str, type]] = {
    "log": ("log", Entry),
    "roster": ("characters", Character),
    "step": ("undo", Step),
}


class Backups:
    def __init__(self, campaign: Path) -> None:
        self.campaign = campaign
        self.folder = campaign / "backups"
        self._last: float | None = None

    def names(self) -> list[str]:
        """Newest first."""
        if not self.folder.is_dir():
            return []
        found = [e for e in os.scandir(self.folder) if e.is_dir() and not e.name.startswith(".")]
        return sorted((entry.name for entry in found), reverse=True)

    def make(self, reason: str, files: Iterable[str] | None = None) -> str:
        """Under the campaign's lock. With no `files`, it copies whatever is there, sound or not."""
        if files is None:
            files = [n for n in os.listdir(self.campaign) if n.startswith(SEALED_PREFIXES)]
        earlier = self.names()
        now = time.time()
        # In UTC, so that names sort by age whatever the time zone does.
        stamp = time.strftime("%Y-%m-%d_%H%M%S", time.gmtime(now))
        name = f"{stamp}.{int(now % 1 * 1000):03}Z_{reason}"
        partial = self.folder / ".partial"
        self.folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(PRIVATE_FOLDER)
        try:
            for file in (*files, CAMPAIGN_FILE):
                self._copy(file, partial, earlier[:1] if file != CAMPAIGN_FILE else [])
            partial.rename(self.folder / name)
        except OSError:
            shutil.rmtree(partial, ignore_errors=True)
            raise
        self._last = now
        return name

    def keep_up(self, files: Iterable[str]) -> None:
        if self._last is None:
            self._last = max((os.stat(self.folder / n).st_mtime for n in self.names()), default=0)
        if abs(time.time() - self._last) < INTERVAL:
            return
        self._last = time.time()
        self.make(AUTOMATIC, files)
        automatic = [name for name in self.names() if name.endswith(AUTOMATIC)]
        daily = {name[:10]: name for name in reversed(automatic)}
        kept = {*automatic[:RECENT_KEPT], *sorted(daily.values())[-DAYS_KEPT:]}
        for name in set(automatic) - kept:
            shutil.rmtree(self.folder / name)

    def newest_good(self) -> str:
        for name in self.names():
            try:
                self._checked(name)
            except Damaged:
                continue
            return name
        return ""

    def offer(self) -> str:
        if name := self.newest_good():
            command = f'foresight restore -c "{self.campaign.name}"'
            return f"The newest good backup is {name}: `{command}` brings it back."
        return "There is no good backup of it."

    def restore(self, typed: str = "") -> tuple[str, str]:
        """Returns the backup restored, and the one that now holds what was there before."""
        with explained(f"restore {self.campaign.name}"), locked(self.campaign):
            if typed:
                name = next((name for name in self.names() if name.startswith(typed)), "")
            else:
                name = self.newest_good()
            if not name:
                wanted = f"backup {quote(typed)}" if typed else "good backup"
                raise Refusal(f"{self.campaign.name} has no {wanted}. `backups` lists them.")
            files = self._checked(name)
            present = self.make("before-restore")
            for file in (*files, CAMPAIGN_FILE):
                write_atomically(self.campaign / file, (self.folder / name / file).read_bytes())
        return name, present

    def _checked(self, name: str) -> set[str]:
        path = self.folder / name / CAMPAIGN_FILE
        document = read_document(path, path.read_bytes() if path.exists() else b"")
        roster: dict[int, Character] = {}
        for file in document.files:
            records: dict[int, Any] = read_sealed(
                path.with_name(file), *_SEALED[file.partition("-")[0]]
            )
            roster = records if file == document.header.roster else roster
        campaign_of(path, document, roster)
        return document.files

    def _copy(self, file: str, target: Path, earlier: list[str]) -> None:
        """Backups share sealed files with each other, but never with the campaign itself."""
        source = self.campaign / file
        if not source.exists():
            return
        data = source.read_bytes()
        for twin in (self.folder / name / file for name in earlier):
            if twin.exists() and twin.read_bytes() == data:
                try:
                    os.link(twin, target / file)
                    return
                except OSError:
                    break  # a file system without hard links
        write_atomically(target / file, data, durable=file == CAMPAIGN_FILE)
