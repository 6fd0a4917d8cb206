"""The GM's screen as a plain model. Each key is applied in full before the next is looked at."""

import time
from collections.abc import Callable, Generator
from contextlib import suppress

import msgspec

from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.registry import find
from foresight_tui.errors import Refusal, internal_fault
from foresight_tui.storage.saves import Memo
from foresight_tui.storage.seats import Seats
from foresight_tui.text import clean_lines
from foresight_tui.tui.defaults import default_of
from foresight_tui.tui.editor import Editing
from foresight_tui.tui.keymap import Binding, Keymap
from foresight_tui.tui.pager import Pager
from foresight_tui.tui.prompt import Prompt
from foresight_tui.tui.tabs.lineup import Tabs, load_every_tab
from foresight_tui.tui.tabs.tab import Tab
from foresight_tui.tui.themes import Theme, load_theme, opening_theme
from foresight_tui.tui.view import View
from foresight_tui.wording.reply import Reply
from foresight_tui.wording.summary import summary
lazy from foresight_tui.tui.form import Form

SLICE_SECONDS = 0.0005
SHORT_JOB = 4  # pages of the log
LONGEST_MESSAGE = 5  # lines, past which it opens as a page
HISTORY = 50


class Board:
    def __init__(self, desk: Desk, theme: str | None = None) -> None:
        self.desk = desk
        self.size = (80, 24)
        self.done = False
        self.blank = False
        self.clipboard = ""
        self.copying = False  # the terminal has yet to be given it
        self.result = ""
        self.prompt: Prompt | None = None
        self.escaped: Prompt | None = None  # the line that the last Esc closed
        self.pager: Pager | None = None
        self.answered = False  # this key has entered a real die
        self.correcting = False  # the last one did, so `=` is for that die on any tab
        self.jobs: list[Generator[float, None, Reply | None]] = []
        self.progress = 0.0
        self.unseen = False
        self.unsaved = False  # the campaign's file cannot be read
        self.has_started = False  # the first frame is past
        self.editing: Editing | None = None
        self.keymap = Keymap(load_every_tab)
        self.chosen_theme, problem = opening_theme(
            theme or str(desk.saves.memo.read().get("theme", ""))
        )
        self._tried_theme: tuple[str, Theme] | None = None
        self._open()
        where = f"{desk.store.folder.name} is saved in {desk.saves.folder}"
        lately = summary(self.campaign)
        self.say(f"Previously · {' · '.join(lately)}\n{where}" if lately else where, "muted")
        if problems := [*filter(None, [problem]), *self.keymap.problems]:
            self.say("\n".join(problems), "bad")

    def _open(self) -> None:
        self._store = self.desk.store
        self.seated: set[int] = set()
        self._memo = Memo(self._store.folder / "view.json")
        try:
            self.view = msgspec.convert(self._memo.read(), View)
        except msgspec.ValidationError:
            self.view = View()
        self._remembered = msgspec.json.encode(self.view)
        self._rules = self.campaign.rules
        self.tabs = Tabs(self)
        self.jobs.clear()

    @property
    def campaign(self) -> Campaign:
        return self.desk.campaign

    @property
    def tab(self) -> Tab:
        return self.tabs.get(self.view.tab) or self.tabs["task"]

    @property
    def theme(self) -> Theme:
        """The one that the line names, while it is being picked."""
        first, _, name = self.prompt.line.partition(" ") if self.prompt else ("", "", "")
        if first != "theme" or not name:
            return self.chosen_theme
        if not self._tried_theme or self._tried_theme[0] != name:
            self._tried_theme = (name, self.chosen_theme)
            with suppress(Refusal):
                self._tried_theme = (name, load_theme(name))
        return self._tried_theme[1]

    def start(self) -> None:
        """Bring in all that the first frame did without."""
        load_every_tab()
        self.has_started = True

    def say(self, text: str, role: str = "text") -> None:
        self.message = (text, role)

    def attempt(self, action: Callable[[], None]) -> None:
        """A refusal is shown, and another campaign gets its own tabs."""
        try:
            action()
        except Refusal as refusal:
            if self.prompt:
                self.prompt.error = clean_lines(str(refusal))
            else:
                self.say(clean_lines(str(refusal)), "bad")
        if self.desk.store is not self._store or self.campaign.rules is not self._rules:
            self.remember_view()
            self._open()

    def ask(self, command: str, text: str = "", back: int = 0) -> None:
        self.prompt = Prompt(command, text, back)

    def fire(self, binding: Binding) -> None:
        command, key = binding
        default = default_of(self.desk, self.tab, command, key) if key.line else None
        if command.name == "add":
            self.prompt = Form(self.campaign)
            return
        if not key.enter:
            # It opens even if it cannot run, so that what is typed next is not taken for hotkeys.
            self.prompt = Prompt(command.name, default=default)
            self.prompt.error = command.why_not(self.campaign)
            return
        reply = self.run(f"{command.name} {default('') if default else ''}")
        if reply and reply.opens:
            self.ask(reply.opens)

    def run(self, line: str) -> Reply | None:
        """Returns the reply, unless the line is the screen's own or its work goes on."""
        command, text = find(line, self.campaign.rules, screen=True)
        if command.scope == "screen":
            words = command.parse(text)
            command.handler(self, words)
            words.finish(f"It goes: {command.form}")
            return None
        self.desk.selected = self.tab.selected()
        job = self.desk.start(line)
        try:
            for _ in range(SHORT_JOB):
                next(job)
        except StopIteration as end:
            reply: Reply = end.value
            self.show(reply)
            return reply
        self.jobs.append(job)
        return None

    def show(self, reply: Reply) -> None:
        if reply.tab in self.tabs:
            self.view.tab = reply.tab
        for tab in self.tabs.values():
            tab.follow(reply)
        self.result, text = reply.text, reply.brief or reply.text
        if not reply.brief and (reply.title or text.count("\n") >= LONGEST_MESSAGE):
            self.pager = Pager(reply.title or "What happened", text.splitlines())
            text = "" if reply.title else text.partition("\n")[0]
        self.say(text)

    def remember_line(self, line: str) -> None:
        self.view.history = [*(old for old in self.view.history if old != line), line][-HISTORY:]

    def poll(self, thorough: bool = True) -> bool:
        """Unless `thorough`, it looks only at the save."""
        try:
            changed = self.desk.store.refresh()
        except Refusal as refusal:
            changed, self.unsaved = not self.unsaved, True
            if changed:
                self.say(str(refusal), "bad")
            return changed
        if changed:
            self.unsaved = False
            self.attempt(lambda: None)
            if latest := self.desk.catch_up():
                self.say(latest, "warning")
        if thorough:
            before, self.seated = self.seated, Seats(self._store.folder).seated()
            changed |= self.tabs["notes"].poll() or self.seated != before
        if not (self.prompt or self.blank) and (news := self.desk.store.news()):
            self.say(clean_lines("\n".join([self.message[0].partition("\n")[0], *news])), "warning")
            return True
        return changed

    def work(self) -> bool:
        self.unseen = False
        if not self.has_started:
            self.start()
            return True
        if not self.jobs:
            if self.blank or self.pager:
                return False
            if self.prompt:  # its keys come first
                return self.prompt.command == "find" and self.tab.work()
            return self.tab.work() or self.tabs["notes"].work()  # they show on other tabs too
        self.attempt(self._work_a_slice)
        return True

    def _work_a_slice(self) -> None:
        job, deadline = self.jobs.pop(0), time.perf_counter() + SLICE_SECONDS
        shown = round(self.progress, 2)
        try:
            self.progress = next(job)
            while time.perf_counter() < deadline:
                self.progress = next(job)
        except StopIteration as end:
            if end.value:
                self.show(end.value)
        else:
            self.jobs.insert(0, job)
            self.unseen = round(self.progress, 2) == shown

    def apologise(self, error: Exception) -> None:
        self.pager = None
        text = f"{internal_fault(error)} Your campaign is as it was last saved."
        if self.prompt:
            self.prompt.error = text
        self.say(text, "bad")

    def remember_view(self) -> None:
        if (view := msgspec.json.encode(self.view)) != self._remembered:
            self._memo.write(self.view)
            self._remembered = view
