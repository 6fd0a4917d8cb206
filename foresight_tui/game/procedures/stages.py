"""Beginning a procedure, and rolling or skipping its stages."""

from typing import Self

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ability_of
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.job import Job, StageResult
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.game.events import Absent, Event, Rolled, Warned
from foresight_tui.game.fitness import warn_if_unfit
from foresight_tui.game.game import Action, Game
from foresight_tui.game.procedures import odds, results
from foresight_tui.game.terms import Bare, on_terms, with_bare_score
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll, Task, time_taken
from foresight_tui.rules.procedures import interpreter
from foresight_tui.rules.procedures.format import Counter, Option, Stage
from foresight_tui.rules.procedures.interpreter import Choice, Plan


class Prospects(Event, frozen=True):
    job: Job


class Begin(Action, frozen=True):
    job: Job  # with no id yet

    def play(self, game: Game) -> None:
        jobs = reversed(list(game.all(Job).values()))
        drawn = next((job.design for job in jobs if job.design), None)
        game.drop_each(Job, lambda job: job.over)
        job = replace(self.job, id=game.new_id(Job), design=drawn)
        job = game.put(_after_meeting(game, job) if job.plan.procedure.follows_meeting else job)
        game.change(game.scene, job=job.id)
        game.emit(self)
        _warn_of_botch(game, job)
        game.emit(Prospects(job))


def _warn_of_botch(game: Game, job: Job) -> None:
    botch, botches = results.botch_of(job, job.who), game.scene.botches
    if botch in botches and (botch.opponents or botch.item):
        game.emit(Warned("ended", what=job.who_name))
    elif botch in botches:
        # Nothing says that it is the same lock or animal, so once is enough.
        game.emit(Warned("spoiled"))
        game.change(game.scene, botches=tuple(each for each in botches if each != botch))


def _after_meeting(game: Game, job: Job) -> Job:
    """An S result starts it further along, and the GM says what a number does."""
    met = [m for m in game.all(Meeting).values() if m.npc in job.opponents]
    own = next((m.reaction for m in met if m.speaker == job.who), None)
    use = job.plan.chosen("meeting")
    modifier = {"add": 1, "reverse": -1}.get(use, 0) * own if isinstance(own, int) else 0
    plan = Plan(job.plan.procedure, {**job.plan.choices, "meeting": Choice(use, Option(modifier))})
    skipped = 2 if own == "S" else 1 if any(m.reaction == "S" for m in met) else 0
    real = [n for n, stage in enumerate(plan.procedure.stages) if not stage.aside][:-1]
    first = real[:skipped][-1] + 1 if real[:skipped] else 0
    return replace(job, plan=plan, results=(StageResult(),) * first)


def _reached(game: Game, job_id: int, index: int, is_next: bool) -> Job:
    job = game.get(Job, job_id)
    if index > job.stage or (is_next and index != job.stage):
        raise Absent
    return job


class StageOdds(Event, frozen=True):
    task: Task
    job: Job
    stage: Stage


class StageRolled(Rolled, frozen=True):
    job: Job
    stage: Stage
    on_secrets: bool  # how it came out would tell of an NPC, or of a secret stage


class Countered(Rolled, frozen=True):
    counter: Counter
    verdict: str


class StageEnded(Event, frozen=True):
    job: Job
    remark: str  # the procedure's own
    results: list[Event]


