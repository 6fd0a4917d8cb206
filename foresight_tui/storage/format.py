"""The layout of campaign.json and its sealed files. docs/saves.md describes it."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.history import Patches, Step
from foresight_tui.campaign.soundness import flaw_in
from foresight_tui.campaign.state import TABLES, Campaign, Tables, variant
from foresight_tui.errors import Refusal
from foresight_tui.rules.ruleset import RULE_SETS
from foresight_tui.storage.migrations.chain import FORMAT, Chain, PlainTables

CAMPAIGN_FILE = "campaign.json"
VIEW_FILE = "view.json"
PAGE = 500  # entries in each sealed page of the log
# By the first word of a sealed file's name: its table, and the records in it.
_SEALED: dict[str, tuple[str, type]] = {
    "log": ("log", Entry),
    "roster": ("characters", Character),
    "step": ("undo", Step),
}
_SEALED_NAME = re.compile(rf"(?:{'|'.join(_SEALED)})-[0-9a-f]{{16}}\.json")
_NO_RECORDS = Raw(b"{}")


class Damaged(Refusal):
    """A file that cannot be read, and so must not be written over."""


class Version(Struct):
    format: Annotated[int, Meta(ge=1)]


class Header(Struct, frozen=True):
    format: int
    rules: str
    serial: int
    sealed: tuple[str, ...] = ()  # the log's older pages, oldest first
    roster: str = ""  # characters that have not changed lately
    removed: tuple[int, ...] = ()  # those in the roster file that are gone
    tables: tuple[str, ...] = ()  # those that it was written with; any other is new, and empty


class Document(Struct):
    header: Header
    tables: Tables
    undo: tuple[Step, ...]
    redo: tuple[Step, ...]
    chain: Chain
    others: dict[str, Raw] = {}  # tables of a later release, which are kept as they are

    @property
    def files(self) -> set[str]:
        steps = (step.file for step in (*self.undo, *self.redo))
        return {*self.header.sealed, self.header.roster, *steps} - {""}

    def as_tinydb(self) -> dict[str, Any]:
        return {
            "campaign": {1: replace(self.header, tables=(*TABLES, *self.others))},
            **self.others,
            **{name: self.tables[kind] for name, kind in TABLES.items()},
            "undo": dict(enumerate(self.undo, 1)),
            "redo": dict(enumerate(self.redo, 1)),
        }


class Sealed(Struct):
    path: Path
    data: bytes
    records: dict[int, Any]  # in today's format, whatever that of its bytes
    format: int = FORMAT


def read_document(path: Path, data: bytes, copies: Callable[[str], Iterable[Path]]) -> Document:
    """An older one is migrated in memory. `copies` gives the places where a sealed file may be."""
    raw = _decode(path, data, dict[str, Raw])
    version = _version(path, raw, "campaign")
    header = _table(path, raw, "campaign", Header)[1]
    if header.rules not in RULE_SETS:
        raise Damaged(f"{path} is not a ForeSight campaign.")
    chain = Chain(RULE_SETS[header.rules])
    if version < FORMAT:
        roster = _first_json(copies(header.roster)) if is_sealed(header.roster) else {}
        raw = _migrated(path, data, lambda tables: chain.campaign(version, tables, roster))
        header = _table(path, raw, "campaign", Header)[1]
    tables: Tables = {
        kind: _table(path, raw, name, variant(chain.rules, kind))
        if name in raw or name in header.tables
        else {}
        for name, kind in TABLES.items()
    }
    undo, redo = (tuple(_table(path, raw, name, Step).values()) for name in ("undo", "redo"))
    others = {name: raw[name] for name in header.tables if name in raw and name not in TABLES}
    document = Document(header, tables, undo, redo, chain, others)
    if not all(map(is_sealed, document.files)):
        raise Damaged(f"{path} is damaged: it names a file that is not the campaign's.")
    return document


def campaign_of(path: Path, document: Document, sealed: Mapping[int, Character] | None) -> Campaign:
    """`sealed` is None when the roster file is lost."""
    characters = {**(_stand_ins(document) if sealed is None else sealed)}
    characters.update(document.tables[Character])
    for id_ in document.header.removed:
        characters.pop(id_, None)
    tables: Tables = {**document.tables, Character: dict(sorted(characters.items()))}
    campaign = Campaign(RULE_SETS[document.header.rules], tables, document.header.serial)
    if flaw := flaw_in(campaign):
        raise Damaged(f"{path} is damaged: {flaw}.")
    return campaign


def _stand_ins(document: Document) -> dict[int, Character]:
    """A fight needs someone in each of its places. Any of them may have been hidden."""
    kind = variant(document.chain.rules, Character)
    fighting = (each.who for each in document.tables[Combatant].values() if each.out != "left")
    return {id_: kind(id_, f"Lost{id_}", "npc", hidden=True) for id_ in fighting}


def is_sealed(name: str) -> bool:
    return bool(_SEALED_NAME.fullmatch(name))


def new_sealed_name(kind: str) -> str:
    return f"{kind}-{os.urandom(8).hex()}.json"


def encode_sealed(name: str, records: Mapping[int, Any]) -> bytes:
    table, _ = _SEALED[name.partition("-")[0]]
    return msgspec.json.encode({"file": {1: Version(FORMAT)}, table: records})


def read_sealed(path: Path, chain: Chain) -> Sealed:
    """Every sealed file is decoded here, be it the campaign's or a backup's."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Damaged(f"{path} cannot be read: {error.strerror}.") from error
    table, kind = _SEALED[path.name.partition("-")[0]]
    raw = _decode(path, data, dict[str, Raw])
    # Format 1 did not mark its sealed files.
    version = _version(path, raw, "file") if "file" in raw else 1
    if version < FORMAT:
        raw = _migrated(path, data, lambda tables: chain.sealed(version, tables))
    own = variant(chain.rules, Character) if kind is Character else kind
    records: dict[int, Any] = _table(path, raw, table, own)
    if kind is Step:
        whole = list(records) == [1] and bool(_decode(path, records[1].patches, Patches))
    else:
        whole = all(id_ == record.id for id_, record in records.items())
    if not whole or (kind is Entry and len(records) != PAGE):
        raise Damaged(f"{path} is damaged: some of its records are missing.")
    return Sealed(path, data, records, version)


