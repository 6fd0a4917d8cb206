"""What a procedure leaves behind when it ends."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from foresight_tui.campaign.botch import Botch
from foresight_tui.campaign.character import Character, Trait, without_named
from foresight_tui.campaign.condition import with_wounds
from foresight_tui.campaign.job import Job
from foresight_tui.campaign.reminder import Reminder
from foresight_tui.game.events import Event, Warned
from foresight_tui.game.game import Game
from foresight_tui.game.procedures.odds import carried_to
from foresight_tui.game.secrets import alter
from foresight_tui.rules.arithmetic import rounded
from foresight_tui.rules.foresight.design import DESIGNS, Design, design_of
from foresight_tui.rules.foresight.quality import Quality, product
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.foresight.wounds import repair_schedule
from foresight_tui.rules.procedures import interpreter
from foresight_tui.rules.procedures.format import Option
from foresight_tui.rules.procedures.interpreter import Choice, Plan
from foresight_tui.text import capital, fold

FAULTY = " (faulty)"
# The mark on a failed design and on all that is built from it, the less bad first.
FLAWS = {Quality.FAILURE: " (does not work)", Quality.BOTCH: " (dangerous)"}


class Spoiled(Event, frozen=True):
    roller: Character


class Worsened(Event, frozen=True):
    patient: int
    level: int


class Finished(Event, frozen=True):
    quality: Quality


class Failed(Event, frozen=True):
    quality: Quality


class Yielded(Event, frozen=True):
    percent: int
    restores: bool


class Mending(Event, frozen=True):
    times: list[int]  # when each level comes back


class Designed(Event, frozen=True):
    item: str
    design: Design


class Built(Event, frozen=True):
    builder: int
    item: str
    pm: int | None  # none, if its design was a failure


class Raised(Event, frozen=True):
    was: int
    now: int


def _has_patient(job: Job) -> bool:
    return job.plan.procedure.patient and bool(job.opponents)


def _patient(game: Game, job: Job) -> Character | None:
    return game.characters.get(job.opponents[0]) if _has_patient(job) else None


def _damage_level(job: Job) -> int:
    typed = job.plan.chosen("condition")
    return int(typed) if typed.isdecimal() else 1


def _item(job: Job) -> str:
    return capital(job.plan.chosen("item") or "device")


def botch_of(job: Job, who: int) -> Botch:
    return Botch(who, job.plan.procedure.title, job.opponents, fold(job.plan.chosen("item")))


def botch(
    game: Game, job: Job, index: int, roller: Character, conditions: Mapping[str, Option]
) -> Iterator[Event]:
    procedure = job.plan.procedure
    if procedure.stages[index].botch_ends:
        game.change(job, spoiled=True)
        if (new := botch_of(job, roller.id)) not in game.scene.botches:
            game.change(game.scene, botches=(*game.scene.botches, new))
        yield Spoiled(roller)
    elif procedure.effect == "repair" and index == len(procedure.stages) - 1:
        yield _worsen(game, job, conditions)


def fall_short(game: Game, job: Job, roll: Roll, quality: Quality) -> Iterator[Event]:
    """A failure may still leave something: a bad design, a faulty device or a roundabout path."""
    procedure = job.plan.procedure
    if job.lost and not job.spoiled and not job.results[-1].verdict:
        yield Failed(quality)
    if job.stage < len(procedure.stages) - 1:
        return
    match procedure.effect:
        case "build" if roll.quality is Quality.FAILURE:
            yield _build(game, job, roll, FAULTY)
        case "design" if roll.quality in FLAWS:
            _keep_design(game, job, roll, FLAWS[roll.quality], 0)
        case "yield" if job.lost:
            yield Yielded(game.edition.yields[quality], restores=False)


def _worsen(game: Game, job: Job, conditions: Mapping[str, Option]) -> Worsened:
    """A botched repair adds a level, which the next try must face."""
    level = _damage_level(job) + 1
    if "condition" in job.plan.choices:
        option = conditions.get(str(level), job.plan.choices["condition"].option)
        choices = {**job.plan.choices, "condition": Choice(str(level), option)}
        game.change(job, plan=Plan(job.plan.procedure, choices))
    if patient := _patient(game, job):
        patient = alter(game, with_wounds(game, patient, patient.wounds + 1), job.secret)
        return Worsened(patient.id, patient.wounds)
    return Worsened(0, level)


def conclude(game: Game, job: Job, roll: Roll, seconds: int) -> Iterator[Event]:
    plan = job.plan
    quality = interpreter.overall_quality(plan, carried_to(job, len(plan.procedure.stages)))
    yield Finished(quality)
    match plan.procedure.effect:
        case "repair":
            yield _repair(game, job, seconds)
        case "design" if roll.quality in DESIGNS:
            yield _design(game, job, roll)
        case "build":
            yield _build(game, job, roll)
        case "raise" if "raises" in plan.choices and (score := plan.number("raises")):
            yield Raised(score, min(score + product(roll.quality), score * 3 // 2))
        case "restore" | "yield":
            yield Yielded(game.edition.yields[quality], plan.procedure.effect == "restore")


def _repair(game: Game, job: Job, seconds: int) -> Mending:
    patient = _patient(game, job)
    levels = patient.wounds if patient else 0 if _has_patient(job) else _damage_level(job)
    shares = repair_schedule(levels, person=bool(patient and not patient.machine))
    start = job.busy_until - seconds
    times = [start + max(1, rounded(share * seconds)) for share in shares]
    if patient and times:
        game.change(patient, course=tuple((time, -1) for time in times))
    elif times:
        _make_good(game, _item(job))
        for left, time in zip(reversed(range(levels)), times, strict=True):
            game.put(Reminder(game.new_id(Reminder), _item(job), time, damage=left))
    return Mending(times)


def _design(game: Game, job: Job, roll: Roll) -> Designed:
    ambitious, trait = job.plan.chosen("ambitious") == "yes", job.plan.chosen("trait")
    design = design_of(roll.quality, ambitious, trait)
    _keep_design(game, job, roll, "", design.pm)
    return Designed(_item(job), design)


def _keep_design(game: Game, job: Job, roll: Roll, flaw: str, pm: int) -> None:
    """It takes the place of the designer's failures, and a failure never that of a sound one."""
    name = f"{_item(job)} design"
    design = Trait("design", name + flaw, pm)
    if designer := game.characters.get(roll.task.who):
        for earlier in FLAWS.values():
            designer = replace(designer, traits=without_named(designer.traits, name + earlier))
        game.put(designer.with_trait(design))
    else:
        game.change(game.latest(job), design=design)


