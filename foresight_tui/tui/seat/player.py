"""A seat's screen as a plain model. It knows only what its `Seat` may."""

from collections.abc import Callable
from contextlib import suppress

from foresight_tui.campaign.abilities import skill_names
from foresight_tui.commands import seat_lines
from foresight_tui.commands.seat import Seat
from foresight_tui.commands.words import spelled
from foresight_tui.errors import Refusal
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.text import clean_lines, fold
from foresight_tui.tui.keymap import MOVES
from foresight_tui.tui.prompt import CANCELS, Prompt
from foresight_tui.tui.seat.sheet import SheetRow, sheet_rows
from foresight_tui.tui.terminal.keyboard import ESCAPE_OR_ALT, NOT_ESCAPE
from foresight_tui.wording.players_view import PlayersView, players_view
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.seats import what_is_wanted

RECENT = 100
HISTORY = 20
LINES_A_PAGE = 4  # few, since on a phone each wraps to several rows
# As on the GM's Combat tab. No rule set has two that share a key.
KEYS = {
    "attack": "a",
    "manoeuvre": ">",
    "wait": "w",
    "do": "w",
    "hold": "p",
    "declare": "s",
    "task": "t",
    "roll": "d",
    "whisper": "m",
    "react": "r",
    "reload": "r",
    "aid": "H",
    "kudo": "K",
}


