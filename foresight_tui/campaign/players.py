"""The one allow-list between the campaign and anything that players see."""

import re
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import condition_words
from foresight_tui.campaign.entry import Entry, EntryKind
from foresight_tui.campaign.fight import Combatant, Fight
from foresight_tui.campaign.order import is_down, members
from foresight_tui.campaign.state import Campaign
from foresight_tui.text import fold, word_starts


class PublicLine(Struct, frozen=True):
    clock: int
    text: str
    kind: EntryKind
    session: int


class PublicTurn(Struct, frozen=True):
    name: str
    now: bool
    state: str


class PlayersView(Struct, frozen=True):
    clock: int
    round: str
    order: list[PublicTurn]
    party: list[tuple[str, str]]  # name and condition
    lines: list[PublicLine]


def shows_numbers(character: Character) -> bool:
    return character.kind == "pc" or character.shared


def public_lines(entries: Iterable[Entry], mask: Callable[[str], str]) -> Iterator[PublicLine]:
    for entry in entries:
        if entry.public:
            yield PublicLine(entry.clock, mask(entry.public), entry.kind, entry.session)


def masking(campaign: Campaign) -> Callable[[str], str]:
    """Swaps true names for aliases, in what the GM typed and in lines older than the alias."""
    swaps: dict[str, str] = {}
    for character in campaign.characters.values():
        if character.alias:
            # An alias stands for itself, lest a true name within it be swapped a second time.
            swaps.setdefault(character.alias, "")
            swaps.update(dict.fromkeys(_true_names(campaign, character), character.alias))
    if not swaps:
        return str
    longest_first = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
    names = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)", re.IGNORECASE)
    aliases = {fold(name): alias for name, alias in swaps.items()}
    return lambda text: names.sub(lambda found: aliases.get(fold(found[0])) or found[0], text)


def _true_names(campaign: Campaign, character: Character) -> list[str]:
    """With and without accents: the whole name, and a surname that is theirs alone."""
    *forenames, surname = character.name.split()
    names = [character.name]
    if (
        forenames
        and surname[0].isupper()
        and f" {fold(surname)} " not in word_starts(fold(character.alias))
        and campaign.roster.matching(surname) == [character.id]
    ):
        names.append(surname)
    return [*names, *map(fold, names)]


def players_view(campaign: Campaign, entries: Iterable[Entry]) -> PlayersView:
    fight = campaign.fight if campaign.fight and campaign.fight.round else None
    return PlayersView(
        campaign.scene.clock,
        f"{campaign.rules.round_word} {fight.round}" if fight else "",
        _public_order(campaign, fight) if fight else [],
        [
            (pc.public_name, ", ".join(condition_words(campaign, pc)))
            for pc in campaign.party
            if not pc.hidden
        ],
        list(public_lines(entries, masking(campaign))),
    )


def _public_order(campaign: Campaign, fight: Fight) -> list[PublicTurn]:
    seen = [(c, who) for c, who in members(campaign, fight) if not who.hidden]
    # While someone hidden acts, the marker must neither vanish nor point at a gap.
    interrupted = [queued.combatant for queued in fight.queue if queued.interrupted]
    reached = [c.id for c, _ in seen if c.reached == fight.round and not is_down(campaign, c)]
    upright = [c.id for c, _ in seen if not is_down(campaign, c)]
    visible = {c.id for c, _ in seen}
    candidates = (fight.turn, *interrupted, *reversed(reached), *upright)
    marked = next((id_ for id_ in candidates if id_ in visible), 0)
    return [
        PublicTurn(who.public_name, c.id == marked, _state(campaign, c, who)) for c, who in seen
    ]


def _state(campaign: Campaign, combatant: Combatant, character: Character) -> str:
    if is_down(campaign, combatant) or character.senses == "unconscious":
        return combatant.out or "down"
    if not shows_numbers(character):
        return ""
    return "waiting" if combatant.waiting else ", ".join(condition_words(campaign, character))
