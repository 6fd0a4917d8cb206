"""The GM's screen as a plain model. Each key is applied in full before the next is looked at."""

import time
from collections.abc import Callable, Generator

import msgspec

from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.registry import find
from foresight_tui.errors import Refusal, internal_fault
from foresight_tui.storage.saves import Memo
from foresight_tui.text import clean_lines
from foresight_tui.tui import frame, router, screen_commands
from foresight_tui.tui.keymap import Keymap
from foresight_tui.tui.lines import Line
from foresight_tui.tui.pager import Pager
from foresight_tui.tui.prompt import Prompt
from foresight_tui.tui.tabs.lineup import tabs_for
from foresight_tui.tui.tabs.tab import Tab
from foresight_tui.tui.themes import Theme, opening_theme
from foresight_tui.tui.view import View
from foresight_tui.wording.journal import summary
from foresight_tui.wording.reply import Reply

SLICE_SECONDS = 0.002
SHORT_JOB = 4  # pages of the log
LONGEST_MESSAGE = 5  # lines, past which it opens as a page
HISTORY = 50
WIDE = 112
SIDEBAR = 34


class Board:
    def __init__(self, desk: Desk, theme: str | None = None) -> None:
        self.desk = desk
        self.size = (80, 24)
        self.done = False
        self.blank = False
        self.clipboard = ""
        self.result = ""
        self.prompt: Prompt | None = None
        self.escaped: Prompt | None = None  # the line that the last Esc closed
        self.pager: Pager | None = None
        self.jobs: list[Generator[float, None, Reply | None]] = []
        self.progress = 0.0
        self.unsaved = False  # the campaign's file cannot be read
        self.broken = False  # the tab could not be drawn
        self.version = 0  # goes up whenever the tab may look different
        self.drawn: dict[str, tuple[object, list[Line]]] = {}
        self.keymap = Keymap()
        self.chosen_theme, problem = opening_theme(
            theme or str(desk.saves.memo.read().get("theme", ""))
        )
        self.tried_theme: tuple[str, Theme] | None = None
        self._open()
        where = f"{desk.store.folder.name} is saved in {desk.saves.folder}"
        lately = summary(self.campaign)
        self.say(f"Previously · {' · '.join(lately)}\n{where}" if lately else where, "muted")
        if problems := [*filter(None, [problem]), *self.keymap.problems]:
            self.say("\n".join(problems), "bad")

    def _open(self) -> None:
        self._store = self.desk.store
        self._memo = Memo(self._store.folder / "view.json")
        try:
            self.view = msgspec.convert(self._memo.read(), View)
        except msgspec.ValidationError:
            self.view = View()
        self._remembered = msgspec.json.encode(self.view)
        self._rules = self.campaign.rules
        self.tabs = tabs_for(self)
        self.jobs.clear()

    @property
    def campaign(self) -> Campaign:
        return self.desk.campaign

    @property
    def tab(self) -> Tab:
        return self.tabs.get(self.view.tab) or self.tabs["task"]

    @property
    def tab_width(self) -> int:
        """What is left beside the side column. Keys go by this, and never by what was drawn."""
        return self.size[0] - SIDEBAR if self.size[0] >= WIDE else self.size[0]

    @property
    def theme(self) -> Theme:
        return screen_commands.previewed_theme(self) or self.chosen_theme

    def say(self, text: str, role: str = "text") -> None:
        self.message = (text, role)

    def press(self, key: str) -> None:
        self._guarded(lambda: router.press(self, key))

    def paste(self, text: str) -> None:
        self._guarded(lambda: router.paste(self, text))

    def click(self, x: int, y: int) -> None:
        self._guarded(lambda: router.click(self, x, y))

    def _guarded(self, action: Callable[[], None]) -> None:
        self.broken = False
        try:
            action()
        except Refusal as refusal:
            if self.prompt:
                self.prompt.error = clean_lines(str(refusal))
            else:
                self.say(clean_lines(str(refusal)), "bad")
        if self.desk.store is not self._store or self.campaign.rules is not self._rules:
            self._remember_view()
            self._open()

    def ask(self, command: str, text: str = "", back: int = 0) -> None:
        self.prompt = Prompt(command, text, back)

    def run(self, line: str) -> Reply | None:
        """Returns the reply, unless the line is the screen's own or its work goes on."""
        self.version += 1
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

    def poll(self) -> bool:
        try:
            changed = self.desk.store.refresh()
        except Refusal as refusal:
            changed, self.unsaved = not self.unsaved, True
            if changed:
                self.say(str(refusal), "bad")
            return changed
        if changed:
            self.unsaved = False
            self._guarded(lambda: None)
            if latest := self.desk.catch_up():
                self.say(latest, "warning")
        if not (self.prompt or self.blank) and (news := self.desk.store.news()):
            self.say(clean_lines("\n".join([self.message[0].partition("\n")[0], *news])), "warning")
            self.version += 1
            return True
        return changed

    def work(self) -> bool:
        if not self.jobs:
            return False
        self._guarded(self._work_a_slice)
        self.version += 1
        return True

    def _work_a_slice(self) -> None:
        job, deadline = self.jobs.pop(0), time.perf_counter() + SLICE_SECONDS
        try:
            self.progress = next(job)
            while time.perf_counter() < deadline:
                self.progress = next(job)
        except StopIteration as end:
            if end.value:
                self.show(end.value)
        else:
            self.jobs.insert(0, job)

    def apologise(self, error: Exception) -> None:
        self.broken, self.pager = True, None
        text = f"{internal_fault(error)} Your campaign is as it was last saved."
        if self.prompt:
            self.prompt.error = text
        self.say(text, "bad")

    def frame(self) -> list[Line]:
        """What is shown is saved first, the place on the screen included."""
        self._remember_view()
        return frame.draw(self)

    def _remember_view(self) -> None:
        if (view := msgspec.json.encode(self.view)) != self._remembered:
            self._memo.write(self.view)
            self._remembered = view
