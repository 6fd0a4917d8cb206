"""The one place where a key becomes an action."""

import re
import time
import unicodedata
from contextlib import suppress

from foresight_tui.errors import Refusal
from foresight_tui.text import quote
from foresight_tui.tui import assist
from foresight_tui.tui.board import Board
from foresight_tui.tui.form import Form
from foresight_tui.tui.keymap import MOVES, REDRAW, Binding
from foresight_tui.tui.pasted import Pasted, paste_into, run_pasted
from foresight_tui.tui.prompt import CANCELS, Prompt
from foresight_tui.tui.tabs.lineup import NUMBERS
from foresight_tui.tui.terminal.keyboard import ESCAPE_OR_ALT, NOT_ESCAPE
lazy from foresight_tui.commands.amend import die_to_correct

ENTERS = ("enter", "ctrl+j")
_TYPED_DIE = re.compile(r"(?:\s|[0-9])=[0-9]|\s(?:factor|fudge|luck)=")


def press(board: Board, key: str) -> None:
    board.correcting, board.answered = board.answered, False
    board.attempt(lambda: _route(board, key))
    desk = board.desk
    desk.typing_since = (desk.typing_since or time.monotonic()) if board.prompt else 0.0


def _route(board: Board, key: str) -> None:
    if key == NOT_ESCAPE:
        board.prompt = board.escaped or board.prompt
        _find_as_typed(board, board.prompt)
    elif key.startswith(ESCAPE_OR_ALT):
        rest = key.removeprefix(ESCAPE_OR_ALT)
        if board.prompt:
            _press(board, "shift+tab" if rest == "tab" else f"alt+{rest}")
        else:
            _press(board, "escape")
            _press(board, rest)
    elif key != REDRAW or _binding(board, key):
        _press(board, "enter" if key in ENTERS else key)


def _binding(board: Board, key: str) -> Binding | None:
    return board.keymap.on(board.campaign.rules, board.tab.name).get(key)


def _press(board: Board, key: str) -> None:
    if key == "escape":
        board.escaped = board.prompt
    if board.blank:
        binding = _binding(board, key)
        board.blank = not (key == "escape" or (binding and binding.command.name == "blank"))
    elif board.prompt:
        if not (isinstance(board.prompt, Form) and _fill_in(board, board.prompt, key)):
            _type(board, board.prompt, key)
    elif not (board.pager and _page(board, key)):
        _hotkey(board, key)


def paste(board: Board, text: str) -> None:
    """It runs nothing. With no line open, it opens the command line."""
    if not board.blank:
        prompt = board.prompt = board.prompt or Prompt("")
        board.attempt(lambda: paste_into(board, prompt, text))
        _find_as_typed(board, prompt)


def click(board: Board, target: str) -> None:
    """An open line stays open, and keeps its text."""
    kind, _, rest = target.partition(":")
    if board.blank:
        return
    if kind == "key":
        press(board, rest)
    elif kind == "tab" and rest in board.tabs:
        board.view.tab, board.pager = rest, None
    elif kind == "row":
        board.attempt(lambda: board.tab.point(*map(int, rest.split(":"))))
    elif kind == "field" and isinstance(board.prompt, Form):
        board.prompt.go_to(int(rest))
    elif kind == "offer" and board.prompt:
        offers = [completion.text for completion in assist.offers(board, board.prompt)]
        board.prompt.cycle(offers, int(rest) - board.prompt.offer)


def _page(board: Board, key: str) -> bool:
    """Any key that is not the pager's closes it, and goes on to do what it always does."""
    assert board.pager
    binding = _binding(board, key)
    if key in MOVES or key == " ":
        board.pager.scroll(MOVES.get(key, MOVES["pagedown"])[1])
    elif binding and binding.command.name in ("find", "copy", "blank"):
        board.fire(binding)
    else:
        board.pager = None
        return key in (*CANCELS, "q") or (key == "enter" and not board.campaign.owed)
    return True


