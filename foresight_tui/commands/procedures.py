"""Starting, stepping, parking and dropping staged procedures."""

from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign import job as reading
from foresight_tui.campaign.abilities import ability_of
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.scene import Job, StageResult
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.core.composing import TASK_KEYWORDS, TASK_OPTIONS, dress, offered
from foresight_tui.commands.core.naming import take_character, take_name
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.rollers import take_ability, take_bare, with_bare_score
from foresight_tui.commands.core.rolling import outlook_of, report, throw, verdict
from foresight_tui.commands.core.words import Words
from foresight_tui.commands.procedure_results import botch, conclude, fall_short
from foresight_tui.commands.procedure_setup import available, take_job
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll, Task
from foresight_tui.rules.procedures import interpreter
from foresight_tui.rules.procedures.format import Stage
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, joined, listing

# How a counter-roll reads when it does nothing to the procedure.
_HARMLESS = {"detects": "unaware", "resists": "gives way", "learns": "learns", "opposes": "loses"}
_UNDER_WAY: dict[str, Any] = {"needs": Feature.QUALITY, "shows": "procedures"}


def no_job(campaign: Campaign) -> str:
    return "" if campaign.all(Job) else "No procedure is under way. `begin NAME` starts one."


def _job(play: Play, words: Words) -> Job:
    """The one in hand, unless job= takes up another."""
    jobs = {job.name: job for job in play.all(Job).values()}
    if title := words.option("job"):
        play.change(play.scene, job=jobs[choose(title, jobs, "procedure under way")].id)
    if job := reading.in_play(play):
        return job
    raise Refusal(f"No procedure is in hand. `unpark` takes up {listing(jobs, 'or')}.")


@command(
    "begin PROCEDURE [WHO] [vs WHO …] [SETTING=VALUE …] [name=TITLE] [secret]",
    "Start a staged procedure, parking any other. Alone, it lists them.",
    "begin hack ines security=20 tl=+1",
    "begin diagnostic teo size=large condition=3 item=truck",
    keys=(Key("a", "begin", "procedures", "{procedure} "),),
    keywords=("vs", "secret"),
    **_UNDER_WAY,
)
def begin(play: Play, words: Words) -> None:
    catalogue = play.catalogue()
    if not words:
        play.reply.title = "Procedures"
        for key, procedure in available(play, catalogue).items():
            play.say(f"{key}: {procedure.title}. {procedure.about}".rstrip())
    else:
        play.drop_each(Job, lambda job: job.over)
        job = play.put(take_job(play, words))
        play.change(play.scene, job=job.id)
        play.log(f"{job.who_name} begins {job.name}.")
        _say_prospects(play, job)
    play.say(*catalogue.problems)


def _say_prospects(play: Play, job: Job) -> None:
    finish, unseen = reading.chance_to_finish(play, job)
    play.data.update(stage=job.stage + 1, over=job.over, detected=job.detected, elapsed=job.elapsed)
    play.data.update(finish=str(finish), undetected=str(unseen))
    if not job.over:
        stage = job.plan.procedure.stages[job.stage]
        label = "Try again" if job.stage < len(job.results) else "Next"
        play.say(f"{label}: {stage.name}. From here, {reading.prospects(job, finish, unseen)}.")


def _take_stage(job: Job, words: Words) -> int:
    """The next stage, or with `again` or stage=N an earlier one."""
    stages, again = job.plan.procedure.stages, words.flag("again")
    if number := words.number("stage", 1, min(len(stages), job.stage + 1)):
        return number - 1
    if again and job.results:
        return min(job.stage, len(job.results) - 1)
    if job.over:
        raise Refusal(
            f"{job.name} is over. `step again` repeats its last stage, and `drop` clears it."
        )
    return job.stage


@command(
    "step [WHO] [ABILITY] [MODIFIERS] [=DIE] [counter=DIE] [again | stage=N]",
    "Roll the next stage of the procedure in hand, and the secret counter-roll.",
    keys=(Key("r", "roll stage", "procedures", "{job}"), Key("=", "die", "procedures", "{job}=")),
    unavailable=no_job,
    syntax="roll",
    options=(*TASK_OPTIONS, "stage", "job"),
    dice={"counter": 100},
    keywords=(*TASK_KEYWORDS, "again"),
    previews=True,
    amends=True,
    **_UNDER_WAY,
)
def step(play: Play, words: Words) -> None:
    job, die = _job(play, words), words.die()
    index = _take_stage(job, words)
    stage = job.plan.procedure.stages[index]
    roller, task = _take_task(play, job, index, words)
    warnings = _warnings(play, job, index, roller, task)
    title = joined(job.name, stage.name, task.name, task.ability)
    play.foresee(lambda: outlook_of(play, task, *warnings, title=title))
    roll = throw(play, task, typed=die)
    # A QR7 is a failure even at a stage that goes on after any QR.
    word = verdict(replace(roll, task=replace(task, needs=min(task.needs, Quality.BARE))))
    # The players hear the GM's own title for it no more than its settings.
    told = stage.name if job.name != job.plan.procedure.title else ""
    report(play, roll, f"{job.name}: {stage.name}", word, main=True, told=told)
    seconds = play.all(Entry)[play.entries[0]].seconds
    carried = reading.carried_to(job, index).after(stage, roll.quality)
    result = _counter(play, job, stage, roll, interpreter.overall_quality(job.plan, carried))
    later = job.results[index + 1 :] if result.passed else ()
    job = play.change(
        job,
        results=(*job.results[:index], result, *later),
        elapsed=job.elapsed + seconds,
        detected=job.detected or result.detected,
        spoiled=False,
    )
    remarks = [stage.remark("tie" if result.verdict == "tie" else str(int(roll.quality)))]
    if roll.quality is Quality.BOTCH and not stage.aside:
        remarks.append(botch(play, job, index, roller))
    if roll.quality is Quality.FAILURE and not result.passed:
        remarks.append(fall_short(play, job, roll))
    if result.passed and index == len(job.plan.procedure.stages) - 1:
        remarks.append(conclude(play, job, roll, seconds))
    job = play.change(job, outcome=" ".join(filter(None, remarks)))
    if job.outcome:
        play.log(f"{job.name}: {job.outcome}")
    _say_prospects(play, job)
    play.say(*warnings)


