"""One record per command. Hotkeys, palette, hints, help, `run` and the reference come from it."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, Literal

from msgspec import Struct

from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.homes import ACTION_HOMES, HOMES
from foresight_tui.commands.words import Words, plain_spaces, plain_words, roll_words
from foresight_tui.errors import Refusal
from foresight_tui.game.game import Action
from foresight_tui.rules.ruleset import Feature, RuleSet
from foresight_tui.text import listing, quote, suggestion
from foresight_tui.wording.reply import Outlook

SUBJECTS = {
    "Tasks": (
        "tasks",
        "opposed",
        "decisive",
        "kudos",
        "dice",
        "amend",
        "repeat",
        "undo",
        "answers",
    ),
    "Characters": ("characters", "equipment", "transfer", "counters", "healing", "exhaustion"),
    "Fights": (
        "combat.fights",
        "combat.membership",
        "combat.turn_order",
        "combat.waiting",
        "combat.attack",
        "combat.area_fire",
        "casting",
        "combat.action_points",
        "combat.damage",
        "combat.chases",
        "combat.manoeuvres",
        "combat.forecast",
    ),
    "Meetings and procedures": ("meetings", "procedures", "encounters"),
    "The scene": ("clock", "effects", "scene"),
    "The log": ("journal", "sessions"),
    "The notes": ("adventure",),
    "The players": ("seats",),
    "The campaign": ("campaigns", "help"),
}
_SUBJECT_OF = {module: title for title, modules in SUBJECTS.items() for module in modules}
_DICE_OR_SCORE = re.compile(r"(?i)(?P<dice>[-+(0-9*]*d(?:[0-9%]|f\b))|[0-9]+[x×*/][0-9]")
ALSO_KNOWN_AS = {
    "maneuver": "manoeuvre",
    "armor": "armour",
    "initiative": "init",
    "delete": "remove",
}
ALSO_KNOWN_AS |= dict.fromkeys(("heal", "medic", "first-aid", "firstaid"), "aid")
_FIRST_AID = re.compile(r"(?i)\Afirst +(?=aid\b)")


class Key(Struct, frozen=True):
    key: str
    hint: str
    tab: str = ""  # anywhere, if empty
    line: str = ""  # what it types after the command's name; {who} is the selected character
    enter: bool = False  # and whether it runs that at once
    firm: bool = False  # otherwise, a name that the GM types takes the place of that line


class Command(Struct, frozen=True):
    name: str
    usage: str
    summary: str
    handler: Callable[[Any, Words], Any]
    examples: tuple[str, ...] = ()
    keys: tuple[Key, ...] = ()
    needs: Feature = Feature.NOTHING
    unavailable: Callable[[Campaign], str] | None = None
    # A game handler gets a Play, a desk one may use files, a screen one is the app's.
    scope: Literal["game", "desk", "screen"] = "game"
    syntax: Literal["plain", "roll", "text"] = "plain"
    options: tuple[str, ...] = ()
    dice: Mapping[str, int] = {}  # options that hold typed dice, with their sides
    keywords: tuple[str, ...] = ()  # for completion
    modifiers: Mapping[str, int] = {}  # named ones of its own, for completion
    keywords_with: Mapping[Feature, tuple[str, ...]] = {}  # more, where a rule set offers that
    completes_as: str = ""  # another command, whose later words this one takes
    choices: Callable[[Any], list[str]] | None = None  # all that its one argument can be
    previews: bool = False
    foresees: Callable[[Any, str], Outlook | None] | None = None  # a desk command's preview
    shows: str = ""  # the tab on which its result is best seen
    found_by: str = ""  # a GM's words for it, which the palette and help search

    def parse(self, text: str) -> Words:
        if self.syntax == "text":
            return Words(raw=text.strip())
        if self.syntax == "roll":
            return Words(roll_words(text, (*self.options, *self.dice)), text.strip())
        return Words(plain_words(text), text.strip())

    def reserved(self, campaign: Campaign) -> tuple[str, ...]:
        """Its own words, which are never taken for the name of a modifier."""
        book = campaign.rules.book
        weapons = book.weapons if book and "WEAPON" in self.usage else ()
        return (*self.keywords, *(weapon.name for weapon in weapons))

    def why_not(self, campaign: Campaign) -> str:
        return self.unavailable(campaign) if self.unavailable else ""

    @property
    def form(self) -> str:
        return f"{self.name} {self.usage}".strip()

    @property
    def module(self) -> str:
        return self.handler.__module__.removeprefix("foresight_tui.commands.")

    @property
    def subject(self) -> str:
        return _SUBJECT_OF.get(self.module, "The screen")


_COMMANDS: list[Command] = []
_NAMED: dict[str, list[Command]] = {}
_REVISERS: dict[type[Action], tuple[str, Callable[..., Action]]] = {}


def command[Handler: Callable[[Any, Words], Any]](
    form: str, summary: str, *examples: str, **fields: Any
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        name, _, usage = form.partition(" ")
        _COMMANDS.append(Command(name, usage, summary, handler, examples, **fields))
        _NAMED.setdefault(name, []).append(_COMMANDS[-1])
        commands_for.cache_clear()
        return handler

    return register


def revises[Reviser: Callable[..., Action]](
    kind: type[Action], name: str
) -> Callable[[Reviser], Reviser]:
    """Registers what adds the words of that command's line to an action, to amend or repeat it."""

    def register(reviser: Reviser) -> Reviser:
        _REVISERS[kind] = name, reviser
        return reviser

    return register


