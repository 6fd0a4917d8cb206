"""The `foresight` command."""

import argparse
import gc
import os
import sys
from contextlib import suppress
from functools import partial
from typing import NoReturn

from foresight_tui import __version__
from foresight_tui.errors import Refusal
lazy from foresight_tui.cli import run, shelf
lazy from foresight_tui.cli.invite import invite
lazy from foresight_tui.cli.run import print_refusal
lazy from foresight_tui.storage.files import cause_of
lazy from foresight_tui.storage.saves import Saves
lazy from foresight_tui.tui import launch

SCREENS = (None, "watch", "seat")  # the commands that take over the terminal


def _parser() -> argparse.ArgumentParser:
    # Left to find the terminal's width, argparse loads three compression libraries.
    layout = partial(argparse.HelpFormatter, width=78)
    # SUPPRESS lets each of these stand before or after the subcommand.
    common = argparse.ArgumentParser(
        add_help=False, argument_default=argparse.SUPPRESS, formatter_class=layout
    )
    common.add_argument("-c", "--campaign", metavar="NAME", help="the campaign (default: the last)")
    common.add_argument(
        "--saves", metavar="DIR", help="where campaigns are kept (or FORESIGHT_SAVES)"
    )
    common.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    common.add_argument("--theme", metavar="NAME", help="the colour theme for this start")
    parser = argparse.ArgumentParser(
        "foresight",
        description="An unofficial GM's tool for ForeSight and the Decisive Factor System. "
        "With no command, it opens the app.",
        parents=[common],
        formatter_class=layout,
    )
    parser.add_argument("--version", action="version", version=f"foresight {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=summary, parents=[common], formatter_class=layout
        )

    new = add("new", "make a campaign")
    new.add_argument("name")
    new.add_argument("--rules", default="current", metavar="current|1986|decisive")
    new.add_argument("--sample", action="store_true", help="fill it with a small ready game")
    new.add_argument("--replace", action="store_true", help="back up any namesake and start over")
    add("list", "list the campaigns")
    run = add("run", "run lines from the arguments, or else from standard input")
    run.add_argument("lines", nargs="*", metavar="LINE")
    run.add_argument("--json", action="store_true", help="print one JSON object per line")
    run.add_argument("--keep-going", action="store_true", help="carry on after a refused line")
    run.add_argument("--as", dest="who", metavar="WHO", help="run them at this PC's seat")
    add("watch", "show the players' read-only screen")
    add("seat", "show one player's own screen").add_argument("who", metavar="WHO")
    invite = add("invite", "print the authorized_keys line for a player's seat")
    invite.add_argument("who", metavar="WHO")
    invite.add_argument("keyfile", metavar="KEYFILE", help="their public key")
    restore = add("restore", "go back to a backup, or to the newest good one")
    restore.add_argument("backup", nargs="?", default="")
    restore.add_argument("--list", action="store_true", help="only list the backups")
    return parser


def main() -> NoReturn:
    # Starting up makes many objects and no garbage, so collecting would only cost time.
    gc.disable()
    # OpenSSL holds 3 MB. We have no use for it, and the standard library does without if it must.
    for module in ("ssl", "_hashlib"):
        sys.modules.setdefault(module, None)  # type: ignore[arg-type]
    # A start or a short run uses little of what its modules, and Textual's, would import.
    sys.set_lazy_imports("all")
    # All is saved and flushed by then, and Python would go on to take every module apart.
    os._exit(_status())


def _status() -> int:
    defaults = argparse.Namespace(campaign=None, saves=None, seed=None, theme=None)
    parser = _parser()
    arguments, extra = parser.parse_known_args(namespace=defaults)
    if arguments.command == "run" and not any(word.startswith("-") for word in extra):
        arguments.lines += extra  # lines that came after an option
    elif extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if sys.platform == "win32":
        parser.exit(1, "foresight: This needs Linux or macOS. On Windows, run it inside WSL.\n")
    try:
        status = _dispatch(arguments)
        print(end="", flush=True)
        return status
    except Refusal as refusal:
        return _refuse(refusal, arguments)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 1
    except OSError as error:
        return _refuse(Refusal(f"{cause_of(error)}."), arguments)


def _refuse(refusal: Refusal, arguments: argparse.Namespace) -> int:
    if getattr(arguments, "json", False):
        print_refusal(refusal, as_json=True)
    on_screen = arguments.command in SCREENS and os.isatty(0) and os.isatty(1)
    # With standard error sent elsewhere, whoever is at the terminal must still be told.
    hidden = on_screen and not os.isatty(2)
    print(f"foresight: {refusal}", file=sys.stdout if hidden else sys.stderr, flush=True)
    if on_screen and _window_closes_with_us():
        with suppress(EOFError, KeyboardInterrupt, OSError):
            input("Press Enter to close. ")
    return 1


def _window_closes_with_us() -> bool:
    """In tmux or screen, with no shell behind us: one would have given us a group of our own."""
    return bool(os.environ.keys() & {"TMUX", "STY"}) and os.getpgrp() == os.getsid(0)


def _dispatch(arguments: argparse.Namespace) -> int:
    if arguments.command in ("watch", "seat"):
        sys.dont_write_bytecode = True
    saves = Saves(arguments.saves)
    if arguments.command in SCREENS:
        if not (os.isatty(0) and os.isatty(1)):
            raise Refusal(
                "This needs a terminal. Over SSH, use `ssh -t`. For scripts, use `foresight run`."
            )
        if not os.isatty(2):
            raise Refusal("The screen is drawn on standard error. Start it without `2>`.")
        if arguments.command == "seat":
            return launch.seat(
                saves, arguments.campaign, arguments.who, arguments.seed, arguments.theme
            )
        if arguments.command:
            return launch.watch(saves, arguments.campaign, arguments.theme)
        return launch.play(saves, arguments.campaign, arguments.seed, arguments.theme)
    if arguments.command == "invite":
        return invite(saves, arguments)
    handlers = {"run": run.run, "new": shelf.new, "list": shelf.list_, "restore": shelf.restore}
    return handlers[arguments.command](saves, arguments)
