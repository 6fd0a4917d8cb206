"""Reads and checks procedures from TOML text."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from foresight_tui.errors import Refusal
from foresight_tui.rules.durations import parse_span
from foresight_tui.rules.procedures.format import Procedure, Setting, conditions
from foresight_tui.text import clean

MOST_COPIES = 20


class Catalogue(Struct, frozen=True):
    procedures: dict[str, Procedure] = {}
    settings: dict[str, dict[str, Setting]] = {}  # by procedure
    shared: dict[str, Setting] = {}
    problems: tuple[str, ...] = ()

    def extended(self, file: str, text: bytes) -> Catalogue:
        """With this file's good procedures added, and a problem for each bad one."""
        try:
            document = _cleaned(msgspec.toml.decode(text.decode("utf-8-sig")))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            return msgspec.structs.replace(self, problems=(*self.problems, f"{file}: {error}"))
        problems = [
            f"{key}: expected only [settings.NAME] and [procedures.NAME] tables"
            for key, value in document.items()
            if key not in ("settings", "procedures") or not isinstance(value, dict)
        ]
        shared = dict(self.shared)
        for name, setting in _table(document, "settings", Setting, problems):
            if problem := _setting_problem(setting):
                problems.append(f"settings.{name}.default: {problem}")
            else:
                shared[name] = setting
        procedures, settings = dict(self.procedures), dict(self.settings)
        for name, procedure in _table(document, "procedures", Procedure, problems):
            if problem := next(_procedure_problems(procedure, shared), ""):
                problems.append(f"procedures.{name}.{problem}")
            else:
                procedures[name] = procedure
                settings[name] = {key: shared[key] for key in procedure.settings}
        reported = (f"{file}: {problem}" for problem in problems)
        return Catalogue(procedures, settings, shared, (*self.problems, *reported))


@cache
def shipped() -> Catalogue:
    catalogue = Catalogue()
    for name in ("intrusion", "social", "workshop", "guidelines", "chains"):
        path = Path(__file__).with_name(f"{name}.toml")
        catalogue = catalogue.extended(path.name, path.read_bytes())
    return catalogue


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {clean(key): _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return clean(value) if isinstance(value, str) else value


def _table[T](
    document: Mapping[str, Any], key: str, kind: type[T], problems: list[str]
) -> Iterator[tuple[str, T]]:
    table = document.get(key)
    for name, fields in table.items() if isinstance(table, dict) else ():
        try:
            yield name, msgspec.convert(fields, kind)
        except msgspec.ValidationError as error:
            message, _, path = str(error).partition(" - at `$")
            problems.append(f"{key}.{name}{path.rstrip('`')}: {message}")


def _setting_problem(setting: Setting) -> str:
    if setting.options:
        return "" if setting.default in setting.options else "it is not one of the options"
    if isinstance(setting.default, int) and not setting.least <= setting.default <= setting.most:
        return "it is not between least and most"
    return ""


def _procedure_problems(procedure: Procedure, shared: Mapping[str, Setting]) -> Iterator[str]:
    for name in procedure.settings:
        if name not in shared:
            yield f"settings: there is no [settings.{name}]"

    def unknown(key: str, *names: str, numeric: bool = False) -> Iterator[str]:
        for name in filter(None, names):
            if name not in procedure.settings:
                yield f"{key}: {name} is not in this procedure's settings"
            elif numeric and not isinstance(shared[name].default, int):
                yield f"{key}: {name} is not a number"

    def never_met(key: str, when: str) -> Iterator[str]:
        for name, wanted in conditions(when):
            yield from unknown(key, name or "an empty name")
            options = shared[name].options if name in shared else {}
            if wanted and options and wanted not in options:
                yield f"{key}: {wanted} is not an option of {name}"

    yield from unknown("at_best", procedure.at_best, numeric=True)
    for index, stage in enumerate(procedure.stages):
        key = f"stages[{index}]"
        yield from unknown(f"{key}.modifiers", *stage.modifiers)
        yield from unknown(f"{key}.timed_by", *stage.timed_by)
        yield from never_met(f"{key}.when", stage.when)
        yield from unknown(f"{key}.copies", stage.copies, numeric=True)
        if stage.copies and shared[stage.copies].most > MOST_COPIES:
            yield f"{key}.copies: give {stage.copies} a `most` of {MOST_COPIES} or less"
        try:
            parse_span(stage.time or "0s")
        except Refusal as refusal:
            yield f"{key}.time: {refusal}"
    for index, counter in enumerate(procedure.counters):
        key = f"counters[{index}]"
        if bool(counter.ability) == bool(counter.rating):
            yield f"{key}: give either an ability or a rating"
        yield from unknown(f"{key}.rating", counter.rating, numeric=True)
        yield from unknown(f"{key}.modifiers", *counter.modifiers)
        yield from never_met(f"{key}.when", counter.when)
        if counter.ease not in ("qr", "5-qr", "own"):
            yield from unknown(f"{key}.ease", counter.ease or "an empty name")
