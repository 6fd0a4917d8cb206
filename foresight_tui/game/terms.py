"""Putting the GM's terms on a task."""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.knowledge import shows_numbers
from foresight_tui.campaign.named_result import NamedResult
from foresight_tui.campaign.penalties import in_domain
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import NO_TERMS, Earlier, Offer, Terms
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.quality import against
from foresight_tui.rules.foresight.task import BASE_EASE, Modifier, Roll, Task, modifiers_of
from foresight_tui.text import choose, fold, matching

type Bare = tuple[int, int]  # a Score and BEF, in place of a sheet's
OFFERS: dict[Offer, str] = {"build": "build", "against": "against", "pm": "PM"}
HOPELESS = -99  # we never forbid, so the roll is allowed and cannot succeed


def with_bare_score(task: Task, bare: Bare | None) -> Task:
    return replace(task, score=bare[0], bef=bare[1], base=BASE_EASE) if bare else task


def trait_values(character: Character | None) -> dict[str, int]:
    """Of a field and a familiarity with one name, the one that counts for more is meant."""
    traits = sorted(character.traits if character else (), key=lambda trait: abs(trait.value))
    named = {fold(trait.name): trait for trait in traits if trait.kind != "design"}
    return {trait.name: trait.value for trait in named.values()}


def is_private(campaign: Campaign, task: Task) -> bool:
    """Whether the players were kept from this roll's QR."""
    roller = campaign.characters.get(task.who)
    if task.secret or task.veiled:
        return True
    return bool(task.who) and not (roller and shows_numbers(roller))


def on_terms(campaign: Campaign, task: Task, terms: Terms, lenient: bool = False) -> Task:
    """If `lenient`, switching off a modifier that is not there is no mistake."""
    if terms == NO_TERMS:
        return task
    roller = campaign.characters.get(task.who)
    if terms.secret is not None:
        task = replace(task, secret=terms.secret, public=not terms.secret)
    if terms.domain and roller:
        task = in_domain(campaign, roller, task, terms.domain)
    earlier = [_as_it_stands(campaign, each) for each in terms.earlier]
    for each in earlier:
        task = _leaning_on(task, each, campaign.edition)
    traits = trait_values(roller) if terms.traits else {}
    own = (
        replace(each, value=traits.get(each.name, each.value))
        if each.name in terms.traits
        else each
        for each in terms.modifiers
    )
    task = replace(
        task,
        modifiers=(*task.modifiers, *own),
        veiled=task.veiled or any(each.secret for each in earlier),
        needs=terms.needs or task.needs,
        stake=terms.stake or task.stake,
        seconds=terms.seconds or task.seconds,
    )
    lines = [modifier.name for modifier in modifiers_of(task, campaign.edition)]
    off = [
        choose(start, lines, "modifier on this roll")
        for start in terms.off
        if not lenient or matching(start, lines)
    ]
    return replace(task, off=(*task.off, *off))


def _as_it_stands(campaign: Campaign, earlier: Earlier) -> Earlier:
    if result := campaign.all(NamedResult).get(earlier.source):
        return replace(earlier, quality=result.quality, secret=result.secret)
    entry = campaign.all(Entry).get(earlier.source)
    if entry and isinstance(entry.roll, Roll):
        secret = is_private(campaign, entry.roll.task)
        return replace(earlier, quality=entry.roll.quality, secret=secret)
    return earlier


def _leaning_on(task: Task, earlier: Earlier, edition: Edition) -> Task:
    quality = earlier.quality
    label = " ".join(filter(None, (OFFERS[earlier.offer], earlier.name, f"QR{quality}")))
    match earlier.offer:
        case "against" if edition.opposes_in_turn:
            return task.at_ease(quality, label)
        case "against":
            line = Modifier(label, against(quality))
        case "build":
            line = Modifier(label, edition.builds[quality])
        case "pm" if quality in edition.products:
            line = Modifier(label, edition.products[quality])
        case "pm":
            line = Modifier(f"{label} does not work", HOPELESS)
    return replace(task, modifiers=(*task.modifiers, line))
