"""How a chase or a grapple stands, in whichever names the reader knows."""

from collections.abc import Callable

from foresight_tui.campaign.chases import held_in
from foresight_tui.campaign.track import Track
from foresight_tui.game.combat.current.manoeuvre import Manoeuvred
from foresight_tui.rules.foresight.current.tracks import (
    HOLDS,
    STAKES,
    USUAL_MANOEUVRE,
    WHOLE_TURN,
    outcome_of,
)
from foresight_tui.text import capital

type Namer = Callable[[int], str]
_DONE = {
    USUAL_MANOEUVRE: "races",
    "quick turn": "turns sharply against",
    "double back": "doubles back on",
    WHOLE_TURN: "goes flat out against",
    STAKES: "raises the stakes on",
    "force": "tries to force",
    "": "grapples with",
}


def standing(track: Track, position: int, name: Namer) -> str:
    if track.kind == "chase":
        return ", ".join(filter(None, (f"range {position}", outcome_of(position))))
    held = held_in(track, position)
    return f"{name(held)} is {HOLDS[abs(position)]}" if held else "neither has a hold"


def attempted(manoeuvre: str, mover: str, rival: str) -> str:
    return f"{mover} {_DONE[manoeuvre]} {rival}"


def summary(track: Track, position: int, first: str, second: str, name: Namer) -> str:
    who = f"{first} after {second}" if track.kind == "chase" else f"{first} and {second}"
    return f"{capital(track.kind)} · {who}: {standing(track, position, name)}."


def manoeuvred(event: Manoeuvred, position: int, name: Namer) -> str:
    tried = attempted(event.name, name(event.mover.task.who), name(event.rival.task.who))
    steps = {0: "", 1: " a step", 2: " two steps"}[abs(event.steps)]
    went = "gains" if event.steps > 0 else "loses" if event.steps else "nothing changes"
    return f"{tried}, and {went}{steps}: {standing(event.track, position, name)}."


def ending(track: Track, pursuers: str, quarry: str) -> str:
    """For the story, where the players have a chase at one of its ends."""
    outcome = outcome_of(track.told) if track.kind == "chase" else None
    if outcome == "caught":
        return f"{capital(pursuers)} caught up with {quarry}."
    return f"{capital(quarry)} got away from {pursuers}." if outcome else ""
