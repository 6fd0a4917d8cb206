"""What is done on a turn besides attacking, in both editions."""

from foresight_tui.campaign.order import acting
from foresight_tui.game.combat.current.waiting import Act, GoAfter, Preempted, PreemptionOdds, Wait
from foresight_tui.game.combat.first import action_points as points
from foresight_tui.game.combat.first.actions import (
    Do,
    Hold,
    Reload,
    RoundFraction,
    Unjammed,
)
from foresight_tui.text import figure, joined, listing
from foresight_tui.wording.phrases import deed_text
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words


@words(Act)
def acted(out: Report, event: Act) -> None:
    line = f"{out.name(event.who)} · {event.kind} action"
    out.log(f"{line}: {event.text}" if event.text else line)


@words(Wait)
def waited(out: Report, event: Wait) -> None:
    out.log(f"{out.name(event.who)} waits{f': {event.trigger}' if event.trigger else ''}.")


@words(GoAfter)
def went_after(out: Report, event: GoAfter) -> None:
    actor = acting(out.game)
    out.log(f"Just after {actor and actor.name}: {listing(map(out.name, event.who))}.")


@words(PreemptionOdds)
def preemption_odds(out: Report, odds: PreemptionOdds) -> Outlook:
    return out.odds_of(odds.task, title=f"{odds.task.name} pre-empts {out.name(odds.actor)}")


@words(Preempted)
def preempted(out: Report, event: Preempted) -> None:
    result = "goes first" if event.roll.success else "goes just after"
    out.log_roll(event, f"pre-empts {out.name(event.actor)}", result)


def _with_points(out: Report, who: int, done: str) -> None:
    combatant = points.part_of(out.game, who)
    out.data["ap"] = left = points.points_left(out.game, combatant)
    points_left = f"{figure(left)} AP left" if points.has_pulse(out.game, combatant) else ""
    out.log(joined(f"{out.name(who)}: {done}", points_left))


@words(Do)
def did(out: Report, event: Do) -> None:
    _with_points(out, event.who, ", ".join(deed_text(deed, out.name) for deed in event.deeds))


@words(Hold)
def held(out: Report, event: Hold) -> None:
    _with_points(out, event.who, f"holds {', '.join(event.actions)}")


@words(RoundFraction)
def fraction_rounded(out: Report, event: RoundFraction) -> None:
    combatant = points.part_of(out.game, event.who)
    speed, allowance = points.speed_and_points(out.game, combatant)
    out.say(f"{out.name(event.who)} acts at {figure(speed - combatant.delay)} with {allowance} AP.")
    out.data.update(speed=speed - combatant.delay, ap=allowance)


@words(Reload)
def reloaded(out: Report, event: Reload) -> None:
    out.log(f"{out.name(event.who)} reloads {event.weapon}.")


@words(Unjammed)
def unjammed(out: Report, event: Unjammed) -> None:
    out.log_roll(
        event, f"clear {event.weapon}", "cleared" if event.roll.success else "still jammed"
    )
