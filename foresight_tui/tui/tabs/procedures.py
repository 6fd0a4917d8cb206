"""Procedures under way, and those that can be begun."""

from collections.abc import Iterable
from fractions import Fraction

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from foresight_tui.campaign.job import Job
from foresight_tui.commands.parsing.procedures import available
from foresight_tui.commands.words import spelled
from foresight_tui.game.procedures import odds as reading
from foresight_tui.rules.durations import span
from foresight_tui.rules.procedures.interpreter import plan_of
from foresight_tui.text import fold, joined
from foresight_tui.tui.lines import TEXT, Line, paragraph, spread
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes import stages
from foresight_tui.tui.panes.columns import heading
from foresight_tui.tui.panes.lists import list_pane
from foresight_tui.tui.panes.odds import outlook_pane
from foresight_tui.tui.sizes import NARROW, TALL
from foresight_tui.tui.tabs.tab import Tab
from foresight_tui.tui.widgets.boxes import Box, ListBox
from foresight_tui.wording.procedures import prospects
from foresight_tui.wording.reply import Outlook, Reply
from foresight_tui.wording.rolls import working

MOST_COMPARED = 6
SOURCES = {"1986": "from the 1986 book", "current": "from today's edition"}


class ProceduresTab(Tab):
    name = "procedures"
    _odds: tuple[object, dict[int, tuple[Fraction, Fraction]]] = (None, {})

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

    def job(self) -> Job | None:
        """The one under the cursor. One that is not begun has no id, and its usual settings."""
        entry, catalogue = self.entry(), self.board.desk.catalogue()
        if not entry or isinstance(entry, Job):
            return entry or None
        plan = plan_of(catalogue.procedures[entry], catalogue.settings[entry], {})
        who = self.campaign.characters.get(self.selected())
        return Job(0, plan.procedure.title, plan, who.id if who else 0, "Someone")

    def _prospects(self, job: Job) -> dict[int, tuple[Fraction, Fraction]]:
        """By roller, as far as they have been counted."""
        if self._odds[0] != (job, self.campaign):
            self._odds = ((job, self.campaign), {})
        return self._odds[1]

    def work(self) -> bool:
        if not (job := self._ahead()):
            return False
        known = self._prospects(job)
        due = [pc for pc in self.campaign.party[:MOST_COMPARED] if pc.id not in known]
        for pc in due[:1]:
            known[pc.id] = reading.chance_to_finish(self.campaign, stages.taken_over(job, pc))
        self.board.unseen = len(due) > 1  # they are drawn together
        return bool(due)

    def compose(self) -> ComposeResult:
        yield Horizontal(
            ListBox(self._menu, "procedure-list", "turns"),
            Vertical(
                Box(self._detail),
                Box(self._next_roll, None, "fits"),
                Box(self._party, None, "fits"),
            ),
        )

    def _menu(self, width: int) -> Pane:
        entries, catalogue = self.entries(), self.board.desk.catalogue()

        def row(index: int, width: int) -> Line:
            each = entries[index]
            if isinstance(each, str):
                return [(catalogue.procedures[each].title, TEXT)]
            stage = f"{each.stage + 1}/{len(each.plan.procedure.stages)}"
            stage = "ended" if each.spoiled else "done" if each.over else stage
            return spread([(each.name, "strong")], [(f" {stage}", "accent")], width)

        title, at, focused = self.titled("Procedures"), self.cursor(0)[0], self.pane == 0
        pane = list_pane(title, len(entries), row, at, width, 0, focused, "Nothing matches.")
        pane.note = f"{at + 1} of {len(entries)}" if entries else ""
        return pane

    def _detail(self, width: int) -> Pane | None:
        if self.panes > 1 and self.pane == 0:
            return None
        entry, job = self.entry(), self.job()
        pane = Pane("Procedure")
        if job:
            pane = (
                self._procedure(entry, job, width)
                if isinstance(entry, str)
                else self._job(job, width)
            )
        if not isinstance(entry, Job):
            problems = self.board.desk.catalogue().problems[:2]
            pane.head = [row for problem in problems for row in paragraph(problem, width, "bad")]
        pane.focused = self.pane == 1
        return pane

    def _procedure(self, key: str, job: Job, width: int) -> Pane:
        procedure, settings = job.plan.procedure, self.board.desk.catalogue().settings[key]
        rows = [
            *paragraph(procedure.about, width),
            *stages.stage_table(self.campaign, job, width),
            *_section("Settings", stages.setting_rows(settings, job, width), width),
            *self._rest(job, width),
        ]
        title = joined(procedure.title, key, reading.roller_of(self.campaign, job).name)
        note = joined(SOURCES.get(procedure.source, procedure.source), "Enter begins it")
        return Pane(title, rows, note)

    def _rest(self, job: Job, width: int) -> list[Line]:
        return [
            *_section("Against it", stages.opposition(self.campaign, job, width), width),
            *_section("What may come of it", stages.outcomes(job, width), width),
        ]

    def _job(self, job: Job, width: int) -> Pane:
        campaign, tall = self.campaign, self.board.size[1] >= TALL
        against = [
            campaign.characters[id_].name for id_ in job.opponents if id_ in campaign.characters
        ]
        chosen = [f"{name}={each.value}" for name, each in job.plan.choices.items() if each.value]
        terms = joined(*(f"vs {name}" for name in against), " ".join(chosen))
        header, *rows = stages.stage_table(campaign, job, width)
        foot: list[Line] = [
            [
                ("Elapsed ", "muted"),
                (span(job.elapsed) if job.elapsed else "–", TEXT),
                ("   DETECTED" if job.detected else "", "bad"),
            ]
        ]
        if not job.over:
            known = self._prospects(job)
            if job.who not in known:
                known[job.who] = reading.chance_to_finish(campaign, job)
            foot += paragraph(f"From here: {prospects(job, *known[job.who])}", width, "strong")
        if not (job.over or tall):
            task = reading.next_task(campaign, job, job.stage)
            time = span(task.seconds) if task.seconds else ""
            foot += paragraph(joined(working(task, campaign.edition), time), width, TEXT, "  ")
        if job.outcome:
            finished = job.over and not job.spoiled
            foot += paragraph(job.outcome, width, "good" if finished else "warning")
        title = joined(
            job.name, reading.roller_of(campaign, job).name, "secret" if job.secret else ""
        )
        note = joined(
            SOURCES.get(job.plan.procedure.source, ""),
            "parked" if job.id != campaign.scene.job else "",
        )
        at = min(job.stage, len(rows) - 1)
        rows += [] if job.over else self._rest(job, width)
        if tall:
            shared = self.board.desk.catalogue().shared
            rows += _section("Settings", stages.setting_rows(shared, job, width), width)
            rows += _section("About", paragraph(job.plan.procedure.about, width, "muted"), width)
        head = [*(paragraph(terms, width, "muted") if terms else []), header]
        return Pane(
            title, rows, note, head=head, foot=[[("─" * width, "border")], *foot], cursor=at
        )

    def _ahead(self) -> Job | None:
        """Where there is room for it: the stages to come, or once it is over, a fresh try."""
        (width, height), job = self.board.size, self.job()
        if not job or height < TALL or (width < NARROW and self.pane == 0):
            return None
        return Job(0, job.name, job.plan, job.who, job.who_name, job.opponents) if job.over else job

    def _next_roll(self, width: int) -> Pane | None:
        if not (job := self._ahead()):
            return None
        task = reading.next_task(self.campaign, job, job.stage)
        when = "Try again" if job.stage < len(job.results) else "Next" if job.id else "First"
        if not job.id and isinstance(self.entry(), Job):
            when = "If begun again"
        title = joined(f"{when}: {job.plan.procedure.stages[job.stage].name}", task.ability)
        return outlook_pane(self.campaign, Outlook(title, task), width, 8)

    def _party(self, width: int) -> Pane | None:
        job, party = self._ahead(), self.campaign.party[:MOST_COMPARED]
        if not job or not party:
            return None
        rows = stages.party_table(self.campaign, job, party, self._prospects(job), width)
        return Pane("Who is best at it", rows, "with no retries")


def _section(title: str, rows: Iterable[Line], width: int) -> list[Line]:
    body = [row for row in rows if any(text for text, _ in row)]
    return [heading(title, width), *body] if body else []
