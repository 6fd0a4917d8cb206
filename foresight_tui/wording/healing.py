"""Tiring, resting and healing."""

from foresight_tui.campaign.character import CurrentCharacter
from foresight_tui.game.exhaustion import Exerted, Gathered, Overexerted, Rested, TimeTaken, Tired
from foresight_tui.game.fatigue import RESTS, Exercised, Refreshed
from foresight_tui.game.healing import CameRound, Convalesced, Treated, WoundChanged
from foresight_tui.rules.durations import span
from foresight_tui.text import capital
from foresight_tui.wording import phrases
from foresight_tui.wording.report import Report, words


def _track(out: Report, event: Tired | Rested) -> str:
    return f"{event.track} {out.who(event.who).of(CurrentCharacter).tracks.get(event.track, 0)}"


@words(Tired)
def tired(out: Report, event: Tired) -> None:
    fall = ", and has collapsed" if out.who(event.who).has_collapsed else ""
    out.log(f"{out.name(event.who)} is at {_track(out, event)}{fall}.")
    out.note_untold(event.who)


@words(Overexerted)
def overexerted(out: Report, event: Overexerted) -> None:
    out.log_roll(event, "overexertion", "no harm" if event.roll.success else "a wound")


@words(Exerted)
def exerted(out: Report, event: Exerted) -> None:
    out.log_roll(event, f"exertion ({event.roll.task.ability})")


@words(Gathered)
def gathered(out: Report, event: Gathered) -> None:
    out.log_roll(event, f"gather {event.pool}", phrases.gathered(event))


@words(Rested)
def rested(out: Report, event: Rested) -> None:
    out.log(f"{out.name(event.who)} rests: {_track(out, event)}.")


@words(Refreshed)
def refreshed(out: Report, event: Refreshed) -> None:
    out.log(f"{out.name(event.who)} rests: {phrases.fatigue(out.game, out.who(event.who))}.")


@words(Exercised)
def exercised(out: Report, event: Exercised) -> None:
    out.log(f"{out.name(event.who)} {phrases.exercised(out.game, out.who(event.who), event)}")


@words(TimeTaken)
def time_taken(out: Report, event: TimeTaken) -> None:
    lead = f"{capital(event.doing)}:" if event.doing in RESTS else f"The {event.doing} takes"
    out.log(f"{lead} {span(event.seconds)}.", seconds=event.seconds)


@words(CameRound)
def came_round(out: Report, event: CameRound) -> None:
    out.log(f"{out.name(event.who)} comes round.")


@words(WoundChanged)
def wound_changed(out: Report, event: WoundChanged) -> None:
    out.log(f"{out.name(event.who)} is now at {phrases.wound_level(out.game, out.who(event.who))}.")


@words(Convalesced)
def convalesced(out: Report, event: Convalesced) -> None:
    out.log_roll(event, *phrases.convalescence(out.game, out.who(event.roll.task.who), event))


@words(Treated)
def treated(out: Report, event: Treated) -> None:
    out.log(f"{out.name(event.who)} {phrases.treated(out.who(event.who), event.worst)}")
