"""Exports of the official web character builder."""

import re
from collections import Counter
from typing import Any

import msgspec
from msgspec import Struct, field

from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.values import whole
from foresight_tui.errors import Refusal
from foresight_tui.exchange.incoming import Edit, Incoming, Reading
from foresight_tui.rules.foresight.skills import ORDINARY
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import clean, fold, joined, listing, quote

MISSING_BASE = 6


class Named(Struct):
    name: str = ""


class Bought(Struct):
    level: int | None = None
    buy: int = 0  # the older name for level


class Background(Struct):
    attrs: dict[str, int] = {}
    skills: dict[str, int] = {}
    fields: list[Named | str] = []


class Export(Struct):
    name: str = ""
    concept: str = ""
    age: str | int | float = ""
    wealth: str = ""
    base: dict[str, int] = {}
    bonus: dict[str, int] = field(default={}, name="buyBonus")
    skills: dict[str, Bought] = {}
    fields: list[Named | str] = field(default=[], name="field")
    ltf: list[Named | str] = []
    quirk: list[Named | str] = []
    gear: str | list[Named | str] = ""
    bfs: list[Background] = []
    wound: int = 0
    exh: dict[str, int] = {}
    shaken: bool = False
    stunned: bool = False


_SPELLINGS = {
    name.lower(): name
    for kind in (Named, Bought, Background, Export)
    for name in kind.__struct_encode_fields__
}
_COUNTED = re.compile(r"(base|buyBonus|exh|bfs\.\d+\.(attrs|skills))\..*|skills\..*\.(level|buy)")
_NAMED_TABLES = ("base", "buyBonus", "skills", "attrs", "exh")


def read_builder(place: str, document: Any, editor: Editor) -> Reading:
    if not editor.campaign.offers(Feature.EXHAUSTION):
        raise Refusal(f"{place}: the builder makes characters for today's ForeSight only.")
    try:
        tidied = _tidied(document)
        _check_numbers(place, tidied)
        export = msgspec.convert(tidied, Export, strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Refusal(
            f"{place} is not a builder export: {str(error).replace('$.', '')}."
        ) from error
    if not tidied.keys() & set(Export.__struct_encode_fields__):
        raise Refusal(f"{place} is not a builder export: it has no name, base or skills.")
    reading = Reading([])
    edits = [
        *_attributes(place, export, editor),
        *_skills(place, export, editor, reading.remarks),
        Edit(
            "field", "fields", _lines([*export.fields, *(f for b in export.bfs for f in b.fields)])
        ),
        Edit("ltf", "familiarities", _lines(export.ltf)),
        Edit("quirk", "quirks", _lines(export.quirk)),
        Edit("gear", "gear", _lines(export.gear)),
        Edit(
            "concept",
            "about",
            joined(export.concept, f"age {export.age}" * bool(export.age), export.wealth),
        ),
        Edit("wound", "wounds", str(export.wound)),
        *(
            Edit(f"exh.{t}", editor.exact_key(f"track:{t}"), str(n))
            for t, n in export.exh.items()
            if n
        ),
        Edit("shaken", "shaken", str(export.shaken)),
        Edit("stunned", "stunned", str(export.stunned)),
    ]
    # An export with no name goes by its file's.
    name = export.name.strip() or place.rpartition(".")[0] or place
    reading.characters.append(Incoming(place, name, edits, kind="pc"))
    return reading


def _tidied(value: Any, keys_are_names: bool = False) -> Any:
    """A null is as good as missing, and the case of a key does not matter."""
    if isinstance(value, list):
        return [_tidied(item) for item in value if item is not None]
    if not isinstance(value, dict):
        return value
    spelled = (
        (key if keys_are_names else _SPELLINGS.get(key.strip().lower(), key), item)
        for key, item in value.items()
        if item is not None and item != ""
    )
    return {
        key: _tidied(item, not keys_are_names and key in _NAMED_TABLES) for key, item in spelled
    }


def _check_numbers(place: str, value: Any, path: str = "") -> None:
    """Here, because the schema's own errors do not say which attribute or skill it was."""
    if isinstance(value, list | dict):
        for key, item in enumerate(value) if isinstance(value, list) else value.items():
            _check_numbers(place, item, f"{path}.{key}" if path else str(key))
    elif _COUNTED.fullmatch(path):
        whole(f"{place}, {clean(path)}: this", clean(str(value)))


def _attributes(place: str, export: Export, editor: Editor) -> list[Edit]:
    totals = {f"attribute:{code}": MISSING_BASE for code in editor.campaign.book.attributes}
    for table in (export.base, export.bonus, *(background.attrs for background in export.bfs)):
        for code, amount in table.items():
            key = editor.ratings.get(fold(code), "")
            if key not in totals:
                raise Refusal(f"{place}: {quote(clean(code))} is not an attribute.")
            totals[key] += amount - MISSING_BASE * (table is export.base)
    return [Edit(key.partition(":")[2], key, _absolute(total)) for key, total in totals.items()]


def _skills(place: str, export: Export, editor: Editor, remarks: list[str]) -> list[Edit]:
    levels: Counter[str] = Counter()
    for name, bought in export.skills.items():
        levels[editor.exact_key(f"skill:{name}")] += (
            bought.buy if bought.level is None else bought.level
        )
    for background in export.bfs:
        for name, level in background.skills.items():
            levels[editor.exact_key(f"skill:{name}")] += level
    edits, unknown = [], []
    for key, level in levels.items():
        name = key.partition(":")[2]
        if name in editor.campaign.book.skills:
            edits.append(Edit(f"skills.{name}", key, f"L{level}"))
        elif level:
            edits.append(Edit(f"skills.{name}", key, _absolute(ORDINARY + level)))
            unknown.append(name)
    if unknown:
        remarks.append(f"{place}: with no formula here, {listing(unknown)} got {ORDINARY} + level.")
    return edits


def _absolute(number: int) -> str:
    """A sign would read as a change to the present value."""
    return str(number) if number >= 0 else f"minus {-number}"


def _lines(items: str | list[Named | str]) -> str:
    if isinstance(items, str):
        return items + "\n"
    return "".join(f"{item if isinstance(item, str) else item.name}\n" for item in items)
