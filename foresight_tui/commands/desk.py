"""Runs lines against one campaign's store. The app and `foresight run` both sit at it."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from itertools import takewhile
from random import Random

from msgspec.structs import replace

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.history import Step, decoded, packed, patches_of, step_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.parsing.groups import refuse_short_range
from foresight_tui.commands.parsing.modifiers import remembered
from foresight_tui.commands.play import Play
from foresight_tui.commands.purpose import take_purpose
from foresight_tui.commands.registry import Command, find
from foresight_tui.commands.words import Line, Words, read_die
from foresight_tui.errors import Refusal
from foresight_tui.game.events import Absent, Foreseen
from foresight_tui.game.scene import Remember
from foresight_tui.rules.procedures.catalogue import Catalogue, shipped
from foresight_tui.storage.saves import Saves, config_folder
from foresight_tui.storage.store import Store
from foresight_tui.text import clean, quote, shortened
from foresight_tui.wording.reply import Outlook, Reply
lazy from foresight_tui.wording.seats import rolled_alike

LONGEST_LINE = 4000
LONGEST_LABEL = 120
TIME_TO_NOTICE = 1.0  # seconds
type Work = Generator[float, None, Reply]  # yields how much of it is done


def read_line(play: Play, command: Command, text: str) -> Words:
    """Its purpose and its named dice go to the play, and the rest is for the handler."""
    if command.syntax == "roll" and command.previews:
        options = (*command.options, *command.dice)
        text, play.purpose = take_purpose(text, options, command.usage, command.keywords)
    words = command.parse(text)
    words.line = Line(command.reserved(play.campaign))
    words.rejoin(lambda name: play.campaign.roster.matching(name))
    if "WHO …" in command.usage or "DIE …" in command.usage:
        refuse_short_range(play.campaign, words.left)
    for name, sides in command.dice.items():
        if (faces := words.option(name)) is not None:
            play.typed[name] = [read_die(face, sides) for face in faces.split(",")]
    return words


def perform(play: Play, command: Command, text: str) -> None:
    if reason := command.why_not(play.campaign):
        raise Refusal(reason)
    words = read_line(play, command, text)
    with all_present():
        command.handler(play, words)
    words.finish(f"It goes: {command.form}")
    finish_line(play, words)
    play.reply.tab = play.reply.tab or command.shows


def finish_line(play: Play, words: Words) -> None:
    """Remember the modifiers that it named, and say which of its words did not count."""
    for earlier, later in words.line.overruled.items():
        play.report.afterword.append(f"Took {quote(later)} in place of {quote(earlier)}.")
    known = remembered(play.campaign)
    if fresh := [each for each in words.line.named if known.get(each.name) != each.value]:
        play.do(Remember(tuple(fresh)))


@contextmanager
def all_present() -> Iterator[None]:
    try:
        yield
    except Absent as absent:
        raise Refusal("Someone or something that this needs is no longer there.") from absent


def finished(work: Work) -> Reply:
    try:
        while True:
            next(work)
    except StopIteration as end:
        reply: Reply = end.value
        return reply


class Desk:
    def __init__(self, saves: Saves, store: Store, seed: int | None, asks: bool = False) -> None:
        self.saves = saves
        self.store = store
        self.asks = asks  # it has a screen, and waits for the players' own dice
        self.seat = 0  # the PC whose player sits at it, or else the GM
        self.selected = 0  # the character under the app's cursor
        self.is_closing = False  # so work that writes nothing may as well stop
        self.random = Random(seed)
        self._idle_random = Random(0)  # previews must not disturb a seeded game
        self._catalogue: Catalogue | None = None
        self._shown = self._latest()
        self._news: tuple[float, Step | None] | None = None  # when it came, and what
        self.typing_since = 0.0  # while the app has a line open

    @property
    def campaign(self) -> Campaign:
        return self.store.campaign

    @property
    def last_roll_shown(self) -> Entry | None:
        log = self.campaign.all(Entry)
        return next(
            filter(None, (log.get(step.rolled) for step in reversed(self.store.undo))), None
        )

    def last_rolled(self) -> Entry:
        if entry := self.last_roll_shown:
            return entry
        raise Refusal("Nothing has been rolled lately. `task` rolls something.")

    def catalogue(self) -> Catalogue:
        if self._catalogue is None:
            self._catalogue = shipped()
            for path in sorted((config_folder() / "procedures").glob("*.toml")):
                try:
                    text = path.read_bytes()
                except OSError as error:
                    problems = (*self._catalogue.problems, f"{path.name}: {error.strerror}")
                    self._catalogue = replace(self._catalogue, problems=problems)
                else:
                    self._catalogue = self._catalogue.extended(clean(path.name), text)
        return self._catalogue

    def run(self, line: str) -> Reply:
        return finished(self.start(line))

    def start(self, line: str) -> Work:
        if len(line) > LONGEST_LINE:
            raise Refusal(f"A line can have at most {LONGEST_LINE:,} characters.")
        command, text = find(clean(line), self.campaign.rules)
        if command.scope == "game":
            return self.act(lambda play: perform(play, command, text))
        outcome = command.handler(self, command.parse(text))
        reply: Reply = outcome if isinstance(outcome, Reply) else (yield from outcome)
        return reply

    def new_play(self, campaign: Campaign | None = None, previewing: bool = False) -> Play:
        random = self._idle_random if previewing else self.random
        play = Play(campaign or self.campaign, random, self.catalogue, self.selected, self.asks)
        play.game.previewing = previewing
        return play

    def act(self, handler: Callable[[Play], None]) -> Reply:
        with self.store.transaction(), all_present():
            play = self.new_play()
            handler(play)
            return self.commit(play)

    def commit(self, play: Play, rolled: int = 0) -> Reply:
        """Inside a transaction. `rolled` is the entry that was amended, which `undo` will name."""
        game = play.game
        lines = play.report.said(game)
        headline = game.all(Entry)[rolled].text if rolled else lines[0] if lines else ""
        if patches := patches_of(game, game.before):
            rolls = [e for id_ in play.report.entries if (e := game.all(Entry)[id_]).rolled]
            last = [entry for entry in rolls if entry.move == rolls[-1].move]
            rolled = rolled or next((e.id for e in last if e.main), last[0].id if last else 0)
            label, moves = shortened(headline, LONGEST_LABEL), packed(game.moves)
            step = replace(step_of(label, game.moves[0].id, patches, moves, rolled), by=self.seat)
            self.store.commit(game, (*self.store.undo, step), ())
            self.own_change()
        play.reply.text = "\n".join(lines)
        return play.reply

    def foresee(self, play: Play, handler: Callable[[Play], None]) -> Outlook | None:
        try:
            with all_present():
                handler(play)
        except Foreseen as foreseen:
            return play.report.outlook(foreseen.odds)
        return None

    def preview(self, line: str) -> Outlook | None:
        """The odds of a line, from the very action that would roll it."""
        command, text = find(line, self.campaign.rules)
        if command.foresees:
            return command.foresees(self, text)
        if not command.previews:
            return None
        return self.foresee(self.new_play(previewing=True), lambda p: perform(p, command, text))

    def _latest(self) -> tuple[object, tuple[int, ...]]:
        tops = (steps[-1].serial if steps else 0 for steps in (self.store.undo, self.store.redo))
        return self.store, tuple(tops)

    def own_change(self) -> None:
        self._shown, self._news = self._latest(), None

    def catch_up(self) -> str:
        """What the screen should say, if a seat or another copy has acted since it last did."""
        shown, self._shown = self._shown, self._latest()
        if shown == self._shown or shown[0] is not self.store:
            return ""
        step = self.store.undo[-1] if self.store.undo else None
        self._news = time.monotonic(), step
        if not (step and step.by):
            last = step.label if step else "none"
            return f"Changed from another copy. The last change is now: {last}"
        log, made = self.campaign.all(Entry), decoded(step.patches).get("log", ())
        lines = [log[id_].text for id_ in sorted(made) if id_ in log] or [step.label]
        if step.rolled in log and (others := rolled_alike(self._latest_from_seats())):
            lines.append(others)
        return "\n".join(lines)

    def _latest_from_seats(self) -> list[Entry]:
        """Each seat's latest roll since the GM last acted, newest first."""
        log, latest = self.campaign.all(Entry), dict[int, Entry]()
        for step in takewhile(lambda each: each.by, reversed(self.store.undo)):
            if step.rolled in log:
                latest.setdefault(step.by, log[step.rolled])
        return [*latest.values()]

    def _unnoticed(self) -> tuple[float, Step | None] | None:
        """Another's change, which came too late for the GM to have meant it."""
        began = self.typing_since or time.monotonic()
        return self._news if self._news and self._news[0] > began - TIME_TO_NOTICE else None

    @property
    def just_answered(self) -> bool:
        """Whether a player has this moment made a roll that was owed."""
        news = self._unnoticed()
        return bool(news and news[1] and "owed" in decoded(news[1].patches))

    def check_shown(self) -> None:
        """For a key that acts on the last change, which must be one that the GM has taken in."""
        if not self.asks:
            return
        self.catch_up()
        if news := self._unnoticed():
            self._news, step = None, news[1]
            who = "A player" if step and step.by else "Another copy"
            last = quote(step.label) if step else "none"
            raise Refusal(f"{who} has just acted, and the last change is now {last}. Try again.")