class Player:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        offered = seat_lines.seat_commands(seat)
        self.hotkeys = {key: name for name, key in KEYS.items() if name in offered}
        self.done = False
        self.ringing = False  # the bell is due
        self.prompt: Prompt | None = None
        self.message = ("", "text")
        self.page: list[str] = []  # a long reply, in the story's place
        self.page_top = 0
        self.on_sheet = False
        self.row = 1
        self.back = 0  # lines scrolled back from the newest
        self.trouble = ""  # why there is nothing to show
        self.view: PlayersView
        self._sheet: list[SheetRow] | None = None
        self.story: list[tuple[str, bool]] = []
        self.wanted: list[str] = []
        self.my_turn = False
        self._calls: set[object] = set()
        self._first_wanted = 0  # the id of the roll that an answer would go to
        self._answering = 0  # and what that was when the line opened
        self._escaped: Prompt | None = None
        self._history: list[str] = []
        self._seen: object = None
        self._table: object = None
        self._look()

    @property
    def sheet(self) -> list[SheetRow]:
        """A phone shows it only when asked, and its odds are slow to work out."""
        if self._sheet is None:
            self._sheet = sheet_rows(self.seat.table, self.seat.character)
        return self._sheet

    def poll(self) -> bool:
        try:
            self.seat.refresh()
            if self._seen is self.seat.desk.campaign and not self.trouble:
                return False
            self._look()
        except Refusal as refusal:
            changed, self.trouble = self.trouble != str(refusal), str(refusal)
            return changed
        return True

    def _look(self) -> None:
        seat, table, before = self.seat, self.seat.table, self.story
        self._seen, self.trouble = seat.desk.campaign, ""
        if table is not self._table:  # or else only the log has changed
            self._table, self.view, self._sheet = table, players_view(seat.desk.campaign), None
        self._read_story(self.back)
        wanted = seat_lines.wanted_of(seat)
        self.wanted, self.my_turn = [*map(what_is_wanted, wanted)], seat.has_turn
        self._first_wanted = wanted[0].id if wanted else 0
        calls: set[object] = {each.id for each in wanted}
        if self.my_turn:
            calls.add(self.view.round)
        self.ringing |= bool(calls - self._calls)
        self._calls = calls
        # A secret changes the save too, and must not so much as move the screen.
        if before[-2:] != self.story[-2:]:
            self.back = 0

    def _read_story(self, back: int) -> None:
        told = self.seat.story(back + RECENT)[-(back + RECENT) :]
        self.story = [(line, bool(entry.kind or entry.asides)) for entry, line in told]

    def press(self, key: str) -> None:
        if key == NOT_ESCAPE:
            self.prompt = self._escaped or self.prompt
        elif key.startswith(ESCAPE_OR_ALT) and self.prompt:
            self.prompt.edit(f"alt+{key.removeprefix(ESCAPE_OR_ALT)}")
        elif key.startswith(ESCAPE_OR_ALT):
            self.press("escape")
            self.press(key.removeprefix(ESCAPE_OR_ALT))
        else:
            self._escaped = self.prompt if key == "escape" else self._escaped
            self._attempt(lambda: self._press("enter" if key == "ctrl+j" else key))

    def paste(self, text: str) -> None:
        self._answering = self._answering if self.prompt else self._first_wanted
        prompt = self.prompt = self.prompt or Prompt("")
        self._attempt(lambda: prompt.insert(text.strip("\r\n")))

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Refusal as refusal:
            self.complain(clean_lines(str(refusal)))

    def complain(self, text: str) -> None:
        if self.prompt:
            self.prompt.error = text
        else:
            self.message = (text, "bad")

    def _press(self, key: str) -> None:
        if self.prompt:
            return self._type(self.prompt, key)
        self.message, self._answering = ("", "text"), self._first_wanted
        across, down = MOVES.get(key, (0, 0))
        if down:
            return self._move(down)
        self.page = []
        if key in ("Q", "ctrl+c"):
            self.done = True
        elif across:
            self.on_sheet = not self.on_sheet
        elif key == "?":
            self._run("help")
        elif key == ":" or key in self.hotkeys:
            self.prompt = Prompt(self.hotkeys.get(key, ""))
        elif key in ("enter", "=") or key.isdecimal():
            self._roll(key)
        elif key == "escape":
            self.on_sheet, self.back = False, 0
        return None

    def _move(self, step: int) -> None:
        if abs(step) == MOVES["pagedown"][1] and (self.page or not self.on_sheet):
            step = clamp(step, -LINES_A_PAGE, LINES_A_PAGE)
        if self.page:
            self.page_top = clamp(self.page_top + step, 0, len(self.page) - 1)
        elif self.on_sheet:
            self.row = clamp(self.row + step, 0, len(self.sheet) - 1)
        else:
            self._read_story(self.back - min(0, step))
            self.back = clamp(self.back - step, 0, max(0, len(self.story) - 1))

    def _roll(self, key: str) -> None:
        """The line opens for any digit, so that a die typed too late is never taken for keys."""
        row = self.sheet[min(self.row, len(self.sheet) - 1)] if self.on_sheet else SheetRow("")
        die = key if key.isdecimal() else ""
        if self.wanted and key == "enter":
            self._run("answer")
        elif self.wanted or not row.task:
            self.prompt = Prompt("answer", die) if key != "enter" else None
        elif not row.chance:
            self.prompt = Prompt(
                "task", row.task, back=0 if row.task.endswith("/") else len(row.task)
            )
        elif key == "enter":
            self._run(f"task {row.task}")
        else:
            self.prompt = Prompt("task", f"{row.task} ={die}")

    def _type(self, prompt: Prompt, key: str) -> None:
        if len(key) == 1:
            prompt.insert(key)
        elif key in CANCELS or (key == "backspace" and not prompt.text):
            self.prompt = None
        elif key == "enter":
            if prompt.line.strip():
                self._check_still_wanted(prompt.line)
                self._run(prompt.line)
                self._history = [*self._history, prompt.line][-HISTORY:]
            self.prompt = None
        elif key in ("tab", "shift+tab"):
            prompt.cycle(prompt.offers or self._completions(prompt), 1 if key == "tab" else -1)
        elif key in ("up", "down"):
            lead = prompt.before("")
            earlier = [old[len(lead) :] for old in reversed(self._history) if old.startswith(lead)]
            prompt.cycle(earlier, 1 if key == "up" else -1, recalling=True)
        else:
            prompt.edit(key)

    def _check_still_wanted(self, line: str) -> None:
        """A die that was typed for one roll must not go to another that has cut in."""
        self.poll()
        meant, self._answering = self._answering, self._first_wanted
        is_answer = "answer".startswith(line.split()[0].lower())
        if is_answer and meant and self.wanted and meant != self._first_wanted:
            raise Refusal(f"{self.wanted[0]} now comes first. Enter again answers it.")

    def _completions(self, prompt: Prompt) -> list[str]:
        table, own = self.seat.table, self.seat.character
        typed = prompt.text.replace("/", " ").rpartition(" ")[2]
        head = prompt.text.removesuffix(typed)
        names = [
            *(skill_names(table, own) if table.rules.book else (*own.attributes, *own.skills)),
            *(each.name for each in own.weapons),
            *(each.name for each in own.traits),
            *sorted(each.name for each in table.characters.values() if each is not own),
        ]
        words = (
            map(spelled, names) if prompt.command or head else seat_lines.seat_commands(self.seat)
        )
        return [head + word for word in words if fold(word.strip('"')).startswith(fold(typed))]

    def _run(self, line: str) -> None:
        reply = seat_lines.run(self.seat, line)
        self._look()
        self.back, lines = 0, reply.text.splitlines()
        if reply.title or line.split()[0].lower() in ("show", "order", "odds"):
            self.page, self.page_top, self.on_sheet = lines, 0, False
        elif self.on_sheet:
            self.message = (lines[0], "text")

    def outlook(self) -> Outlook | None:
        """Of the line so far, or else of what is asked."""
        line = self.prompt.line if self.prompt else "answer"
        with suppress(Refusal):
            return seat_lines.preview(self.seat, line) if self.prompt or self.wanted else None
        return None
