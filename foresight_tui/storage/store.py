"""One campaign's folder: loading it, and committing to it once per command."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.history import DEPTH, Patches, Step, apply
from foresight_tui.campaign.soundness import flaw_in
from foresight_tui.campaign.state import Campaign, Draft
from foresight_tui.errors import Refusal
from foresight_tui.storage.backups import Backups
from foresight_tui.storage.files import AtomicStorage, explained, locked
from foresight_tui.storage.format import (
    CAMPAIGN_FILE,
    FORMAT,
    SEALED_PREFIXES,
    Damaged,
    Document,
    Header,
    campaign_of,
    read_document,
    read_sealed,
)

PAGE = 500
# Past these, characters and undo steps move to sealed files, so each commit stays small.
MOST_UNSEALED_CHARACTERS = 120
LARGEST_STEP = 8_000


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / CAMPAIGN_FILE
        self.backups = Backups(folder)
        self._held: BinaryIO | None = None
        self._stamp: tuple[int, int, int] | None = None
        self._sealed_roster: tuple[str, dict[int, Character]] = ("", {})
        self.campaign: Campaign
        self._document: Document
        self.refresh()

    @classmethod
    def create(cls, folder: Path, campaign: Campaign) -> None:
        header = Header(FORMAT, campaign.rules.id, campaign.serial)
        document = Document(header, campaign.tables, (), ())
        AtomicStorage(folder / CAMPAIGN_FILE).write(document.as_tinydb())

    @property
    def undo(self) -> tuple[Step, ...]:
        return self._document.undo

    @property
    def redo(self) -> tuple[Step, ...]:
        return self._document.redo

    @property
    def sealed(self) -> tuple[str, ...]:
        return self._document.header.sealed

    def close(self) -> None:
        if self._held:
            self._held.close()

    __del__ = close

    def refresh(self) -> bool:
        """Take in what another copy has saved. Returns whether there was anything."""
        with explained(f"read {self.path}"):
            if self._is_current():
                return False
            with locked(self.folder, shared=True):
                self._load()
        return True

    @contextmanager
    def transaction(self, doing: str = "") -> Iterator[None]:
        doing = doing or f"save {self.folder.name}, so nothing has changed"
        with explained(doing), locked(self.folder):
            if not self._is_current():
                self._load()
            yield

    def commit(self, draft: Draft, undo: tuple[Step, ...], redo: tuple[Step, ...]) -> None:
        """Inside a transaction. Sealed files go first, and count only once campaign.json does."""
        campaign = draft.finish()
        try:
            undo, redo = self._lightened(undo[-DEPTH:]), self._lightened(redo)
            header = replace(self._document.header, serial=campaign.serial)
            header = self._seal_log(campaign, header, (*undo, *redo))
            header, unsealed = self._seal_roster(draft, header)
            document = Document(header, {**campaign.tables, Character: unsealed}, undo, redo)
            AtomicStorage(self.path).write(document.as_tinydb())
        except OSError:
            self._sweep()
            raise
        outdated = self._document.files - document.files
        if header.roster != self._sealed_roster[0]:
            self._sealed_roster = (header.roster, campaign.tables[Character])
        self.campaign, self._document = campaign, document
        # The action is saved, whatever becomes of the housekeeping.
        with suppress(OSError, Refusal):
            self._hold()
            if outdated:
                self._sweep()
            self.backups.keep_up(document.files)

    def back_up(self, reason: str) -> str:
        with self.transaction(f"back up {self.folder.name}"):
            return self.backups.make(reason, self._document.files)

    def reversing(self, steps: Iterable[Step]) -> Draft:
        """Steps are read only now, so this is where a damaged one comes to light."""
        draft = Draft(self.campaign)
        with self._offering_backup():
            try:
                for step in steps:
                    if step.file:
                        step = read_sealed(self.folder / step.file, "undo", Step)[1]
                    apply(draft, msgspec.json.decode(step.patches, type=Patches))
                flaw = flaw_in(draft)
            except (msgspec.DecodeError, KeyError) as error:
                flaw = str(error)
            if flaw:
                raise Damaged(f"{self.path} has a damaged undo step: {flaw}.")
        return draft

    def page(self, name: str) -> list[Entry]:
        with self._offering_backup():
            return list(read_sealed(self.folder / name, "log", Entry).values())

    def pages(self) -> Iterator[tuple[list[Entry], float]]:
        """The whole log as it is now, oldest first, with how much of it each page completes."""
        sealed, tail = self.sealed, list(self.campaign.all(Entry).values())
        for done, name in enumerate(sealed, 1):
            yield self.page(name), done / (len(sealed) + 1)
        yield tail, 1.0

    def _is_current(self) -> bool:
        try:
            return _stamp_of(os.stat(self.path)) == self._stamp
        except FileNotFoundError:
            return False

    def _hold(self) -> BinaryIO:
        """An open file's inode cannot be reused, which makes it a sure sign of no change."""
        self.close()
        self._held = open(self.path, "rb")  # noqa: SIM115
        self._stamp = _stamp_of(os.fstat(self._held.fileno()))
        return self._held

    def _load(self) -> None:
        try:
            with self._offering_backup():
                self.campaign, self._document = self._read()
        except (Refusal, OSError):
            self._stamp = None
            raise

    def _read(self) -> tuple[Campaign, Document]:
        if not self.path.exists():
            raise Damaged(f"{self.path} is missing.")
        document = read_document(self.path, self._hold().read())
        if (roster := document.header.roster) != self._sealed_roster[0]:
            sealed = read_sealed(self.folder / roster, "characters", Character) if roster else {}
            self._sealed_roster = (roster, sealed)
        return campaign_of(self.path, document, self._sealed_roster[1]), document

    @contextmanager
    def _offering_backup(self) -> Iterator[None]:
        try:
            yield
        except Damaged as damage:
            raise Damaged(f"{damage} It has not been touched. {self.backups.offer()}") from damage

    def _seal(self, kind: str, table: str, records: dict[int, Any]) -> str:
        name = f"{kind}-{os.urandom(8).hex()}.json"
        AtomicStorage(self.folder / name).write({table: records})
        return name

    def _lightened(self, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        if not steps or len(steps[-1].patches) <= LARGEST_STEP:
            return steps
        name = self._seal("step", "undo", {1: steps[-1]})
        return (*steps[:-1], replace(steps[-1], patches=Raw(b"{}"), file=name))

    def _seal_log(self, campaign: Campaign, header: Header, steps: tuple[Step, ...]) -> Header:
        tail = campaign.all(Entry)
        if len(tail) < PAGE:
            return header
        reach = min((step.oldest for step in steps), default=campaign.serial + 1)
        entries, names = iter(tail.items()), []
        while len(page := dict(islice(entries, PAGE))) == PAGE and max(page) < reach:
            names.append(self._seal("log", "log", page))
        if not names:
            return header
        campaign.tables[Entry] = dict(islice(tail.items(), PAGE * len(names), None))
        return replace(header, sealed=(*header.sealed, *names))

    def _seal_roster(self, draft: Draft, header: Header) -> tuple[Header, dict[int, Character]]:
        unsealed = self._document.tables[Character]
        if Character not in draft.before:
            return header, unsealed
        everyone, sealed = draft.tables[Character], self._sealed_roster[1]
        changed = sorted({*unsealed, *header.removed, *draft.before[Character]})
        unsealed = {id_: everyone[id_] for id_ in changed if id_ in everyone}
        removed = tuple(id_ for id_ in changed if id_ not in everyone and id_ in sealed)
        if len(unsealed) + len(removed) <= MOST_UNSEALED_CHARACTERS:
            return replace(header, removed=removed), unsealed
        return replace(header, roster=self._seal("roster", "characters", everyone), removed=()), {}

    def _sweep(self) -> None:
        """Delete sealed files that nothing refers to, and what a killed writer left."""
        wanted = self._document.files
        with suppress(OSError):
            for name in os.listdir(self.folder):
                abandoned = name.startswith(f".{CAMPAIGN_FILE}.") and name.endswith(".tmp")
                if abandoned or (name.startswith(SEALED_PREFIXES) and name not in wanted):
                    os.unlink(self.folder / name)


def _stamp_of(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_mtime_ns, status.st_size
