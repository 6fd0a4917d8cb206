"""Which key does what on each tab, after the GM's own bindings."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from foresight_tui.commands.registry import Command, Key, commands_for, every_command
from foresight_tui.errors import Refusal
from foresight_tui.rules.ruleset import RULE_SETS, RuleSet
from foresight_tui.storage.files import explained, is_there
from foresight_tui.storage.saves import config_folder
from foresight_tui.text import clean, quote, suggestion
from foresight_tui.tui.themes import read_toml

ANYWHERE = "anywhere"
REDRAW = "ctrl+l"
MOVES = {
    **dict.fromkeys(("j", "down"), (0, 1)),
    **dict.fromkeys(("k", "up"), (0, -1)),
    **dict.fromkeys(("l", "right", "tab"), (1, 0)),
    **dict.fromkeys(("h", "left", "shift+tab"), (-1, 0)),
    "pagedown": (0, 10),
    "pageup": (0, -10),
    "end": (0, 10**9),
    "home": (0, -(10**9)),
}
# tmux, screen or SSH eat these, or a split arrow key turns into them.
UNSAFE = {*"~[ABCD", *(f"ctrl+{key}" for key in "bahimsj")}
TAKEN = {*"123456789:= ", "ctrl+c", "ctrl+g", *MOVES}
_NAMED = {
    *(f"f{n}" for n in range(1, 13)),
    *(f"ctrl+{key}" for key in "abcdefghijklmnopqrstuvwxyz"),
}


class Binding(NamedTuple):
    command: Command
    key: Key


class Keymap:
    def __init__(self, load_tabs: Callable[[], None]) -> None:
        self._load_tabs = load_tabs
        self.problems: list[str] = []
        self._rebound: dict[tuple[str, str], str] = {}
        self._maps: dict[tuple[str, str], dict[str, Binding]] = {}
        try:
            with explained("read config.toml"):
                if is_there(path := config_folder() / "config.toml"):
                    self._rebind(read_toml(path))
        except Refusal as refusal:
            self.problems.append(str(refusal))

    def on(self, rules: RuleSet, tab: str) -> dict[str, Binding]:
        if (rules.id, tab) not in self._maps:
            self._maps[rules.id, tab] = dict(self._bindings(rules, tab))
        return self._maps[rules.id, tab]

    def key_for(self, rules: RuleSet, tab: str, hint: str) -> str:
        return next(key for key, binding in self.on(rules, tab).items() if binding.key.hint == hint)

    def key_for_command(self, rules: RuleSet, tab: str, name: str) -> str:
        return next(
            key for key, binding in self.on(rules, tab).items() if binding.command.name == name
        )

    def _bindings(self, rules: RuleSet, tab: str) -> Iterator[tuple[str, Binding]]:
        """The tab's own first."""
        self._load_tabs()
        for scope in (tab, ""):
            for command in commands_for(rules).values():
                for key in command.keys:
                    if key.tab == scope:
                        yield self._rebound.get((scope, key.hint), key.key), Binding(command, key)

    def _rebind(self, config: dict[str, object]) -> None:
        self._load_tabs()
        known = {(key.tab, key.hint) for command in every_command() for key in command.keys}
        scopes = config.pop("keys", {})
        self.problems += [f"config.toml: {quote(clean(key))} is not a setting." for key in config]
        for scope, table in scopes.items() if isinstance(scopes, dict) else [("", None)]:
            tab = "" if scope == ANYWHERE else scope
            hints = [hint for place, hint in known if place == tab]
            if not hints or not isinstance(table, dict):
                places = sorted({place or ANYWHERE for place, _ in known})
                self._report(
                    f"keys.{scope}",
                    f"expected a table such as [keys.task].{suggestion(scope, places)}",
                )
                continue
            for name, key in table.items():
                if (hint := name.replace("_", " ")) not in hints:
                    self._report(
                        f"keys.{scope}.{name}",
                        f"there is no such key.{suggestion(name, sorted(hints))}",
                    )
                elif problem := _unusable(key):
                    self._report(f"keys.{scope}.{name}", problem)
                else:
                    self._rebound[tab, hint] = key
        while self._drop_a_clash({tab for tab, _ in known if tab}):
            pass

    def _drop_a_clash(self, tabs: set[str]) -> bool:
        for rules in RULE_SETS.values():
            for tab in sorted(tabs):
                seen: dict[str, Key] = {}
                for pressed, (_, key) in self._bindings(rules, tab):
                    if (other := seen.setdefault(pressed, key)) is not key:
                        ours, theirs = (
                            (key, other) if (key.tab, key.hint) in self._rebound else (other, key)
                        )
                        del self._rebound[ours.tab, ours.hint]
                        clash = f"{pressed} clashes with “{theirs.hint}”, so {ours.key} stays."
                        self._report(f"keys.{ours.tab or ANYWHERE}.{ours.hint}", clash)
                        return True
        return False

    def _report(self, place: str, problem: str) -> None:
        self.problems.append(clean(f"config.toml, {place}: {problem}"))


def _unusable(key: object) -> str:
    if not isinstance(key, str) or not (key in _NAMED or (len(key) == 1 and key.isprintable())):
        return 'a key is one character, or a name such as "f5" or "ctrl+t".'
    if key in UNSAFE:
        return f"{key} does not reliably get through tmux and SSH."
    return f"{key} is one of the fixed keys." if key in TAKEN else ""
