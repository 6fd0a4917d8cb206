"""A procedure's stages, prospects and results."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.job import Job
from foresight_tui.game.events import Event
from foresight_tui.game.procedures import results
from foresight_tui.game.procedures.odds import chance_to_finish
from foresight_tui.game.procedures.stages import (
    Begin,
    Countered,
    GiveUp,
    Prospects,
    Skip,
    StageEnded,
    StageOdds,
    StageRolled,
)
from foresight_tui.rules.durations import moment
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.text import joined, listing, percent, signed
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words
from foresight_tui.wording.rolls import verdict

# How a counter-roll reads when it does nothing to the procedure.
_HARMLESS = {"detects": "unaware", "resists": "gives way", "learns": "learns", "opposes": "loses"}


def prospects(job: Job, finish: Fraction, unseen: Fraction) -> str:
    text = f"{percent(finish, 1)} to finish"
    if job.detected:
        return f"{text}, already detected"
    if job.plan.procedure.can_be_detected:
        return f"{text}, {percent(unseen, 1)} undetected"
    return text


@words(Begin)
def begun(out: Report, event: Begin) -> None:
    out.log(f"{event.job.who_name} begins {event.job.name}.")


@words(Prospects)
def say_prospects(out: Report, event: Prospects) -> None:
    job = event.job
    finish, unseen = chance_to_finish(out.game, job)
    out.data.update(stage=job.stage + 1, over=job.over, detected=job.detected, elapsed=job.elapsed)
    out.data.update(finish=str(finish), undetected=str(unseen))
    if not job.over:
        label = "Try again" if job.stage < len(job.results) else "Next"
        stage = job.plan.procedure.stages[job.stage]
        out.say(f"{label}: {stage.name}. From here, {prospects(job, finish, unseen)}.")


@words(StageOdds)
def stage_odds(out: Report, odds: StageOdds) -> Outlook:
    task = odds.task
    return out.odds_of(task, title=joined(odds.job.name, odds.stage.name, task.name, task.ability))


@words(StageRolled)
def stage_rolled(out: Report, event: StageRolled) -> None:
    # A QR7 is a failure even at a stage that goes on after any QR.
    task = replace(event.roll.task, needs=min(event.roll.task.needs, Quality.BARE))
    what = f"{event.job.name}: {event.stage.name}"
    roll = replace(event.roll, task=task)
    out.log_roll(event, what, verdict(roll))
    out.data["success"] = roll.success


@words(Countered)
def countered(out: Report, event: Countered) -> None:
    out.log_roll(event, result=event.verdict or _HARMLESS[event.counter.effect])


@words(StageEnded)
def stage_ended(out: Report, event: StageEnded) -> None:
    job, said = event.job, [_result(out, each) for each in event.results]
    ends = any(isinstance(each, results.Finished | results.Failed) for each in event.results)
    said.insert(1 if ends else 0, event.remark)
    if any(isinstance(each, results.Finished) for each in event.results):
        said += (choice.option.note for choice in job.plan.choices.values())
    if outcome := out.game.change(job, outcome=" ".join(filter(None, said))).outcome:
        out.log(f"{job.name}: {outcome}")


def _result(out: Report, event: Event) -> str:
    match event:
        case results.Spoiled(roller):
            return f"That is the end of it for {roller.name}."
        case results.Worsened(0, level):
            return f"The damage is now level {level}."
        case results.Worsened(patient, level):
            return f"{out.name(patient)} is now at wound {level}."
        case results.Finished(quality):
            return f"Finished at QR{quality}."
        case results.Failed(quality):
            return f"Failed at QR{quality}."
        case results.Yielded(share, True):
            return f"It restores {share}% of what was lost, and never more than as new."
        case results.Yielded(share):
            return f"The yield is {share}%."
        case results.Mending([]):
            return "There was nothing left to mend."
        case results.Mending(times):
            return f"Levels come back on {listing(map(moment, times))}."
        case results.Designed(item, design):
            return f"{item}: PM {signed(design.pm)}, size {design.size}%, price {design.price}%."
        case results.Built(builder, item, pm):
            made = f"{out.name(builder)} has {item}" if builder else f"{item} is built"
            return f"{made}, from a bad design." if pm is None else f"{made}, with PM {signed(pm)}."
        case results.Raised(was, now):
            return f"Its Score goes from {was} to {now}."
    raise TypeError(event)


@words(Skip)
def skipped(out: Report, event: Skip) -> None:
    job = out.game.all(Job)[event.job]
    stage = job.plan.procedure.stages[event.index]
    out.log(f"{job.name}: skipped {stage.name}.")
    if not stage.skippable:
        out.say("By the book, that stage cannot be skipped.")


@words(GiveUp)
def given_up(out: Report, event: GiveUp) -> None:
    job = out.game.all(Job)[event.job]
    out.log(f"{job.name} is {'done with' if job.over else 'given up'}.")
