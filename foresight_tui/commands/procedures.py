"""Starting, stepping, parking and dropping staged procedures."""

from msgspec.structs import replace

from foresight_tui.campaign import job as reading
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.scene import Job, Meeting, StageResult
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import one_of, whole
from foresight_tui.commands.core.composing import (
    TASK_KEYWORDS,
    TASK_OPTIONS,
    dress,
    offered,
    take_ability,
    take_bare,
)
from foresight_tui.commands.core.naming import need_characters, take_character, take_name
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.rolling import outlook_of, report, throw, verdict
from foresight_tui.commands.core.words import Words
from foresight_tui.commands.procedure_results import botch, conclude
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.foresight.wounds import CRITICAL
from foresight_tui.rules.procedures import interpreter
from foresight_tui.rules.procedures.catalogue import Catalogue
from foresight_tui.rules.procedures.format import Option, Procedure, Stage
from foresight_tui.rules.procedures.interpreter import Choice, Plan
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, clean_name, fold, joined, listing, matching, percent

MOST_OPPONENTS = 20
_UNDER_WAY = {"needs": Feature.QUALITY, "shows": "procedures"}


def available(campaign: Campaign, catalogue: Catalogue) -> dict[str, Procedure]:
    shown = campaign.scene.house.seduction
    return {key: each for key, each in catalogue.procedures.items() if shown or not each.adult}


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
    procedures = available(play, catalogue)
    if not words:
        play.reply.title = "Procedures"
        return play.say(
            *(f"{key}: {p.title}. {p.about}" for key, p in procedures.items()), *catalogue.problems
        )
    typed = words.word()
    titles = {each.title: key for key, each in procedures.items()}
    by_title = not matching(typed, procedures) and matching(typed, titles)
    try:
        key = (
            titles[choose(typed, titles, "procedure")]
            if by_title
            else choose(typed, procedures, "procedure")
        )
    except Refusal as refusal:
        raise Refusal(" ".join((str(refusal), *catalogue.problems[:1]))) from refusal
    procedure, secret, name = procedures[key], bool(words.flag("secret")), words.option("name")
    values = _take_settings(catalogue, key, words)
    versus, others = words.cut("vs")
    bare = take_bare(words)
    roller = None if bare else take_character(play, words) or play.characters.get(play.selected)
    opponents = need_characters(play, others) if versus else []
    others.finish()
    words.finish("After the procedure come who does it, `vs` and who it is done to, and settings.")
    if len(opponents) > MOST_OPPONENTS:
        raise Refusal(f"A procedure can have at most {MOST_OPPONENTS} opponents.")
    if procedure.patient and opponents:
        values = {**_patient_settings(key, opponents[0]), **values}
    plan = interpreter.plan_of(procedure, catalogue.settings[key], values)
    if not plan.procedure.stages:
        raise Refusal(f"With those settings, {procedure.title} has no stages.")
    job = Job(
        play.new_id(), _free_title(play, clean_name(name or procedure.title)), plan, secret=secret
    )
    job = replace(
        job, opponents=tuple(each.id for each in opponents), bare=bare and (bare.score, bare.bef)
    )
    job = (
        replace(job, who=roller.id, who_name=roller.name)
        if roller
        else replace(job, who_name="Someone")
    )
    job = play.put(_after_meeting(play, job) if procedure.follows_meeting else job)
    play.change(play.scene, job=job.id)
    play.log(f"{job.who_name} begins {job.name}.")
    _say_prospects(play, job)
    return play.say(*catalogue.problems)


def _take_settings(catalogue: Catalogue, key: str, words: Words) -> dict[str, str | int]:
    settings = catalogue.settings[key]
    values: dict[str, str | int] = {}
    for word in words.take(lambda word: word.kind == "option"):
        if not settings:
            raise Refusal(f"{catalogue.procedures[key].title} has no settings.")
        setting = settings[name := choose(word.key, settings, "setting")]
        if setting.options:
            values[name] = one_of(name, word.text, list(setting.options))
        elif isinstance(setting.default, int):
            values[name] = whole(name, word.text, setting.least, setting.most)
        else:
            values[name] = clean_name(word.text)
    return values


def _patient_settings(key: str, patient: Character) -> dict[str, str | int]:
    if not patient.wounds:
        raise Refusal(f"{patient.name} has no wounds to mend.")
    values: dict[str, str | int] = {"condition": str(min(patient.wounds, CRITICAL))}
    if not patient.machine:
        field = "Standard Medical" if key == "diagnostic" else "Emergency Medical"
        values |= {"size": "average", "complexity": "intricate", "field": field}
    return values


def _free_title(play: Play, title: str) -> str:
    for finished in [job for job in play.all(Job).values() if job.over]:
        play.drop(finished)
    taken = {fold(job.name) for job in play.all(Job).values()}
    numbered = (f"{title} {n}" if n > 1 else title for n in range(1, len(taken) + 2))
    return next(name for name in numbered if fold(name) not in taken)


