"""How things stand, as the players may see it."""

from msgspec import Struct

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.chases import ends_of, tracks_in_play
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.knowledge import (
    as_known,
    in_sight,
    public_name,
    seem_able,
    seen_turn,
    shows_numbers,
)
from foresight_tui.campaign.order import is_down
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.foresight.current.tracks import TrackKind
from foresight_tui.text import capital, name_order
from foresight_tui.wording.phrases import condition_words
from foresight_tui.wording.tracks import standing


class PublicTurn(Struct, frozen=True):
    name: str
    now: bool
    state: str


class PublicTrack(Struct, frozen=True):
    kind: TrackKind
    position: int
    text: str


class PlayersView(Struct, frozen=True):
    clock: int
    round: str
    order: list[PublicTurn]  # the PCs, and the NPCs who have acted in this round
    others: list[PublicTurn]  # the other NPCs in sight, by name
    party: list[tuple[str, str]]  # name and condition
    tracks: list[PublicTrack] = []


def known_party(campaign: Campaign) -> list[tuple[str, Character]]:
    party = [
        (public_name(campaign, c), as_known(campaign, c)) for c in campaign.party if not c.hidden
    ]
    return sorted(party, key=lambda pair: name_order(pair[0]))


def players_view(campaign: Campaign) -> PlayersView:
    party = [(name, ", ".join(condition_words(campaign, pc))) for name, pc in known_party(campaign)]
    fight = campaign.fight
    if not fight or not (seen := in_sight(campaign)):
        return PlayersView(campaign.scene.clock, "", [], [], party)
    marked = seen_turn(campaign)
    acted = {marked, *(c.id for c in seem_able(campaign) if c.reached == fight.round)}
    order, others = list[PublicTurn](), list[PublicTurn]()
    for combatant, who in seen:
        placed = who.kind == "pc" or combatant.id in acted or campaign.scene.house.open_order
        name, state = public_name(campaign, who), _state(campaign, combatant, who)
        (order if placed else others).append(PublicTurn(name, combatant.id == marked, state))
    others.sort(key=lambda turn: (name_order(turn.name), turn.state))
    round_ = f"{campaign.rules.round_word} {fight.round}"
    return PlayersView(campaign.scene.clock, round_, order, others, party, _tracks(campaign))


def _tracks(campaign: Campaign) -> list[PublicTrack]:
    """As they were told, and only those with someone in sight at each end."""
    characters = campaign.characters

    def name(who: int) -> str:
        return public_name(campaign, characters[who])

    return [
        PublicTrack(track.kind, track.told, capital(standing(track, track.told, name)))
        for track in tracks_in_play(campaign)
        if (track.kind == "chase" or track.told)
        and all(any(not characters[who].hidden for who in end) for end in ends_of(campaign, track))
    ]


def _state(campaign: Campaign, combatant: Combatant, character: Character) -> str:
    if is_down(campaign, combatant, character) or character.senses == "unconscious":
        return combatant.out or "down"
    if not shows_numbers(character):
        return ""
    return "waiting" if combatant.is_waiting else ", ".join(condition_words(campaign, character))
