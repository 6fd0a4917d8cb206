"""Writes the pages that come from the code: `python -m docs.generate`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from foresight_tui.commands.registry import Command, every_command, home_of
from foresight_tui.exchange.markdown import literal
from foresight_tui.game.amend import kinds_of_action
from foresight_tui.rules.ruleset import RULE_SETS, Feature
from foresight_tui.rules.rulings import RULINGS
from foresight_tui.tui.screen_commands import FIXED_KEYS
from foresight_tui.tui.tabs.lineup import load_every_tab

DOCS = Path(__file__).parent
SNAPSHOTS = DOCS.parent / "tests/tui/__snapshots__/test_snapshots"
# The README's pictures, each with the snapshot that it is a copy of.
SCREENS = {
    "combat": "fight-140x40",
    "task": "task-rolled-80x23",
    "characters": "characters-80x23",
    "notes": "notes-80x23",
}
GENERATED = "`python -m docs.generate` writes this page from the code."


def offering(feature: Feature) -> str:
    names = [name for name, rules in RULE_SETS.items() if rules.offers(feature)]
    return "all" if len(names) == len(RULE_SETS) else ", ".join(names)


def cell(text: str) -> str:
    return text.replace("|", "\\|")


def key_tables(commands: list[Command]) -> Iterator[str]:
    yield "## Keys\n\nThese are fixed.\n\n| key | does |\n|---|---|"
    yield from (f"| `{key}` | {meaning} |" for key, meaning in FIXED_KEYS)
    keys = sorted(((key, each) for each in commands for key in each.keys), key=lambda k: k[0].tab)
    for tab, group in groupby(keys, lambda pair: pair[0].tab):
        yield f"\n### {tab.capitalize() + ' tab' if tab else 'Anywhere'}\n"
        yield "| key | name | command | rule sets |\n|---|---|---|---|"
        for key, each in group:
            yield f"| `{key.key}` | {literal(key.hint)} | `{each.name}` | {offering(each.needs)} |"


def reference() -> Iterator[str]:
    commands = list(every_command())
    yield "# Commands and keys\n"
    yield "Type a command after `:`, or pass it to `foresight run`. A unique prefix will do."
    yield f"Each command's examples run in order on a new sample campaign. {GENERATED}\n"
    yield from key_tables(commands)
    for subject, group in groupby(commands, lambda each: each.subject):
        yield f"\n## {subject}\n"
        if subject == "The screen":
            yield "These exist in the app only.\n"
        yield "| command | does | examples | rule sets |\n|---|---|---|---|"
        for each in group:
            examples = "<br>".join(f"`{example}`" for example in each.examples)
            cells = (f"`{each.form}`", each.summary, examples, offering(each.needs))
            yield f"| {' | '.join(map(cell, cells))} |"


def rulings() -> Iterator[str]:
    yield "# Rulings\n"
    yield "The program follows the rulebooks but for what is listed here."
    yield f"The Rules tab marks these with ‡. {GENERATED}"
    for title, decided in RULINGS.items():
        yield f"\n## {title}"
        ordered = sorted(decided.items(), key=lambda pair: offering(pair[0]) != "current, 1986")
        for names, groups in groupby(ordered, lambda pair: offering(pair[0])):
            yield f"\n### Rule sets: {names}\n"
            yield from (f"- {ruling}" for _, group in groups for ruling in group)


def homes() -> Iterator[str]:
    yield '"""Where each command and action is. `python -m docs.generate` writes this file."""\n'
    yield "HOMES: dict[str, tuple[str, ...]] = {"
    typed = (each for each in every_command() if each.scope != "screen")
    for name, own in groupby(sorted(typed, key=lambda each: each.name), lambda each: each.name):
        modules = tuple(dict.fromkeys(each.module for each in own))
        yield f"    {name!r}: {modules!r},".replace("'", '"')
    yield "}"
    yield "ACTION_HOMES = {"
    for kind in sorted(kinds_of_action(), key=lambda kind: kind.__name__):
        if kind.__module__.startswith("foresight_tui."):
            yield f'    "{kind.__name__}": "{home_of(kind)}",'
    yield "}"


def picture(scene: str) -> str:
    """Some viewers drop leading spaces unless they are told not to."""
    svg = (SNAPSHOTS / f"test_screen[{scene}].svg").read_text("utf-8")
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


def pages() -> dict[Path, str]:
    load_every_tab()
    return {
        DOCS / "reference.md": "\n".join(reference()) + "\n",
        DOCS.parent / "foresight_tui/commands/homes.py": "\n".join(homes()) + "\n",
        DOCS / "rulings.md": "\n".join(rulings()) + "\n",
        **{DOCS / "screens" / f"{name}.svg": picture(scene) for name, scene in SCREENS.items()},
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
