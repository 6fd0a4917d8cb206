"""A procedure's stages as a table, with its opposition, its settings and who is best at it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.job import Job
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.procedures import odds as reading
from foresight_tui.rules.durations import span
from foresight_tui.rules.foresight.task import success_chance
from foresight_tui.rules.procedures.format import Counter, Setting, Stage
from foresight_tui.text import capital, percent, signed
from foresight_tui.tui.lines import TEXT, Line, cut, paragraph, rated
from foresight_tui.tui.panes.columns import aligned, labelled, short_name

CARRIES = {"minus": "−QR", "product": "+PM", "build": "+(5−QR)", "ease": "at EF = QR"}
EFFECTS = {
    "detects": "to notice",
    "resists": "to stop the stage",
    "learns": "and must succeed",
    "opposes": "and the better QR wins",
}
EASES = {"qr": "at EF = QR", "5-qr": "at EF = 5−QR", "own": ""}
ROOMY = 60  # cells, from which each stage's time is shown


def rolled_with(campaign: Campaign, stage: Stage) -> str:
    parts = (
        campaign.book.stand_ins.get(stage.ability, stage.ability),
        signed(stage.modifier) if stage.modifier else "",
        CARRIES.get(stage.carry, ""),
        f"needs QR{stage.needs}" if stage.needs < 4 else "",
    )
    return " ".join(filter(None, parts))


def stage_table(campaign: Campaign, job: Job, width: int) -> list[Line]:
    """A header, then a row for each stage. One that builds on a roll to come has no chance yet."""
    names = ("  stage", "rolls", "result", "chance", "time")
    table: list[list[Line]] = [[[(name, "muted")] for name in names]]
    for index, stage in enumerate(job.plan.procedure.stages):
        now, done = bool(job.id) and index == job.stage and not job.over, index < job.stage
        task, role = reading.next_task(campaign, job, index), "accent" if now else TEXT
        known = not done and not job.over and (index == job.stage or not stage.carry)
        mark = ("▶ ", "title") if now else ("✓ ", "good") if done else ("  ", TEXT)
        table.append(
            [
                [mark, (stage.name, "strong" if now else TEXT)],
                [(rolled_with(campaign, stage), "accent" if now else "muted")],
                _result(job, index),
                [(percent(success_chance(task, campaign.edition)) if known else "", role)],
                [(span(task.seconds) if task.seconds and not done else "", role)],
            ]
        )
    kept = [0, 1, *([2] if job.results else []), 3, *([4] if width >= ROOMY or not job.id else [])]
    return aligned([[row[n] for n in kept] for row in table], width, 3 if job.results else 2, 6)


def _result(job: Job, index: int) -> Line:
    if index >= len(job.results):
        return []
    result = job.results[index]
    word = "done" if result.passed else result.verdict or "failed"
    line = rated(f"QR{result.quality} {word}" if result.quality else "skipped")
    return [*line, (" detected" if result.detected else "", "bad")]


def opposition(campaign: Campaign, job: Job, width: int) -> Iterator[Line]:
    for counter, task in reading.opposition(campaign, job):
        yield from paragraph(
            f"{task.name} rolls {task.ability} {task.score} {_terms(counter)}.", width, TEXT, "  "
        )


def _terms(counter: Counter) -> str:
    ease = EASES.get(counter.ease, f"at EF = {counter.ease}")
    needs = f"needing QR{counter.needs}" if counter.needs < 4 else ""
    return " ".join(filter(None, (ease, EFFECTS[counter.effect]))) + (f", {needs}" if needs else "")


def outcomes(job: Job, width: int) -> Iterator[Line]:
    """Those of the next stage that has any."""
    stages = (stage for stage in job.plan.procedure.stages[job.stage :] if stage.outcomes)
    if stage := next(stages, None):
        for result, text in stage.outcomes.items():
            label, role = (f"QR{result}", f"qr{result}") if result.isdigit() else (result, "strong")
            yield from labelled(cut(label, 5), text, width, role)


def setting_rows(settings: Mapping[str, Setting], job: Job, width: int) -> Iterator[Line]:
    """Each with its value now, then what else it can be."""
    size = max(map(len, settings), default=0) + 1
    for name, choice in job.plan.choices.items():
        setting = settings.get(name, Setting(""))
        value = "…" if choice.value == "" else str(choice.value)
        others = [
            f"{option}\N{NO-BREAK SPACE}{signed(each.modifier)}" if each.modifier else option
            for option, each in setting.options.items()
            if option != value
        ]
        now = f"{value} {signed(choice.option.modifier)}" if choice.option.modifier else value
        rest = "; ".join(filter(None, (setting.label, f"or {', '.join(others)}" if others else "")))
        first, *more = labelled(cut(name, size) + cut(now, max(13, len(now) + 1)), rest, width)
        yield [(first[0][0][:size], "key"), (first[0][0][size:], "strong"), *_muted(first[1:])]
        yield from map(_muted, more)


def _muted(line: Line) -> Line:
    return [(text, "muted") for text, _ in line]


def taken_over(job: Job, pc: Character) -> Job:
    return replace(job, who=pc.id, who_name=pc.name, bare=None)


def party_table(
    campaign: Campaign,
    job: Job,
    party: Sequence[Character],
    prospects: Mapping[int, tuple[Fraction, Fraction]],
    width: int,
) -> list[Line]:
    """Each PC's chance at the stages to come, before what is carried over, and of the whole."""
    jobs = [taken_over(job, pc) for pc in party]
    table: list[list[Line]] = [[[], *([(short_name(pc.name), "strong")] for pc in party)]]

    def row(label: str, chances: Sequence[Fraction | None], role: str) -> list[Line]:
        best = max(chance or 0 for chance in chances)
        cells = [
            ("…", "muted") if c is None else (percent(c), "good" if c == best and c else TEXT)
            for c in chances
        ]
        return [[(label, role)], *([cell] for cell in cells)]

    for index, stage in list(enumerate(job.plan.procedure.stages))[job.stage :][:8]:
        if index == job.stage or not stage.carry:
            tasks = [reading.next_task(campaign, each, index) for each in jobs]
            table.append(
                row(stage.name, [success_chance(t, campaign.edition) for t in tasks], TEXT)
            )
    detects = job.plan.procedure.can_be_detected
    for n, label in enumerate(("to finish", "undetected") if detects else ("to finish",)):
        whole = [prospects[pc.id][n] if pc.id in prospects else None for pc in party]
        table.append(row(capital(label), whole, "strong"))
    return aligned(table, width, most=8)
