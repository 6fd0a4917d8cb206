"""What the Task tab does for every rule set: it builds a `task` line, and shows that line's odds."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from foresight_tui.commands.core.play import Outlook
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.tui.lines import Line, beside, inset, panel, paragraph
from foresight_tui.tui.tabs.tab import NARROW, RosterTab
from foresight_tui.tui.view import Composer
from foresight_tui.tui.widgets.odds import outlook_panel

if TYPE_CHECKING:
    from foresight_tui.tui.board import Board

Pane = Callable[[tuple[int, int]], list[Line]]


class ComposerTab(RosterTab):
    name, number = "task", 2

    @property
    def composer(self) -> Composer:
        return self.view.composer

    def words(self) -> list[str]:
        """All that follows the name."""
        raise NotImplementedError

    def columns(self, outlook: Outlook | None) -> Sequence[tuple[int, Pane]]:
        """The panes after the roster, each with its share of the width."""
        raise NotImplementedError

    def add(self, text: str) -> None:
        self.composer.extras.append(text)

    def toggle(self) -> None:
        """Switch the row under the cursor on or off."""
        raise NotImplementedError

    def line(self) -> str:
        character, composer = self.character(), self.composer
        who = "party" if composer.party else spelled(character.name, True) if character else ""
        parts = ["task", "" if composer.bare else who, *self.words(), *composer.extras]
        return " ".join(filter(None, (*parts, "secret" * composer.secret)))

    def line_for(self, command: str, text: str) -> str:
        return f"{self.line()} {self.spell_dice(text) if command == 'throw' else text}" * (
            command in ("throw", "modify")
        )

    def spell_dice(self, text: str) -> str:
        return text

    def outlook(self) -> Outlook | None:
        try:
            return self.board.desk.preview(self.line())
        except Refusal:
            return None

    def pick(self, row: int) -> None:
        self.view.who, self.composer.bare, self.composer.party = self.rows()[row].id, "", False

    def choose(self, space: bool) -> None:
        if space:
            self.toggle()
        else:
            self.board.run("throw")

    def cycle(self, choices: Sequence[str]) -> None:
        """Put the next of these words on the line, and after the last, none."""
        extras = self.composer.extras
        at = next((choices.index(word) + 1 for word in extras if word in choices), 0)
        self.composer.extras = [
            *(word for word in extras if word not in choices),
            *choices[at : at + 1],
        ]

    def clear(self) -> None:
        self.composer.modifiers, self.composer.extras = [], []

    def hints(self) -> tuple[str, ...]:
        return ("roll", "die", "up", "down", "difficulty", "add", "drop")

    def draw(self, width: int, height: int, covered: bool) -> list[Line]:
        composer, problem = self.composer, ""
        try:
            outlook = self.board.desk.preview(self.line())
        except Refusal as refusal:
            outlook, problem = None, f"{refusal} {self.key('clear')} clears the modifiers."
        odds: list[Line] = []
        if outlook and not covered:
            odds = outlook_panel(self.campaign, outlook, width, height - 4, working=width < NARROW)
        elif not covered:
            start = f"{self.key('bare score')} sets a bare score, and {self.key('task')} takes a whole task."
            odds = panel(
                "Odds",
                inset(paragraph(problem if self.character() else start, width - 4, "muted")),
                width,
                4,
            )
        top = height - len(odds)
        title = (
            "Who: the party"
            if composer.party
            else f"Who: {composer.bare}"
            if composer.bare
            else "Who"
        )

        def roster(size: tuple[int, int]) -> list[Line]:
            empty = "Nobody yet. Tab 1 adds characters."
            return self.roster_panel(title, size, empty, not (composer.party or composer.bare))

        panes = [(24, roster), *self.columns(outlook)]
        if width < NARROW:
            return [*panes[self.pane][1]((width, top)), *odds]
        widths = [share * width // 80 for share, _ in panes]
        widths[-1] += width - sum(widths)
        return [
            *beside(*(pane((w, top)) for w, (_, pane) in zip(widths, panes, strict=True))),
            *odds,
        ]


def composer_tab(board: "Board") -> ComposerTab:
    tab = board.tabs["task"]
    assert isinstance(tab, ComposerTab)
    board.view.tab = tab.name
    return tab


def on_task(key: str, hint: str, line: str = "", enter: bool = True) -> Key:
    return Key(key, hint, "task", line, enter)


@command(
    "throw [DICE]",
    "Roll the task on the Task tab, or type what its dice showed.",
    keys=(on_task("r", "roll"), on_task("=", "die", enter=False)),
    scope="screen",
    syntax="text",
)
def throw(board: "Board", words: Words) -> None:
    tab = composer_tab(board)
    board.run(f"{tab.line()} {tab.spell_dice(words.raw)}")
    tab.clear()


@command(
    "modify WORDS",
    "Add to the task on the Task tab whatever a task line can take.",
    keys=(on_task("a", "add", enter=False),),
    scope="screen",
    syntax="text",
    completes_as="task",
)
def modify(board: "Board", words: Words) -> None:
    tab = composer_tab(board)
    board.desk.preview(f"{tab.line()} {words.raw}")
    tab.add(words.raw)


@command(
    "switch",
    "Drop the modifier under the cursor, or switch it off or on. Space does so too.",
    keys=(on_task("x", "drop"),),
    scope="screen",
)
def switch(board: "Board", words: Words) -> None:
    composer_tab(board).toggle()


@command(
    "secretly",
    "Make the task secret, or public again.",
    keys=(on_task("s", "secret"),),
    scope="screen",
)
def secretly(board: "Board", words: Words) -> None:
    composer = composer_tab(board).composer
    composer.secret = not composer.secret


@command(
    "together",
    "Roll the task for the whole party, or for one again.",
    keys=(on_task("g", "group"),),
    scope="screen",
)
def together(board: "Board", words: Words) -> None:
    composer = composer_tab(board).composer
    composer.party, composer.bare = not composer.party, ""


@command(
    "bare NUMBERS",
    "Roll plain numbers on the Task tab, in place of anyone's ability.",
    keys=(on_task("n", "bare score", enter=False),),
    scope="screen",
)
def bare(board: "Board", words: Words) -> None:
    typed, composer = words.word(), composer_tab(board).composer
    if typed and not typed[0].isdigit():
        raise Refusal(f"Give numbers, such as {'17x4' if board.campaign.rules.book else '3/4'}.")
    if typed:
        board.desk.preview(f"task {typed}")
    composer.bare, composer.party = typed, False


@command(
    "clear", "Take every modifier off the Task tab.", keys=(on_task("c", "clear"),), scope="screen"
)
def clear(board: "Board", words: Words) -> None:
    composer_tab(board).clear()


@command(
    "keep NAME",
    "Save the task on the Task tab under a name.",
    keys=(on_task("S", "save", enter=False),),
    scope="screen",
    syntax="text",
)
def keep(board: "Board", words: Words) -> None:
    board.run(f"save {spelled(words.raw, True)} {composer_tab(board).line().removeprefix('task ')}")
