"""What the Task tab does for every rule set: it builds a `task` line, and shows its odds."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal

from foresight_tui.campaign.entry import Entry
from foresight_tui.commands.parsing.terms import last_roll
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.ruleset import Feature
from foresight_tui.tui.lines import TEXT, paragraph
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.odds import outlook_pane
from foresight_tui.tui.panes.result import result_pane
from foresight_tui.tui.sizes import NARROW, SHORT, TALL
from foresight_tui.tui.tabs.tab import Host, RosterTab
from foresight_tui.tui.view import Composer
from foresight_tui.tui.widgets.boxes import Box, ListBox
from foresight_tui.wording.reply import Outlook

MOST_COMPARED = 8


class ComposerTab(RosterTab):
    name = "task"
    example = "17x4"  # of plain numbers
    _foreseen: tuple[object, Outlook | Refusal | None] = (None, None)

    @property
    def composer(self) -> Composer:
        return self.view.composer

    def words(self) -> list[str]:
        """All that follows the name."""
        raise NotImplementedError

    def columns(self) -> list[ListBox]:
        """The panes after the roster."""
        raise NotImplementedError

    def add(self, text: str) -> None:
        self.composer.extras.append(text)

    def toggle(self) -> None:
        """Switch the row under the cursor on or off."""
        raise NotImplementedError

    def line(self, party: bool = False) -> str:
        character, composer = self.character(), self.composer
        who = (
            "party"
            if party or composer.party
            else spelled(character.name, True)
            if character
            else ""
        )
        parts = ["task", "" if composer.bare else who, *self.words(), *composer.extras]
        return " ".join(filter(None, (*parts, "secret" if composer.secret else "")))

    def line_for(self, command: str, text: str) -> str:
        if command == "throw":
            return f"{self.line()} {self.spell_dice(text)}"
        return f"{self.line()} {text}" if command == "modify" else ""

    def spell_dice(self, text: str) -> str:
        return text

    def outlook(self) -> Outlook | None:
        foreseen = self._foresee()
        return None if isinstance(foreseen, Refusal) else foreseen

    def _foresee(self) -> Outlook | Refusal | None:
        """Several panes ask for the same odds."""
        asked = (self.campaign, self.line())
        if self._foreseen[0] != asked:
            try:
                self._foreseen = (asked, self.board.desk.preview(asked[1]))
            except Refusal as refusal:
                self._foreseen = (asked, refusal)
        return self._foreseen[1]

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

    def _why_no_odds(self, refusal: Refusal | None, width: int) -> Pane:
        if self.character() or self.composer.bare:
            text = f"{refusal} {self.key('clear')} clears what you added."
        else:
            text = (
                f"{self.key('numbers')} sets plain numbers, such as {self.example}, "
                f"and {self.key('task')} takes a whole task."
            )
        return Pane("Odds", paragraph(text, width, "muted"))

    def compose(self) -> ComposeResult:
        yield Horizontal(ListBox(self._roster, "task-who", "turns"), *self.columns())
        yield Box(self._party_odds, "task-party", "fits tall-only")
        yield Box(self._result, "task-result", "fits")
        yield Box(self._odds, "task-odds", "fits")

    def _roster(self, width: int) -> Pane:
        instead = "the party" if self.composer.party else self.composer.bare
        title = f"Who: {instead}" if instead else "Who"
        empty = "Nobody yet. 1 opens the Characters tab."
        return self.roster_pane(title, width, empty, not instead)

    def _party_odds(self, width: int) -> Pane | None:
        """Who would be best at it."""
        size = len(self.campaign.party)
        if self.composer.party or self.composer.bare or not 2 <= size <= MOST_COMPARED:
            return None
        try:
            outlook = self.board.desk.preview(self.line(party=True))
        except Refusal:
            return None  # the task has gear or a switch that is one character's
        rows = [[(line, TEXT)] for line in outlook.lines[:size]] if outlook else []
        return (
            Pane("The party at this", rows, f"{self.key('group')} rolls for all") if rows else None
        )

    def _result(self, width: int) -> Pane | None:
        """The last change, if that was a roll. A tall screen keeps it whatever follows."""
        steps, entries = self.board.desk.store.undo, self.campaign.all(Entry)
        entry = entries.get(steps[-1].rolled) if steps else None
        if self.board.size[1] >= TALL:
            entry = entry or last_roll(self.campaign)
        elif self.board.size[1] < SHORT:
            return None
        if not entry or not isinstance(entry.roll, Roll):
            return None
        return result_pane(entry.roll, self.campaign.edition, width)

    def _odds(self, width: int) -> Pane:
        foreseen, (columns, rows) = self._foresee(), self.board.size
        if not isinstance(foreseen, Outlook):
            return self._why_no_odds(foreseen, width)
        return outlook_pane(self.campaign, foreseen, width, rows - 9, working=columns < NARROW)


def composer_tab(board: Host) -> ComposerTab:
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
def throw(board: Host, words: Words) -> None:
    composer_tab(board).roll(words.raw)


@command(
    "modify WORDS",
    "Add to the task on the Task tab whatever a task line can take.",
    keys=(on_task("a", "add", enter=False),),
    scope="screen",
    syntax="text",
    completes_as="task",
)
def modify(board: Host, words: Words) -> None:
    tab = composer_tab(board)
    board.desk.preview(f"{tab.line()} {words.raw}")
    tab.add(words.raw)


@command(
    "switch",
    "Drop what is under the cursor, or switch it off or on. Space does so too.",
    keys=(on_task("x", "drop"),),
    scope="screen",
)
def switch(board: Host, words: Words) -> None:
    composer_tab(board).toggle()


@command(
    "secretly",
    "Make the task secret, or public again.",
    keys=(on_task("s", "secret"),),
    scope="screen",
)
def secretly(board: Host, words: Words) -> None:
    composer = composer_tab(board).composer
    composer.secret = not composer.secret


@command(
    "together",
    "Roll the task for the whole party, or for one again.",
    keys=(on_task("g", "group"),),
    scope="screen",
)
def together(board: Host, words: Words) -> None:
    composer = composer_tab(board).composer
    composer.party, composer.bare = not composer.party, ""


@command(
    "bare NUMBERS",
    "Roll plain numbers on the Task tab, in place of anyone's sheet.",
    keys=(on_task("n", "numbers", enter=False),),
    scope="screen",
)
def bare(board: Host, words: Words) -> None:
    typed, tab = words.word(), composer_tab(board)
    if typed and not typed[0].isdigit():
        raise Refusal(f"Give numbers, such as {tab.example}.")
    if typed:
        board.desk.preview(f"task {typed}")
    tab.composer.bare, tab.composer.party = typed, False


@command(
    "clear", "Take all you added off the Task tab.", keys=(on_task("c", "clear"),), scope="screen"
)
def clear(board: Host, words: Words) -> None:
    composer_tab(board).clear()


@command(
    "keep NAME",
    "Save the task on the Task tab under a name.",
    keys=(on_task("S", "save", enter=False),),
    scope="screen",
    syntax="text",
)
def keep(board: Host, words: Words) -> None:
    board.run(f"save {spelled(words.raw, True)} {composer_tab(board).line().removeprefix('task ')}")
