"""The pages of an .xlsx or .ods file.

A tiny file can ask the library for gigabytes, with one far-away cell or one long text used a
million times, and the library then ends the process. So it runs in another, with little memory.
"""

import io
import os
import resource
import subprocess
import sys
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec
lazy from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
)

from foresight_tui.errors import Refusal
from foresight_tui.exchange.grid import Grid, Row, Tally
from foresight_tui.text import clean

MOST_UNPACKED = 200 * 2**20  # a million cells take 130 MB of an .ods file's XML
MOST_MEMORY = 768 * 2**20
MOST_SECONDS = 60


def spreadsheet_grids(file: str, data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise _damaged(file) from error
    if unpacked > MOST_UNPACKED:
        raise Refusal(f"{file} unpacks to more than the {MOST_UNPACKED // 2**20} MB that it may.")
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__, file],
            input=data,
            capture_output=True,
            timeout=MOST_SECONDS,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        if done.returncode == 0:
            answer: list[Grid] | str = msgspec.json.decode(done.stdout, type=list[Grid] | str)
            if isinstance(answer, str):
                raise Refusal(answer)
            return answer
    raise _too_vast(file)


def _damaged(file: str) -> Refusal:
    return Refusal(
        f"{file} is not an .xlsx or .ods that can be read. It may be damaged, have a password, "
        "or have a cell far from the rest."
    )


def _too_vast(file: str) -> Refusal:
    return Refusal(
        f"{file} is too large once unpacked. Look for a cell far from the rest, or save it as CSV."
    )


def _grids(file: str, data: bytes) -> list[Grid]:
    tally = Tally(file)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        pages = [page.name for page in book.sheets_metadata if page.typ == SheetTypeEnum.WorkSheet]
        return [
            Grid(
                tally.take(_rows(book.get_sheet_by_name(page))),
                clean(page) if len(pages) > 1 else "",
            )
            for page in pages
        ]
    except CalamineError as error:
        raise (_too_vast if "limit" in str(error) else _damaged)(file) from error


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None:
        return
    left = sheet.start[1]
    # A cell merged down several rows is meant for each of them.
    tall: dict[int, list[tuple[int, int]]] = {}
    with suppress(MergedCellsNotSupported):
        for (top, column), (bottom, last) in sheet.merged_cell_ranges:
            if column == last:
                tall.setdefault(top, []).append((column, bottom))
    carried: dict[int, tuple[int, str]] = {}
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for index, row in enumerate(rows):
        if row.count("") == len(row):
            continue
        cells = [""] * left + [_text(cell) for cell in row]
        for column, (bottom, text) in carried.items():
            if index <= bottom:
                cells[column] = text
        carried |= {c: (bottom, cells[c]) for c, bottom in tall.get(index, ()) if c < len(cells)}
        yield index + 1, cells


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(getattr(cell, "value", cell))


def _answer(file: str) -> list[Grid] | str:
    # A tighter limit may be in force already, and macOS may refuse any.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        return _grids(file, sys.stdin.buffer.read())
    except Refusal as refusal:
        return str(refusal)


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.encode(_answer(sys.argv[1])))
