"""Turns a procedure's data into tasks, verdicts and exact odds."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.rules.arithmetic import rounded
from foresight_tui.rules.durations import parse_span
from foresight_tui.rules.foresight import quality as qr
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Modifier, Task, chances_of
from foresight_tui.rules.procedures.format import (
    Counter,
    Option,
    Procedure,
    Setting,
    Stage,
    conditions,
)

type Verdict = Literal["", "detected", "resisted", "tie"]
CARRIES: dict[str, Callable[[int], int]] = {
    "minus": lambda quality: -quality,
    "product": qr.product,
    "build": qr.build,
}


class Choice(Struct, frozen=True, omit_defaults=True):
    value: str | int
    option: Option = Option()


class Plan(Struct, frozen=True):
    """A procedure with its settings chosen. It is saved whole, so later edits cannot upset it."""

    procedure: Procedure
    choices: dict[str, Choice]

    def number(self, setting: str) -> int:
        value = self.choices[setting].value
        return value if isinstance(value, int) else self.choices[setting].option.modifier

    def chosen(self, setting: str) -> str:
        return str(self.choices[setting].value) if setting in self.choices else ""

    def modifiers(self, settings: Sequence[str]) -> list[Modifier]:
        return [Modifier(setting, self.number(setting)) for setting in settings]


class Carried(Struct, frozen=True):
    """All that later stages need to know of the QRs so far."""

    last: Quality | None = None
    worst: Quality = Quality.BRILLIANT
    total: int = 0
    count: int = 0

    def after(self, stage: Stage, quality: Quality) -> Carried:
        if stage.aside:
            return self
        return Carried(quality, max(self.worst, quality), self.total + quality, self.count + 1)


def plan_of(
    procedure: Procedure, settings: Mapping[str, Setting], values: Mapping[str, str | int]
) -> Plan:
    choices = {}
    for name in procedure.settings:
        value = values.get(name, settings[name].default)
        choices[name] = Choice(value, settings[name].options.get(str(value), Option()))

    def applies(when: str) -> bool:
        return all(
            str(choices[name].value) == wanted if wanted else choices[name].value
            for name, wanted in conditions(when)
        )

    stages: list[Stage] = []
    for stage in procedure.stages:
        if stage.copies and applies(stage.when):
            copies = range(1, int(choices[stage.copies].value) + 1)
            stages += [replace(stage, name=f"{stage.name} {n}") for n in copies]
        elif applies(stage.when):
            stages.append(stage)
    counters = tuple(counter for counter in procedure.counters if applies(counter.when))
    return Plan(replace(procedure, stages=tuple(stages), counters=counters), choices)


def overall_quality(plan: Plan, carried: Carried) -> Quality:
    if carried.last is None:
        return Quality.BARE
    quality = {
        "last": carried.last,
        "worst": carried.worst,
        "average": qr.average(Fraction(carried.total, carried.count)),
    }[plan.procedure.quality]
    if plan.procedure.at_best:
        quality = max(quality, qr.average(Fraction(min(10, plan.number(plan.procedure.at_best)))))
    return qr.improved(quality, sum(choice.option.better for choice in plan.choices.values()))


def stage_task(plan: Plan, stage: Stage, plain: Task, carried: Carried) -> Task:
    """`plain` is the roller's ability with nothing of the procedure in it."""
    task = plain.plus(Modifier(stage.name, stage.modifier), *plan.modifiers(stage.modifiers))
    if stage.ease is not None:
        task = task.at_ease(stage.ease, "set ease")
    if carried.last and stage.carry == "ease":
        task = task.at_ease(carried.last)
    elif carried.last and stage.carry:
        task = task.plus(Modifier(f"earlier QR{carried.last}", CARRIES[stage.carry](carried.last)))
    factor = prod(Fraction(plan.choices[name].option.time) for name in stage.timed_by)
    seconds = rounded(parse_span(stage.time) * factor) if stage.time else 0
    return replace(task, needs=stage.needs, seconds=task.seconds or seconds)


