"""The tracks of chases and grapples, drawn above a fight's order."""

from contextlib import suppress

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.chases import (
    ends_of,
    held_in,
    hold_on,
    rides_in_play,
    tracks_in_play,
)
from foresight_tui.campaign.condition import is_helpless
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.track import Track
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.words import spelled
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.current.tracks import HOLDS, SCALES, TrackKind, outcome_of
from foresight_tui.text import listing, signed
from foresight_tui.tui.lines import TEXT, Line, cut, fit, width_of
from foresight_tui.wording.chases import ratings_line


def scale_line(kind: TrackKind, position: int) -> Line:
    """The first end pulls to the left, in a chase and a grapple alike."""
    scale = SCALES[kind]
    places = range(scale.least, scale.most + 1)[:: -scale.firsts_way]
    line: Line = []
    for place in places:
        here = place == position
        line += [
            (f"[{abs(place)}]" if here else "·", "accent" if here else "muted"),
            ("─", "muted"),
        ]
    return line[:-1]


def track_rows(desk: Desk, who: int, width: int, tall: bool) -> list[Line]:
    """With the odds of the usual manoeuvre for `who`, and the vehicles if there is room."""
    campaign = desk.campaign
    rows = _track_lines(campaign, tracks_in_play(campaign), who, width, most=6 if tall else 2)
    vehicles = _vehicle_lines(campaign, most=4) if tall else []
    return [*rows, *vehicles, *_usual_odds(desk, who)]


def _usual_odds(desk: Desk, who: int) -> list[Line]:
    if not (character := desk.campaign.characters.get(who)):
        return []
    with suppress(Refusal):
        if outlook := desk.preview(f"manoeuvre {spelled(character.name, always=True)}"):
            return [[(f" Usual roll · {outlook.lines[0]}", "muted")]]
    return [[]]  # so that the order does not jump as the cursor moves


def _track_lines(
    campaign: Campaign, tracks: list[Track], who: int, width: int, most: int
) -> list[Line]:
    """As many as fit. Those that `who` is in come before any that are left out."""
    if len(tracks) > most:
        tracks.sort(key=lambda track: who not in track.first + track.second)
    lines = [_track_line(campaign, track, width) for track in tracks[:most]]
    if len(tracks) > most:
        more = f" +{len(tracks) - most} more "
        lines[-1] = [*fit(lines[-1], width - len(more)), (more, "muted")]
    return lines


def _track_line(campaign: Campaign, track: Track, width: int) -> Line:
    first, second = (
        listing((campaign.characters[who].name for who in end), most=3) or "nobody"
        for end in ends_of(campaign, track)
    )
    scale, line = scale_line(track.kind, track.position), [(" ", TEXT)]
    if track.kind == "chase":
        outcome = outcome_of(track.position)
        near, far = (
            (end.upper(), "warning") if end == outcome else (end, "muted")
            for end in ("caught", "escaped")
        )
        line += [near, (" ", TEXT), *scale, (" ", TEXT), far]
        people = f"{first} → {second}"
    else:
        line += [(f"{cut(first, 6).strip():>6} ", TEXT), *scale, (f" {cut(second, 7)}", TEXT)]
        held = campaign.characters.get(held_in(track, track.position))
        people = f"{held.name} is {HOLDS[abs(track.position)]}" if held else "no hold"
    untold = f" players: {abs(track.told)} " if track.told != track.position else ""
    room = max(0, width - width_of(line) - len(untold))
    return [*line, (cut(f"  {people}", room), "strong"), (untold, "warning")]


def _vehicle_lines(campaign: Campaign, most: int) -> list[Line]:
    vehicles = [campaign.characters[r.vehicle] for r in rides_in_play(campaign) if r.aboard][:most]
    return [
        [(f" {cut(each.name, 7)} ", TEXT), (ratings_line(each), "muted"), _damage(campaign, each)]
        for each in vehicles
    ]


def _damage(campaign: Campaign, vehicle: Character) -> tuple[str, str]:
    if is_helpless(campaign, vehicle):
        return " wrecked", "bad"
    return f" {'■' * vehicle.wounds}" if vehicle.wounds else "", "bad"


def chase_state(campaign: Campaign, who: int) -> Line:
    """For their row: what they are in, and whether they are held."""
    hold = hold_on(campaign, who).value
    state: Line = [(f"held {signed(hold)}" if hold else "", "bad")]
    for ride in rides_in_play(campaign):
        if who in ride.aboard:
            vehicle = campaign.characters[ride.vehicle]
            damage, role = _damage(campaign, vehicle)
            state.append((f"{'drives' if who == ride.aboard[0] else 'in'} {vehicle.name}", TEXT))
            state.append((damage.strip(), role))
    return state
