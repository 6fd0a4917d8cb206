"""Reads characters from tables, whatever kind of file they came in."""

import re
from decimal import Decimal

from msgspec.structs import replace

from foresight_tui.campaign import values
from foresight_tui.campaign.editing import LISTS
from foresight_tui.errors import Refusal
from foresight_tui.exchange.grid import Grid, Row, column_letters
from foresight_tui.exchange.headings import (
    CHARACTER,
    NOT_SKILLS,
    OF_THINGS,
    OFTEN_OF_THINGS,
    Headings,
    squashed,
)
from foresight_tui.exchange.incoming import (
    MOST_COLUMNS,
    MOST_ROWS,
    Edit,
    Incoming,
    NoCharacters,
    Reading,
    read_item,
    too_many,
)
from foresight_tui.exchange.layout import Table, tables_in
from foresight_tui.exchange.roster_export import is_our_header
from foresight_tui.text import LONGEST_NAME, clean, fold, listing, quote

# Nan and Na are names.
_BLANKS = {"", "-", "–", "—", *"n/a N/A N/a na NA #N/A #n/a null Null NULL nan NaN NAN".split()}
_SCORE = re.compile(r"[0-9]+ ?x ?[0-9]+")
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]{1,20})?[eE][-+][0-9]{1,2}")
_KINDS = {
    **dict.fromkeys(("player", "playercharacter"), "pc"),
    **dict.fromkeys(("nonplayer", "nonplayercharacter"), "npc"),
}
_LISTED = (*LISTS, "weapon", "armour")
_TEXTS = ("alias", "about", "background", "notes")
MOST_LISTED = 20


def read_roster(file: str, grids: list[Grid], headings: Headings) -> Reading:
    tables: list[list[Incoming]] = []
    remarks: list[str] = []
    why = "it has no header row with a column called name"
    for grid in grids:
        page = f"{file}, {grid.page}" if grid.page else file
        ignored: list[Row] = []
        for table in tables_in(grid, headings, ignored):
            reader = _TableReader(page, table, headings)
            if reader.things:
                why = f"its columns, such as {listing(reader.things)}, are those of things"
                ignored += table.rows
            else:
                tables.append(reader.read(grid.delimiter))
                remarks += reader.remarks
        if ignored:
            rows = (f"row {n} {quote(clean(next(filter(None, c))))}" for n, c in sorted(ignored))
            remarks.append(f"{page}: ignored {listing(rows, most=MOST_LISTED)}.")
        if any(headings.is_name(cell) for _, cells in ignored[-2:] for cell in cells):
            why = "it has a header and nobody under it"
    if not any(tables):
        raise NoCharacters(file, why)
    if sum(map(len, tables)) > MOST_ROWS:
        raise too_many(file, MOST_ROWS, "rows")
    return Reading(_joined(tables), list(dict.fromkeys(remarks)))


def _joined(tables: list[list[Incoming]]) -> list[Incoming]:
    """One table may have someone's attributes, and another their skills."""
    joined: list[Incoming] = []
    earlier: dict[str, int] = {}
    for table in tables:
        start = len(joined)
        for each in table:
            at = earlier.get(fold(each.name))
            if at is not None and _complete_each_other(first := joined[at], each):
                joined[at] = replace(
                    first,
                    edits=first.edits + each.edits,
                    lists=first.lists | each.lists,
                    covers=first.covers | each.covers,
                )
            else:
                joined.append(each)
        earlier |= {fold(each.name): at for at, each in enumerate(joined[start:], start)}
    return joined


def _complete_each_other(first: Incoming, second: Incoming) -> bool:
    given = {edit.key: edit.value for edit in first.edits}
    return all(given.get(edit.key, edit.value) == edit.value for edit in second.edits) and all(
        first.lists.get(kind, items) == items for kind, items in second.lists.items()
    )


