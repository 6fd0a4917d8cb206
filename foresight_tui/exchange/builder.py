"""Exports of the official web character builder."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct, field

from foresight_tui.campaign.character import TraitKind
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.values import whole
from foresight_tui.errors import Refusal
from foresight_tui.exchange.incoming import Edit, Incoming, Item, NoCharacters, Reading, read_item
from foresight_tui.rules.foresight.skills import ORDINARY
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import LONGEST_NAME, clean, fold, joined, listing, quote, signed

MISSING_BASE = 6


class Named(Struct):
    name: str = ""
    years: int | float | str = 0


class Bought(Struct, forbid_unknown_fields=True):
    level: int | None = None
    buy: int = 0  # the older name for level


class Background(Struct):
    name: str = ""
    category: str = field(default="", name="cat")
    note: str = ""
    grant: int | float = 0
    attrs: dict[str, int] = {}
    skills: dict[str, int] = {}
    fields: list[Named | str] = []


class Export(Struct):
    name: str = ""
    archetype: str = field(default="", name="arch")
    concept: str = ""
    age: str | int | float = ""
    wealth: str | int | float = ""
    base: dict[str, int] = {}
    bonus: dict[str, int] = field(default={}, name="buyBonus")
    skills: dict[str, Bought] = {}
    fields: list[Named | str] = field(default=[], name="field")
    ltf: list[Named | str] = []
    quirk: list[Named | str] = []
    gear: str | list[Named | str] = ""
    bfs: list[Background] = []
    awards: Any = None
    slots: Any = None
    settings: Any = field(default=None, name="activeTags")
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
_KEYS = frozenset(Export.__struct_encode_fields__)
_ONLY_THE_BUILDERS = {"base", "buyBonus", "bfs", "ltf", "exh", "arch"}
_COVERS = frozenset(("field", "familiarity", "quirk", "gear", "skill", "about", "background"))
_SENTENCE = re.compile(r"^notes?:|(?:\S+ ){4}\S+[.!?]$", re.IGNORECASE)


def read_builder(place: str, document: Any, editor: Editor) -> Reading:
    try:
        tidied = _tidied(document)
        if not _is_export(tidied):
            raise NoCharacters(place, "it is not a builder export, nor one of ours")
        _check_numbers(place, tidied)
        export = msgspec.convert(tidied, Export, strict=False)
        others = {key: _worded(value) for key, value in tidied.items() if key not in _KEYS}
        background = list(_background(export, others))
    except (msgspec.ValidationError, RecursionError) as error:
        cause = clean(str(error)).replace("$.", "")
        raise Refusal(f"{place} is not a builder export: {cause}.") from error
    if not editor.campaign.offers(Feature.EXHAUSTION):
        raise Refusal(f"{place}: the builder makes characters for today's ForeSight only.")
    reading = Reading()
    lists: dict[TraitKind, list[Item]] = {}
    for kind, lines in _lists(export).items():
        lists[kind] = [read_item(line) for line in lines if not _is_prose(line)]
        background += filter(_is_prose, lines)
    about = joined(export.concept, f"age {export.age}" if export.age else "", str(export.wealth))
    texts = [Edit("concept", "about", about), Edit("bfs", "background", "\n".join(background))]
    edits = [
        *_attributes(place, export, editor),
        *_skills(place, export, editor, reading.remarks),
        *(edit for edit in texts if edit.value),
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
    reading.characters.append(
        Incoming(place, name, edits, lists, kind="pc", source="builder", covers=_COVERS)
    )
    return reading


def _is_export(document: Any) -> bool:
    """Any key may be missing, but many things that are not characters have a name."""
    if not isinstance(document, dict) or not document:
        return False
    return bool(document.keys() & _ONLY_THE_BUILDERS) or document.keys() <= _KEYS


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
            totals[key] += amount - MISSING_BASE if table is export.base else amount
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


def _fields(export: Export) -> list[Named | str]:
    return [*export.fields, *(each for factor in export.bfs for each in factor.fields)]


def _lists(export: Export) -> dict[TraitKind, list[str]]:
    return {
        "field": _lines(_fields(export)),
        "familiarity": _lines(export.ltf),
        "quirk": _lines(export.quirk),
        "gear": _lines([export.gear] if isinstance(export.gear, str) else export.gear),
    }


def _lines(items: list[Named | str]) -> list[str]:
    texts = (item if isinstance(item, str) else item.name for item in items)
    return [line.strip() for text in texts for line in text.splitlines() if line.strip()]


def _is_prose(line: str) -> bool:
    """Players write whole sentences in the gear box."""
    return len(line) > LONGEST_NAME or bool(_SENTENCE.search(line))


def _background(export: Export, others: dict[str, str]) -> Iterator[str]:
    """All that the builder saves and no rule reads."""
    if export.archetype:
        yield f"Archetype: {export.archetype}"
    for factor in export.bfs:
        title = f"{factor.name} ({factor.category})" if factor.category else factor.name
        gives = [f"{name} {signed(n)}" for name, n in _raised(factor)]
        gives += _lines(factor.fields)
        if factor.grant:
            gives.append(f"grant {factor.grant:g}")
        details = joined(", ".join(gives), factor.note)
        yield ": ".join(filter(None, (title, details)))
    years = [f"{f.name} {f.years}" for f in _fields(export) if isinstance(f, Named) and f.years]
    rest = {
        "Years in fields": years,
        "Awards": export.awards,
        "Background slots": export.slots,
        "Settings": export.settings,
    }
    yield from (f"{label}: {_worded(value)}" for label, value in (rest | others).items() if value)


def _raised(factor: Background) -> list[tuple[str, int]]:
    return [*sorted(factor.attrs.items()), *sorted(factor.skills.items())]


def _worded(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_worded, value))
    if isinstance(value, dict):
        return " ".join(
            _worded(item) if key in ("name", "label", "amt") else f"{key} {_worded(item)}"
            for key, item in value.items()
        )
    return f"{value:.15g}" if isinstance(value, float) else str(value)
