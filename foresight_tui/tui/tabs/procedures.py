"""Procedures under way, and those that can be begun."""

from textual.app import ComposeResult
from textual.containers import Horizontal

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
    cut,
    paragraph,
    rated,
    spread,
)
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.lists import list_pane
from foresight_tui.tui.sizes import NARROW
from foresight_tui.tui.tabs.tab import Tab
from foresight_tui.tui.widgets.boxes import Box, ListBox
from foresight_tui.wording.procedures import prospects
from foresight_tui.wording.reply import Reply
from foresight_tui.wording.rolls import working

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
        key = self.key("roll stage" if isinstance(self.entry(), Job) else "begin")
        self.board.fire(self.board.keymap.on(self.campaign.rules, self.name)[key])

    def hints(self) -> tuple[str, ...]:
        if isinstance(self.entry(), Job):
            return ("roll stage", "skip", "drop", "spend its time", "amend")
        return ("begin", "find", "encounter")

    def compose(self) -> ComposeResult:
        yield Horizontal(
            ListBox(self._menu, "procedure-list", "turns"), Box(self._detail, None, "turns")
        )

    def _menu(self, width: int) -> Pane:
        entries, catalogue = self.entries(), self.board.desk.catalogue()

        def row(index: int, width: int) -> Line:
            each = entries[index]
            if isinstance(each, str):
                return [
                    (catalogue.procedures[each].title, "muted" if self.campaign.all(Job) else TEXT)
                ]
            stage = f"{each.stage + 1}/{len(each.plan.procedure.stages)}"
            stage = "ended" if each.spoiled else "done" if each.over else stage
            return spread([(each.name, "strong")], [(f" {stage}", "accent")], width)

        title, at, focused = self.titled("Procedures"), self.cursor(0)[0], self.pane == 0
        return list_pane(title, len(entries), row, at, width, 0, focused, "Nothing matches.")

    def _detail(self, width: int) -> Pane:
        entry = self.entry()
        pane = self._job(entry, width) if isinstance(entry, Job) else self._procedure(entry, width)
        pane.focused = self.pane == 1
        return pane

    def _procedure(self, key: str, width: int) -> Pane:
        catalogue = self.board.desk.catalogue()
        rows = [
            row for problem in catalogue.problems[:2] for row in paragraph(problem, width, "bad")
        ]
        if not key:
            return Pane("Procedure", rows)
        procedure = catalogue.procedures[key]
        rows += paragraph(procedure.about, width)
        for stage in (stage for stage in procedure.stages if not stage.aside):
            rows.append([(cut(stage.name, 16), "strong"), (self._rolls(stage), TEXT)])
        rows.append([])
        for name, setting in catalogue.settings[key].items():
            rows += paragraph(_setting(name, setting), width, "muted", "  ")
        note = joined(SOURCES.get(procedure.source, procedure.source), "Enter begins it")
        return Pane(joined(procedure.title, key), rows, note)

    def _rolls(self, stage: Stage) -> str:
        ability = self.campaign.book.stand_ins.get(stage.ability, stage.ability)
        parts = (
            ability,
            signed(stage.modifier) if stage.modifier else "",
            CARRIES.get(stage.carry, ""),
            f"needs QR{stage.needs}" if stage.needs < 4 else "",
        )
        return " ".join(filter(None, parts))

    def _job(self, job: Job, width: int) -> Pane:
        campaign, stages = self.campaign, job.plan.procedure.stages
        against = [
            campaign.characters[id_].name for id_ in job.opponents if id_ in campaign.characters
        ]
        settings = [
            f"{name}={choice.value}" for name, choice in job.plan.choices.items() if choice.value
        ]
        head = paragraph(
            joined(*(f"vs {name}" for name in against), " ".join(settings)), width, "muted"
        )
        foot: list[Line] = [
            [
                ("Elapsed ", "muted"),
                (span(job.elapsed) if job.elapsed else "–", TEXT),
                ("   DETECTED" if job.detected else "", "bad"),
            ]
        ]
        if not job.over:
            task = reading.next_task(campaign, job, job.stage)
            foot += paragraph(self._prospects(job), width, "strong")
            foot += paragraph(working(task, campaign.edition), width, TEXT, "  ")
        if job.outcome:
            finished = job.over and not job.spoiled
            foot += paragraph(job.outcome, width, "good" if finished else "warning")
        rows = [self._stage(job, n) for n in range(len(stages))]
        title = joined(
            job.name, reading.roller_of(campaign, job).name, "secret" if job.secret else ""
        )
        note = joined(
            SOURCES.get(job.plan.procedure.source, ""),
            "parked" if job.id != campaign.scene.job else "",
        )
        at = min(job.stage, len(stages) - 1)
        return Pane(title, rows, note, head=head, foot=[[], *foot], cursor=at)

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
            line.append(("detected " if result.detected else "", "bad"))
        if now:
            task = reading.next_task(self.campaign, job, index)
            odds = percent(success_chance(task, self.campaign.edition))
            time = f" in {span(task.seconds)}" if task.seconds else ""
            retry = index < len(job.results)
            line.append((f"· retry {odds}" if retry else f"{task.ability} {odds}{time}", "accent"))
        elif index >= len(job.results):
            line.append((self._rolls(stage), "muted"))
        return line


def _setting(name: str, setting: Setting) -> str:
    others = [option for option in setting.options if option != setting.default]
    label = f"  ({setting.label})" if setting.label else ""
    default = "…" if setting.default == "" else setting.default
    return " / ".join((f"{name}={default}", *others)) + label