def _best_design(game: Game, job: Job) -> tuple[str, int]:
    """Its flaw and its PM, whoever drew it."""
    designs = [t for c in game.characters.values() for t in c.traits if t.kind == "design"]
    if job.design:
        designs.append(job.design)
    for flaw in ("", *FLAWS.values()):
        wanted = fold(f"{_item(job)} design{flaw}")
        if drawn := [design.value for design in designs if fold(design.name) == wanted]:
            return flaw, max(drawn)
    game.emit(Warned("no design", what=_item(job)))
    return "", 0


def _build(game: Game, job: Job, roll: Roll, state: str = "") -> Built:
    """No repair makes up for a flaw in the design."""
    flaw, pm = _best_design(game, job)
    name = _item(job) + (flaw or state)
    if builder := game.characters.get(roll.task.who):
        for earlier in (FAULTY, *FLAWS.values()):
            builder = replace(builder, traits=without_named(builder.traits, _item(job) + earlier))
        game.put(builder.with_trait(Trait("gear", name, pm)))
    return Built(builder.id if builder else 0, name, None if flaw else pm)


def _make_good(game: Game, item: str) -> None:
    for owner in list(game.characters.values()):
        for trait in owner.traits:
            if fold(trait.name) == fold(item + FAULTY):
                mended = replace(owner, traits=without_named(owner.traits, trait.name))
                game.put(mended.with_trait(replace(trait, name=item)))
