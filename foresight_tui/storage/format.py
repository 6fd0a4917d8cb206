"""The layout of campaign.json and its sealed files. docs/saves.md describes it."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.history import Patches, Step
from foresight_tui.campaign.soundness import flaw_in
from foresight_tui.campaign.state import TABLES, Campaign, Tables
from foresight_tui.errors import Refusal
from foresight_tui.rules.ruleset import RULE_SETS

FORMAT = 1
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
T = TypeVar("T")


class Damaged(Refusal):
    """A file that cannot be read, and so must not be written over."""


class Version(Struct):
    format: int


class Header(Struct, frozen=True):
    format: int
    rules: str
    serial: int
    sealed: tuple[str, ...] = ()  # the log's older pages, oldest first
    roster: str = ""  # characters that have not changed lately
    removed: tuple[int, ...] = ()  # those in the roster file that are gone


class Document(Struct):
    header: Header
    tables: Tables
    undo: tuple[Step, ...]
    redo: tuple[Step, ...]

    @property
    def files(self) -> set[str]:
        steps = (step.file for step in (*self.undo, *self.redo))
        return {*self.header.sealed, self.header.roster, *steps} - {""}

    def as_tinydb(self) -> dict[str, dict[Any, Any]]:
        return {
            "campaign": {1: self.header},
            **{name: self.tables[kind] for name, kind in TABLES.items()},
            "undo": dict(enumerate(self.undo, 1)),
            "redo": dict(enumerate(self.redo, 1)),
        }


class Sealed(Struct):
    path: Path
    data: bytes
    records: dict[int, Any]


def read_document(path: Path, data: bytes) -> Document:
    raw = _decode(path, data, dict[str, Raw])
    version = _table(path, raw, "campaign", Version).get(1, Version(0)).format
    if version > FORMAT:
        raise Damaged(f"{path} is from a newer version of ForeSight TUI (save format {version}).")
    header = _table(path, raw, "campaign", Header).get(1)
    tables: Tables = {kind: _table(path, raw, name, kind) for name, kind in TABLES.items()}
    if header is None or header.rules not in RULE_SETS:
        raise Damaged(f"{path} is not a ForeSight campaign.")
    undo, redo = (tuple(_table(path, raw, name, Step).values()) for name in ("undo", "redo"))
    document = Document(header, tables, undo, redo)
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
    fighting = (each.who for each in document.tables[Combatant].values() if each.out != "left")
    return {id_: Character(id_, f"Lost{id_}", "npc", hidden=True) for id_ in fighting}


def is_sealed(name: str) -> bool:
    return bool(_SEALED_NAME.fullmatch(name))


def new_sealed_name(kind: str) -> str:
    return f"{kind}-{os.urandom(8).hex()}.json"


def encode_sealed(name: str, records: Mapping[int, Any]) -> bytes:
    table, _ = _SEALED[name.partition("-")[0]]
    return msgspec.json.encode({table: records})


def read_sealed(path: Path) -> Sealed:
    """Every sealed file is decoded here, be it the campaign's or a backup's."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Damaged(f"{path} cannot be read: {error.strerror}.") from error
    table, kind = _SEALED[path.name.partition("-")[0]]
    records: dict[int, Any] = _table(path, _decode(path, data, dict[str, Raw]), table, kind)
    if kind is Step:
        whole = list(records) == [1] and bool(_decode(path, records[1].patches, Patches))
    else:
        whole = all(id_ == record.id for id_, record in records.items())
    if not whole or (kind is Entry and len(records) != PAGE):
        raise Damaged(f"{path} is damaged: some of its records are missing.")
    return Sealed(path, data, records)


def first_sound(paths: Iterable[Path]) -> Sealed | None:
    for path in paths:
        with suppress(Damaged):
            return read_sealed(path)
    return None


def _table(path: Path, raw: dict[str, Raw], name: str, kind: type[T]) -> dict[int, T]:
    if name not in raw:
        raise Damaged(f"{path} is damaged: it has no {name} table.")
    return _decode(path, raw[name], dict[int, kind])  # type: ignore[valid-type]


def _decode(path: Path, data: bytes | Raw, kind: type[T]) -> T:
    if not data:
        raise Damaged(f"{path} is empty.")
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(f"{path} is damaged: {error}.") from error
