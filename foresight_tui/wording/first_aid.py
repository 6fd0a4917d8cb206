"""First aid: its odds, its roll and how it leaves the patient."""

from foresight_tui.campaign.condition import death_level
from foresight_tui.game.first_aid import Aided, AidOdds, AidRolled
from foresight_tui.text import joined, percent
from foresight_tui.wording import phrases
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words


@words(AidOdds)
def aid_odds(out: Report, odds: AidOdds) -> Outlook:
    patient = out.who(odds.patient)
    fatal = patient.wounds + 1 >= death_level(out.game)
    labels = {"better": "stable, a level off", "worse": "dies" if fatal else "a level worse"}
    chances = (
        f"{labels.get(r, r)} {percent(chance)}" for r, chance in odds.results.items() if chance
    )
    title = joined(
        odds.task.name, f"first aid for {patient.name}", phrases.wound_level(out.game, patient)
    )
    outcomes = {result: str(chance) for result, chance in odds.results.items()}
    return out.odds_of(odds.task, "   ".join(chances), title=title, outcomes=outcomes)


@words(AidRolled)
def aid_rolled(out: Report, event: AidRolled) -> None:
    out.log_roll(event, f"first aid for {out.name(event.patient)}")
    out.data["result"] = event.result


@words(Aided)
def aided(out: Report, event: Aided) -> None:
    patient = out.who(event.who)
    out.log(f"{patient.name} {phrases.aided(out.game, patient)}")
    out.note_untold(patient.id)
