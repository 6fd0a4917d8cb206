"""Dated copies of a whole campaign, inside its folder."""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from foresight_tui.errors import Refusal
from foresight_tui.storage.files import (
    PRIVATE_FOLDER,
    explained,
    is_there,
    locked,
    remove_files,
    sync_folder,
    target_of,
    write_atomically,
)
from foresight_tui.storage.format import (
    CAMPAIGN_FILE,
    Damaged,
    Document,
    Sealed,
    campaign_of,
    first_sound,
    is_sealed,
    read_document,
)
from foresight_tui.text import quote

INTERVAL = 10 * 60
AUTOMATIC = "auto"
RECENT_KEPT = 12
DAYS_KEPT = 30
GAPS_FILE = "gaps.txt"  # the sealed files that were already lost when the backup was made
_DATED = re.compile(r"\d{4}-\d\d-\d\d_\d{6}\.\d{3}Z_(?P<reason>.*)")
type Mend = Callable[[str], Sealed | None]


class Backups:
    def __init__(self, campaign: Path) -> None:
        self.campaign = campaign
        self.folder = campaign / "backups"
        self._last: float | None = None

    def names(self) -> list[str]:
        """Newest first, and then any that the GM has renamed."""
        with explained(f"read {self.folder}"):
            try:
                found = sorted(
                    (e.name for e in os.scandir(self.folder) if e.is_dir()), reverse=True
                )
            except FileNotFoundError, NotADirectoryError:
                return []
        renamed = (name for name in found if not _reason_of(name) and not name.startswith("."))
        return [
            *filter(_reason_of, found),
            *(name for name in renamed if os.path.isfile(self.folder / name / CAMPAIGN_FILE)),
        ]

    def within_reach(self) -> list[str]:
        """For those who can carry on without backups."""
        try:
            return self.names()
        except Refusal:
            return []

    def copies_of(self, file: str) -> Iterator[Path]:
        return (self.folder / name / file for name in self.within_reach())

    def make(self, reason: str, files: Iterable[str], mend: Mend) -> str:
        """Under the campaign's lock. It holds a sound copy of each file, or notes the gap."""

        def contents(last: Path | None) -> Iterator[tuple[str, bytes]]:
            gaps = []
            for file in files:
                # Decoding a long log would hold up the action that an automatic backup follows.
                if reason == AUTOMATIC and (data := self._unchanged(file, last)):
                    yield file, data
                elif sealed := mend(file):
                    yield file, sealed.data
                else:
                    gaps.append(f"{file}\n")
            if gaps:
                yield GAPS_FILE, "".join(gaps).encode()
            yield CAMPAIGN_FILE, (self.campaign / CAMPAIGN_FILE).read_bytes()

        return self._write(reason, contents)

    def keep_as_found(self, reason: str) -> str:
        """Under the campaign's lock. It copies whatever of ours is there, sound or not."""
        files = [*filter(is_sealed, os.listdir(self.campaign)), CAMPAIGN_FILE]
        paths = [
            path for file in files if is_there(path := self.campaign / file) and path.is_file()
        ]
        return self._write(reason, lambda _: ((path.name, path.read_bytes()) for path in paths))

    def is_due(self) -> bool:
        """True once in each interval, so that a backup that fails is not tried at every action."""
        now = time.time()
        if self._last is None:
            dated = filter(_reason_of, self.within_reach())
            self._last = 0
            with suppress(OSError):
                self._last = max((os.stat(self.folder / n).st_mtime for n in dated), default=0)
        if abs(now - self._last) < INTERVAL:
            return False
        self._last = now
        return True

    def thin_out(self, files: set[str], mend: Mend) -> None:
        automatic = [name for name in self.names() if _reason_of(name) == AUTOMATIC]
        daily = {name[:10]: name for name in reversed(automatic)}
        kept = {*automatic[:RECENT_KEPT], *sorted(daily.values())[-DAYS_KEPT:]}
        for name in set(automatic) - kept:
            # An automatic backup takes unchanged files on trust. This may be the last good copy.
            for file in files:
                if _is_another(self.folder / name / file, self.folder / automatic[0] / file):
                    mend(file)
            _discard(self.folder / name)

    def newest_good(self, with_everyone: bool = False) -> str:
        """A gap in the log spoils no backup. One in the roster does, unless it was made so."""
        for name in self.names():
            with suppress(Damaged):
                document, has_everyone = self._read(name)
                gaps = _bytes_of(self.folder / name / GAPS_FILE).split()
                made_so = document.header.roster.encode() in gaps
                if has_everyone or (made_so and not with_everyone):
                    return name
        return ""

    def offer(self) -> str:
        try:
            name = self.newest_good()
        except Refusal as refusal:
            return str(refusal)
        if not name:
            return "There is no good backup of it."
        command = f'foresight restore -c "{self.campaign.name}"'
        return f"The newest good backup is {name}: `{command}` brings it back."

    def restore(self, typed: str = "") -> tuple[str, str, list[str]]:
        """Returns the backup restored, the one that holds what was there, and any files lost."""
        with explained(f"restore {self.campaign.name}"), locked(self.campaign):
            if typed:
                name = next((name for name in self.names() if name.startswith(typed)), "")
            else:
                name = self.newest_good()
            if not name:
                wanted = f"backup {quote(typed)}" if typed else "good backup"
                raise Refusal(f"{self.campaign.name} has no {wanted}. `backups` lists them.")
            document, _ = self._read(name)
            present, gaps = self.keep_as_found("before-restore"), []
            for file in sorted(document.files):
                sealed = first_sound(self._places(name, file), document.chain)
                if sealed is None:
                    gaps.append(file)
                elif sealed.data != _bytes_of(self.campaign / file):
                    write_atomically(self.campaign / file, sealed.data)
            saved = (self.folder / name / CAMPAIGN_FILE).read_bytes()
            write_atomically(self.campaign / CAMPAIGN_FILE, saved)
        return name, present, gaps

    def _read(self, name: str) -> tuple[Document, bool]:
        """Also whether all its characters can be found."""
        path = self.folder / name / CAMPAIGN_FILE
        try:
            document = read_document(path, path.read_bytes(), lambda file: self._places(name, file))
        except OSError as error:
            raise Damaged(f"{path} cannot be read: {error.strerror}.") from error
        if not document.header.roster:
            campaign_of(path, document, {})
            return document, True
        roster = first_sound(self._places(name, document.header.roster), document.chain)
        campaign_of(path, document, roster.records if roster else None)
        return document, roster is not None

    def _places(self, name: str, file: str) -> Iterator[Path]:
        """A sealed file never changes, so any sound one of that name will do."""
        yield from (self.folder / name / file, self.campaign / file)
        yield from self.copies_of(file)

    def _unchanged(self, file: str, last: Path | None) -> bytes:
        data = _bytes_of(self.campaign / file)
        return data if last and data.endswith(b"}}}") and data == _bytes_of(last / file) else b""

    def _write(
        self, reason: str, contents: Callable[[Path | None], Iterable[tuple[str, bytes]]]
    ) -> str:
        last = next((self.folder / name for name in self.names()), None)
        now = time.time()
        # In UTC, so that names sort by age whatever the time zone does.
        stamp = time.strftime("%Y-%m-%d_%H%M%S", time.gmtime(now))
        name = f"{stamp}.{int(now % 1 * 1000):03}Z_{reason}"
        partial = self.folder / ".partial"
        self.folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        remove_files(partial, _is_ours)
        partial.mkdir(PRIVATE_FOLDER, exist_ok=True)
        try:
            for file, data in contents(last):
                if not (last and is_sealed(file) and _shared(last / file, partial / file, data)):
                    write_atomically(partial / file, data)
            partial.rename(self.folder / name)
        except OSError:
            _discard(partial)
            raise
        sync_folder(self.folder)
        self._last = now
        return name


def _reason_of(name: str) -> str:
    """Nothing, for a name that we did not give."""
    found = _DATED.fullmatch(name)
    return found["reason"] if found else ""


def _is_ours(file: str) -> bool:
    file = target_of(file) or file
    return file in (CAMPAIGN_FILE, GAPS_FILE) or is_sealed(file)


def _discard(backup: Path) -> None:
    """One that the GM has put anything in is theirs, and stays whole."""
    with suppress(OSError):
        if not backup.is_symlink() and all(map(_is_ours, os.listdir(backup))):
            remove_files(backup, _is_ours)
            backup.rmdir()


def _shared(twin: Path, target: Path, data: bytes) -> bool:
    """Backups share sealed files with each other, but never with the campaign itself."""
    with suppress(OSError):  # some file systems have no hard links
        if twin.read_bytes() == data:
            os.link(twin, target)
            return True
    return False


def _is_another(copy: Path, than: Path) -> bool:
    try:
        return not os.path.samefile(copy, than)
    except OSError:
        return False


def _bytes_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