class _TableReader:
    def __init__(self, page: str, table: Table, headings: Headings) -> None:
        self.page, self.table, self.headings = page, table, headings
        self.titles = [clean(title) for title in table.header]
        # Our own export spells everything exactly, so nothing in it is second-guessed.
        self.ours = is_our_header(table.header)
        self.remarks: list[str] = []
        for _, cells in table.rows:
            cells += [""] * (len(self.titles) - len(cells))
        self.names = self._name_column()

    @property
    def things(self) -> list[str]:
        """The headings that show a list of weapons or the like."""
        known = [self.headings.exact(title) or self.headings.likely(title) for title in self.titles]
        things = [title for title in self.titles if squashed(title) in OF_THINGS | OFTEN_OF_THINGS]
        if len(things) == 1 and squashed(things[0]) in OFTEN_OF_THINGS:
            return []
        signs = sum(":" in key or key in ("alias", "wounds", "weapon") for key in known)
        has_attribute = any(key.startswith("attribute:") for key in known)
        return [] if self.ours or has_attribute or signs >= len(things) else things

    def read(self, delimiter: str) -> list[Incoming]:
        self._check_overflow(delimiter)
        keys = self._keys()
        covers = frozenset(LISTS.get(key, key) for key in keys.values() if key in _LISTED)
        characters, nameless = [], []
        for number, cells in self.table.rows:
            place = f"{self.page}, {self.table.where(number)}"
            if cells[self.names]:
                characters.append(self._character(place, cells, keys, covers))
            elif sum(map(bool, cells)) > 1 and any(cells[column] for column in keys):
                raise Refusal(f"{place}, {self.titles[self.names]}: there is no name.")
            else:
                nameless.append(f"{self.table.where(number)} {quote(clean(max(cells)))}")
        self._remark("ignored {}, with no name", nameless)
        gaps = [
            f"{self.titles[column]} in {self.table.where(number)}"
            for column, key in keys.items()
            if key.startswith("attribute:") and self._filled(column)
            for number, cells in self.table.rows
            if cells[self.names] and cells[column] in _BLANKS
        ]
        if gaps and self.headings.editor.campaign.rules.book:
            self.remarks.append(f"{self.page}: there is no number for {listing(gaps, 'or')}.")
        return characters

    def _character(
        self, place: str, cells: list[str], keys: dict[int, str], covers: frozenset[str]
    ) -> Incoming:
        edits, lists = [], {}
        for column, key in keys.items():
            cell = cells[column]
            if cell in _BLANKS and not (cell and self.ours and key in _TEXTS):
                continue
            if key in LISTS and fold(cell) != "none":
                item = values.valued if self.ours else read_item
                lists[LISTS[key]] = [*map(item, values.items(cell))]
            elif key == "kind":
                edits.append(Edit(self.titles[column], key, _KINDS.get(squashed(cell), cell)))
            else:
                edits.append(Edit(self.titles[column], key, _written_out(cell)))
        return Incoming(place, cells[self.names], edits, lists, source="roster", covers=covers)

    def _filled(self, column: int) -> list[str]:
        return [cell for _, cells in self.table.rows if (cell := cells[column]) not in _BLANKS]

    def _name_column(self) -> int:
        def rank(column: int) -> tuple[bool, bool]:
            # A Character column may instead hold a rating, or say what someone is like.
            cells = self._filled(column)
            named = {cell for cell in cells if not (cell[0].islower() or values.is_number(cell))}
            return 2 * len(named) > len(cells), squashed(self.titles[column]) in CHARACTER

        columns = [n for n, title in enumerate(self.titles) if self.headings.is_name(title)]
        return max(columns, key=rank) if len(columns) > 1 else columns[0]

    def _check_overflow(self, delimiter: str) -> None:
        """In CSV, a cell past the last column means that others may be in the wrong one."""
        width, strays = len(self.titles), []
        for number, cells in self.table.rows:
            if delimiter and any(cells[width:]):
                raise Refusal(
                    f"{self.page}, row {number}: {quote(clean(cells[-1]))} has no column. "
                    f"Put quotes around any text that holds a {delimiter!r}."
                )
            strays += [f"{quote(clean(cell))} in row {number}" for cell in cells[width:] if cell]
            del cells[width:]
        self.table.rows = [row for row in self.table.rows if any(row[1])]
        self._remark("ignored {}, under no heading", strays)

    def _keys(self) -> dict[int, str]:
        keys: dict[int, str] = {}
        new, guessed, ignored = [], [], []
        for column, title in enumerate(self.titles):
            filled = self._filled(column)
            key = "" if column == self.names else self.headings.exact(title)
            if column == self.names or not (filled or key in (*_LISTED, *_TEXTS)):
                continue
            numbers = 2 * sum(map(_is_rating, set(filled))) >= len(set(filled))
            likely = "" if key or self.ours else self.headings.likely(title)
            if likely and (numbers or ":" not in likely):
                key = likely
                guessed.append(f"{title} as {key.rpartition(':')[2]}")
            elif not key and numbers and _may_be_a_skill(title):
                key = self.headings.exact(f"skill:{title}")
                new.append(title)
            if not key:
                ignored.append(title or self._unheaded(column, filled[0]))
            elif filled and any(fold(key) == fold(k) and self._filled(c) for c, k in keys.items()):
                raise Refusal(
                    f"{self.page} has two columns for {quote(title)}. Delete or rename one."
                )
            else:
                keys[column] = key
        self._remark("read {}", guessed, MOST_COLUMNS)
        self._remark("took {} as new skills", new, MOST_COLUMNS)
        self._remark("ignored {}", ignored, MOST_COLUMNS)
        return keys

    def _unheaded(self, column: int, first: str) -> str:
        if self.table.turned:
            return f"the row with {quote(clean(first))}"
        return f"column {column_letters(self.table.left + column)}"

    def _remark(self, form: str, items: list[str], most: int = MOST_LISTED) -> None:
        if items:
            self.remarks.append(f"{self.page}: {form.format(listing(items, most=most))}.")


def _may_be_a_skill(title: str) -> bool:
    is_index = title.lower().startswith("unnamed:")  # as pandas heads its row numbers
    return squashed(title) not in NOT_SKILLS and len(title) <= LONGEST_NAME and not is_index


def _is_rating(cell: str) -> bool:
    return values.is_number(_written_out(cell)) or bool(_SCORE.fullmatch(values.plain(cell)))


def _written_out(cell: str) -> str:
    """Spreadsheets may write 17 as 1.7E+01."""
    if len(cell) > 3 and _EXPONENT.fullmatch(cell):
        return f"{Decimal(cell).normalize():f}"
    return cell
