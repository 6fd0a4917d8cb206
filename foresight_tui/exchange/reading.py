"""Opens a file to import, and hands it to the reader for its kind."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from foresight_tui.campaign.editing import Editor
from foresight_tui.errors import Refusal
from foresight_tui.exchange.builder import read_builder
from foresight_tui.exchange.csv_cells import csv_grid
from foresight_tui.exchange.decoding import decoded
from foresight_tui.exchange.headings import Headings
from foresight_tui.exchange.incoming import (
    MOST_BYTES,
    MOST_ROWS,
    NoCharacters,
    Reading,
    too_large,
    too_many,
)
from foresight_tui.exchange.markdown_tables import has_table, markdown_grids
from foresight_tui.exchange.own_json import is_our_own, read_our_own
from foresight_tui.exchange.roster import read_roster
from foresight_tui.exchange.spreadsheet import spreadsheet_grids
from foresight_tui.text import clean

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A roster's title may be in brackets too.
_JSON = re.compile(r"""\s*(?:\[\s*)?\{\s*["}]""")


def read_file(path: Path, editor: Editor) -> Reading:
    name, ending = clean(path.name), path.suffix.lower()
    if path.is_dir():
        raise NoCharacters(clean(str(path)), "it is a folder with no roster or JSON in it")
    if not path.is_file():
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()  # says why, if it is only out of reach
        raise Refusal(f"There is no file at {clean(str(path))}.")
    if path.stat().st_size > MOST_BYTES:
        raise too_large(name)
    data, headings = path.read_bytes(), Headings(editor)
    if data.startswith(_OLD_OFFICE):
        raise Refusal(f"{name} is an old Office file, or has a password. Save it as plain .xlsx.")
    if data.startswith(_ZIP):
        return read_roster(name, spreadsheet_grids(name, data), headings)
    text, guess = decoded(name, data)
    if not text.strip():
        raise NoCharacters(name, "it is empty")
    if ending == ".json" or _JSON.match(text):
        reading = _read_json(name, text, editor)
    elif ending in (".md", ".markdown") or (ending not in (".csv", ".tsv") and has_table(text)):
        reading = read_roster(name, markdown_grids(name, text), headings)
    else:
        reading = read_roster(name, [csv_grid(name, text, headings)], headings)
    if guess:
        reading.remarks.insert(0, guess)
    return reading


def _read_json(file: str, text: str, editor: Editor) -> Reading:
    try:
        document: Any = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(f"{file} is not valid JSON: {error}.") from error
    if is_our_own(document):
        reading = read_our_own(file, document, editor.campaign)
    elif not isinstance(document, list):
        reading = read_builder(file, document, editor)
    elif len(document) > MOST_ROWS:
        raise too_many(file, MOST_ROWS, "characters")
    else:
        reading = Reading()
        for number, each in enumerate(document, 1):
            try:
                reading.extend(read_builder(f"{file}, item {number}", each, editor))
            except NoCharacters:
                reading.remarks.append(f"{file}: ignored item {number}, which is no character.")
    if not reading.characters:
        raise NoCharacters(file, "nothing in its list is one")
    return reading
