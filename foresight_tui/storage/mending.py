"""Reads a campaign's sealed files, and mends a damaged one from any backup that holds it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from foresight_tui.storage.backups import Backups
from foresight_tui.storage.files import write_atomically
from foresight_tui.storage.format import Damaged, Sealed, encode_sealed, first_sound, read_sealed
from foresight_tui.storage.migrations.chain import Chain


class Mender:
    def __init__(self, backups: Backups, writes: bool) -> None:
        self.backups = backups
        self.writes = writes
        self.lost: set[str] = set()  # those that had no good copy when last looked for
        self.notices: list[str] = []

    def read(
        self, name: str, chain: Chain, in_memory: dict[int, Any] | None = None
    ) -> Sealed | None:
        """It takes no lock: a sealed file never changes, so all who mend it write the same."""
        path = self.backups.campaign / name
        sealed: Sealed | None
        try:
            sealed = read_sealed(path, chain)
        except Damaged:
            if sealed := first_sound(self.backups.copies_of(name), chain):
                self._mend(path, sealed, f"the backup {sealed.path.parent.name}")
            elif in_memory is not None:
                sealed = Sealed(path, encode_sealed(name, in_memory), in_memory)
                self._mend(path, sealed, "the open game")
        if sealed:
            self.lost.discard(name)
        else:
            self.lost.add(name)
        return sealed

    def _mend(self, path: Path, sealed: Sealed, source: str) -> None:
        if not self.writes:
            return
        state = "damaged" if os.path.lexists(path) else "missing"
        try:
            kept = _set_aside(path)
            write_atomically(path, sealed.data)
        except OSError as error:
            outcome = f"cannot be mended ({error.strerror}), so it is read from {source}."
        else:
            outcome = f"has been mended from {source}."
            if kept:
                outcome += f" What was there is kept as {kept}."
        self.notices.append(f"{path.name} was {state}, and {outcome}")


def _set_aside(path: Path) -> str:
    """The damage may be the GM's own editing, so whatever it holds is kept."""
    with suppress(FileNotFoundError):
        if path.stat().st_size:
            return path.rename(f"{path}.{os.urandom(3).hex()}.damaged").name
    return ""
