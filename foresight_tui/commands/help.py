"""Help and the GM screen, as text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from foresight_tui.commands.desk import Desk
from foresight_tui.commands.registry import Command, Key, command, commands_for
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.text import fold, mentioning, quote
from foresight_tui.wording.reply import Reply
lazy from foresight_tui.rules import reference


def searched(commands: Iterable[Command], query: str) -> list[Command]:
    """A command of that very name, or else each one that mentions every word."""
    everything, wanted = list(commands), mentioning(query)
    named = [each for each in everything if each.name == fold(query)]
    return named or [c for c in everything if wanted(_all_about(c))]


def _all_about(each: Command) -> str:
    hints = (key.hint for key in each.keys)
    return " ".join((each.form, each.summary, each.subject, each.found_by, *hints))


def help_lines(
    commands: list[Command], pressed: Callable[[Key], str] | None = None
) -> Iterator[str]:
    """With each command's hotkeys, if there is a way to ask what they are bound to."""
    for subject, group in groupby(commands, lambda each: each.subject):
        yield subject
        for each in group:
            yield f"  {each.form}"
            yield f"      {each.summary}"
            if pressed and each.keys:
                keys = (f"{pressed(k)} {_where(k)}" for k in each.keys)
                yield f"      Key: {', '.join(keys)}"
            yield from (f"      > {example}" for example in each.examples if len(commands) < 4)


def _where(key: Key) -> str:
    return f"on the {key.tab.capitalize()} tab" if key.tab else "anywhere"


@command(
    "help [WORDS]",
    "List the commands, or those that mention some words.",
    "help roll",
    scope="desk",
    syntax="text",
)
def help_(desk: Desk, words: Words) -> Reply:
    typed = (each for each in commands_for(desk.campaign.rules).values() if each.scope != "screen")
    if not (found := searched(typed, words.raw)):
        raise Refusal(f"No command mentions {quote(words.raw)}. `help` alone lists them all.")
    return Reply("\n".join(help_lines(found)), title="Help")


@command(
    "rules [WORDS]",
    "Show the GM screen's tables, or those that mention some words.",
    "rules",
    scope="desk",
    syntax="text",
)
def rules(desk: Desk, words: Words) -> Reply:
    tables = [table.text() for table in reference.searched(desk.campaign.rules, words.raw)]
    if not tables:
        raise Refusal(f"No table mentions {quote(words.raw)}. `rules` alone shows them all.")
    return Reply("\n\n".join(tables), title="Rules")
