"""`foresight run`: the prompt's lines, without the screen."""

import gc
import re
import sys
from argparse import Namespace

import msgspec

from foresight_tui.commands.campaigns import open_store
from foresight_tui.commands.desk import LONGEST_LINE, Desk
from foresight_tui.commands.registry import find
from foresight_tui.commands.words import comment_starts
from foresight_tui.errors import Refusal, internal_fault
from foresight_tui.exchange.script import script_lines
from foresight_tui.storage.saves import Saves
from foresight_tui.text import clean, clean_lines

_FIRST_GAP = re.compile(r"^(\s*\S+)\s")  # a word processor may make it a no-break space
_TIMED = re.compile(r" (?:in|at) [0-9]")


def _without_comment(desk: Desk, line: str) -> str:
    if "#" not in line or len(line) > LONGEST_LINE:
        return line
    line = clean(line).strip()
    command, rest = find(line, desk.campaign.rules)
    for found in comment_starts(rest):
        before, word = rest[: found.start()], found[0]
        if "TEXT" in command.usage.split():
            # Free text runs to the end of the line, but a reminder's stops at its time.
            is_comment = word == "#" and "TIME" in command.usage and bool(_TIMED.search(before))
        else:
            is_name = (
                not before.strip() or word[1:2].isdigit() or desk.campaign.roster.matching(word)
            )
            is_comment = not word.strip("#") or not is_name
        if is_comment:
            return line.removesuffix(rest[found.start() :])
    return line


def _remark(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _print(output: bytes) -> None:
    sys.stdout.buffer.write(output + b"\n")
    sys.stdout.buffer.flush()


def print_refusal(refusal: Refusal, as_json: bool) -> None:
    message = clean_lines(str(refusal))
    if as_json:
        _print(msgspec.json.encode({"ok": False, "error": message}))
    else:
        _remark(message)


def run(saves: Saves, arguments: Namespace) -> int:
    desk = Desk(saves, open_store(saves, arguments.campaign), arguments.seed)
    gc.freeze()
    gc.enable()
    status = 0
    for line in arguments.lines or script_lines(sys.stdin.buffer, LONGEST_LINE, _remark):
        try:
            if isinstance(line, Refusal):
                raise line
            if line.lstrip()[:1] in ("", "#"):
                continue
            reply = desk.run(_without_comment(desk, _FIRST_GAP.sub(r"\1 ", line)))
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else Refusal(internal_fault(error))
            print_refusal(refusal, arguments.json)
            status = 1
            if not arguments.keep_going:
                break
        else:
            text = reply.text.encode(errors="replace").decode()
            result = {"ok": True, "text": text, **reply.data}
            _print(msgspec.json.encode(result) if arguments.json else text.encode())
        for news in desk.store.news():
            print(clean_lines(news), file=sys.stderr, flush=True)
    return status
