"""`foresight run`: the prompt's lines, without the screen."""

import gc
import sys
from argparse import Namespace
from collections.abc import Iterator

import msgspec

from foresight_tui.commands.campaigns import open_store
from foresight_tui.commands.core.desk import LONGEST_LINE, Desk
from foresight_tui.errors import Refusal, internal_fault
from foresight_tui.storage.saves import Saves
from foresight_tui.text import clean_lines

_LONGEST_READ = 4 * LONGEST_LINE + 8  # bytes


def _standard_input() -> Iterator[str]:
    """An endless line is refused without being held in memory."""
    read = sys.stdin.buffer.readline
    while line := read(_LONGEST_READ):
        yield line.decode("utf-8-sig", "replace").rstrip("\r\n")
        while len(line) == _LONGEST_READ and not line.endswith(b"\n"):
            line = read(_LONGEST_READ)


def _print(output: bytes) -> None:
    sys.stdout.buffer.write(output + b"\n")
    sys.stdout.buffer.flush()


def print_refusal(refusal: Refusal, as_json: bool) -> None:
    message = clean_lines(str(refusal))
    if as_json:
        _print(msgspec.json.encode({"ok": False, "error": message}))
    else:
        print(message, file=sys.stderr, flush=True)


def run(saves: Saves, arguments: Namespace) -> int:
    desk = Desk(saves, open_store(saves, arguments.campaign), arguments.seed)
    gc.freeze()
    gc.enable()
    status = 0
    for line in arguments.lines or _standard_input():
        if not line.strip():
            continue
        try:
            reply = desk.run(line)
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