class RollStage(Action, frozen=True):
    job: int
    index: int
    roller: int = 0  # in place of the procedure's own
    ability: str = ""
    bare: Bare | None = None
    terms: Terms = NO_TERMS
    conditions: dict[str, Option] = {}  # for a repair, which a botch makes worse
    is_next: bool = False  # the GM named no stage

    rolls = repeats = True

    def again(self) -> Self:
        return replace(super().again(), is_next=False)

    def play(self, game: Game) -> None:
        job, index = _reached(game, self.job, self.index, self.is_next), self.index
        stage, before = job.plan.procedure.stages[index], odds.carried_to(job, index)
        roller = game.character(self.roller) if self.roller else odds.roller_of(game, job)
        plain = with_bare_score(odds.plain_task(game, job, stage, roller, self.ability), self.bare)
        task = on_terms(game, interpreter.stage_task(job.plan, stage, plain, before), self.terms)
        self._warn(game, job, roller, task)
        roll = game.roll(task, odds=lambda task: StageOdds(task, job, stage))
        rivals = bool(job.opponents) and not job.plan.procedure.patient
        carries = bool(stage.carry) and any(result.secret for result in job.results[:index])
        leans = any(each.secret for each in self.terms.earlier)
        game.emit(StageRolled(roll, job, stage, rivals or carries or leans, main=True))
        seconds = time_taken(roll.task, roll.quality, game.edition)
        quality = interpreter.overall_quality(job.plan, before.after(stage, roll.quality))
        result = _counter(game, job, stage, roll, quality)
        start = game.scene.clock if job.over else max(game.scene.clock, job.busy_until)
        later = job.results[index + 1 :] if result.passed else ()
        job = game.change(
            job,
            results=(*job.results[:index], result, *later),
            elapsed=job.elapsed + seconds,
            busy_until=start + seconds,
            detected=job.detected or result.detected,
            spoiled=False,
        )
        left: list[Event] = []
        if roll.quality is Quality.BOTCH and not stage.aside:
            left += results.botch(game, job, index, roller, self.conditions)
        if not result.passed:
            left += results.fall_short(game, game.latest(job), roll, quality)
        if result.passed and index == len(job.plan.procedure.stages) - 1:
            left += results.conclude(game, job, roll, seconds)
        went = str(int(roll.quality)), "won" if result.passed else "lost"
        remark = stage.remark("tie") if result.verdict == "tie" else stage.remark(*went)
        game.emit(StageEnded(job, remark, left))
        game.emit(Prospects(game.latest(job)))

    def _warn(self, game: Game, job: Job, roller: Character, task: Task) -> None:
        field = odds.field_of(job, job.plan.procedure.stages[self.index])
        if job.who and not roller.id:
            game.emit(Warned("left the roster", what=roller.name))
        if roller.id and field and not odds.field_modifier(roller, field):
            game.emit(Warned("lacks field", roller.id, field))
        if (
            task.ability not in game.book.skills
            and not ability_of(game, roller, task.ability).trained
        ):
            game.emit(Warned("lacks skill", roller.id, task.ability))
        if self.index < len(job.results) and job.results[self.index].detected:
            game.emit(Warned("detected"))
        if results.botch_of(job, roller.id) in game.scene.botches:
            game.emit(Warned("ended", what=roller.name))
        warn_if_unfit(game, roller.id)


def _counter(game: Game, job: Job, stage: Stage, roll: Roll, quality: Quality) -> StageResult:
    verdicts, tied = [], []
    for counter, plain in odds.opposition(game, job):
        if interpreter.is_countered(counter, stage, roll.success):
            task = interpreter.counter_task(job.plan, counter, plain, quality)
            answer = game.roll(task, game.cup.next("counter", task.who))
            verdicts.append(interpreter.verdict_of(counter, quality, answer.quality))
            game.emit(Countered(answer, counter, verdicts[-1]))
            if verdicts[-1] == "tie":
                tied.append(task.who)
    stopped = next((found for found in ("resisted", "tie") if found in verdicts), "")
    passed = interpreter.goes_on(job.plan, roll.success) and not stopped
    result = StageResult(roll.quality, passed, "detected" in verdicts, stopped, roll.task.secret)
    return replace(result, tied=tuple(tied)) if stopped == "tie" else result


class Skip(Action, frozen=True):
    job: int
    index: int

    def play(self, game: Game) -> None:
        job = _reached(game, self.job, self.index, is_next=True)
        job = game.change(job, results=(*job.results[: self.index], StageResult()), outcome="")
        game.emit(self)
        game.emit(Prospects(job))


class TakeUp(Action, frozen=True):
    job: int  # none, to park the one in hand

    def play(self, game: Game) -> None:
        game.change(game.scene, job=self.job)


class GiveUp(Action, frozen=True):
    job: int

    def play(self, game: Game) -> None:
        job = game.get(Job, self.job)
        game.emit(self)
        game.drop(job)
