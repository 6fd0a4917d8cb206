"""What a half-typed line could go on to say."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from foresight_tui.campaign.abilities import ORDINARY_PERSON
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.effects import in_force
from foresight_tui.campaign.saved_task import SavedTask
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.stock import stock_names
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.parsing.attempts import ability_names
from foresight_tui.commands.parsing.groups import group_words
from foresight_tui.commands.parsing.modifiers import remembered
from foresight_tui.commands.parsing.names import counter_names, take_next
from foresight_tui.commands.parsing.terms import offered
from foresight_tui.commands.registry import Command, commands_for
from foresight_tui.commands.words import Words, plain_words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.text import clean, fold, signed, starting_with

MOST = 40


class Completion(NamedTuple):
    text: str  # all that follows the command's name
    label: str


def completions(desk: Desk, command: Command, text: str, most: int = MOST) -> list[Completion]:
    if command.completes_as:
        other = commands_for(desk.campaign.rules)[command.completes_as]
        found = completions(desk, other, f"+0 {text}", most)
        return [Completion(each.text[3:], each.label) for each in found]
    if command.choices:
        names = command.choices(desk)
        fitting = (name for name in names if fold(name).startswith(fold(text)))
        return [Completion(name, name) for name in islice(fitting, most)]
    if "FILE" in command.usage and (command.usage.startswith("FILE") or " " in text.strip()):
        return _files(text)
    if command.syntax == "text" and not command.foresees:
        return []
    closed = text.count('"') % 2 == 0
    typed = re.split(r'[\s"/]', text)[-1] if closed else text[text.rindex('"') :]
    if closed and text.endswith('"'):
        return []
    head, wanted = text[: len(text) - len(typed)], fold(typed.lstrip('"'))
    words = dict.fromkeys(islice(_candidates(desk, command, head, wanted), most))
    return [Completion(head + word, label) for word, label in words]


def _files(text: str) -> list[Completion]:
    head, _, typed = text.rpartition(" ")
    paths = sorted(islice(glob.iglob(glob.escape(os.path.expanduser(typed)) + "*"), MOST))
    return [
        Completion(f"{head} {_as_typed(path)}".lstrip(), os.path.basename(path))
        for path in map(clean, paths)
    ]


def _as_typed(path: str) -> str:
    typed = spelled(path) if " " in path else path
    return f"{typed}/" if os.path.isdir(path) else typed


def _candidates(desk: Desk, command: Command, head: str, wanted: str) -> Iterator[tuple[str, str]]:
    """What goes on the line, and what is shown for it."""
    campaign, usage = desk.campaign, command.usage
    segment = re.split(r"(?:^|\s)vs\s", head)[-1]
    named, at_start = _named_in(campaign, segment)
    character = named or campaign.characters.get(desk.selected or campaign.scene.last_roller)

    def starting(names: Iterable[str], tail: str = " ") -> Iterator[tuple[str, str]]:
        for name in starting_with(wanted, names):
            yield (name if name.endswith("=") else spelled(name) + tail), name

    if "PROCEDURE" in usage and not head.strip():
        yield from starting(desk.catalogue().procedures)
        return
    many = "…" in usage.partition("KEY")[0] or "NAMES" in usage or "NPC" in usage

    def people() -> Iterator[tuple[str, str]]:
        rows = campaign.roster.starting(wanted) if wanted else campaign.roster.rows
        labels = (row for row in campaign.roster.labels if wanted and row.name.startswith(wanted))
        for row in islice(chain(rows, labels), MOST):
            name = campaign.characters[row.id].name
            yield spelled(name) + " ", name
        if many and wanted:
            yield from starting(group_words(campaign))
        if "NAMES" in usage or "TEMPLATE" in usage:
            yield from starting(stock_names(campaign))

    if named and at_start:
        yield from starting(_tallies(campaign, command))
    # After one name, what is rolled is more likely than a second name.
    names_later = usage.startswith("[WHO …]") and ("MODIFIERS" in usage or "ATTRIBUTE" in usage)
    if (at_start and not named) or (many and not names_later):
        yield from people()
    if "KEY=" in usage and head.strip():
        editor = Editor(campaign)
        known = (key.partition(":")[2] for key in editor.ratings.values())
        yield from starting((*editor.keys, *known), "=")
    if (command.syntax == "roll" and command.name != "effect") or command.foresees:
        yield from _for_a_roll(campaign, command, character, at_start, starting)
    if named and at_start and names_later and wanted:
        yield from people()
    more = (words for need, words in command.keywords_with.items() if campaign.offers(need))
    for word in chain(command.keywords, *more):
        if word.startswith(wanted):
            yield word if word.endswith("=") else f"{word} ", word
    yield from starting(f"{key}=" for key in (*command.options, *command.dice) if wanted)


def _named_in(campaign: Campaign, text: str) -> tuple[Character | None, bool]:
    """Whom the text starts with, and whether nothing else has been said yet."""
    with suppress(Refusal):
        words = Words(plain_words(text))
        first = take_next(campaign, words)
        while first and words and campaign.roster.with_word(fold(words.left[0].text)):
            if not take_next(campaign, words):
                break
        return next(iter(first), None), not words
    return None, False


def _tallies(campaign: Campaign, command: Command) -> Iterable[str]:
    """The counters or the effects that there are, for the command that changes them."""
    if command.name == "count":
        return counter_names(campaign)
    return (each.name for each in in_force(campaign)) if command.name == "effect" else ()


def _for_a_roll(
    campaign: Campaign,
    command: Command,
    character: Character | None,
    at_start: bool,
    starting: Callable[..., Iterator[tuple[str, str]]],
) -> Iterator[tuple[str, str]]:
    if at_start:
        yield from starting(task.name for task in campaign.all(SavedTask).values())
    if not campaign.rules.book:
        if character:
            yield from starting(character.attributes, "/")
            yield from starting((*character.skills, *(trait.name for trait in character.traits)))
        return
    if "WEAPON" in command.usage:
        yield from starting(
            weapon.name
            for weapon in (*(character.weapons if character else ()), *campaign.book.weapons)
        )
    elif at_start:
        yield from starting(ability_names(campaign, character or ORDINARY_PERSON))
    values = {**remembered(campaign), **command.modifiers, **offered(campaign, character)}
    yield from ((word, f"{name} {signed(values[name])}") for word, name in starting(values))
