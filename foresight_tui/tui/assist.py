"""What is shown for a line while it is typed: live odds, completions, the palette and usage."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from textual.fuzzy import FuzzySearch

from foresight_tui.commands.completion import MOST, Completion, completions
from foresight_tui.commands.registry import Command, commands_for, find
from foresight_tui.errors import Refusal
from foresight_tui.rules.ruleset import RuleSet
from foresight_tui.tui.board import Board
from foresight_tui.tui.form import Form
from foresight_tui.tui.lines import TEXT, Line, cut, fit, marked, paragraph
from foresight_tui.tui.pane import Pane, Rows
from foresight_tui.tui.prompt import Prompt
from foresight_tui.wording.reply import Outlook

_LAST_MODIFIER = re.compile(r'[-+−=][^-+−=\s"]*\Z')  # or die, which may be glued to a word
_UNFINISHED = re.compile(r'(?:\s*"[^"]*|\s+\S*)\s*\Z')
_NUMBERS = re.compile(r"[-+−=]|[\d.]+(?:[x×/+−=-]|\Z)")  # which nothing completes
_FUZZY = FuzzySearch()
SHORTEST_WORD = 2  # letters, as in xp
MOST_ON_SHOW = 12  # of the completions above the line
type Picker = Callable[[int], Pane]


def _command(board: Board, line: str) -> tuple[Command, str] | None:
    return _command_in(board.campaign.rules, line)


@lru_cache(maxsize=4)  # one draw asks several times
def _command_in(rules: RuleSet, line: str) -> tuple[Command, str] | None:
    with suppress(Refusal):
        return find(line, rules, screen=True)
    return None


def _stem(prompt: Prompt) -> str:
    """The text as it was typed, before Tab began to go through the choices."""
    return prompt.stem if prompt.offers and not prompt.recalling else prompt.text


def _in_palette(board: Board, prompt: Prompt) -> bool:
    """Until a command's name is finished. Other words may go on, as “first aid” does."""
    stem = _stem(prompt)
    if prompt.command or stem.startswith("@"):
        return False
    if " " not in stem:
        return True
    return not _command(board, stem.split(" ")[0]) and bool(_known_as(board, stem))


def is_picker(board: Board, prompt: Prompt) -> bool:
    """Whether the arrows go through a list on show, and not through history."""
    if _in_palette(board, prompt):
        return bool(_stem(prompt)) and not (prompt.offers and prompt.recalling)
    found = _command(board, prompt.line)
    return bool(found and found[0].choices)


def _at_hand(board: Board) -> list[Command]:
    """A command of the screen belongs to the tabs that have a key for it."""
    return [
        each
        for each in commands_for(board.campaign.rules).values()
        if each.scope != "screen"
        or not each.keys
        or any(key.tab in ("", board.tab.name) for key in each.keys)
    ]


def _known_as(board: Board, typed: str) -> list[Command]:
    """By a GM's own words: whole ones first, then by how early each is on the record."""
    wanted = typed[:40].lower().split()
    if len("".join(wanted)) < SHORTEST_WORD:
        return []
    ranked = []
    for each in _at_hand(board):
        words = each.found_by.split()
        if all(any(word.startswith(start) for word in words) for start in wanted):
            place = next(n for n, word in enumerate(words) if word.startswith(wanted[0]))
            ranked.append(((wanted[-1] not in words, place), each))
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])]


def palette(board: Board, typed: str) -> list[Command]:
    meant, typed, here = _known_as(board, typed), typed.lower()[:20], _at_hand(board)
    starting = [each for each in here if each.name.startswith(typed)]
    if starting or meant:
        starting.sort(key=lambda each: each.name != typed)
        return [*starting, *(each for each in meant if each not in starting)]

    def likeness(each: Command) -> float:
        loose = _FUZZY.match(typed, each.name)[0] if set(typed) <= set(each.name) else 0
        return loose + 1 if typed in each.summary.lower() else loose

    return sorted(filter(likeness, here), key=likeness, reverse=True)


