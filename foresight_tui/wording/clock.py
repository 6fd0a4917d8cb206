"""The clock and reminders."""

from foresight_tui.campaign.character import Character, CurrentCharacter, FirstCharacter
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.clock import MOST_EVENTS, CalmedDown, ClockMoved, Dismiss, Remind, Reminded
from foresight_tui.rules.durations import HOUR, moment, span
from foresight_tui.rules.foresight.wounds import CRITICAL
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, listing
from foresight_tui.wording.effects import ending_lines
from foresight_tui.wording.report import Report, words
from foresight_tui.wording.summary import reminder_text, soonest_first

NIGHT = 8 * HOUR
BRIEF = 3  # lines


def reminder_lines(campaign: Campaign) -> list[str]:
    reminders = soonest_first(campaign)
    return [f"{_when(each.due, each.every)}: {reminder_text(each)}" for each in reminders]


def _when(due: int | None, every: int) -> str:
    if due is None:
        return "Open"
    return f"{moment(due)}, then every {span(every)}" if every else moment(due)


def _reminder_line(event: Reminded) -> str:
    times = f" ({event.times:,} times)" if event.times > 1 else ""
    return f"Reminder: {reminder_text(event.reminder)}{times}"


@words(Reminded)
def reminded(out: Report, event: Reminded) -> None:
    out.log(_reminder_line(event), kind="note")


@words(CalmedDown)
def calmed_down(out: Report, event: CalmedDown) -> None:
    out.log(f"{out.name(event.who)} is no longer {capital(event.senses)}.")


def _is_tired(pc: Character) -> bool:
    if isinstance(pc, FirstCharacter):
        return bool(pc.fatigue_spent or pc.drained)
    return isinstance(pc, CurrentCharacter) and not all(map(pc.is_own_track, pc.tracks))


@words(ClockMoved)
def clock_moved(out: Report, event: ClockMoved) -> None:
    game, now = out.game, out.game.scene.clock
    out.data["clock"] = now
    if event.until < event.start:
        out.log(f"The clock goes back to {moment(now)}.")
        return
    if len(out.lines) > BRIEF:
        # The log has every roll, so the reply keeps to what fell due and where each wound has got.
        out.lines = [*map(_reminder_line, event.reminders), *ending_lines(game, event.effects)]
        wounds = [
            f"{out.name(id_)} {was} → {out.who(id_).wounds}" for id_, was in event.wounds.items()
        ]
        if wounds:
            out.say(f"Wounds: {listing(wounds, most=12)}.")
    if now - event.start >= NIGHT and (tired := [pc.name for pc in game.party if _is_tired(pc)]):
        how = "sleep" if game.offers(Feature.STAMINA) else "fully"
        out.say(f"Still tired, until you `rest party {how}`: {listing(tired)}.")
    text = f"It is {moment(now)}, {span(now - event.start)} later."
    if event.stop in ("critical", "too many"):
        critical = [c.name for c in game.characters.values() if c.wounds >= CRITICAL and c.mends_at]
        reason = f"for {listing(critical)}, who needs care" if critical else "at a death"
        if event.stop == "too many":
            reason = f"after {MOST_EVENTS:,} rolls"
        text += f" The clock stopped {reason}, with {span(event.until - now)} to go."
    out.lines.insert(0, out.log(text, quiet=True).id)


@words(Remind)
def remind(out: Report, event: Remind) -> None:
    if event.due is None:
        out.log(f"Open thread: {event.text}", kind="note")
    else:
        out.say(f"Reminder set for {_when(event.due, event.every)}: {event.text}")


@words(Dismiss)
def dismiss(out: Report, event: Dismiss) -> None:
    out.log(f"Done with: {reminder_text(event.reminder)}", kind="note")
