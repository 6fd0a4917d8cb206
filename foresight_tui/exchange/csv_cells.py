"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from foresight_tui.errors import Refusal
from foresight_tui.exchange.grid import Grid, Row, Tally
from foresight_tui.exchange.headings import Headings
from foresight_tui.exchange.incoming import MOST_BYTES, MOST_COLUMNS

TITLE_ROWS = 50
# A spreadsheet runs a cell that starts so, unless an apostrophe goes first. One that splits at
# semicolons or tabs does not see our quotes, so for it a cell also starts after those.
_CELL_START = r"""((?:^|[;\t\n])[ "]*)"""
_FORMULA = re.compile(rf"{_CELL_START}(?='*[=+\-@])")
_GUARD = re.compile(rf"{_CELL_START}'(?='*[=+\-@])")


def csv_grid(file: str, text: str, headings: Headings) -> Grid:
    csv.field_size_limit(MOST_BYTES)

    def fit(delimiter: str) -> tuple[int, int]:
        top = islice(_rows(file, text[:100_000], delimiter, strict=False), TITLE_ROWS)
        rows = [[cell.strip() for cell in cells[:MOST_COLUMNS]] for _, cells in top]
        headers = [row for row in rows if any(map(headings.is_name, row))]
        known = sum(headings.is_known(cell) for row in rows for cell in row)
        return max(map(len, headers), default=0), known

    delimiter = max(",;\t|", key=fit)
    try:
        return Grid(Tally(file).take(_rows(file, text, delimiter)), delimiter=delimiter)
    except _StrayQuote:
        rows = _rows(file, _nicknames_quoted(text, delimiter), delimiter)
        return Grid(Tally(file).take(rows), delimiter=delimiter)


class _StrayQuote(Refusal):
    pass


def _nicknames_quoted(text: str, delimiter: str) -> str:
    """A typed cell such as `"Big" Jo` starts with a quotation mark, but is not a quoted cell."""
    ends = re.escape(delimiter) + r"\r\n"
    cells = rf'(?<![^{ends}]) *(?:(?P<typed>"[^"{ends}]+" [^"{ends}]+)(?![^{ends}])|(?:"[^"]*+")++)'

    def quoted(cell: re.Match[str]) -> str:
        return '"' + cell["typed"].replace('"', '""') + '"' if cell["typed"] else cell[0]

    return re.sub(cells, quoted, text)


def _rows(file: str, text: str, delimiter: str, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if any(row):
                yield number, [_GUARD.sub(r"\1", cell) if "'" in cell else cell for cell in row]
    except csv.Error as error:
        raise _StrayQuote(f"{file}, row {number + 1}: a quotation mark is out of place.") from error


def csv_text(rows: Iterable[list[str]]) -> str:
    out = io.StringIO()
    out.write("\ufeff")  # tells a spreadsheet that this is UTF-8
    plain, quoting = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_ALL)
    for row in rows:
        writer = quoting if ";" in "".join(row) else plain
        writer.writerow([_FORMULA.sub(r"\1'", cell) for cell in row])
    return out.getvalue()