def counter_task(plan: Plan, counter: Counter, plain: Task, quality: Quality) -> Task:
    task = replace(plain.plus(*plan.modifiers(counter.modifiers)), needs=counter.needs, secret=True)
    if counter.ease == "own":
        return task
    if counter.ease == "qr":
        return task.at_ease(quality)
    if counter.ease == "5-qr":
        return task.at_ease(5 - quality, "EF = 5 − QR")
    return task.at_ease(plan.number(counter.ease), counter.ease)


def is_countered(counter: Counter, stage: Stage, passed: bool) -> bool:
    """Whether this counter-roll is made. There is nothing to resist in a failed stage."""
    if stage.aside or stage.unopposed:
        return False
    return passed or counter.effect in ("detects", "opposes")


def goes_on(plan: Plan, passed: bool) -> bool:
    """Whether a stage's own roll leaves it to the opposition to stop it."""
    return passed or any(counter.effect == "opposes" for counter in plan.procedure.counters)


def verdict_of(counter: Counter, quality: Quality, answer: Quality) -> Verdict:
    if counter.effect == "opposes":
        return "resisted" if answer < quality else "tie" if answer == quality else ""
    made = answer <= counter.needs
    if counter.beats:
        made = made and (answer < quality or (counter.beats == "equal" and answer == quality))
    if counter.effect == "learns":
        return "" if made else "resisted"
    if not made:
        return ""
    return "detected" if counter.effect == "detects" else "resisted"


def chance_to_finish(
    plan: Plan,
    remaining: Sequence[tuple[Stage, Task]],
    opposition: Sequence[tuple[Counter, Task]],
    carried: Carried,
    edition: Edition,
) -> tuple[Fraction, Fraction]:
    """With no retries: the chance of finishing, and of finishing undetected."""
    paths = {carried: (Fraction(1), Fraction(1))}
    for stage, plain in remaining:
        onward: dict[Carried, tuple[Fraction, Fraction]] = defaultdict(
            lambda: (Fraction(0), Fraction(0))
        )
        survival: dict[tuple[Quality, bool], tuple[Fraction, Fraction]] = {}
        for before, (alive, unseen) in paths.items():
            task = stage_task(plan, stage, plain, before)
            for quality, chance in chances_of(task, edition).items():
                passed = quality <= task.needs
                if not goes_on(plan, passed):
                    continue
                after = _forgetting(plan, before.after(stage, quality))
                key = (overall_quality(plan, after), passed)
                if key not in survival:
                    survival[key] = _survival(plan, stage, opposition, *key, edition)
                through, quietly = survival[key]
                so_far = onward[after]
                onward[after] = (
                    so_far[0] + alive * chance * through,
                    so_far[1] + unseen * chance * quietly,
                )
        paths = onward
    return (
        sum((alive for alive, _ in paths.values()), Fraction(0)),
        sum((unseen for _, unseen in paths.values()), Fraction(0)),
    )


def _forgetting(plan: Plan, carried: Carried) -> Carried:
    """Paths that differ only in what no counter-roll reads are counted as one."""
    if plan.procedure.quality == "last" or not plan.procedure.counters:
        return Carried(carried.last, count=1)
    return carried


def _survival(
    plan: Plan,
    stage: Stage,
    opposition: Sequence[tuple[Counter, Task]],
    quality: Quality,
    passed: bool,
    edition: Edition,
) -> tuple[Fraction, Fraction]:
    through = quietly = Fraction(1)
    for counter, plain in opposition:
        if is_countered(counter, stage, passed):
            answers = chances_of(counter_task(plan, counter, plain, quality), edition).items()
            verdicts = [(verdict_of(counter, quality, answer), c) for answer, c in answers]
            through *= sum(c for verdict, c in verdicts if verdict in ("", "detected"))
            quietly *= sum(c for verdict, c in verdicts if not verdict)
    return through, quietly
