"""Chases and grapples, as the players reckon them, and only with someone in sight at each end."""

from foresight_tui.game.combat.current.chase import ChaseBegan, Embark, TrackEnded, TrackSet
from foresight_tui.game.combat.current.manoeuvre import Manoeuvred
from foresight_tui.wording import tracks
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.allowed import narrates, tells, told
from foresight_tui.wording.players.sight import ends, fighters, listed


@tells(Embark)
def embarked(names: PublicNames, event: Embark) -> str:
    if not (fighters(names) and (seen := listed(names, [*event.who]))):
        return ""
    if not event.vehicle:
        return f"On foot: {seen}."
    return f"Aboard {names[event.vehicle]}: {seen}." if names.in_sight(event.vehicle) else ""


@tells(ChaseBegan, TrackSet)
def stands_at(names: PublicNames, event: ChaseBegan | TrackSet) -> str:
    track, is_secret = event.track, isinstance(event, TrackSet) and event.secret
    if is_secret or not (fighters(names) and all(both := ends(names, track))):
        return ""
    return tracks.summary(track, track.told, *both, names.__getitem__)


@tells(Manoeuvred)
def manoeuvred(names: PublicNames, event: Manoeuvred) -> str:
    is_seen = event.seen and fighters(names)
    return tracks.manoeuvred(event, event.track.told, names.__getitem__) if is_seen else ""


@tells(TrackEnded)
def over(names: PublicNames, event: TrackEnded) -> str:
    track = event.track
    is_seen = fighters(names) and all(ends(names, track))
    return f"The {track.kind} is over." if is_seen and (track.kind == "chase" or track.told) else ""


@narrates(Manoeuvred, TrackSet)
def ending(names: PublicNames, event: Manoeuvred | TrackSet) -> str:
    track = event.track
    is_news = track.told != event.before.told and told(names, event)
    return tracks.ending(track, *ends(names, track)) if is_news else ""
