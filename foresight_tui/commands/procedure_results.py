"""What a procedure leaves behind when it ends."""

from collections.abc import Callable

from msgspec.structs import replace

from foresight_tui.campaign import job as reading
from foresight_tui.campaign.character import Character, Trait, without_named
from foresight_tui.campaign.condition import with_wounds
from foresight_tui.campaign.scene import Job, Reminder
from foresight_tui.commands.core.play import Play
from foresight_tui.rules.arithmetic import rounded
from foresight_tui.rules.durations import moment
from foresight_tui.rules.foresight.design import DESIGNS, design_of
from foresight_tui.rules.foresight.quality import product
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.foresight.wounds import repair_schedule
from foresight_tui.rules.procedures import interpreter
from foresight_tui.rules.procedures.interpreter import Choice, Plan
from foresight_tui.text import capital, fold, listing, signed

FAULTY = " (faulty)"


def _patient(play: Play, job: Job) -> Character | None:
    return play.characters.get(job.opponents[0]) if _has_patient(job) else None


def _has_patient(job: Job) -> bool:
    return job.plan.procedure.patient and bool(job.opponents)


def _damage_level(job: Job) -> int:
    typed = job.plan.chosen("condition")
    return int(typed) if typed.isdecimal() else 1


def _item(job: Job) -> str:
    return capital(job.plan.chosen("item") or "device")


def botch(play: Play, job: Job, index: int, roller: Character) -> str:
    procedure = job.plan.procedure
    if procedure.stages[index].botch_ends:
        play.change(job, spoiled=True)
        return f"That is the end of it for {roller.name}."
    if procedure.effect == "repair" and index == len(procedure.stages) - 1:
        return _worsen(play, job)
    return ""


def fall_short(play: Play, job: Job, roll: Roll) -> str:
    """A failed construction still leaves a device, which a repair can make good."""
    return _build(play, job, roll, FAULTY) if job.plan.procedure.effect == "build" else ""


def _worsen(play: Play, job: Job) -> str:
    """A botched repair adds a level, which the next try must face."""
    level, conditions = str(_damage_level(job) + 1), play.catalogue().shared["condition"].options
    if "condition" in job.plan.choices:
        option = conditions.get(level, job.plan.choices["condition"].option)
        choices = {**job.plan.choices, "condition": Choice(level, option)}
        play.change(job, plan=Plan(job.plan.procedure, choices))
    if patient := _patient(play, job):
        patient = play.put(with_wounds(play, patient, patient.wounds + 1))
        return f"{patient.name} is now at wound {patient.wounds}."
    return f"The damage is now level {level}."


def conclude(play: Play, job: Job, roll: Roll, seconds: int) -> str:
    stages = job.plan.procedure.stages
    quality = interpreter.overall_quality(job.plan, reading.carried_to(job, len(stages)))
    share = play.edition.yields[quality]
    effects: dict[str, Callable[[], str]] = {
        "repair": lambda: _repair(play, job, seconds),
        "design": lambda: _design(play, job, roll),
        "build": lambda: _build(play, job, roll),
        "raise": lambda: _raise(job, roll),
        "restore": lambda: f"It restores {share}% of what was lost, and never more than as new.",
        "yield": lambda: f"The yield is {share}%.",
        "": str,
    }
    notes = [choice.option.note for choice in job.plan.choices.values()]
    return " ".join(
        filter(None, (f"Finished at QR{quality}.", effects[job.plan.procedure.effect](), *notes))
    )


def _repair(play: Play, job: Job, seconds: int) -> str:
    patient = _patient(play, job)
    levels = patient.wounds if patient else 0 if _has_patient(job) else _damage_level(job)
    if not levels:
        return "There was nothing left to mend."
    shares = repair_schedule(levels, person=bool(patient and not patient.machine))
    times = [play.scene.clock + max(1, rounded(share * seconds)) for share in shares]
    if patient:
        play.change(patient, course=tuple((time, -1) for time in times))
    else:
        _make_good(play, _item(job))
        for left, time in zip(reversed(range(levels)), times, strict=True):
            state = f"down to damage level {left}" if left else "repaired"
            play.put(Reminder(play.new_id(), f"{_item(job)} is {state}", time))
    return f"Levels come back on {listing(map(moment, times))}."


def _design(play: Play, job: Job, roll: Roll) -> str:
    if roll.quality not in DESIGNS:
        return ""
    design = design_of(
        roll.quality, job.plan.chosen("ambitious") == "yes", job.plan.chosen("trait")
    )
    if designer := play.characters.get(roll.task.who):
        play.put(designer.with_trait(Trait("design", f"{_item(job)} design", design.pm)))
    return f"{_item(job)}: PM {signed(design.pm)}, size {design.size}%, price {design.price}%."


def _build(play: Play, job: Job, roll: Roll, state: str = "") -> str:
    """The device has its design's PM, whoever drew it. Of rival designs, the best is used."""
    wanted = fold(f"{_item(job)} design")
    designs = (t for c in play.characters.values() for t in c.traits if t.kind == "design")
    drawn = [design.value for design in designs if fold(design.name) == wanted]
    pm = max(drawn, default=0)
    if not drawn:
        play.say(f"Nobody has a design called {_item(job)}, so it is of a standard one.")
    builder = play.characters.get(roll.task.who)
    if builder is None:
        return f"{_item(job)}{state} is built, with PM {signed(pm)}."
    builder = replace(builder, traits=without_named(builder.traits, _item(job) + FAULTY))
    play.put(builder.with_trait(Trait("gear", _item(job) + state, pm)))
    return f"{builder.name} has {_item(job)}{state}, with PM {signed(pm)}."


def _make_good(play: Play, item: str) -> None:
    for owner in list(play.characters.values()):
        for trait in owner.traits:
            if fold(trait.name) == fold(item + FAULTY):
                mended = replace(owner, traits=without_named(owner.traits, trait.name))
                play.put(mended.with_trait(replace(trait, name=item)))


def _raise(job: Job, roll: Roll) -> str:
    score = job.plan.number("raises") if "raises" in job.plan.choices else 0
    if not score:
        return ""
    return f"Its Score goes from {score} to {min(score + product(roll.quality), score * 3 // 2)}."
