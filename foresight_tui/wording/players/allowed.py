"""The list itself, which each subject's module adds to, and what holds for every roll."""

from collections.abc import Callable
from typing import Any

from foresight_tui.game.events import Event, Rolled
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.rolls import how_it_went, open_purpose, tried, with_purpose
from foresight_tui.wording.players.sight import is_open


class Allowed:
    """As a decorator, it registers the function that words these events."""

    def __init__(self) -> None:
        self.wording: dict[type[Event], Callable[[PublicNames, Any], str]] = {}

    def __call__[F: Callable[[PublicNames, Any], str]](
        self, *kinds: type[Event]
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.wording |= dict.fromkeys(kinds, function)
            return function

        return register

    def of(self, names: PublicNames, event: Event) -> str:
        word = self.wording.get(type(event))
        return word(names, event) if word else ""


tells = Allowed()
glimpses = Allowed()  # what shows of an NPC's roll without the GM's say-so
narrates = Allowed()  # with no dice in it, for the story so far
introduces = Allowed()  # whom the party has met


def told(names: PublicNames, event: Event) -> str:
    """A line for their screen and their recap, or nothing."""
    if not isinstance(event, Rolled):
        return tells.of(names, event)
    task = event.roll.task
    if task.secret or (task.who and not names.in_sight(task.who)):
        return ""
    is_an_npcs = task.who and not is_open(names, task.who) and not task.public
    line = (glimpses if is_an_npcs else tells).of(names, event)
    purpose = open_purpose(names, task, event.against, event.main) if event.is_the_try else ""
    return with_purpose(names, line, purpose)


def story(names: PublicNames, event: Event) -> str:
    """A line with no dice in it, where the event is worth one besides what was told."""
    if isinstance(event, Rolled) and type(event) not in narrates.wording:
        return story_of_a_try(names, event)
    return narrates.of(names, event)


def story_of_a_try(names: PublicNames, event: Rolled, went: str | None = None) -> str:
    """Unless `went` says how, it went as they reckon that the roll did."""
    task = event.roll.task
    purpose = open_purpose(names, task, event.against, event.main)
    if not (purpose and event.is_the_try and told(names, event)):
        return ""
    ability = names.game.book.attributes.get(task.ability, task.ability)
    went = how_it_went(names, event.roll) if went is None else went
    return tried(names, task.who, ability, purpose, went)