def offers(board: Board, prompt: Prompt, most: int = MOST) -> list[Completion]:
    stem = _stem(prompt)
    if _in_palette(board, prompt):
        return [Completion(f"{each.name} ", each.name) for each in palette(board, stem)]
    found = _command(board, prompt.before(stem) + stem)
    if found is None:
        return []
    command, text = found
    # The command's words may start before the typed text, with a default, or inside it.
    lead, skip = stem[: max(0, len(stem) - len(text))], max(0, len(text) - len(stem))
    board.desk.selected = board.tab.selected()
    return [
        Completion(lead + each.text[skip:], each.label)
        for each in completions(board.desk, command, text, most)
    ]


def foresee(board: Board, prompt: Prompt) -> tuple[Outlook | None, str]:
    """The odds so far, without any unfinished last piece, and what is wrong with that piece."""
    line, problem = prompt.line, ""
    found = None if _in_palette(board, prompt) else _command(board, line)
    if found is None:
        return None, ""
    board.desk.selected = board.tab.selected()
    if found[0].scope == "screen":
        line = board.tab.line_for(found[0].name, found[1])
    for _ in range(3 if line else 0):
        try:
            return board.desk.preview(line), problem
        except Refusal as refusal:
            problem = problem or str(refusal)
            tail = line[-200:]
            last = _LAST_MODIFIER if _LAST_MODIFIER.search(tail) else _UNFINISHED
            if (shorter := last.sub("", tail, 1)) == tail:
                break
            line = line[:-200] + shorter
            if len(line) < len(prompt.before(prompt.text).rstrip()):
                break
    return None, problem


def is_for_a_roll(board: Board, prompt: Prompt) -> bool:
    found = None if _in_palette(board, prompt) else _command(board, prompt.line)
    return bool(found and found[0].name in ("task", "attack", "oppose", "party", "ask", "aid"))


def picker(board: Board, prompt: Prompt) -> Picker | None:
    """The palette, or the list of a command's choices, or nothing."""
    if _in_palette(board, prompt):
        title, keys = "Commands", board.keymap.on(board.campaign.rules, board.tab.name)
        bound = {b.command.name: key for key, b in reversed(keys.items())}
        commands = palette(board, _stem(prompt))
        total = len(commands)

        def row(index: int) -> Line:
            each = commands[index]
            reason = each.why_not(board.campaign)
            name = (cut(each.name, 12), "muted" if reason else "strong")
            return [
                name,
                (cut(bound.get(each.name, ""), 3), "key"),
                (reason or each.summary, "muted"),
            ]

    elif is_picker(board, prompt):
        title, labels = "Choose", [each.label for each in offers(board, prompt)]
        total = len(labels)

        def row(index: int) -> Line:
            return [(labels[index], TEXT)]

    else:
        return None
    at = -1 if prompt.recalling else prompt.offer

    def pane(width: int) -> Pane:
        def pointed(index: int) -> Line:
            line = [("▸" if index == at else " ", "accent"), *row(index)]
            return marked(fit(line, width), index == at, f"offer:{index}")

        rows = Rows(total, pointed) if total else [[(" Nothing matches.", "muted")]]
        return Pane(title, rows, "Tab picks", focused=True, cursor=max(0, at))

    return pane


def advice(board: Board, prompt: Prompt, problem: str, width: int) -> list[Line]:
    """Above the line: how the command goes, and what could come next."""
    if prompt.error:
        return [row for line in prompt.error.splitlines() for row in paragraph(line, width, "bad")]
    if isinstance(prompt, Form) and not prompt.takes_a_line:
        return [[(prompt.fields[prompt.at].advice, "muted")], [(problem, "warning")]]
    found = None if _in_palette(board, prompt) else _command(board, prompt.line)
    if found is None:
        return []
    usage: Line = [(found[0].form, "muted")]
    stem = _stem(prompt)
    cycling = bool(prompt.offers) and not prompt.recalling
    mid_word = stem[-1:].isalnum() and not _NUMBERS.match(stem.rpartition(" ")[2])
    first, is_offered = max(0, prompt.offer - 2), (cycling or mid_word) and not found[0].choices
    if choices := offers(board, prompt, first + MOST_ON_SHOW) if is_offered else []:
        shown = [
            span
            for n, each in enumerate(choices[first:], first)
            for span in ((each.label, "tab" if n == prompt.offer else TEXT), ("  ", TEXT))
        ]
        return [usage, [("Tab ", "key"), *shown]]
    settled = stem.endswith(" ") and stem.strip() and not stem.endswith(" vs ")
    return [usage, [(problem if settled else "", "warning")]]
