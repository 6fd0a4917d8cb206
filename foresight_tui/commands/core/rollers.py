"""Who rolls which ability, from the front of a task line."""

import re

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ORDINARY_PERSON, skill_names, task_for
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import whole
from foresight_tui.commands.core.naming import (
    longest_match,
    named_character,
    nobody_called,
    take_character,
)
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.task import Task
from foresight_tui.text import choose, closest, listing, matching, quote

_BARE = re.compile(r"([0-9]+)[x×*]([0-9]+)")


def ability_names(campaign: Campaign, character: Character) -> dict[str, str]:
    """Each ability, by every name that it goes by."""
    attributes = campaign.book.attributes
    names = {name: code for code, name in attributes.items()} | {code: code for code in attributes}
    return names | {name: name for name in skill_names(campaign, character)}


def take_ability(campaign: Campaign, character: Character, words: Words) -> str:
    names = ability_names(campaign, character)

    def find(phrase: str) -> list[str]:
        found = matching(phrase, names)
        # Two letters are an attribute only when both are typed.
        return list({names[n]: n for n in found if len(found) == 1 or len(n) > 2}.values())

    length, found = longest_match(words, find)
    if len(found) > 1:
        raise Refusal(f"{quote(words.phrases()[length - 1])} could be {listing(found, 'or')}.")
    words.skip(length)
    return names[found[0]] if found else ""


def take_bare(words: Words) -> Task | None:
    found = _BARE.fullmatch(words.left[0].keyword) if words else None
    if not found:
        return None
    words.skip()
    return Task(whole("A Score", found[1], 0), whole("A BEF", found[2], 0))


def take_roller(campaign: Campaign, words: Words, default: int) -> tuple[Character | None, Task]:
    """Who rolls what. An amendment overrules either with who= or ability=."""
    typed = len(words.left)
    character, ability = None, ""
    if not (bare := take_bare(words)):
        character, ability = _who_and_what(campaign, words, campaign.characters.get(default))
        bare = None if ability else take_bare(words)
    named = len(words.left) < typed
    if name := words.option("who"):
        character = named_character(campaign, name)
    if character and (name := words.option("ability")):
        names = ability_names(campaign, character)
        ability, bare = names[choose(name, names, "ability")], None
    if character and (bare or ability):
        return character, with_bare_score(task_for(campaign, character, ability), bare)
    if bare:
        return None, bare.plus(*campaign.scene.pins)
    raise not_a_task(campaign, words, character, named)


def with_bare_score(task: Task, bare: Task | None) -> Task:
    return replace(task, score=bare.score, bef=bare.bef, base=bare.base) if bare else task


def _who_and_what(
    campaign: Campaign, words: Words, selected: Character | None
) -> tuple[Character | None, str]:
    """A name and an ability if the words can be both, or else whichever they are."""
    as_name, ambiguity = words.copy(), None
    try:
        character = take_character(campaign, as_name)
    except Refusal as refusal:
        character, ambiguity = None, refusal
    if character:
        ability = take_ability(campaign, character, as_name)
        if ability or take_bare(as_name.copy()):
            words.left = as_name.left
            return character, ability
    if selected:
        as_ability = words.copy()
        try:
            ability = take_ability(campaign, selected, as_ability)
        except Refusal:
            if not character and not ambiguity:
                raise
        else:
            # With an ability after it, the first word was meant for a name, however unclear.
            if ability and not (ambiguity and take_ability(campaign, selected, as_ability.copy())):
                words.left = as_ability.left
                return selected, ability
    if ambiguity:
        raise ambiguity
    words.left = as_name.left
    return character or selected, ""


def not_a_task(
    campaign: Campaign, words: Words, character: Character | None, named: bool
) -> Refusal:
    typed = next(iter(words.phrases()), "")
    if typed[:1].isdigit():
        return Refusal(f"{quote(typed)} is not a Score and BEF. Write them as 17x4.")
    if not typed:
        start = f"Which of {character.name}'s abilities?" if character and named else "Roll what?"
        return Refusal(f"{start} A task is [WHO] ABILITY or a Score and BEF, such as 17x4.")
    abilities = ability_names(campaign, character or ORDINARY_PERSON)
    if not character and matching(typed, abilities):
        return Refusal(f"Whose {quote(typed)}? Put a name first, or use a Score and BEF: 17x4.")
    near = closest(typed, abilities)
    if character and (named or near):
        advice = f"Did you mean {near}?" if near else f"`set NAME {typed[:20]}=12x5` adds a skill."
        return Refusal(f"{character.name} has no ability called {quote(typed)}. {advice}")
    return nobody_called(campaign, typed)
