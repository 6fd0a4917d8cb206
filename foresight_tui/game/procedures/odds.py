"""Reading a procedure under way: who rolls what next, and the odds from here."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ORDINARY_PERSON, ability_of, attribute
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.job import Job
from foresight_tui.campaign.penalties import task_for
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.foresight.first.familiarities import lacking_field
from foresight_tui.rules.foresight.first_aid import MEDICAL_FIELDS, is_medical
from foresight_tui.rules.foresight.interaction import appearance_modifier
from foresight_tui.rules.foresight.task import BASE_EASE, Modifier, Task
from foresight_tui.rules.procedures import interpreter
from foresight_tui.rules.procedures.format import Counter, Stage
from foresight_tui.rules.procedures.interpreter import Carried
from foresight_tui.text import fold


def in_play(campaign: Campaign) -> Job | None:
    return campaign.all(Job).get(campaign.scene.job)


def roller_of(campaign: Campaign, job: Job) -> Character:
    return campaign.characters.get(job.who) or replace(ORDINARY_PERSON, name=job.who_name)


def field_of(job: Job, stage: Stage) -> str:
    return job.plan.chosen(stage.field) if stage.field in job.plan.choices else stage.field


def field_modifier(character: Character, field: str) -> Modifier | None:
    """A field such as Medicine serves for either of the 1986 book's medical ones."""
    known = [trait for trait in character.traits if trait.kind in ("field", "familiarity")]
    fitting = [trait for trait in known if fold(trait.name) == fold(field)]
    if field in MEDICAL_FIELDS:
        others = {fold(name) for name in MEDICAL_FIELDS}
        fitting += (t for t in known if is_medical(t.name) and fold(t.name) not in others)
    return Modifier(fitting[0].name, fitting[0].value) if fitting else None


def plain_task(
    campaign: Campaign, job: Job, stage: Stage, roller: Character, ability: str = ""
) -> Task:
    """All that the roller brings to a stage."""
    task = task_for(campaign, roller, ability or stage.ability)
    if job.bare and not roller.id and not ability:
        task = replace(task, score=job.bare[0], bef=job.bare[1], base=BASE_EASE)
    if stage.limited_by:
        limit = ability_of(campaign, roller, stage.limited_by)
        bef = min(task.bef, limit.bef) if stage.limits_ease else task.bef
        task = replace(task, score=min(task.score, limit.score), bef=bef)
    if roller.id and (field := field_of(job, stage)):
        lack = Modifier(f"lacks {field}", lacking_field(stage.ability, field))
        task = task.plus(field_modifier(roller, field) or lack)
    if stage.appearance:
        task = task.plus(appearance_modifier(stage.appearance, attribute(roller, "AP")))
    # Its SC would give away a setting or an earlier secret roll.
    return replace(task, secret=task.secret or job.secret, veiled=True)


def carried_to(job: Job, index: int) -> Carried:
    carried = Carried()
    for stage, result in zip(job.plan.procedure.stages[:index], job.results, strict=False):
        if result.quality:
            carried = carried.after(stage, result.quality)
    return carried


def next_task(campaign: Campaign, job: Job, index: int) -> Task:
    stage = job.plan.procedure.stages[index]
    plain = plain_task(campaign, job, stage, roller_of(campaign, job))
    return interpreter.stage_task(job.plan, stage, plain, carried_to(job, index))


def opposition(campaign: Campaign, job: Job) -> list[tuple[Counter, Task]]:
    known = [campaign.characters[id_] for id_ in job.opponents if id_ in campaign.characters]
    tied = job.results[job.stage].tied if job.stage < len(job.results) else ()
    tasks = []
    for counter in job.plan.procedure.counters:
        if counter.rating:
            score, label = job.plan.number(counter.rating), counter.rating.capitalize()
            tasks.append((counter, Task(score, 0, label, name="The system", in_full=True)))
        else:
            still_in = [each for each in known if each.id in tied and counter.effect == "opposes"]
            opponents = still_in or known or [replace(ORDINARY_PERSON, name="The other side")]
            tasks += [(counter, task_for(campaign, each, counter.ability)) for each in opponents]
    return tasks


def chance_to_finish(campaign: Campaign, job: Job) -> tuple[Fraction, Fraction]:
    """With no retries: of finishing, and of finishing undetected."""
    roller, stages = roller_of(campaign, job), job.plan.procedure.stages[job.stage :]
    remaining = [(stage, plain_task(campaign, job, stage, roller)) for stage in stages]
    finish, unseen = interpreter.chance_to_finish(
        job.plan, remaining, opposition(campaign, job), carried_to(job, job.stage), campaign.edition
    )
    if job.lost:
        return Fraction(0), Fraction(0)
    return finish, Fraction(0) if job.detected else unseen