def first_sound(paths: Iterable[Path], chain: Chain) -> Sealed | None:
    for path in paths:
        with suppress(Damaged):
            return read_sealed(path, chain)
    return None


def _version(path: Path, raw: dict[str, Raw], table: str) -> int:
    version = _table(path, raw, table, Version).get(1)
    if version is None:
        raise Damaged(f"{path} is not a ForeSight campaign.")
    if version.format > FORMAT:
        newer = f"a newer version of ForeSight TUI (save format {version.format})"
        raise Damaged(f"{path} is from {newer}.")
    return version.format


def _first_json(paths: Iterable[Path]) -> PlainTables:
    for path in paths:
        with suppress(OSError, Damaged):
            return _decode(path, path.read_bytes(), PlainTables)
    return {}


def _migrated(
    path: Path, data: bytes, migrate: Callable[[PlainTables], PlainTables]
) -> dict[str, Raw]:
    try:
        tables = migrate(_decode(path, data, PlainTables))
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        # Plain JSON has no schema, so this is how a record of the wrong shape comes to light.
        raise Damaged(f"{path} is damaged: it cannot be upgraded ({error!r}).") from error
    return {name: Raw(msgspec.json.encode(records)) for name, records in tables.items()}


def _table[T](path: Path, raw: dict[str, Raw], name: str, kind: type[T]) -> dict[int, T]:
    if name not in raw:
        raise Damaged(f"{path} is damaged: it has no {name} table.")
    if raw[name] == _NO_RECORDS:  # a decoder is slow to make
        return {}
    return _decode(path, raw[name], dict[int, kind])  # type: ignore[valid-type]


def _decode[T](path: Path, data: bytes | Raw, kind: type[T]) -> T:
    if not data:
        raise Damaged(f"{path} is empty.")
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(f"{path} is damaged: {error}.") from error
