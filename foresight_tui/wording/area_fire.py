"""Today's area fire."""

from foresight_tui.game.combat.current.area_fire import AreaOdds, Spared, Sprayed
from foresight_tui.text import joined, listing
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words
from foresight_tui.wording.targets import outcome_lines, outcomes_data


@words(AreaOdds)
def area_odds(out: Report, odds: AreaOdds) -> Outlook:
    title, lines = (
        joined(odds.task.name, odds.weapon, "area fire"),
        outcome_lines(out, odds.outcomes),
    )
    return out.odds_of(odds.task, *lines, title=title, targets=outcomes_data(out, odds.outcomes))


@words(Sprayed)
def sprayed(out: Report, event: Sprayed) -> None:
    quality = int(event.roll.quality)
    result = "all are hit" if quality == 1 else f"each is hit 1 time in {quality}"
    what = f"{event.weapon}, area fire at {listing(map(out.name, event.targets))}"
    out.log_roll(event, what, result if event.roll.success else "")


@words(Spared)
def spared(out: Report, event: Spared) -> None:
    out.log(f"Not hit: {listing(map(out.name, event.targets))}.")
