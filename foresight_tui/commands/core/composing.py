"""From `[WHO] ABILITY [MODIFIERS]` to a ForeSight task."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from foresight_tui.campaign.abilities import in_domain, skill_names, task_for
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.scene import NamedResult
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import whole
from foresight_tui.commands.core.naming import (
    longest_match,
    named_character,
    nobody_called,
    take_character,
    take_name,
)
from foresight_tui.commands.core.words import UNNAMED, Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.durations import parse_span
from foresight_tui.rules.foresight import quality as qr
from foresight_tui.rules.foresight.edition import SYNONYMS
from foresight_tui.rules.foresight.exhaustion import FATIGUE, POOLS
from foresight_tui.rules.foresight.rounds import BOTH_ACTIONS
from foresight_tui.rules.foresight.task import Modifier, Roll, Task, modifiers_of
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, closest, fold, listing, matching, quote

STAKES = ("yield", "time", "product")
OFFERS = {"build": qr.build, "against": qr.against, "pm": qr.product}
BARS = ("qr1", "qr2", "qr3", "qr4")
TASK_OPTIONS = ("time", "domain", *OFFERS)
TASK_KEYWORDS = ("secret", "public", *STAKES, *OFFERS, *BARS)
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


def take_roller(
    campaign: Campaign, words: Words, default: int, usual: str = ""
) -> tuple[Character | None, Task]:
    """Who rolls what. `usual` is the ability if none is named."""
    if bare := take_bare(words):
        if name := words.option("who"):
            return _with_score(campaign, named_character(campaign, name), bare)
        return None, bare.plus(*campaign.scene.pins)
    selected, typed = campaign.characters.get(default), len(words.left)
    character, ability = _who_and_what(campaign, words, selected, usual)
    if name := words.option("who"):
        character = named_character(campaign, name)
    if character and (name := words.option("ability")):
        names = ability_names(campaign, character)
        ability = names[choose(name, names, "ability")]
    if character and (bare := take_bare(words)) and not ability:
        return _with_score(campaign, character, bare)
    if character and not bare and (ability or usual):
        return character, task_for(campaign, character, ability or usual)
    raise not_a_task(campaign, words, character, named=len(words.left) < typed)


def _with_score(campaign: Campaign, character: Character, bare: Task) -> tuple[Character, Task]:
    plain = task_for(campaign, character, "")
    return character, replace(plain, score=bare.score, bef=bare.bef, base=bare.base)


def _who_and_what(
    campaign: Campaign, words: Words, selected: Character | None, usual: str
) -> tuple[Character | None, str]:
    """A name and an ability if the words can be both, or else whichever they are."""
    as_name, ambiguity = words.copy(), None
    try:
        character = take_character(campaign, as_name)
    except Refusal as refusal:
        character, ambiguity = None, refusal
    if character and take_bare(as_name.copy()):
        words.left = as_name.left
        return character, ""
    if character and (ability := _ability_before_modifiers(campaign, character, as_name, usual)):
        words.left = as_name.left
        return character, ability
    if selected and not (character and usual):
        as_ability = words.copy()
        try:
            ability = _ability_before_modifiers(campaign, selected, as_ability, usual)
        except Refusal:
            if not character and not ambiguity:
                raise
        else:
            if ability and not (ambiguity and take_ability(campaign, selected, as_ability.copy())):
                words.left = as_ability.left
                return selected, ability
    if ambiguity:
        raise ambiguity
    words.left = as_name.left
    return character or selected, ""


def _ability_before_modifiers(
    campaign: Campaign, character: Character, words: Words, usual: str
) -> str:
    """Where the ability may be left out, a modifier's exact name is the modifier."""
    if usual and words and words.left[0].keyword in (*TASK_KEYWORDS, *offered(campaign, character)):
        return ""
    return take_ability(campaign, character, words)


def not_a_task(
    campaign: Campaign, words: Words, character: Character | None, named: bool
) -> Refusal:
    typed = next(iter(words.phrases()), "")
    if typed[:1].isdigit():
        return Refusal(f"{quote(typed)} is not a Score and BEF. Write them as 17x4.")
    if not typed:
        start = f"Which of {character.name}'s abilities?" if character and named else "Roll what?"
        return Refusal(f"{start} A task is [WHO] ABILITY or a Score and BEF, such as 17x4.")
    abilities = ability_names(campaign, character or Character(0, ""))
    if not character and matching(typed, abilities):
        return Refusal(f"Whose {quote(typed)}? Put a name first, or use a Score and BEF: 17x4.")
    near = closest(typed, abilities)
    if character and (named or near):
        advice = f"Did you mean {near}?" if near else f"`set NAME {typed[:20]}=12x5` adds a skill."
        return Refusal(f"{character.name} has no ability called {quote(typed)}. {advice}")
    return nobody_called(campaign, typed)


def offered(campaign: Campaign, character: Character | None) -> dict[str, int]:
    """The named modifiers that any task of this character's can take."""
    traits = character.traits if character else ()
    return {
        **{trait.name: trait.value for trait in traits if trait.kind != "design"},
        **campaign.edition.difficulties,
        **campaign.edition.approaches,
    }


def last_roll(campaign: Campaign) -> Entry | None:
    return next((entry for entry in reversed(campaign.tables[Entry].values()) if entry.main), None)


