"""Rosters as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice

from foresight_tui.campaign import values
from foresight_tui.campaign.abilities import attribute
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.sheet import sheet_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.errors import Refusal
from foresight_tui.exchange.incoming import MOST_BYTES, MOST_ROWS, Edit, Incoming, Reading
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import clean, clean_name, fold, listing, quote

MOST_COLUMNS = 200
MOST_CELLS = 1_000_000
TITLE_ROWS = 50
_NAME_COLUMNS = ("name", "character", "character name")
_SPELLINGS = {"type": "kind", "fatigue points": "fatigue", "description": "about"}
_NOT_SKILLS = ("age", "id", "#", "no", "no.", "number", "row", "index", "height", "weight", "xp")
_BLANKS = ("", "-", "–", "—", "n/a", "na", "#n/a", "null", "nan")
# A spreadsheet runs a cell that starts so, unless an apostrophe goes first.
_FORMULA = re.compile(r"'*[=+\-@]")
_SCORE = re.compile(r"[0-9]+ ?x ?[0-9]+")
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]{1,20})?[eE][-+][0-9]{1,2}")
_SUMS = ("total", "totals", "grand total", "sum", "average", "mean")
Row = tuple[int, list[str]]


def read_roster(file: str, text: str, editor: Editor) -> Reading:
    csv.field_size_limit(MOST_BYTES)
    delimiter, (line, header) = _header(file, text)
    if len(header) > MOST_COLUMNS:
        raise Refusal(f"{file} has more than the {MOST_COLUMNS} columns that a roster may have.")
    body = (row for row in _rows(file, text, delimiter) if row[0] > line and row[1] != header)
    rows = list(islice(body, min(MOST_ROWS, MOST_CELLS // len(header)) + 1))
    if len(rows) <= MOST_ROWS and len(rows) * len(header) > MOST_CELLS:
        raise Refusal(f"{file} has more than the {MOST_CELLS:,} cells that an import may have.")
    if len(rows) > MOST_ROWS:
        raise Refusal(f"{file} has more than the {MOST_ROWS:,} rows that an import may have.")
    if not rows:
        raise Refusal(f"{file} has a header but no characters.")
    for number, cells in rows:
        if len(cells) > len(header):
            raise Refusal(
                f"{file}, row {number}: {quote(clean(cells[-1]))} has no column. "
                f"Put quotes around any text that holds a {delimiter!r}."
            )
        cells += [""] * (len(header) - len(cells))
    reading = Reading([])
    names = next(n for name in _NAME_COLUMNS for n, cell in enumerate(header) if fold(cell) == name)
    while rows and _is_footer(rows[-1][1], names):
        reading.remarks.append(f"{file}: ignored row {rows.pop()[0]}, which is no character.")
    titles = [clean(title) for title in header]
    keys = _column_keys(file, header, names, rows, editor, reading.remarks)
    for number, cells in rows:
        place = f"{file}, row {number}"
        if not cells[names]:
            raise Refusal(f"{place}, {header[names]}: there is no name.")
        edits = [
            Edit(titles[column], key, _written_out(cells[column]))
            for column, key in keys.items()
            if cells[column].lower() not in _BLANKS
        ]
        reading.characters.append(Incoming(place, cells[names], edits))
    gaps = [
        f"{titles[column]} in row {number}"
        for column, key in keys.items()
        if key.startswith("attribute:") and editor.campaign.rules.book
        for number, cells in rows
        if cells[column].lower() in _BLANKS
    ]
    if gaps:
        reading.remarks.append(f"{file}: there is no number for {listing(gaps, 'or')}.")
    return reading


def _is_footer(cells: list[str], names: int) -> bool:
    """A spreadsheet's sums, or a rule drawn under the table."""
    return fold(cells[names]).rstrip(":") in _SUMS or not any(map(str.isalnum, "".join(cells)))


def _written_out(cell: str) -> str:
    """Spreadsheets may write 17 as 1.7E+01."""
    return f"{Decimal(cell).normalize():f}" if _EXPONENT.fullmatch(cell) else cell