def _take_task(play: Play, job: Job, index: int, words: Words) -> tuple[Character, Task]:
    """The stage's own roller and ability, unless the line names others."""
    stage, roller, ability = job.plan.procedure.stages[index], reading.roller_of(play, job), ""
    modifiers = (*offered(play, None), *TASK_KEYWORDS, "hard", "very")
    if words and words.left[0].keyword not in modifiers:
        roller = take_character(play, words) or roller
        ability = take_ability(play, roller, words)
    plain = reading.plain_task(play, job, stage, roller, ability)
    plain = with_bare_score(plain, take_bare(words))
    task = interpreter.stage_task(job.plan, stage, plain, reading.carried_to(job, index))
    return roller, dress(play, task, words)


def _warnings(play: Play, job: Job, index: int, roller: Character, task: Task) -> list[str]:
    field = reading.field_of(job, job.plan.procedure.stages[index])
    warnings = []
    if job.who and not roller.id:
        warnings.append(f"{roller.name} has left the roster, so this uses ordinary values.")
    if roller.id and field and not reading.field_modifier(roller, field):
        warnings.append(f"{roller.name} lacks the field {field}.")
    if task.ability not in play.book.skills and not ability_of(play, roller, task.ability).trained:
        warnings.append(f"{roller.name} has no skill called {task.ability}.")
    if index < len(job.results) and job.results[index].detected:
        warnings.append("The last try was detected, so by the book there is no other.")
    if job.spoiled and roller.id == job.who:
        warnings.append(f"By the book, the QR10 ended this for {roller.name}.")
    return warnings


def _counter(play: Play, job: Job, stage: Stage, roll: Roll, quality: Quality) -> StageResult:
    verdicts = []
    for counter, plain in reading.opposition(play, job):
        if interpreter.is_countered(counter, stage, roll.success):
            task = interpreter.counter_task(job.plan, counter, plain, quality)
            answer = throw(play, task, "counter")
            verdicts.append(interpreter.verdict_of(counter, quality, answer.quality))
            report(play, answer, "", verdicts[-1] or _HARMLESS[counter.effect])
    stopped = next((found for found in ("resisted", "tie") if found in verdicts), "")
    passed = interpreter.goes_on(job.plan, roll.success) and not stopped
    return StageResult(roll.quality, passed, "detected" in verdicts, stopped)


@command(
    "skip",
    "Pass over the next stage, as when an insider has supplied it.",
    keys=(Key("s", "skip", "procedures", "{job}", enter=True),),
    unavailable=no_job,
    **_UNDER_WAY,
)
def skip(play: Play, words: Words) -> None:
    job = _job(play, words)
    index = _take_stage(job, Words())
    stage = job.plan.procedure.stages[index]
    job = play.change(job, results=(*job.results[:index], StageResult()), outcome="")
    play.log(f"{job.name}: skipped {stage.name}.")
    play.say("" if stage.skippable else "By the book, that stage cannot be skipped.")
    _say_prospects(play, job)


@command(
    "park", "Put the procedure in hand aside, just as it stands.", unavailable=no_job, **_UNDER_WAY
)
def park(play: Play, words: Words) -> None:
    play.say(f"{_job(play, words).name} is parked. `unpark` takes it up again.")
    play.change(play.scene, job=0)


def _named_job(play: Play, words: Words, usual: list[Job]) -> Job:
    jobs = {job.name: job for job in play.all(Job).values()}
    if any(word.key == "job" for word in words.left):
        return _job(play, words)
    if words:
        title = take_name(words, list(jobs)) or choose(words.rest(), jobs, "procedure under way")
        return jobs[title]
    if not usual:
        raise Refusal(no_job(play))
    if len(usual) > 1:
        raise Refusal(f"Which one? There are {listing(jobs)}.")
    return usual[0]


@command("unpark [TITLE]", "Take up a parked procedure.", **_UNDER_WAY)
def unpark(play: Play, words: Words) -> None:
    others = [job for job in play.all(Job).values() if job.id != play.scene.job]
    job = _named_job(play, words, others or list(play.all(Job).values()))
    play.change(play.scene, job=job.id)
    play.say(f"{job.name} is in hand.")
    _say_prospects(play, job)


@command(
    "drop [TITLE]",
    "Give up a procedure, or clear away a finished one.",
    keys=(Key("x", "drop", "procedures", "{job}", enter=True),),
    **_UNDER_WAY,
)
def drop(play: Play, words: Words) -> None:
    in_hand = reading.in_play(play)
    job = _named_job(play, words, [in_hand] if in_hand else list(play.all(Job).values()))
    play.drop(job)
    play.log(f"{job.name} is {'done with' if job.over else 'given up'}.")