def _after_meeting(play: Play, job: Job) -> Job:
    """An S result starts it further along, and the GM says what a number does."""
    met = [m for m in play.all(Meeting).values() if m.npc in job.opponents]
    own = next((m.reaction for m in met if m.speaker == job.who), None)
    use = job.plan.chosen("meeting")
    modifier = {"add": 1, "reverse": -1}.get(use, 0) * own if isinstance(own, int) else 0
    plan = Plan(job.plan.procedure, {**job.plan.choices, "meeting": Choice(use, Option(modifier))})
    skipped = 2 if own == "S" else 1 if any(m.reaction == "S" for m in met) else 0
    real = [n for n, stage in enumerate(plan.procedure.stages) if not stage.aside][:-1]
    first = real[:skipped][-1] + 1 if real[:skipped] else 0
    return replace(job, plan=plan, results=(StageResult(),) * first)


def _say_prospects(play: Play, job: Job) -> None:
    finish, unseen = reading.chance_to_finish(play, job)
    play.data.update(stage=job.stage + 1, over=job.over, detected=job.detected, elapsed=job.elapsed)
    play.data.update(finish=str(finish), undetected=str(unseen))
    if not job.over:
        quietly = f", {percent(unseen, 1)} undetected" * reading.can_be_detected(job)
        stage = job.plan.procedure.stages[job.stage]
        play.say(f"Next: {stage.name}. From here, {percent(finish, 1)} to finish{quietly}.")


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
    keys=(Key("r", "roll stage", "procedures", "{job}"),),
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
    plain_word = words and words.left[0].keyword in (
        *offered(play, None),
        *TASK_KEYWORDS,
        "hard",
        "very",
    )
    roller = (None if plain_word else take_character(play, words)) or reading.roller_of(play, job)
    bare = take_bare(words)
    plain = reading.plain_task(
        play, job, stage, roller, "" if plain_word else take_ability(play, roller, words)
    )
    plain = replace(plain, score=bare.score, bef=bare.bef) if bare else plain
    carried = reading.carried_to(job, index)
    task = dress(play, interpreter.stage_task(job.plan, stage, plain, carried), words)
    warnings = _warnings(job, index, roller)
    play.foresee(
        lambda: outlook_of(
            play, task, *warnings, title=joined(job.name, stage.name, task.name, task.ability)
        )
    )
    roll = throw(play, task, typed=die)
    # A stage that passes on any QR must not tell the players that it went well.
    result = verdict(replace(roll, task=replace(task, needs=min(task.needs, 4))))
    told = stage.name if job.name != job.plan.procedure.title else f"{job.name}: {stage.name}"
    report(play, roll, f"{job.name}: {stage.name}", result, main=True, told=told)
    quality = interpreter.overall_quality(job.plan, carried.after(stage, roll.quality))
    outcome = _counter(play, job, stage, roll, quality)
    spent = play.all(Entry)[play.entries[0]].seconds
    results = (*job.results[:index], outcome, *job.results[index + 1 :] * outcome.passed)
    job = play.change(job, results=results, elapsed=job.elapsed + spent, outcome="")
    job = play.change(job, detected=job.detected or outcome.detected)
    remark = stage.outcomes.get("tie" if outcome.verdict == "tie" else str(int(roll.quality)), "")  # type: ignore[call-overload]
    if roll.quality is Quality.BOTCH and not stage.aside:
        remark = " ".join(filter(None, (remark, botch(play, job, index))))
    if outcome.passed and index == len(job.plan.procedure.stages) - 1:
        remark = " ".join(filter(None, (remark, conclude(play, job, roll, spent))))
    if remark:
        play.change(job, outcome=remark)
        play.log(f"{job.name}: {remark}")
    _say_prospects(play, play.all(Job)[job.id])
    play.say(*warnings)


def _warnings(job: Job, index: int, roller: Character) -> list[str]:
    field = reading.field_of(job, job.plan.procedure.stages[index])
    warnings = []
    if field and not reading.field_modifier(roller, field):
        warnings.append(f"{roller.name} lacks the field {field}.")
    if index < len(job.results) and job.results[index].detected:
        warnings.append("That stage was detected, so by the book it cannot be repeated.")
    if job.spoiled:
        warnings.append("A QR10 has ended this, by the book.")
    return warnings


def _counter(play: Play, job: Job, stage: Stage, roll: Roll, quality: Quality) -> StageResult:
    verdicts = set()
    for counter, plain in reading.opposition(play, job):
        if interpreter.is_countered(counter, stage, roll.success):
            answer = throw(
                play, interpreter.counter_task(job.plan, counter, plain, quality), "counter"
            )
            verdicts.add(found := interpreter.verdict_of(counter, quality, answer.quality))
            report(
                play,
                answer,
                "",
                found or {"detects": "unaware", "learns": "learns"}.get(counter.effect, "loses"),
            )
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
    job = play.change(job, results=(*job.results[:index], StageResult()))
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
        return jobs[
            take_name(words, list(jobs)) or choose(words.rest(), jobs, "procedure under way")
        ]
    if len(usual) != 1:
        raise Refusal(
            f"Which one? There are {listing(jobs)}."
            if usual
            else "No other procedure is under way."
        )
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