def _rows(file: str, text: str, delimiter: str, strict: bool = True) -> Iterator[Row]:
    """Numbered as a spreadsheet would, without the empty ones."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if not any(row):
                continue
            cells = [_unguarded(cell.strip()) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield number, cells
    except csv.Error as error:
        raise Refusal(f"{file}, row {number + 1}: a quotation mark is out of place.") from error


def _header(file: str, text: str) -> tuple[str, Row]:
    """The widest row near the top with a name column. Any above it are titles."""
    candidates = [
        (delimiter, row)
        for delimiter in ",;\t|"
        for row in islice(_rows(file, text[:100_000], delimiter, strict=False), TITLE_ROWS)
        if any(fold(cell) in _NAME_COLUMNS for cell in row[1] if len(cell) < 40)
    ]
    if not candidates:
        raise Refusal(f"{file} has no header row with a column called name.")
    return max(candidates, key=lambda found: (len(found[1][1]), -found[1][0]))


def _column_keys(
    file: str, header: list[str], names: int, rows: list[Row], editor: Editor, remarks: list[str]
) -> dict[int, str]:
    keys: dict[int, str] = {}
    new, ignored = [], []
    for column, title in enumerate(map(clean, header)):
        filled = [cells[column] for _, cells in rows if cells[column].lower() not in _BLANKS]
        if column == names or not filled:
            continue
        # In a roster, a skill's name is the skill even where a condition shares it.
        key = editor.ratings.get(fold(title), "") if editor.campaign.rules.book else ""
        key = key or (title and editor.exact_key(_SPELLINGS.get(fold(title), title)))
        numbers = sum(
            values.is_number(c) or bool(_SCORE.fullmatch(values.plain(c))) for c in filled
        )
        if not key and title and fold(title) not in _NOT_SKILLS and 2 * numbers >= len(filled):
            key = editor.exact_key(f"skill:{clean_name(title)}")
            new.append(title)
        if not key:
            ignored.append(title or f"column {column + 1}")
        elif fold(key) in map(fold, keys.values()):
            raise Refusal(f"{file} has two columns for {quote(title)}. Delete or rename one.")
        else:
            keys[column] = key
    if new:
        remarks.append(f"{file}: took {listing(new, most=MOST_COLUMNS)} as new skills.")
    if ignored:
        remarks.append(f"{file}: ignored {listing(ignored, most=MOST_COLUMNS)}.")
    return keys


def write_roster(campaign: Campaign, characters: Sequence[Character]) -> str:
    editor = Editor(campaign)
    rows = [_row(campaign, character, editor) for character in characters]
    first, last = ["name", "kind"], ["gear", "alias", "about", "notes"]
    middle = [c for c in dict.fromkeys(c for row in rows for c in row) if c not in first + last]
    out = io.StringIO()
    writer = csv.DictWriter(out, [*first, *middle, *last])
    writer.writerow({column: _guarded(column) for column in writer.fieldnames})
    writer.writerows({column: _guarded(cell) for column, cell in row.items()} for row in rows)
    return out.getvalue()


def _row(campaign: Campaign, character: Character, editor: Editor) -> dict[str, str]:
    row = {"name": character.name, "kind": str(character.kind)}
    if book := campaign.rules.book:
        row |= {code: str(attribute(character, code)) for code in book.attributes}
    for value in sheet_of(campaign, character):
        if value.section in ("Attributes", "Skills", "Condition") and value.key and value.typed:
            skill = character.skills.get(value.label) if value.section == "Skills" else None
            cell = value.typed
            if skill and book:
                cell = value.shown.split()[0] + ("" if skill.bef is None else f"x{skill.bef}")
            elif value.faint and value.section == "Condition":
                continue
            row[_column(campaign, value.label, value.key, editor)] = cell
    row |= {slot: str(level) for slot, level in character.slots.items()}
    for kind, column in (
        ("gear", "gear"),
        ("field", "fields"),
        ("familiarity", "familiarities"),
        ("quirk", "quirks"),
    ):
        if traits := [f"{t.name} {t.value:+}" for t in character.traits if t.kind == kind]:
            row[column] = "; ".join(traits) + ";" * ("," in traits[0] and len(traits) == 1)
    if book:
        # Made-up weapons and armour have too many numbers for a cell. Our JSON keeps them.
        for column, carried, stock in (
            ("weapons", character.weapons, book.weapons),
            ("armour", character.armour, book.armours),
        ):
            known = {item.name for item in stock}
            if stocked := [item.name for item in carried if item.name in known]:
                row[column] = "; ".join(stocked)
    return row | {"alias": character.alias, "about": character.about, "notes": character.notes}


def _column(campaign: Campaign, label: str, key: str, editor: Editor) -> str:
    """The plain label, wherever any campaign would read that back as the same thing."""
    if key == "fatigue" and campaign.offers(Feature.STAMINA):
        return "fatigue points"
    if ":" not in key or editor.ratings.get(fold(label)) == key:
        return label
    taken = fold(label) in (
        *editor.keys,
        *editor.ratings,
        *_NOT_SKILLS,
        *_NAME_COLUMNS,
        *_SPELLINGS,
    )
    return label if key.startswith("skill:") and not taken else key


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
