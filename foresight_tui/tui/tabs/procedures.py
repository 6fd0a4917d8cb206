"""Procedures under way, and those that can be begun."""

from foresight_tui.campaign.job import Job
from foresight_tui.commands.parsing.procedures import available
from foresight_tui.commands.words import spelled
from foresight_tui.game.procedures import odds as reading
from foresight_tui.rules.durations import span
from foresight_tui.rules.foresight.task import success_chance
from foresight_tui.rules.procedures.format import Setting, Stage
from foresight_tui.text import fold, joined, percent, signed
from foresight_tui.tui.lines import (
    TEXT,
    Line,
    beside,
    cut,
    inset,
    panel,
    paragraph,
    rated,
    spread,
    window,
)
from foresight_tui.tui.tabs.tab import NARROW, Tab
from foresight_tui.tui.widgets.lists import list_panel
from foresight_tui.wording.procedures import prospects
from foresight_tui.wording.reply import Reply
from foresight_tui.wording.rolls import working

LIST_WIDTH = 26
CARRIES = {"minus": "−QR", "product": "+PM", "build": "+(5−QR)", "ease": "at EF = QR"}
SOURCES = {"1986": "from the 1986 book", "current": "from today's edition"}


class ProceduresTab(Tab):
    name, number = "procedures", 5
    _odds: tuple[object, str] = (None, "")

    @property
    def panes(self) -> int:  # type: ignore[override]
        return 2 if self.board.size[0] < NARROW else 1

    def entries(self) -> list[Job | str]:
        procedures, wanted = available(self.campaign, self.board.desk.catalogue()), fold(self.query)
        keys = [key for key, each in procedures.items() if wanted in fold(f"{key} {each.title}")]
        return [
            *(job for job in self.campaign.all(Job).values() if wanted in fold(job.name)),
            *keys,
        ]

    def entry(self) -> Job | str:
        entries = self.entries()
        return entries[self.placed(0, len(entries))[0]] if entries else ""

    def cursor(self, pane: int) -> tuple[int, int]:
        return self.placed(0, len(self.entries()))

    def place(self, pane: int, row: int) -> None:
        super().place(0, row)

    def follow(self, reply: Reply) -> None:
        if reply.tab == self.name and (job := reading.in_play(self.campaign)):
            self.query, self.view.panes[self.name] = "", 1
            self.place(0, list(self.campaign.all(Job)).index(job.id))

    def find(self, query: str) -> None:
        if query or self.query:
            self.place(0, 0)
        super().find(query)

    def placeholders(self) -> dict[str, str]:
        entry, placeholders = self.entry(), super().placeholders()
        if isinstance(entry, str):
            placeholders["procedure"] = spelled(entry) if entry else ""
        elif entry.id != self.campaign.scene.job:
            placeholders["job"] = f"job={spelled(entry.name, True)} "
        return placeholders

    def choose(self, space: bool) -> None:
        self.board.press(self.key("roll stage" if isinstance(self.entry(), Job) else "begin"))

    def hints(self) -> tuple[str, ...]:
        if isinstance(self.entry(), Job):
            return ("roll stage", "skip", "drop", "spend its time", "amend")
        return ("begin", "find", "encounter")

    def draw(self, width: int, height: int, covered: bool) -> list[Line]:
        entries, entry, catalogue = self.entries(), self.entry(), self.board.desk.catalogue()

        def row(index: int, width: int) -> Line:
            each = entries[index]
            if isinstance(each, str):
                return [
                    (catalogue.procedures[each].title, "muted" if self.campaign.all(Job) else TEXT)
                ]
            stage = f"{each.stage + 1}/{len(each.plan.procedure.stages)}"
            stage = "ended" if each.spoiled else "done" if each.over else stage
            return spread([(each.name, "strong")], [(f" {stage}", "accent")], width)

        def menu(width: int) -> list[Line]:
            title, at = self.titled("Procedures"), self.cursor(0)[0]
            return list_panel(
                title, len(entries), row, at, (width, height), empty="Nothing matches."
            )

        def detail(width: int) -> list[Line]:
            return (
                self._job(entry, width, height)
                if isinstance(entry, Job)
                else self._procedure(entry, width, height)
            )

        if width < NARROW:
            return detail(width) if self.pane else menu(width)
        return beside(menu(LIST_WIDTH), detail(width - LIST_WIDTH))

    def _procedure(self, key: str, width: int, height: int) -> list[Line]:
        catalogue = self.board.desk.catalogue()
        rows = [
            row
            for problem in catalogue.problems[:2]
            for row in paragraph(problem, width - 4, "bad")
        ]
        if not key:
            return panel("Procedure", inset(rows), width, height)
        procedure = catalogue.procedures[key]
        rows += paragraph(procedure.about, width - 4)
        for stage in (stage for stage in procedure.stages if not stage.aside):
            rows.append([(cut(stage.name, 16), "strong"), (self._rolls(stage), TEXT)])
        rows.append([])
        for name, setting in catalogue.settings[key].items():
            rows += paragraph(_setting(name, setting), width - 4, "muted", "  ")
        note = joined(SOURCES.get(procedure.source, procedure.source), "Enter begins it")
        return panel(joined(procedure.title, key), inset(rows), width, height, note=note)

    def _rolls(self, stage: Stage) -> str:
        ability = self.campaign.book.stand_ins.get(stage.ability, stage.ability)
        parts = (
            ability,
            signed(stage.modifier) * bool(stage.modifier),
            CARRIES.get(stage.carry, ""),
            f"needs QR{stage.needs}" * (stage.needs < 4),
        )
        return " ".join(filter(None, parts))

    def _job(self, job: Job, width: int, height: int) -> list[Line]:
        campaign, stages = self.campaign, job.plan.procedure.stages
        against = [
            campaign.characters[id_].name for id_ in job.opponents if id_ in campaign.characters
        ]
        settings = [
            f"{name}={choice.value}" for name, choice in job.plan.choices.items() if choice.value
        ]
        head = paragraph(
            joined(*(f"vs {name}" for name in against), " ".join(settings)), width - 4, "muted"
        )
        foot: list[Line] = [
            [
                ("Elapsed ", "muted"),
                (span(job.elapsed) if job.elapsed else "–", TEXT),
                ("   DETECTED" * job.detected, "bad"),
            ]
        ]
        if not job.over:
            task = reading.next_task(campaign, job, job.stage)
            foot += paragraph(self._prospects(job), width - 4, "strong")
            foot += paragraph(working(task, campaign.edition), width - 4, TEXT, "  ")
        if job.outcome:
            finished = job.over and not job.spoiled
            foot += paragraph(job.outcome, width - 4, "good" if finished else "warning")
        room = max(1, height - 3 - len(head) - len(foot))
        rows = [
            self._stage(job, n) for n in window(len(stages), min(job.stage, len(stages) - 1), room)
        ]
        title = joined(job.name, reading.roller_of(campaign, job).name, "secret" * job.secret)
        note = joined(
            SOURCES.get(job.plan.procedure.source, ""), "parked" * (job.id != campaign.scene.job)
        )
        return panel(title, [*inset(head), *rows, [], *inset(foot)], width, height, note=note)

    def _prospects(self, job: Job) -> str:
        if self._odds[0] != (job, self.campaign):
            text = prospects(job, *reading.chance_to_finish(self.campaign, job))
            self._odds = ((job, self.campaign), f"From here: {text}")
        return self._odds[1]

    def _stage(self, job: Job, index: int) -> Line:
        stage, now = job.plan.procedure.stages[index], index == job.stage and not job.over
        line: Line = [
            ("▶" if now else " ", "title"),
            (cut(stage.name, 15), "strong" if now else TEXT),
        ]
        if index < len(job.results):
            result = job.results[index]
            word = "done" if result.passed else result.verdict or "failed"
            line += rated(f"QR{result.quality} {word} " if result.quality else "skipped ")
            line.append(("detected " * result.detected, "bad"))
        if now:
            task = reading.next_task(self.campaign, job, index)
            odds = percent(success_chance(task, self.campaign.edition))
            time = f" in {span(task.seconds)}" * bool(task.seconds)
            retry = index < len(job.results)
            line.append((f"· retry {odds}" if retry else f"{task.ability} {odds}{time}", "accent"))
        elif index >= len(job.results):
            line.append((self._rolls(stage), "muted"))
        return line


def _setting(name: str, setting: Setting) -> str:
    others = [option for option in setting.options if option != setting.default]
    label = f"  ({setting.label})" * bool(setting.label)
    default = "…" if setting.default == "" else setting.default
    return " / ".join((f"{name}={default}", *others)) + label
