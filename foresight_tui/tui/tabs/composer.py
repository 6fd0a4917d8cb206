"""What the Task tab does for every rule set: it builds a `task` line, and shows its odds."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.rules.ruleset import Feature
from foresight_tui.tui.lines import Line, beside, inset, panel, paragraph
from foresight_tui.tui.tabs.tab import NARROW, RosterTab
from foresight_tui.tui.view import Composer
from foresight_tui.tui.widgets.odds import outlook_panel
from foresight_tui.wording.reply import Outlook

if TYPE_CHECKING:
    from foresight_tui.tui.board import Board

Pane = Callable[[tuple[int, int]], list[Line]]


class ComposerTab(RosterTab):
    name, number = "task", 2
    example = "17x4"  # of plain numbers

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
        if command == "throw":
            return f"{self.line()} {self.spell_dice(text)}"
        return f"{self.line()} {text}" if command == "modify" else ""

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

    def roll(self, dice: str) -> None:
        self.board.run(self.line_for("throw", dice))
        self.clear()

    def _why_no_odds(self, refusal: Refusal | None, width: int) -> list[Line]:
        if self.character() or self.composer.bare:
            text = f"{refusal} {self.key('clear')} clears what you added."
        else:
            text = (
                f"{self.key('numbers')} sets plain numbers, such as {self.example}, "
                f"and {self.key('task')} takes a whole task."
            )
        return panel("Odds", inset(paragraph(text, width - 4, "muted")), width, 4)

    def _roster(self, size: tuple[int, int]) -> list[Line]:
        instead = "the party" if self.composer.party else self.composer.bare
        title = f"Who: {instead}" if instead else "Who"
        return self.roster_panel(
            title, size, "Nobody yet. 1 opens the Characters tab.", not instead
        )

    def draw(self, width: int, height: int, covered: bool) -> list[Line]:
        try:
            outlook, problem = self.board.desk.preview(self.line()), None
        except Refusal as refusal:
            outlook, problem = None, refusal
        if covered:
            odds = []
        elif outlook:
            odds = outlook_panel(self.campaign, outlook, width, height - 4, working=width < NARROW)
        else:
            odds = self._why_no_odds(problem, width)
        top = height - len(odds)
        panes = [(24, self._roster), *self.columns(outlook)]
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


THROW_KEYS = (on_task("r", "roll"), on_task("=", "die", enter=False))


@command(
    "throw [DICE]",
    "Roll the task on the Task tab, or type what its dice showed.",
    needs=Feature.QUALITY,
    keys=THROW_KEYS,
    scope="screen",
    syntax="text",
)
def throw(board: "Board", words: Words) -> None:
    composer_tab(board).roll(words.raw)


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
    "Drop what is under the cursor, or switch it off or on. Space does so too.",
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
    "Roll plain numbers on the Task tab, in place of anyone's sheet.",
    keys=(on_task("n", "numbers", enter=False),),
    scope="screen",
)
def bare(board: "Board", words: Words) -> None:
    typed, tab = words.word(), composer_tab(board)
    if typed and not typed[0].isdigit():
        raise Refusal(f"Give numbers, such as {tab.example}.")
    if typed:
        board.desk.preview(f"task {typed}")
    tab.composer.bare, tab.composer.party = typed, False


@command(
    "clear", "Take all you added off the Task tab.", keys=(on_task("c", "clear"),), scope="screen"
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
