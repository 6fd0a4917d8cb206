"""The tabs that each rule set has. Each is loaded when first wanted, so that a start is quick."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from foresight_tui.rules.ruleset import Feature
from foresight_tui.tui.tabs.tab import Host, Tab

# Each tab's name, its module and class, and what it needs of the rule set.
LINEUP = (
    ("characters", "characters", "CharactersTab", Feature.NOTHING),
    ("task", "task", "TaskTab", Feature.QUALITY),
    ("task", "factors", "FactorTab", Feature.FACTORS),
    ("combat", "combat", "CombatTab", Feature.NOTHING),
    ("interaction", "interaction", "InteractionTab", Feature.QUALITY),
    ("procedures", "procedures", "ProceduresTab", Feature.QUALITY),
    ("log", "log", "LogTab", Feature.NOTHING),
    ("rules", "rules", "RulesTab", Feature.NOTHING),
    ("notes", "notes.tab", "NotesTab", Feature.NOTHING),
)
# These never shift, whichever tabs a rule set lacks.
NUMBERS = {name: n for n, name in enumerate(dict.fromkeys(row[0] for row in LINEUP), 1)}


def _load(module: str, kind: str) -> type[Tab]:
    loaded: type[Tab] = getattr(import_module(f"foresight_tui.tui.tabs.{module}"), kind)
    return loaded


@cache
def load_every_tab() -> None:
    """Each brings its own commands and keys, after those that work on any tab."""
    import_module("foresight_tui.tui.screen_commands")
    for _, module, kind, _ in LINEUP:
        _load(module, kind)


class Tabs(Mapping[str, Tab]):
    def __init__(self, board: Host) -> None:
        self._board, offers = board, board.campaign.offers
        self._kinds = {name: (module, kind) for name, module, kind, need in LINEUP if offers(need)}
        self._made: dict[str, Tab] = {}

    def __getitem__(self, name: str) -> Tab:
        if name not in self._made:
            self._made[name] = _load(*self._kinds[name])(self._board)
        return self._made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._kinds)

    def __len__(self) -> int:
        return len(self._kinds)
