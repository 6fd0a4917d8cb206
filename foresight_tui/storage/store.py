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
from foresight_tui.campaign.history import DEPTH, EMPTY, Step, apply, decoded
from foresight_tui.campaign.soundness import flaw_in
from foresight_tui.campaign.state import Campaign, Draft, Tables
from foresight_tui.errors import Refusal
from foresight_tui.storage.backups import AUTOMATIC, Backups
from foresight_tui.storage.files import (
    AtomicStorage,
    explained,
    is_there,
    locked,
    remove_files,
    target_of,
    write_atomically,
)
from foresight_tui.storage.format import (
    CAMPAIGN_FILE,
    PAGE,
    VIEW_FILE,
    Damaged,
    Document,
    Header,
    Sealed,
    campaign_of,
    encode_sealed,
    is_sealed,
    new_sealed_name,
    read_document,
)
from foresight_tui.storage.gaps import describe_gap, gap_entry, is_gap
from foresight_tui.storage.mending import Mender
from foresight_tui.storage.migrations.chain import FORMAT, Chain

# Past these, characters and undo steps move to sealed files, so each commit stays small.
MOST_UNSEALED_CHARACTERS = 120
LARGEST_STEP = 8_000


class Store:
    def __init__(self, folder: Path, mends: bool = True) -> None:
        """Without `mends`, a damaged file is read from a backup and left as it is."""
        self.folder = folder
        self.path = folder / CAMPAIGN_FILE
        self.backups = Backups(folder)
        self._mender = Mender(self.backups, mends)
        self._told: set[str] = set()
        self._swept = False
        self._held: list[BinaryIO] = []  # campaign.json, and before it the one that it replaced
        self._stamp: tuple[int, int, int] | None = None
        # The roster file's name, and its characters or None if it is lost.
        self._sealed_roster: tuple[str, dict[int, Character] | None] = ("", {})
        self.campaign: Campaign
        self._document: Document
        self._chain: Chain
        self.refresh()

    @classmethod
    def create(cls, folder: Path, campaign: Campaign) -> None:
        header = Header(FORMAT, campaign.rules.id, campaign.serial)
        document = Document(header, campaign.tables, (), (), Chain(campaign.rules))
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

    @property
    def lost(self) -> set[str]:
        """The sealed files that have so far been found to have no good copy."""
        return self._mender.lost and self._mender.lost & self._document.files

    def news(self) -> list[str]:
        """What the GM has yet to hear of files mended or lost, and of backups that failed."""
        news = [
            *dict.fromkeys(self._mender.notices),
            *map(self._gap, sorted(self.lost - self._told)),
        ]
        self._mender.notices, self._told = [], set(self.lost)
        return news

    def close(self) -> None:
        self._let_go(keep=0)

    __del__ = close

    def refresh(self) -> bool:
        """Take in what another copy has saved. Returns whether there was anything."""
        self._let_go(keep=1)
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
            if self.is_old:
                self._upgrade()
            yield

    @property
    def is_old(self) -> bool:
        """It is read as if upgraded, and the first transaction makes it so."""
        return self._document.header.format < FORMAT

    def _upgrade(self) -> None:
        """Until campaign.json is replaced, the old campaign is whole."""
        old, names = self._document, {}
        backup = self.backups.make("before-upgrade", old.files, self._sound)
        for name in sorted(old.files):
            sealed = self._sound(name)
            names[name] = self._seal(name.partition("-")[0], sealed.records) if sealed else name
        header = replace(
            old.header,
            format=FORMAT,
            sealed=tuple(names[name] for name in old.header.sealed),
            roster=names.get(old.header.roster, ""),
        )
        undo, redo = (
            tuple(replace(step, file=names.get(step.file, "")) for step in steps)
            for steps in (old.undo, old.redo)
        )
        AtomicStorage(self.path).write(
            replace(old, header=header, undo=undo, redo=redo).as_tinydb()
        )
        self._load()
        self._sweep(sealed_too=True)
        self._mender.notices.append(
            f"Upgraded to save format {FORMAT}. It was backed up as {backup}."
        )

    def commit(self, draft: Draft, undo: tuple[Step, ...], redo: tuple[Step, ...]) -> None:
        """Inside a transaction. Sealed files go first, and count only once campaign.json does."""
        campaign = draft.finish()
        try:
            undo, redo = self._lightened(undo[-DEPTH:]), self._lightened(redo)
            header = replace(self._document.header, serial=campaign.serial)
            header = self._seal_log(campaign, header, (*undo, *redo))
            header, unsealed = self._seal_roster(draft, header)
            tables: Tables = {**campaign.tables, Character: unsealed}
            document = replace(self._document, header=header, tables=tables, undo=undo, redo=redo)
            AtomicStorage(self.path).write(document.as_tinydb())
        except OSError:
            self._sweep(sealed_too=True)
            raise
        outdated = self._document.files - document.files
        if header.roster != self._sealed_roster[0]:
            self._sealed_roster = (header.roster, campaign.tables[Character])
        self.campaign, self._document = campaign, document
        # The action is saved, whatever becomes of the housekeeping.
        with suppress(OSError):
            self._hold()
        if outdated or not self._swept:
            self._sweep(sealed_too=bool(outdated))
        if self.backups.is_due():
            self._back_up_unasked()

    def back_up(self, reason: str) -> str:
        """Any gap that it had to leave is in the `news`."""
        with self.transaction(f"back up {self.folder.name}"):
            self._told = set()
            return self.backups.make(reason, self._document.files, self._sound)

    def reversing(self, step: Step) -> Draft:
        draft = Draft(self.campaign)
        with self.reading_history():
            apply(draft, decoded(step.patches))
            self.check(draft)
        return draft

    @contextmanager
    def reading_history(self) -> Iterator[None]:
        """Steps are decoded only when needed, so this is where a damaged one comes to light."""
        with self._offering_backup():
            try:
                yield
            except (msgspec.DecodeError, KeyError) as error:
                raise self._damaged_step(str(error)) from error

    def check(self, rewound: Campaign) -> None:
        if flaw := flaw_in(rewound):
            raise self._damaged_step(flaw)

    def _damaged_step(self, flaw: str) -> Refusal:
        if self._sealed_roster[1] is None:
            return Refusal(f"That needs someone who is lost. {self._gap(self._sealed_roster[0])}")
        return Damaged(f"{self.path} has a damaged undo step: {flaw}.")

    def whole(self, step: Step) -> Step:
        """With whatever of it has been sealed."""
        if not step.file:
            return step
        if sealed := self._sound(step.file):
            whole: Step = sealed.records[1]
            return whole
        self._told.add(step.file)
        raise Refusal(self._gap(step.file))

    def page(self, name: str) -> list[Entry]:
        """One that is lost reads as a single entry, which says so."""
        if sealed := self._sound(name):
            return list(sealed.records.values())
        if name not in self.sealed:
            raise Refusal("The campaign was restored or replaced meanwhile. Try again.")
        before = self._nearest(reversed(self.sealed[: self.sealed.index(name)]), -1)
        clock, session = (before.clock, before.session) if before else (0, 0)
        return [gap_entry(self._gap(name), clock, session)]

    def pages(self, session: int | None = None) -> Iterator[tuple[list[Entry], float]]:
        """The log as it is now, oldest first, with how much of it each page completes."""
        sealed, tail = self.sealed, list(self.campaign.all(Entry).values())
        for done in range(1, len(sealed) + 2):
            entries = self.page(sealed[done - 1]) if done <= len(sealed) else tail
            if session is not None and entries and is_gap(entries[0]):
                # It may have held any session between those on its two sides.
                after = self._nearest(sealed[done:], 0) or next(iter(tail), self.campaign.scene)
                if entries[0].session <= session <= after.session:
                    entries = [replace(entries[0], session=session)]
            wanted = [entry for entry in entries if session in (None, entry.session)]
            yield wanted, done / (len(sealed) + 1)

    def _nearest(self, pages: Iterable[str], index: int) -> Entry | None:
        """That entry of the first of these pages that can be read."""
        sealed = next(filter(None, map(self._sound, pages)), None)
        return list(sealed.records.values())[index] if sealed else None

    def _sound(self, name: str) -> Sealed | None:
        roster, characters = self._sealed_roster
        return self._mender.read(name, self._chain, characters if name == roster else None)

    def _gap(self, name: str) -> str:
        return describe_gap(name, self._document, self.backups)

    def _back_up_unasked(self) -> None:
        try:
            with explained(f"back up {self.folder.name}"):
                self.backups.make(AUTOMATIC, self._document.files, self._sound)
                # While the roster is lost, the older backups are all that hold its characters.
                if self._sealed_roster[1] is not None:
                    self.backups.thin_out(self._document.files, self._sound)
        except Refusal as refusal:
            self._mender.notices.append(f"The game is saved, but has no new backup. {refusal}")

    def _is_current(self) -> bool:
        try:
            return _stamp_of(os.stat(self.path)) == self._stamp
        except FileNotFoundError:
            return False

    def _hold(self) -> BinaryIO:
        """An open file's inode cannot be reused, which makes it a sure sign of no change."""
        self._let_go(keep=1)
        self._held.append(file := open(self.path, "rb"))  # noqa: SIM115
        self._stamp = _stamp_of(os.fstat(file.fileno()))
        return file

    def _let_go(self, keep: int) -> None:
        """Closing a replaced file frees its blocks, which a result should not wait for."""
        while len(self._held) > keep:
            self._held.pop(0).close()

    def _load(self) -> None:
        try:
            with self._offering_backup():
                self.campaign, self._document = self._read()
        except Refusal, OSError:
            self._stamp = None
            raise

    def _read(self) -> tuple[Campaign, Document]:
        if not is_there(self.path):
            raise Damaged(f"{self.path} is missing.")
        document = read_document(
            self.path, self._hold().read(), lambda f: (self.folder / f, *self.backups.copies_of(f))
        )
        self._chain = document.chain
        roster = document.header.roster
        is_same_roster = self._sealed_roster[1] and roster == self._document.header.roster
        if not roster:
            self._sealed_roster = ("", {})
        elif roster != self._sealed_roster[0] or self._sealed_roster[1] is None:
            sealed = self._sound(roster)
            self._sealed_roster = (roster, sealed.records if sealed else None)
        campaign = campaign_of(self.path, document, self._sealed_roster[1])
        if is_same_roster:
            # Another copy or a seat has acted, and only those outside the roster file can differ.
            both = (self._document, document)
            ids = {id_ for each in both for id_ in (*each.tables[Character], *each.header.removed)}
            campaign.keep_roster_of(self.campaign, ids)
        return campaign, document

    @contextmanager
    def _offering_backup(self) -> Iterator[None]:
        try:
            yield
        except Damaged as damage:
            raise Damaged(f"{damage} It has not been touched. {self.backups.offer()}") from damage

    def _seal(self, kind: str, records: dict[int, Any]) -> str:
        name = new_sealed_name(kind)
        write_atomically(self.folder / name, encode_sealed(name, records))
        return name

    def _lightened(self, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        if not steps or steps[-1].size <= LARGEST_STEP:
            return steps
        name = self._seal("step", {1: steps[-1]})
        return (*steps[:-1], replace(steps[-1], patches=Raw(b"{}"), moves=EMPTY, file=name))

    def _seal_log(self, campaign: Campaign, header: Header, steps: tuple[Step, ...]) -> Header:
        tail = campaign.all(Entry)
        if len(tail) < PAGE:
            return header
        reach = min((step.oldest for step in steps), default=campaign.serial + 1)
        entries, names = iter(tail.items()), []
        while len(page := dict(islice(entries, PAGE))) == PAGE and max(page) < reach:
            names.append(self._seal("log", page))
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
        gone = tuple(id_ for id_ in changed if id_ not in everyone)
        if sealed is None:
            # A lost roster keeps its place, so that its characters return if the file does.
            return replace(header, removed=gone), unsealed
        removed = tuple(id_ for id_ in gone if id_ in sealed)
        if len(unsealed) + len(removed) <= MOST_UNSEALED_CHARACTERS:
            return replace(header, removed=removed), unsealed
        return replace(header, roster=self._seal("roster", everyone), removed=()), {}

    def _sweep(self, sealed_too: bool) -> None:
        """Delete what a killed writer left, and perhaps sealed files that nothing refers to."""
        wanted = self._document.files

        def unwanted(name: str) -> bool:
            if target := target_of(name):
                return target in (CAMPAIGN_FILE, VIEW_FILE) or is_sealed(target)
            return sealed_too and is_sealed(name) and name not in wanted

        remove_files(self.folder, unwanted)
        self._swept = True


def _stamp_of(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_mtime_ns, status.st_size
