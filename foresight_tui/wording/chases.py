"""Chases, grapples and vehicles, as the GM reads them."""

from fractions import Fraction
from typing import Any

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.chases import ends_of, held_in, ratings_of, tracks_in_play
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.track import Track
from foresight_tui.game.combat.current.chase import ChaseBegan, Embark, TrackEnded, TrackSet
from foresight_tui.game.combat.current.manoeuvre import Manoeuvred, ManoeuvreOdds
from foresight_tui.rules.contest import higher
from foresight_tui.rules.foresight.current.tracks import HOLDS, outcome_of
from foresight_tui.text import capital, joined, listing, percent, signed
from foresight_tui.wording.fights import fight_data
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words
from foresight_tui.wording.rolls import odds_data, roll_data, title_of, working
from foresight_tui.wording.tracks import attempted, manoeuvred, standing, summary

_WHAT_NEXT = {
    "caught": "The fight goes on, in ordinary rounds.",
    "escaped": "`end` closes the fight, or `leave` takes the quarry out of it.",
}


def track_line(campaign: Campaign, track: Track) -> str:
    def name(who: int) -> str:
        return campaign.characters[who].name

    first, second = (listing(map(name, end)) or "nobody" for end in ends_of(campaign, track))
    return summary(track, track.position, first, second, name)


def track_data(campaign: Campaign, track: Track) -> dict[str, Any]:
    if track.kind == "chase":
        return {"range": track.position, "outcome": outcome_of(track.position)}
    held = campaign.characters.get(held_in(track, track.position))
    return {
        "control": track.position,
        "held": held and held.name,
        "hold": HOLDS[abs(track.position)] if held else None,
    }


def ratings_line(vehicle: Character) -> str:
    return ", ".join(f"{name} {signed(value)}" for name, value in ratings_of(vehicle).items())


def _follow_up(out: Report, track: Track) -> None:
    chase = track.kind == "chase"
    for each in (*tracks_in_play(out.game, "chase")[-1:], track):
        out.data.update(track_data(out.game, each))
    if chase and (outcome := outcome_of(track.position)):
        out.say(_WHAT_NEXT[outcome])
    if track.told != track.position:
        out.afterword.append(
            f"So far as the players know: {standing(track, track.told, out.name)}. "
            f"`{'range' if chase else 'control'} public` tells them."
        )


@words(ChaseBegan)
def chase_began(out: Report, event: ChaseBegan) -> None:
    out.log(track_line(out.game, event.track))
    _follow_up(out, event.track)


@words(Embark)
def boarded(out: Report, event: Embark) -> None:
    driver, *passengers = map(out.name, event.who)
    if not event.vehicle:
        out.log(f"On foot: {listing([driver, *passengers])}.")
        return
    vehicle, company = out.who(event.vehicle), f", with {listing(passengers)}" if passengers else ""
    out.log(joined(f"{driver} takes {vehicle.name}{company}", ratings_line(vehicle)))


@words(TrackSet)
def track_set(out: Report, event: TrackSet) -> None:
    """With where it stood, which also keeps an earlier manoeuvre from being amended under it."""
    line, was = track_line(out.game, event.track), event.before.position
    if was != event.track.position:
        line += f" Before: {standing(event.track, was, out.name)}."
    out.log(line)
    _follow_up(out, event.track)


@words(TrackEnded)
def track_ended(out: Report, event: TrackEnded) -> None:
    out.log(f"The {event.track.kind} is over, and the fight goes on.")


@words(ManoeuvreOdds)
def manoeuvre_odds(out: Report, odds: ManoeuvreOdds) -> Outlook:
    track, edition, zero = odds.track, out.game.edition, Fraction(0)
    chances = {
        "gain": sum((chance for won, chance in odds.steps.items() if won > 0), zero),
        "hold": odds.steps.get(0, zero),
        "lose": sum((chance for won, chance in odds.steps.items() if won < 0), zero),
    }
    ways = "   ".join(f"{way}s {percent(chance, 2)}" for way, chance in chances.items())
    places = (
        f"{_place(out, track, position)} {percent(chance)}"
        for position, chance in sorted(odds.positions.items())
    )
    title = attempted(odds.name, odds.mover.name, odds.rival.name)
    other = f"{title_of(odds.rival)}: {working(odds.rival, edition)}"
    if odds.opening:
        other = f"{title_of(odds.mover)} has a QR{odds.opening.quality}."
    return out.odds_of(
        odds.rival if odds.opening else odds.mover,
        f"{odds.mover.name} {ways}",
        capital(joined(*places)),
        other,
        title=joined(title, (odds.rival if odds.opening else odds.mover).ability),
        second=odds_data(odds.rival, edition),
        odds={way: str(chance) for way, chance in chances.items()},
        steps={str(won): str(chance) for won, chance in odds.steps.items()},
        **track_data(out.game, track),
    )


def _place(out: Report, track: Track, position: int) -> str:
    if track.kind == "chase":
        return outcome_of(position) or f"range {position}:"
    held = held_in(track, position)
    return f"{out.name(held)} {HOLDS[abs(position)]}" if held else "no hold"


@words(Manoeuvred)
def manoeuvre_made(out: Report, event: Manoeuvred) -> None:
    edition, text = out.game.edition, manoeuvred(event, event.track.position, out.name)
    mishaps = (f"{out.name(who)} has a mishap, for you to name." for who in event.mishaps)
    out.log(" ".join((text, *mishaps)))
    first, second = roll_data(event.mover, edition), roll_data(event.rival, edition)
    out.data.update(first, first=first, second=second, winner=higher(event.steps, 0))
    out.data.update(fight_data(out.game), mishaps=[out.name(who) for who in event.mishaps])
    _follow_up(out, event.track)
