"""What shows around a line while it is open: its odds, its picker, its advice, or its form."""

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.state import Campaign
from foresight_tui.tui import assist
from foresight_tui.tui.board import Board
from foresight_tui.tui.form import Form
from foresight_tui.tui.lines import Line
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.form import form_pane
from foresight_tui.tui.panes.odds import outlook_pane
from foresight_tui.tui.panes.prompt_line import hint
from foresight_tui.tui.panes.sheet import Sheet
from foresight_tui.tui.pasted import Pasted
from foresight_tui.tui.prompt import Prompt
from foresight_tui.wording.reply import Outlook

USUAL_ODDS_ROWS = 5
LEAST_ODDS_ROWS = 3
AROUND_THE_TAB = 5  # rows: the tab bar, the message, the line and the hints
_LINE_KEYS = [
    *hint("Enter", "run", "enter"),
    *hint("Tab", "complete", "tab"),
    *hint("↑", "history", "up"),
    *hint("Esc", "cancel", "escape"),
]
_FORM_KEYS = [
    *hint("Enter", "add", "enter"),
    *hint("Tab ↓", "next field", "down"),
    *hint("↑", "back", "up"),
    *hint("Esc", "cancel", "escape"),
]


class OpenLine:
    """Made afresh for each draw, from the line as it then stands."""

    def __init__(self, board: Board, prompt: Prompt, before: OpenLine | None) -> None:
        self._board, self._prompt, self._size = board, prompt, board.size
        is_same = before and before._prompt is prompt and before._size == board.size
        self._odds_rows: int = before._odds_rows if before and is_same else 0
        self._outlook: Outlook | None = None
        self._will_roll = False  # the line is for a roll, though it has no odds yet
        self._problem = ""  # with the line so far
        self._newcomer: tuple[Campaign, Character] | None = None  # as the form has them so far
        self._picker: assist.Picker | None = None
        if isinstance(prompt, Form):
            campaign, character, self._problem = prompt.foreseen(board.desk)
            self._newcomer = campaign, character
        elif isinstance(prompt, Pasted):
            self._picker = prompt.pane
        else:
            self._outlook, self._problem = assist.foresee(board, prompt)
            self._picker = None if self._outlook else assist.picker(board, prompt)
            self._will_roll = assist.is_for_a_roll(board, prompt)

    @property
    def is_form(self) -> bool:
        return isinstance(self._prompt, Form)

    def fields(self, width: int) -> Pane:
        if not (isinstance(self._prompt, Form) and self._newcomer):
            return Pane()
        return form_pane(self._prompt, Sheet(*self._newcomer, width).values, width)

    def preview(self, width: int) -> Pane:
        return Sheet(*self._newcomer, width).pane(width) if self._newcomer else Pane()

    def picker(self, width: int) -> Pane | None:
        return self._picker(width) if self._picker else None

    def odds(self, width: int) -> Pane | None:
        """It opens with the line and never shrinks, since a new size lays the screen out again."""
        board = self._board
        room = board.size[1] - AROUND_THE_TAB
        usual = max(1, room - board.tab.height_wanted())
        if self._outlook:
            pane = outlook_pane(board.campaign, self._outlook, width, room - 4, usual)
        elif not self._picker and (self._odds_rows or self._will_roll):
            pane = Pane("Odds", [[("They show as soon as the line can be rolled.", "muted")]])
            expected = min(USUAL_ODDS_ROWS, max(LEAST_ODDS_ROWS, usual - 2), room - 6)
            self._odds_rows = self._odds_rows or expected
        else:
            self._odds_rows = 0
            return None
        assert isinstance(pane.rows, list)
        self._odds_rows = min(max(self._odds_rows, pane.total), max(1, room - 6))
        pane.rows += [[]] * (self._odds_rows - pane.total)
        return pane

    def advice(self, width: int) -> list[Line]:
        return assist.advice(self._board, self._prompt, self._problem, width)

    def keys(self) -> Line:
        return _FORM_KEYS if self.is_form else _LINE_KEYS
