"""`foresight run`: the prompt's lines, without the screen."""

import gc
import sys
from argparse import Namespace
from collections.abc import Callable

import msgspec

from foresight_tui.commands.campaigns import open_store
from foresight_tui.commands.comments import without_comment
from foresight_tui.commands.desk import LONGEST_LINE, Desk
from foresight_tui.errors import Refusal, internal_fault
from foresight_tui.exchange.script import script_lines
from foresight_tui.storage.saves import Saves
from foresight_tui.text import clean_lines
from foresight_tui.wording.reply import Reply
lazy from foresight_tui.commands import seat_lines
lazy from foresight_tui.commands.seat import FAULT, Seat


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
    if arguments.who is not None:
        return _run_at_seat(saves, arguments)
    desk = Desk(saves, open_store(saves, arguments.campaign), arguments.seed)
    return _run(
        arguments,
        lambda line: desk.run(without_comment(desk.campaign, line)),
        desk.store.news,
        internal_fault,
    )


def _run_at_seat(saves: Saves, arguments: Namespace) -> int:
    seat = Seat(saves, arguments.campaign, arguments.who, arguments.seed)
    return _run(arguments, lambda line: seat_lines.run(seat, line), list, lambda error: FAULT)


def _run(
    arguments: Namespace,
    answer: Callable[[str], Reply],
    news: Callable[[], list[str]],
    fault: Callable[[Exception], str],
) -> int:
    gc.set_threshold(100_000)  # a short run never collects, and a long one still does
    gc.enable()
    status = 0
    for line in arguments.lines or script_lines(sys.stdin.buffer, LONGEST_LINE, _remark):
        try:
            if isinstance(line, Refusal):
                raise line
            if line.lstrip()[:1] in ("", "#"):
                continue
            reply = answer(line)
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else Refusal(fault(error))
            print_refusal(refusal, arguments.json)
            status = 1
            if not arguments.keep_going:
                break
        else:
            text = reply.text.encode(errors="replace").decode()
            result = {"ok": True, "text": text, **reply.data}
            _print(msgspec.json.encode(result) if arguments.json else text.encode())
        for notice in news():
            _remark(clean_lines(notice))
    return status
