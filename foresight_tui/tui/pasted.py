"""Several lines pasted at once. They are shown, run on Enter, and stop at the first refusal."""

from contextlib import suppress

from foresight_tui.commands.comments import without_comment
from foresight_tui.commands.desk import LONGEST_LINE
from foresight_tui.commands.registry import find
from foresight_tui.errors import Refusal
from foresight_tui.text import clean, count
from foresight_tui.tui.board import Board
from foresight_tui.tui.lines import TEXT, Line, fit
from foresight_tui.tui.pane import Pane, Rows
from foresight_tui.tui.prompt import Prompt
from foresight_tui.wording.reply import Reply

MOST_LINES = 500


class Pasted(Prompt):
    """Its text is the next line to run, which can be put right."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__("", lines[0])
        self.later = lines[1:]

    def pane(self, width: int) -> Pane:
        lines = [self.text, *self.later]

        def row(index: int) -> Line:
            mark, role = (" ", TEXT) if index else ("▸", "strong")
            return fit([(mark, "accent"), (lines[index], role)], width)

        title = f"{count(len(lines), 'line')} to run"
        return Pane(title, Rows(len(lines), row), "Enter runs, Esc drops", focused=True)


def paste_into(board: Board, prompt: Prompt, text: str) -> None:
    """On a hotkey's line, each pasted line is for that command. Free text stays in one piece."""
    lines = [line for line in map(str.strip, map(clean, text.splitlines())) if line]
    if len(lines) < 2 or _takes_text(board, prompt):
        prompt.insert(text.strip("\r\n"))
        return
    first, *later = [line for line in lines if not line.startswith("#")] or [""]
    if len(later) >= MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        raise Refusal(
            f"A paste can have at most {MOST_LINES} lines, each of {LONGEST_LINE:,} characters. "
            "`foresight run` takes more."
        )
    lead = f"{prompt.command} "
    prompt.insert(first.removeprefix(lead))
    later = [prompt.before(own := line.removeprefix(lead)) + own for line in later]
    waiting = prompt.later if isinstance(prompt, Pasted) else []
    board.prompt = Pasted([prompt.entered(), *later, *waiting])


def _takes_text(board: Board, prompt: Prompt) -> bool:
    with suppress(Refusal):
        command = find(prompt.line, board.campaign.rules, screen=True)[0]
        return command.scope == "screen" or command.usage.endswith(("TEXT", "TEXT]", "WORDS]"))
    return False


def run_pasted(board: Board, prompt: Pasted) -> None:
    """What is not run stays on the line: after a refusal, or while a long job goes on."""
    lines, said = [prompt.text, *prompt.later], list[str]()
    try:
        while lines and not (said and board.jobs):
            board.prompt = None
            reply = board.run(_bare(board, lines[0])) if lines[0].strip() else None
            said.append(reply.text if reply else "")
            board.remember_line(lines.pop(0))
            board.attempt(lambda: None)  # the line may have opened another campaign
    finally:
        if len(said) > 1:
            board.show(Reply("\n".join(filter(None, said))))
        if lines:
            board.prompt = Pasted(lines)


def _bare(board: Board, line: str) -> str:
    with suppress(Refusal):  # the screen's own commands take no comment
        return without_comment(board.campaign, line)
    return line
