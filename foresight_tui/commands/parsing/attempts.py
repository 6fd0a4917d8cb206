"""Who rolls which ability, from the front of a task line."""

import re

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ORDINARY_PERSON, ability_of, skill_names
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.campaign.values import whole
from foresight_tui.commands.parsing.names import (
    handle,
    longest_match,
    named_character,
    nobody_called,
    take_character,
    take_several,
)
from foresight_tui.commands.parsing.terms import take_early, take_terms
from foresight_tui.commands.play import Play
from foresight_tui.commands.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.game.tasks import Attempt
from foresight_tui.game.terms import Bare
from foresight_tui.rules.foresight.coverage import covering
from foresight_tui.rules.foresight.current.rounds import AT_ONCE
from foresight_tui.rules.foresight.first.familiarities import lacking_field
from foresight_tui.rules.foresight.task import Modifier
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, closest, fold, listing, matching, quote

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


def take_bare(words: Words) -> Bare | None:
    found = _BARE.fullmatch(words.left[0].keyword) if words else None
    if not found:
        return None
    words.skip()
    return whole("A Score", found[1], 0), whole("A BEF", found[2], 0)


def take_roller(play: Play, words: Words) -> Attempt:
    """Who rolls what. The rest of the line is left for `revise_attempt`."""
    campaign = play.campaign
    later = [
        *take_early(words),
        *words.take(lambda w: w.kind in ("die", "option") or w.keyword == "push"),
    ]
    field, typed = _take_field(campaign, words), len(words.left)
    character, ability = None, ""
    if not (bare := take_bare(words)):
        character, ability = _who_and_what(campaign, words, campaign.characters.get(play.selected))
        bare = None if ability else take_bare(words)
    if not bare and not (character and ability):
        raise not_a_task(campaign, words, character, named=len(words.left) < typed)
    words.left += later
    terms = _field_terms(character, ability, field) if field else NO_TERMS
    return Attempt(character.id if character else 0, ability, bare, terms)


def take_several_rollers(campaign: Campaign, words: Words) -> list[Character]:
    """Nobody, unless the line starts with a group or with several names."""

    def starts_task(character: Character, rest: Words) -> bool:
        _take_field(campaign, rest)
        names = ability_names(campaign, character)
        return bool(longest_match(rest, lambda typed: matching(typed, names))[0] or take_bare(rest))

    rest = words.copy()
    early = take_early(rest)
    if everyone := take_several(campaign, rest, starts_task):
        words.left = [*rest.left, *early]
    return everyone


def take_attempts(play: Play, words: Words, everyone: list[Character]) -> tuple[Attempt, ...]:
    """The same task for each. Typed dice go in their order."""
    campaign, early, attempts = play.campaign, take_early(words), []
    words.numbers_as_dice(after_a_die=True)
    dice, field = words.dice(), _take_field(campaign, words)
    if len(dice) > len(everyone):
        raise Refusal(f"That is {len(dice)} dice for a party of {len(everyone)}.")
    for character in everyone:
        own = words.copy()
        bare = take_bare(own)
        ability = "" if bare else take_ability(campaign, character, own)
        if not ability and not bare:
            raise not_a_task(campaign, own, character, named=True)
        own.left += early
        terms = _field_terms(character, ability, field) if field else NO_TERMS
        terms = take_terms(campaign, own, character.id, terms)
        attempts.append(Attempt(character.id, ability, bare, terms))
        own.finish()
    words.left, play.typed["main"] = [], dice
    return tuple(attempts)


def revise_attempt(campaign: Campaign, words: Words, attempt: Attempt) -> Attempt:
    """who= and ability= overrule who rolls what."""
    if name := words.option("who"):
        attempt = replace(attempt, who=named_character(campaign, name).id)
    if (character := campaign.characters.get(attempt.who)) and (name := words.option("ability")):
        names, terms = ability_names(campaign, character), attempt.terms
        was_secret = attempt.ability and ability_of(campaign, character, attempt.ability).secret
        if was_secret and terms.secret is None:  # by its skill alone
            attempt = replace(attempt, terms=replace(terms, secret=True))
        attempt = replace(attempt, ability=names[choose(name, names, "ability")], bare=None)
    named = AT_ONCE if campaign.offers(Feature.ROUNDS) else {}
    return replace(attempt, terms=take_terms(campaign, words, attempt.who, attempt.terms, named))


def _take_field(campaign: Campaign, words: Words) -> str:
    """The books write a task that needs a field as repair/electronics."""
    for index, word in enumerate(words.left):
        ability, _, field = word.text.partition("/")
        if word.kind == "word" and ability and field and not campaign.roster.matching(word.text):
            words.left[index] = word._replace(text=ability)
            return field
    return ""


def _field_terms(character: Character | None, ability: str, typed: str) -> Terms:
    """Lacking the field forbids nothing, but costs its group's modifier."""
    fields = {t.name: t.value for t in (character.traits if character else ()) if t.kind == "field"}
    if not matching(typed, fields):
        return Terms((Modifier(f"lacks {typed[:40]}", lacking_field(ability, typed)),))
    return Terms((Modifier(name := choose(typed, fields, "field"), fields[name]),))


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


def _offer(campaign: Campaign, character: Character, typed: str) -> str:
    """The skill, or the field of theirs, that covers it."""
    abilities = set(ability_names(campaign, character).values())
    skill, line = covering(fold(typed), abilities), f"task {handle(campaign, character)}"
    for trait in character.traits:
        if trait.kind in ("field", "familiarity") and matching(typed, [trait.name]):
            skill = skill or covering("knowledge", abilities)
            parts = [f"{skill}/{trait.name}"] if trait.kind == "field" else [skill, trait.name]
            line = " ".join((line, *(spelled(part.lower()) for part in parts)))
            return f"{trait.name} is a {trait.kind} of theirs, rolled with {skill}: `{line}`."
    return f"{skill} covers it: `{line} {skill.lower()}`." if skill else ""


def not_a_task(
    campaign: Campaign, words: Words, character: Character | None, named: bool
) -> Refusal:
    typed = next(iter(words.phrases()), "")
    if typed[:1].isdigit():
        return Refusal(f"{quote(typed)} is not a Score and BEF. Write them as 17x4.")
    if not typed:
        start = f"Which of {character.name}'s abilities?" if character and named else "Roll what?"
        return Refusal(f"{start} A task is [WHO] ABILITY or a Score and BEF, such as 17x4.")
    if {"first aid", "firstaid", "first-aid"}.intersection(map(fold, words.phrases())):
        return Refusal("First aid has a line of its own: `aid WHO vs PATIENT`.")
    abilities = ability_names(campaign, character or ORDINARY_PERSON)
    if not character and matching(typed, abilities):
        return Refusal(f"Whose {quote(typed)}? Put a name first, or use a Score and BEF: 17x4.")
    if (
        character
        and (named or len(words.phrases()) == 1)
        and (offer := _offer(campaign, character, typed))
    ):
        return Refusal(f"{character.name} has no ability called {quote(typed)}. {offer}")
    near = closest(typed, abilities)
    if character and (named or near):
        advice = f"Did you mean {near}?" if near else f"`set NAME {typed[:20]}=12x5` adds a skill."
        return Refusal(f"{character.name} has no ability called {quote(typed)}. {advice}")
    return nobody_called(campaign, typed)
