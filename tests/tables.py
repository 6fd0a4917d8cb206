"""Two ways to sit at a table: by lines, as `foresight run` does, and by keys, as the app does."""

import sys
from pathlib import Path

import pytest

from foresight_tui.campaign.entry import Entry
from foresight_tui.commands.campaigns import create
from foresight_tui.commands.desk import Desk
from foresight_tui.errors import Refusal
from foresight_tui.rules.ruleset import RULE_SETS
from foresight_tui.storage.saves import Saves
from foresight_tui.storage.store import Store
from foresight_tui.tui.board import Board
from foresight_tui.tui.frame import Frame
from foresight_tui.tui.terminal.keyboard import Keyboard
from tests.displays import Display

FORESIGHT = [sys.executable, "-m", "foresight_tui"]
FIXTURES = Path(__file__).parent / "fixtures"
ESC, UP, DOWN, RIGHT, LEFT, BACKSPACE = "\x1b", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x7f"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"


def keys_of(typed):
    """The events that the driver makes of raw terminal input."""
    keyboard = Keyboard()
    return [*keyboard.feed(typed.encode()), *keyboard.time_out()]


class Game:
    """Every die that a line does not give is rolled, from a fixed seed."""

    asks = False

    def __init__(self, folder, rules="current", sample=False, seed=1):
        self.saves = Saves(folder)
        self.folder = create(self.saves, "game", RULE_SETS[rules], sample)
        self.seed = seed
        self.restart()

    def restart(self):
        self.desk = Desk(self.saves, Store(self.folder), self.seed, self.asks)

    def run(self, *lines):
        """Returns the last line's JSON object."""
        for line in lines:
            reply = self.desk.run(line)
        return {"text": reply.text, **reply.data}

    def refuses(self, line):
        """Returns the reason, having checked that nothing changed."""
        before = self.desk.store.path.read_bytes(), self.state
        with pytest.raises(Refusal) as refusal:
            self.desk.run(line)
        assert (self.desk.store.path.read_bytes(), self.state) == before
        return str(refusal.value)

    @property
    def campaign(self):
        return self.desk.campaign

    @property
    def state(self):
        return {kind.__name__: dict(table) for kind, table in self.campaign.tables.items()}

    @property
    def log(self):
        return [entry["text"] for entry in self.run("log all")["entries"]]

    @property
    def rolls(self):
        """The rolls in the log's tail, oldest first."""
        return [entry.roll for entry in self.campaign.all(Entry).values() if entry.roll]

    def __getitem__(self, name):
        (id_,) = self.campaign.roster.matching(name)
        return self.campaign.characters[id_]


class Table(Game):
    """The app at 80x23, or at `board.size`. Like the app, it waits for the players' own dice."""

    asks = True

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.saves.memo.update(forecast="off")  # it would be played out after every key

    def restart(self):
        super().restart()
        self.board = Board(self.desk)
        self.board.start()
        self.board.size = (80, 23)
        self.frame = Frame(self.board)

    def type(self, keys, slowly=False):
        """Raw terminal input, in one burst unless `slowly`, when each key is drawn."""
        self.apply(keys_of(keys), slowly)
        return self.screen

    def apply(self, events, slowly=False):
        for event in events:
            if hasattr(event, "text"):
                self.frame.paste(event.text)
            elif hasattr(event, "key"):
                self.frame.press(event.character if event.is_printable else event.key)
            if slowly or self.board.editing:  # keys to come wait until the editor has closed
                Display.of(self.frame, self.board.size)
        while self.board.work():
            pass

    @property
    def screen(self):
        return Display.of(self.frame, self.board.size).text

    def row(self, text):
        """The first row of the screen that holds this text."""
        return next(line for line in self.screen.splitlines() if text in line)


def modifiers(result):
    """The lines that count in a task's JSON object, by name."""
    return {each["name"]: each["value"] for each in result["modifiers"] if each["on"]}


def dice_of(game):
    return [roll.die for roll in game.rolls]
