"""The rest of a task line: its modifiers, stake and secrecy."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from foresight_tui.campaign.character import Character, CurrentCharacter
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.named_result import NamedResult
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import NO_TERMS, Earlier, Terms
from foresight_tui.commands.parsing.modifiers import take_modifiers
from foresight_tui.commands.words import Word, Words
from foresight_tui.errors import Refusal
from foresight_tui.game.terms import OFFERS, is_private, trait_values
from foresight_tui.rules.durations import parse_span
from foresight_tui.rules.foresight.current.exhaustion import FATIGUE, POOLS
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, fold, matching, quote

STAKES = ("yield", "time", "product")
BARS = ("qr1", "qr2", "qr3", "qr4")
TASK_OPTIONS = ("time", "domain", *OFFERS)
TASK_KEYWORDS = ("secret", "public", *STAKES, *OFFERS, *BARS)


def offered(campaign: Campaign, character: Character | None) -> dict[str, int]:
    """The named modifiers that any task of this character's can take."""
    return {
        **trait_values(character),
        **campaign.edition.difficulties,
        **campaign.edition.approaches,
    }


def last_roll(campaign: Campaign) -> Entry | None:
    return next((entry for entry in reversed(campaign.tables[Entry].values()) if entry.main), None)


def tracks_of(character: Character | None) -> list[str]:
    own = (*character.tracks, *character.pools) if isinstance(character, CurrentCharacter) else ()
    return list(dict.fromkeys((FATIGUE, *POOLS, *own)))


def take_secrecy(words: Words, usual: bool | None = None) -> bool | None:
    said = words.flag("secret", "public")
    return said == "secret" if said else usual


def take_terms(
    campaign: Campaign,
    words: Words,
    who: int,
    terms: Terms = NO_TERMS,
    named: Mapping[str, int] | None = None,
) -> Terms:
    """The rest of the line, dice aside, added to these terms. `named` are special to this roll."""
    if (roller := campaign.characters.get(who)) and terms.traits:
        terms = _handed_to(roller, terms)
    if not words:
        return terms
    terms = replace(terms, secret=take_secrecy(words, terms.secret))
    if bar := words.flag(*BARS):
        terms = replace(terms, needs=int(bar[-1]))
    if time := words.option("time"):
        terms = replace(terms, stake="time", seconds=parse_span(time))
    if domain := words.option("domain"):
        terms = replace(terms, domain=choose(domain, (*tracks_of(roller), "none"), "track"))
    stake, earlier = words.flag(*STAKES), tuple(_earlier_results(campaign, words))
    switches = words.take(lambda word: word.kind == "word" and word.typed[:3].lower() == "no:")
    steps = {**offered(campaign, None), **(named or {})}
    traits = {
        name: value for name, value in trait_values(roller).items() if fold(name) not in steps
    }
    signed = {word.text for word in words.left if word.kind == "modifier"}
    modifiers = take_modifiers(campaign, words, traits | steps, TASK_KEYWORDS)
    terms = replace(terms, off=(*terms.off, *(word.text[3:] for word in switches)))
    terms = _without_replaced(terms, {each.name for each in modifiers})
    return replace(
        terms,
        modifiers=(*terms.modifiers, *modifiers),
        traits=(*terms.traits, *(m.name for m in modifiers if m.name in traits.keys() - signed)),
        earlier=(*terms.earlier, *earlier),
        stake=stake or terms.stake,
    )


def _without(terms: Terms, names: set[str]) -> Terms:
    """These modifiers, and the switches that were for them."""
    return replace(
        terms,
        modifiers=tuple(each for each in terms.modifiers if each.name not in names),
        off=tuple(start for start in terms.off if not matching(start, names)),
    )


def _handed_to(heir: Character, terms: Terms) -> Terms:
    """Without the gear, fields and quirks that are not theirs, or are no longer."""
    lost = set(terms.traits) - trait_values(heir).keys()
    kept = tuple(name for name in terms.traits if name not in lost)
    return replace(_without(terms, lost), traits=kept)


def _without_replaced(terms: Terms, given: set[str]) -> Terms:
    """A switch goes by name, so `no:range -3 range` would otherwise switch off the new one too."""
    again = [each.name for each in terms.modifiers if fold(each.name) in map(fold, given)]
    return _without(terms, {name for start in terms.off for name in matching(start, again)})


def _earlier_results(campaign: Campaign, words: Words) -> Iterator[Earlier]:
    for offer in OFFERS:
        if words.flag(offer):
            entry = last_roll(campaign)
            if not entry or not isinstance(entry.roll, Roll):
                raise Refusal(f"There is no earlier roll for {quote(offer)} to use.")
            yield Earlier(
                offer, entry.id, entry.roll.quality, is_private(campaign, entry.roll.task)
            )
        for name in words.options(offer):
            results = {result.name: result for result in campaign.all(NamedResult).values()}
            result = results[choose(name, results, "result (as=NAME names one)")]
            yield Earlier(offer, result.id, result.quality, result.secret, result.name)


def take_early(words: Words) -> list[Word]:
    """The keywords that may come before the roller, set aside until they can be read."""
    return words.take(lambda word: word.keyword in ("secret", "public", *OFFERS))


def take_push(campaign: Campaign, words: Words, who: int, usual: str | None) -> str | None:
    """The track to push with, which is empty if the GM leaves it to us."""
    if not campaign.offers(Feature.EXHAUSTION):
        return None
    flagged, named = words.flag("push"), words.option("push")
    if (flagged or named) and not who:
        raise Refusal("A bare Score has no track to push with. Add +4 instead.")
    if named:
        return choose(named, tracks_of(campaign.characters.get(who)), "track")
    return "" if flagged else usual


def take_toughness(words: Words, usual: str = "") -> str:
    return words.flag("en", "wp").upper() or usual
