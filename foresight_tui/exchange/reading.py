"""Opens a file to import, and hands it to the reader for its kind."""

from pathlib import Path
from typing import Any

import msgspec

from foresight_tui.campaign.editing import Editor
from foresight_tui.errors import Refusal
from foresight_tui.exchange.builder import read_builder
from foresight_tui.exchange.incoming import MOST_BYTES, MOST_ROWS, Reading
from foresight_tui.exchange.own_json import is_our_own, read_our_own
from foresight_tui.exchange.roster_csv import read_roster
from foresight_tui.text import clean


def read_file(path: Path, editor: Editor) -> Reading:
    from charset_normalizer import from_bytes

    name = clean(path.name)
    if not path.is_file():
        raise Refusal(f"There is no file at {clean(str(path))}.")
    if path.stat().st_size > MOST_BYTES:
        raise Refusal(f"{name} is larger than the 20 MB that an import may be.")
    # Without this list, short Windows files are misread.
    decoded = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None or "\0" in (text := str(decoded).lstrip("\ufeff")):
        raise Refusal(f"{name} is not a text file. Save it as CSV or JSON.")
    if not text.strip():
        raise Refusal(f"{name} is empty.")
    if path.suffix.lower() != ".json" and not text.lstrip().startswith(("{", "[")):
        return read_roster(name, text, editor)
    try:
        document: Any = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"{name} is not valid JSON: {error}.") from error
    if is_our_own(document):
        return read_our_own(name, document, editor.campaign)
    if not isinstance(document, list):
        return read_builder(name, document, editor)
    if len(document) > MOST_ROWS:
        raise Refusal(f"{name} has more than the {MOST_ROWS:,} characters that an import may have.")
    readings = [
        read_builder(f"{name}, item {n}", each, editor) for n, each in enumerate(document, 1)
    ]
    return Reading(
        [character for reading in readings for character in reading.characters],
        [remark for reading in readings for remark in reading.remarks],
    )