def _hotkey(board: Board, key: str) -> None:
    tab, numbered = board.tab, {str(NUMBERS[name]): name for name in board.tabs}
    if key in numbered:
        board.view.tab = numbered[key]
    elif key == ":":
        board.ask("")
    elif key in ("enter", "=") and (board.campaign.owed or board.desk.just_answered):
        _run(board, "answer") if key == "enter" else board.ask("answer")
    elif (binding := _binding(board, key)) and not (key == "=" and board.correcting):
        board.fire(binding)
    elif key == "=":
        # The line opens either way, so that the digits to come are not taken for tabs.
        lead = die_to_correct(board.desk)
        board.ask("answer") if lead is None else board.ask("amend", f"{lead}=")
    elif key in MOVES:
        tab.move(*MOVES[key])
    elif key in ("enter", " "):
        tab.choose(key == " ")
    elif key in CANCELS:
        tab.find("")
        board.jobs.clear()
        quit_key = board.keymap.key_for(board.campaign.rules, tab.name, "quit")
        board.say(f"{quit_key} quits. Everything is saved." if key == "ctrl+c" else "", "muted")
    elif len(key) == 1 and not key.isascii():
        board.say(_wrong_layout(key), "warning")


def _run(board: Board, line: str) -> None:
    """An answer meant for a roll that its player has just made must not go to the next one."""
    if line.split()[0] == "answer":
        board.poll(thorough=False)
        if board.desk.just_answered:
            board.desk.check_shown()
    board.run(line)
    # On the Task tab, one `=` after another goes on rolling what is composed there.
    name = line.split()[0]
    board.answered = name == "answer" or (name != "throw" and bool(_TYPED_DIE.search(line)))


def _wrong_layout(key: str) -> str:
    script = unicodedata.name(key, "").partition(" ")[0]
    if script == "LATIN" or not key.isalpha():
        return f"{quote(key)} is not a hotkey. Is the keyboard on another layout?"
    script = "Chinese or Japanese" if script == "CJK" else script.title()
    return f"{quote(key)} is not a hotkey. Switch the keyboard from its {script} layout to Latin."


def _fill_in(board: Board, form: Form, key: str) -> bool:
    """Takes the keys that go from field to field. The first field keeps history and completion."""
    if key in ("tab", "shift+tab"):
        if form.takes_a_line and not form.recalling and assist.offers(board, form):
            return False
        form.go_to(form.at + (1 if key == "tab" else -1))
    elif key == "down" and not (form.recalling and form.offer >= 0):
        form.go_to(form.at + 1)
    elif key == "up" and form.at:
        form.go_to(form.at - 1)
    elif key == "backspace" and not form.text and (form.at or any(form.texts)):
        return True
    else:
        if key in CANCELS and any(form.texts[1:]):
            with suppress(Refusal):
                board.remember_line(form.entered())
        return False
    return True


def _type(board: Board, prompt: Prompt, key: str) -> None:
    if len(key) == 1:
        prompt.insert(key)
    elif key in CANCELS or (key == "backspace" and not prompt.text):
        board.prompt = None
        return _find_as_typed(board, Prompt(prompt.command))
    elif key == "enter":
        return run_pasted(board, prompt) if isinstance(prompt, Pasted) else _enter(board, prompt)
    elif key in ("tab", "shift+tab") or (key in ("up", "down") and assist.is_picker(board, prompt)):
        offers = prompt.offers if not prompt.recalling else ()
        offers = offers or [completion.text for completion in assist.offers(board, prompt)]
        prompt.cycle(offers, 1 if key in ("tab", "down") else -1)
    elif key in ("up", "down"):
        lead = prompt.before("")
        earlier = [old[len(lead) :] for old in reversed(board.view.history) if old.startswith(lead)]
        prompt.cycle(earlier, 1 if key == "up" else -1, recalling=True)
    else:
        prompt.edit(key)
    return _find_as_typed(board, prompt)


def _find_as_typed(board: Board, prompt: Prompt | None) -> None:
    if prompt and prompt.command == "find" and (shown := board.pager or board.tab).finds_as_typed:
        shown.find(prompt.text)


def _enter(board: Board, prompt: Prompt) -> None:
    line, board.prompt = prompt.entered(), None
    if not line.strip():
        return
    try:
        _run(board, line)
    except Exception:
        board.prompt = prompt
        raise
    if line.strip() != prompt.before("").strip():
        board.remember_line(line)
