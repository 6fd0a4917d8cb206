"""Reading the tracks of the fight in play: who is at each end, in what, and who is held."""

from collections.abc import Iterator

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.order import combatant_of, is_down, members
from foresight_tui.campaign.roster import name_words
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.track import Habit, Ride, Track
from foresight_tui.rules.foresight.current.tracks import (
    ON_FOOT,
    PINNED,
    RATINGS,
    WRESTLING,
    TrackKind,
    skill_for,
)
from foresight_tui.rules.foresight.task import Modifier
from foresight_tui.text import fold

type Ends = tuple[list[int], list[int]]


def tracks_in_play(campaign: Campaign, kind: TrackKind | None = None) -> list[Track]:
    """Oldest first."""
    tracks = campaign.all(Track).values()
    return [each for each in tracks if kind in (None, each.kind) and _is_in_play(campaign, each)]


def _is_in_play(campaign: Campaign, track: Track) -> bool:
    """A grapple lapses while either of the two is down or gone."""
    if track.fight != campaign.scene.fight:
        return False
    parts = (combatant_of(campaign, who) for who in track.first + track.second)
    return track.kind == "chase" or all(each and not is_down(campaign, each) for each in parts)


def ends_of(campaign: Campaign, track: Track) -> Ends:
    """Without those who have left. Whoever has joined a chase since runs with their side."""
    fight = campaign.fight
    here: dict[int, Combatant] = {c.who: c for c, _ in members(campaign, fight)} if fight else {}
    ends = [who for who in track.first if who in here], [who for who in track.second if who in here]
    if track.kind == "chase":
        placed = {
            who for each in tracks_in_play(campaign, "chase") for who in each.first + each.second
        }
        sides = [{here[who].side for who in end} for end in ends]
        for who, combatant in sorted(here.items()):
            theirs = [end for end, own in zip(ends, sides, strict=True) if combatant.side in own]
            if combatant.id > track.id and who not in placed and len(theirs) == 1:
                theirs[0].append(who)
    return ends


def rivals_of(campaign: Campaign, track: Track, who: int) -> list[int]:
    """Everyone at the other end."""
    first, second = ends_of(campaign, track)
    return second if who in first else first if who in second else []


def usual_rival(campaign: Campaign, track: Track, who: int) -> int:
    """The last one, or else the first named, for so long as they are on their feet."""
    last, characters = track.habits.get(who, Habit()).rival, campaign.characters
    everyone = members(campaign, campaign.all(Fight)[track.fight])
    down = {who.id for combatant, who in everyone if is_down(campaign, combatant)}
    drivers = {who for ride in rides_in_play(campaign) for who in ride.aboard[:1]}
    return min(
        rivals_of(campaign, track, who),
        key=lambda id_: (id_ in down, id_ != last, characters[id_].hidden, id_ not in drivers),
    )


def usual_habit(campaign: Campaign, track: Track | None, who: int) -> Habit:
    """With no track, it is for a grapple that is about to begin."""
    if track and (habit := track.habits.get(who)):
        return habit
    if not track or track.kind == "grapple":
        return Habit(WRESTLING)
    vehicle = vehicle_of(campaign, who)
    return Habit(
        skill_for(name_words(f"{vehicle.name} {vehicle.template}")) if vehicle else ON_FOOT
    )


def rides_in_play(campaign: Campaign) -> Iterator[Ride]:
    for ride in campaign.all(Ride).values():
        if ride.fight == campaign.scene.fight and ride.vehicle in campaign.characters:
            yield ride


def vehicle_of(campaign: Campaign, who: int) -> Character | None:
    ride = next((each for each in rides_in_play(campaign) if who in each.aboard), None)
    return campaign.characters[ride.vehicle] if ride else None


def ratings_of(vehicle: Character) -> dict[str, int]:
    """They are named modifiers on its sheet, so they go wherever the sheet does."""
    values = {fold(trait.name): trait.value for trait in vehicle.traits}
    return {rating: values.get(fold(rating), 0) for rating in RATINGS}


def held_in(track: Track, control: int) -> int:
    """Who has the worse of a grapple that stands so, if anyone."""
    return 0 if not control else track.second[0] if control > 0 else track.first[0]


def _grapples_of(campaign: Campaign, who: int) -> list[Track]:
    theirs = (each for each in campaign.all(Track).values() if who in each.first + each.second)
    return [each for each in theirs if each.kind == "grapple" and _is_in_play(campaign, each)]


def is_pinned(campaign: Campaign, who: int) -> bool:
    """Held helpless in a grapple."""
    return any(
        abs(each.position) == PINNED and held_in(each, each.position) == who
        for each in _grapples_of(campaign, who)
    )


def hold_on(campaign: Campaign, who: int) -> Modifier:
    """Each step of each grapple is −1 to the one held."""
    grapples = _grapples_of(campaign, who)
    steps = sum(abs(each.position) for each in grapples if held_in(each, each.position) == who)
    told = sum(abs(each.told) for each in grapples if held_in(each, each.told) == who)
    return Modifier("held", -steps, untold=told - steps)
