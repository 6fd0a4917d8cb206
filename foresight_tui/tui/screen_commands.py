"""Commands that belong to the app, wherever the GM is in it."""

from typing import Protocol

from foresight_tui.campaign.entry import Entry
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.text import choose, count
from foresight_tui.tui.key_sheet import KeySheet
from foresight_tui.tui.pager import Pager
from foresight_tui.tui.tabs.tab import Host
from foresight_tui.tui.themes import Theme, load_theme, theme_files

# In bytes. tmux silently drops a sequence of over 1 MiB, and base64 adds a third.
LONGEST_COPY = 780_000
FIXED_KEYS = (
    ("1–8", "Switch tabs."),
    (":", "Open the command line and its palette."),
    ("h j k l", "Move, as the arrows do. PageUp, PageDown, Home and End go further."),
    ("Enter", "Roll what a player was asked for, or else act on the row under the cursor."),
    ("=", "Type the die that a player was asked for, or change that of the roll just made."),
    ("Esc", "Cancel the line, close a page, or clear a search."),
    ("Alt+← Alt+→", "Move by words in the line. Alt+Backspace and Alt+d delete them."),
    ("ctrl+l", "Redraw the screen."),
)


class Screen(Host, Protocol):
    """What these need of the screen, beyond what a tab does."""

    pager: Pager | None
    blank: bool
    done: bool
    clipboard: str
    copying: bool
    result: str
    chosen_theme: Theme

    def work(self) -> bool: ...
    def remember_view(self) -> None: ...


@command(
    "find [TEXT]",
    "Filter or search what is on this tab.",
    keys=(Key("/", "find"),),
    scope="screen",
    syntax="text",
)
def find(board: Screen, words: Words) -> None:
    (board.pager or board.tab).find(words.raw)


@command(
    "keys",
    "Show this tab's keys. `/` then searches every command.",
    keys=(Key("?", "help", enter=True),),
    scope="screen",
    found_by="hotkeys shortcuts",
)
def keys(board: Screen, words: Words) -> None:
    board.pager = KeySheet(board)


@command(
    "blank",
    "Hide the screen until the same key is pressed again.",
    keys=(Key("z", "blank", enter=True),),
    scope="screen",
)
def blank(board: Screen, words: Words) -> None:
    board.blank = True


@command(
    "quit",
    "Leave. Everything is already saved.",
    keys=(Key("Q", "quit", enter=True),),
    scope="screen",
    found_by="exit",
)
def quit_(board: Screen, words: Words) -> None:
    board.desk.is_closing = True
    while board.jobs:  # a long recap may be on its way to a file
        board.work()
    board.remember_view()
    board.done = True


@command(
    "copy [players]",
    "Copy the last result, the open page or the log's row to your own clipboard, even over SSH. "
    "`players` copies the last thing that they saw.",
    keys=(Key("y", "copy", enter=True),),
    scope="screen",
    keywords=("players",),
)
def copy(board: Screen, words: Words) -> None:
    text = "\n".join(board.pager.lines) if board.pager else board.tab.copied() or board.result
    if words.flag("players"):
        told = (
            entry.public
            for entry in reversed(board.campaign.tables[Entry].values())
            if entry.public
        )
        text = next(told, "")
    if not text:
        raise Refusal("There is nothing to copy yet.")
    if (size := len(text.encode())) > LONGEST_COPY:
        raise Refusal(
            f"At {size / 1e6:.1f} MB, that is too long to copy through a terminal. To write a "
            "file, use `:recap players FILE.md` or `:recap gm FILE.md`."
        )
    board.clipboard, board.copying = text, True
    board.say(
        f"Copied {count(len(text.splitlines()), 'line')}, if your terminal allows OSC 52.", "muted"
    )


@command(
    "theme [NAME]",
    "Pick a colour theme, seeing each as you go. It is remembered.",
    scope="screen",
    syntax="text",
    choices=lambda _: list(theme_files()),
    found_by="colour color dark light",
)
def theme(board: Screen, words: Words) -> None:
    if not words.raw:
        return board.ask("theme")
    name = choose(words.raw, theme_files(), "theme")
    board.chosen_theme = load_theme(name)
    board.desk.saves.memo.update(theme=name)
    return board.say(f"The theme is now {name}.")
