"""The rest of a task line: its modifiers, stake and secrecy."""

from collections.abc import Mapping

from msgspec.structs import replace

from foresight_tui.campaign.abilities import in_domain
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.players import shows_numbers
from foresight_tui.campaign.scene import NamedResult
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.core.naming import (
    take_name,
)
from foresight_tui.commands.core.rollers import take_roller
from foresight_tui.commands.core.words import UNNAMED, Word, Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.durations import parse_span
from foresight_tui.rules.foresight import quality as qr
from foresight_tui.rules.foresight.edition import SYNONYMS
from foresight_tui.rules.foresight.exhaustion import FATIGUE, POOLS
from foresight_tui.rules.foresight.rounds import BOTH_ACTIONS
from foresight_tui.rules.foresight.task import Modifier, Roll, Task, modifiers_of
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, closest, fold, matching, quote

STAKES = ("yield", "time", "product")
OFFERS = {"build": qr.build, "against": qr.against, "pm": qr.product}
BARS = ("qr1", "qr2", "qr3", "qr4")
TASK_OPTIONS = ("time", "domain", *OFFERS)
TASK_KEYWORDS = ("secret", "public", *STAKES, *OFFERS, *BARS)


def offered(campaign: Campaign, character: Character | None) -> dict[str, int]:
    """The named modifiers that any task of this character's can take."""
    # Of a field and a familiarity with one name, the one that counts for more is meant.
    traits = sorted(character.traits if character else (), key=lambda trait: abs(trait.value))
    named = {fold(trait.name): trait for trait in traits if trait.kind != "design"}
    return {
        **{trait.name: trait.value for trait in named.values()},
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
        for name in words.options(offer):
            results = {result.name: result for result in campaign.all(NamedResult).values()}
            sources.append(results[choose(name, results, "result (as=NAME names one)")])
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
    return bool(task.who) and (not roller or roller.hidden or not shows_numbers(roller))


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


def take_early(words: Words) -> list[Word]:
    """The keywords that may come before the roller, set aside until `dress` can read them."""
    return words.take(lambda word: word.keyword in ("secret", "public", *OFFERS))


def compose(campaign: Campaign, words: Words, default: int) -> Task:
    early = take_early(words)
    field = _take_field(campaign, words)
    character, task = take_roller(campaign, words, default)
    if field:
        task = replace(task, modifiers=(*task.modifiers, _field_modifier(character, field)))
    words.left = [*early, *words.left]
    both = {"both": BOTH_ACTIONS["primary"], "both secondary": BOTH_ACTIONS["secondary"]}
    return dress(campaign, task, words, both if campaign.offers(Feature.ROUNDS) else {})
