from collections.abc import Callable
from importlib import import_module
from typing import Any, Protocol

from foresight_tui.rules.ruleset import RuleSet

FORMAT = 2
PlainTables = dict[str, dict[str, Any]]  # a TinyDB file


class Migration(Protocol):
    def campaign(self, tables: PlainTables, roster: PlainTables) -> PlainTables:
        """campaign.json, given its sealed roster. It is migrated before any other file."""

    def sealed(self, tables: PlainTables) -> PlainTables: ...


class Chain:
    """The migrations of one campaign, which may learn from campaign.json what its files need."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self._made: dict[int, Migration] = {}

    def _from(self, format_: int) -> Migration:
        if format_ not in self._made:
            module = import_module(f"foresight_tui.storage.migrations.format_{format_}")
            make: Callable[[RuleSet], Migration] = module.Migration
            self._made[format_] = make(self.rules)
        return self._made[format_]

    def campaign(self, format_: int, tables: PlainTables, roster: PlainTables) -> PlainTables:
        for each in map(self._from, range(format_, FORMAT)):
            tables, roster = each.campaign(tables, roster), each.sealed(roster)
        return tables

    def sealed(self, format_: int, tables: PlainTables) -> PlainTables:
        for each in map(self._from, range(format_, FORMAT)):
            tables = each.sealed(tables)
        return tables