def reviser_of(rules: RuleSet, action: Action) -> tuple[Command, Callable[..., Action]] | None:
    found = _REVISERS.get(type(action))
    if found and (its_command := command_named(rules, found[0])):
        return its_command, found[1]
    return None


def home_of(kind: type[Action]) -> str:
    """The module that brings in this action, with its reviser if it has one."""
    source = _REVISERS[kind][1] if kind in _REVISERS else kind
    return source.__module__.removeprefix("foresight_tui.")


def load_action(name: str) -> None:
    """So that one in history can be read. An unknown one may be any command's."""
    if name in ACTION_HOMES:
        import_module(f"foresight_tui.{ACTION_HOMES[name]}")
    elif name:
        list(every_command())


def every_command() -> Iterator[Command]:
    """In the same order, whichever module happened to be imported first."""
    for module in _SUBJECT_OF:
        import_module(f"foresight_tui.commands.{module}")
    ranks = {module: rank for rank, module in enumerate(_SUBJECT_OF)}
    yield from sorted(_COMMANDS, key=lambda each: (ranks.get(each.module, len(ranks)), each.module))


@cache
def commands_for(rules: RuleSet) -> dict[str, Command]:
    return {each.name: each for each in every_command() if rules.offers(each.needs)}


def command_named(rules: RuleSet, name: str) -> Command | None:
    """Loads only its own module, if that is known, since loading all is a fifth of a short run."""
    for module in HOMES.get(name, ()):
        import_module(f"foresight_tui.commands.{module}")
        for each in _NAMED.get(name, ()):
            if rules.offers(each.needs):
                return each
    return commands_for(rules).get(name)


def find(line: str, rules: RuleSet, screen: bool = False) -> tuple[Command, str]:
    """The command that a line starts with, and the rest of the line."""
    line = _FIRST_AID.sub("", plain_spaces(line).lstrip().removeprefix(":").lstrip())
    name, _, rest = ("clock", "", line[1:]) if line.startswith("@") else line.partition(" ")
    if found_dice := _DICE_OR_SCORE.match(name):
        name, rest = "roll" if found_dice["dice"] else "task", line
    name = ALSO_KNOWN_AS.get(name.lower(), name)
    found = command_named(rules, name := name.lower())
    if found and (screen or found.scope != "screen"):
        return found, rest
    known = commands_for(rules)
    if any(each.name == name and each.scope != "screen" for each in _COMMANDS):
        raise Refusal(f"{rules.title} has no {quote(name)}. `help` lists what it has.")
    names = [each.name for each in known.values() if each.scope != "screen"]
    starting = [each for each in names if name and each.startswith(name)]
    if len(starting) == 1:
        return known[starting[0]], rest
    if starting:
        raise Refusal(f"{quote(name)} could be {listing(starting, 'or')}.")
    advice = suggestion(name, names) if name else ""
    if meant := [each for each in names if name in known[each].found_by.split()]:
        advice = f" Try {listing(meant, 'or')}."
    raise Refusal(f"There is no command {quote(name)}.{advice} `help` lists them.")
