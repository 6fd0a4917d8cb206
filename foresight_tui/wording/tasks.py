"""Tasks, opposed rolls and plain dice."""

from foresight_tui.campaign.entry import Entry
from foresight_tui.game.events import TaskOdds
from foresight_tui.game.opposed import Contested, OpposedOdds, PartyOpposed, SideRolled
from foresight_tui.game.tasks import (
    GrewFamiliar,
    PartyOdds,
    PartyRolled,
    QualityRolled,
    RollerNamed,
    TaskRolled,
)
from foresight_tui.rules.contest import Winner
from foresight_tui.rules.foresight.opposed import opposed_odds, reply_to
from foresight_tui.rules.foresight.quality import steps_between
from foresight_tui.rules.foresight.task import success_chance
from foresight_tui.text import count, joined, listing, percent
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words
from foresight_tui.wording.rolls import odds_data, odds_line, roll_data, title_of, who_won, working


@words(TaskOdds)
def task_odds(out: Report, odds: TaskOdds) -> Outlook:
    return out.odds_of(odds.task)


@words(TaskRolled)
def task_rolled(out: Report, event: TaskRolled) -> None:
    out.log_roll(event)
    out.say(working(event.roll.task, out.game.edition))


@words(GrewFamiliar)
def grew_familiar(out: Report, event: GrewFamiliar) -> None:
    out.log(f"{out.name(event.who)} grows familiar with {event.trait}: now {event.value}.")


@words(PartyOdds)
def party_odds(out: Report, odds: PartyOdds) -> Outlook:
    edition, first = out.game.edition, odds.tasks[0]
    width = max(len(each.name) for each in odds.tasks)
    lines = [
        f"{each.name:<{width}}  {percent(success_chance(each, edition)):>4}"
        f"  {working(each, edition)}"
        for each in odds.tasks
    ]
    whom = "Party" if all(out.who(each.who).kind == "pc" for each in odds.tasks) else "Each"
    return Outlook(joined(whom, first.ability, "secret" if first.secret else ""), lines=lines)


@words(PartyRolled)
def party_rolled(out: Report, event: PartyRolled) -> None:
    out.log_roll(event, group=out.game.move, seconds=event.seconds)
    own = {"name": event.roll.task.name, **roll_data(event.roll, out.game.edition)}
    out.data.setdefault("rolls", []).append(own)


@words(RollerNamed)
def roller_named(out: Report, event: RollerNamed) -> None:
    bare, named, entry = event.bare, event.named, out.game.all(Entry)[event.entry]
    out.game.change(entry, text=entry.text.replace(title_of(bare), title_of(named), 1))
    out.log(f"{title_of(bare)} was {named.name}, with {named.ability} {bare.score} ×{bare.bef}.")
    out.reply.focus = named.who


@words(QualityRolled)
def quality_rolled(out: Report, event: QualityRolled) -> None:
    result = f"{event.die} on a D10 → QR{event.quality}"
    text, shared = joined("Random QR", out.purpose, result), joined("Random QR", result)
    out.log(text, dice=(event.die,), quality=int(event.quality), if_shared=shared)
    out.data.update(roll=event.die, qr=int(event.quality))


@words(OpposedOdds)
def opposed(out: Report, event: OpposedOdds) -> Outlook:
    first, second, standing, edition = event.first, event.second, event.standing, out.game.edition
    odds = opposed_odds(first, second, edition, event.tiebreak, standing)
    line, data = odds_line(odds, first.name, second.name), {w: str(c) for w, c in odds.items()}
    if standing:
        title = f"{title_of(first)} QR{standing} vs {title_of(second)}"
        return out.odds_of(reply_to(standing, second, edition), line, title=title, odds=data)
    how = "rolls at EF = the first's QR" if edition.opposes_in_turn else working(second, edition)
    title, other = f"{title_of(first)} vs {title_of(second)}", f"{title_of(second)}: {how}"
    return out.odds_of(
        first, other, line, title=title, second=odds_data(second, edition), odds=data
    )


@words(SideRolled)
def side_rolled(out: Report, event: SideRolled) -> None:
    out.log_roll(event)


@words(Contested)
def contested(out: Report, event: Contested) -> None:
    first, second, edition = event.first, event.second, out.game.edition
    text = who_won(event.winner, first.task.name, second.task.name)
    if event.winner != "tie" and not edition.opposes_in_turn:
        steps = steps_between(first.quality, second.quality)
        text += f" by {count(steps, 'step')}" if steps else " on the higher Score"
    ending = "." if first.success or second.success else ", and both failed."
    out.log(text + ending, verdict=(event.winner, first.task.who, second.task.who))
    out.data.update(roll_data(second if event.answered else first, edition), winner=event.winner)
    out.data.update(first=roll_data(first, edition), second=roll_data(second, edition))


@words(PartyOpposed)
def party_opposed(out: Report, event: PartyOpposed) -> None:
    results: dict[Winner, list[str]] = {}
    for task, winner in event.results:
        results.setdefault(winner, []).append(task.name)
    labels = {"first": "Winning", "tie": "Tied", "second": "Losing"}
    out.log(joined(*(f"{labels[winner]}: {listing(names)}" for winner, names in results.items())))