def dress(
    campaign: Campaign,
    task: Task,
    words: Words,
    named: Mapping[str, int] | None = None,
    lenient: bool = False,
) -> Task:
    """Apply the rest of the line, dice aside. `named` are modifiers special to this roll."""
    if not words:
        return task
    if secrecy := words.flag("secret", "public"):
        task = replace(task, secret=secrecy == "secret")
    if bar := words.flag(*BARS):
        task = replace(task, needs=int(bar[-1]))
    if time := words.option("time"):
        task = replace(task, stake="time", seconds=parse_span(time))
    task = replace(task, stake=words.flag(*STAKES) or task.stake)
    if (domain := words.option("domain")) and (roller := campaign.characters.get(task.who)):
        tracks = (*roller.tracks, FATIGUE, *POOLS, "none")
        task = in_domain(roller, task, choose(domain, tracks, "track"))
    task = _with_earlier_results(campaign, task, words)
    switches = words.take(lambda word: word.kind == "word" and word.typed[:3].lower() == "no:")
    choices = {**offered(campaign, campaign.characters.get(task.who)), **(named or {})}
    task = replace(task, modifiers=(*task.modifiers, *_modifiers(words, choices)))
    lines = [modifier.name for modifier in modifiers_of(task, campaign.edition)]
    off = [
        choose(word.text[3:], lines, "modifier on this roll")
        for word in switches
        if not lenient or matching(word.text[3:], lines)
    ]
    return replace(task, off=(*task.off, *off))


def _modifiers(words: Words, choices: Mapping[str, int]) -> list[Modifier]:
    modifiers: list[Modifier] = []
    synonyms = {word: same for word, same in SYNONYMS.items() if same in choices}
    others = words.take(lambda word: word.kind in ("die", "option"))
    while words:
        if words.left[0].kind == "modifier":
            modifiers += Words([words.left.pop(0)]).modifiers()
            continue
        typed = words.left[0].text
        if typed.isdigit():
            n = typed[:4]
            raise Refusal(f"{quote(typed)} needs a sign: +{n} or -{n}, or ={n} for the die.")
        exact = [word for word in synonyms if word in map(fold, words.phrases())]
        name = take_name(words, [*choices, *exact])
        if not name:
            if near := closest(typed, (*choices, *TASK_KEYWORDS), 0.7):
                advice = f"Did you mean {near}?"
            elif modifiers and modifiers[-1].name == UNNAMED:
                advice = f"To name one, leave out the space: {modifiers[-1].value:+}{typed[:20]}"
            else:
                advice = "Write one as -2, -2range or hard. An amendment takes who= and ability=."
            raise Refusal(f"{quote(typed)} is not a modifier. {advice}")
        name = synonyms.get(name, name)
        modifiers.append(Modifier(name, choices[name]))
    words.left = others
    return modifiers


def _with_earlier_results(campaign: Campaign, task: Task, words: Words) -> Task:
    for offer, worth in OFFERS.items():
        sources = []
        if words.flag(offer):
            entry = last_roll(campaign)
            if not entry or not isinstance(entry.roll, Roll):
                raise Refusal(f"There is no earlier roll for {quote(offer)} to use.")
            sources.append(
                NamedResult(0, "", entry.roll.quality, is_private(campaign, entry.roll.task))
            )
        for word in words.take(lambda word: word.key == offer):  # noqa: B023
            results = {result.name: result for result in campaign.all(NamedResult).values()}
            sources.append(results[choose(word.text, results, "result (as=NAME names one)")])
        for source in sources:
            label = " ".join(
                filter(None, (offer.replace("pm", "PM"), source.name, f"QR{source.quality}"))
            )
            modifiers = (*task.modifiers, Modifier(label, worth(source.quality)))
            task = replace(task, modifiers=modifiers, veiled=task.veiled or source.secret)
    return task


def is_private(campaign: Campaign, task: Task) -> bool:
    """Whether the players were kept from this roll's QR."""
    roller = campaign.characters.get(task.who)
    if task.secret or task.veiled:
        return True
    return bool(task.who) and (
        not roller or roller.hidden or not (roller.kind == "pc" or roller.shared)
    )


def _take_field(campaign: Campaign, words: Words) -> str:
    """The books write a task that needs a field as repair/electronics."""
    for index, word in enumerate(words.left):
        ability, _, field = word.text.partition("/")
        if word.kind == "word" and ability and field and not campaign.roster.matching(word.text):
            words.left[index] = word._replace(text=ability)
            return field
    return ""


def _field_modifier(character: Character | None, typed: str) -> Modifier:
    """Lacking the field is only a warning, so it stands as a line that says so."""
    fields = {t.name: t.value for t in (character.traits if character else ()) if t.kind == "field"}
    if not matching(typed, fields):
        return Modifier(f"lacks {typed[:40]}", 0)
    return Modifier(name := choose(typed, fields, "field"), fields[name])


def compose(campaign: Campaign, words: Words, default: int, usual: str = "") -> Task:
    early = Words(words.take(lambda word: word.keyword in ("secret", "public", *OFFERS)))
    field = _take_field(campaign, words)
    character, task = take_roller(campaign, words, default, usual)
    if field:
        task = replace(task, modifiers=(*task.modifiers, _field_modifier(character, field)))
    words.left = [*early.left, *words.left]
    both = {"both": BOTH_ACTIONS["primary"], "both secondary": BOTH_ACTIONS["secondary"]}
    return dress(campaign, task, words, both if campaign.offers(Feature.ROUNDS) else {})
