"""Characters as a CSV roster, which imports back."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from foresight_tui.campaign.abilities import attribute
from foresight_tui.campaign.character import Character, CurrentCharacter, FirstCharacter
from foresight_tui.campaign.editing import LISTS, Editor
from foresight_tui.campaign.sheet import Value, sheet_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.exchange.csv_cells import csv_text
from foresight_tui.exchange.headings import NAMES, NOT_SKILLS, SPELLINGS, squashed
from foresight_tui.rules.foresight.first.gear import FirstWeapon
from foresight_tui.rules.foresight.gear import Weapon
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import LONGEST_NAME, fold

_FIRST, _LAST = ["name", "kind"], ["gear", "alias", "about", "notes"]


def is_our_header(header: list[str]) -> bool:
    return header[: len(_FIRST)] == _FIRST and header[-len(_LAST) :] == _LAST


def write_roster(campaign: Campaign, characters: Sequence[Character]) -> str:
    editor = Editor(campaign)
    rows = [dict(_cells(editor, character)) for character in characters]
    middle = [c for c in dict.fromkeys(c for row in rows for c in row) if c not in _FIRST + _LAST]
    header = [*_FIRST, *middle, *_LAST]
    return csv_text([header, *([row.get(column, "") for column in header] for row in rows)])


def left_out(campaign: Campaign, character: Character) -> list[str]:
    """The names of whatever has too many numbers for a cell. Our JSON keeps it."""
    if not (book := campaign.rules.book):
        return []
    spells = character.spells if isinstance(character, CurrentCharacter) else ()
    return [
        *(each.name for each in character.weapons if _unused(each) not in book.weapons),
        *(each.name for each in character.armour if each not in book.armours),
        *(each.name for each in spells),
    ]


def _unused(weapon: Weapon) -> Weapon:
    return replace(weapon, fired=0, jammed=False) if isinstance(weapon, FirstWeapon) else weapon


def _cells(editor: Editor, character: Character) -> Iterator[tuple[str, str]]:
    book = editor.campaign.rules.book
    if book:
        yield from ((code, str(attribute(character, code))) for code in book.attributes)
    for value in sheet_of(editor.campaign, character):
        if cell := _cell(editor, character, value):
            yield _column(editor, value), cell
    if isinstance(character, FirstCharacter):
        yield from ((slot, str(level)) for slot, level in character.slots.items())
    yield from _lists(character)
    if book:
        for column, carried, stock in (
            ("weapons", character.weapons, book.weapons),
            ("armour", character.armour, book.armours),
        ):
            known = {item.name for item in stock}
            if stocked := [item.name for item in carried if item.name in known]:
                yield column, "; ".join(stocked)


def _cell(editor: Editor, character: Character, value: Value) -> str:
    if value.section == "Skills" and value.typed and editor.campaign.rules.book:
        bef = character.skills[value.label].bef
        return value.shown.split()[0] + ("" if bef is None else f"x{bef}")
    if value.section in ("Attributes", "Skills", "Counters") or value.key in ("name", "alias"):
        return value.typed
    if value.section == "Notes":
        return str(getattr(character, value.key))
    if value.section in ("Condition", "Details"):
        return "" if value.faint else value.typed
    return value.typed if value.key.startswith(("talent:", "pool:", "weave:", "design:")) else ""


def _lists(character: Character) -> Iterator[tuple[str, str]]:
    for column, kind in LISTS.items():
        items = []
        for trait in (each for each in character.traits if each.kind == kind):
            if ";" in trait.name and len(trait.name) <= LONGEST_NAME:
                yield f"{kind}:{trait.name}", str(trait.value)
            else:
                items.append(f"{trait.name} {trait.value:+}")
        # A list is split at its commas unless it has a semicolon.
        if len(items) == 1 and "," in items[0]:
            yield column, f"{items[0]};"
        elif items:
            yield column, "; ".join(items)


def _column(editor: Editor, value: Value) -> str:
    """The plain label, wherever any campaign would read that back as the same thing."""
    label, key = value.label, value.key
    if key == "fatigue" and editor.campaign.offers(Feature.STAMINA):
        return "fatigue points"
    if ":" not in key or editor.ratings.get(fold(label)) == key:
        return label
    taken = {*map(squashed, (*editor.keys, *editor.ratings)), *NOT_SKILLS, *NAMES, *SPELLINGS}
    return label if key.startswith("skill:") and squashed(label) not in taken else key
