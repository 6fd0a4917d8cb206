"""Runs lines against one campaign's store. The app and `foresight run` both sit at it."""

from collections.abc import Callable, Generator
from random import Random

from msgspec.structs import replace

from foresight_tui.campaign.history import Recipe, Step, patches_of, step_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.core.dice import Dice
from foresight_tui.commands.core.merging import merged
from foresight_tui.commands.core.play import Foreseen, Outlook, Play, Reply
from foresight_tui.commands.core.registry import Command, find
from foresight_tui.commands.core.words import read_die
from foresight_tui.errors import Refusal
from foresight_tui.rules.procedures.catalogue import Catalogue, shipped
from foresight_tui.storage.saves import Saves, config_folder
from foresight_tui.storage.store import Store
from foresight_tui.text import clean

LONGEST_LINE = 4000
Work = Generator[float, None, Reply]  # yields how much of it is done


def perform(play: Play, command: Command, text: str) -> None:
    if reason := command.why_not(play):
        raise Refusal(reason)
    words = command.parse(text)
    words.rejoin(lambda name: play.roster.matching(name))
    for name, sides in command.dice.items():
        if (faces := words.option(name)) is not None:
            play.dice.typed[name] = [read_die(face, sides) for face in faces.split(",")]
    command.handler(play, words)
    words.finish(f"It goes: {command.form}")
    play.reply.tab = play.reply.tab or command.shows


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
        self.asks = asks
        self.selected = 0  # the character under the app's cursor
        self.random = Random(seed)
        self._idle_random = Random(0)  # previews must not disturb a seeded game
        self._catalogue: Catalogue | None = None

    @property
    def campaign(self) -> Campaign:
        return self.store.campaign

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
            with self.store.transaction():
                return self.play(f"{command.name} {text}")
        words = command.parse(text)
        outcome = command.handler(self, words)
        reply: Reply = outcome if isinstance(outcome, Reply) else (yield from outcome)
        return reply

    def new_play(self, campaign: Campaign | None = None, recipe: Recipe | None = None) -> Play:
        """With a recipe, it has the dice and the circumstances of that earlier command."""
        campaign = campaign or self.campaign
        if recipe is None:
            return Play(campaign, Dice(self.random), self.catalogue, self.selected, self.asks)
        dice = Dice(self.random, recipe.dice)
        play = Play(campaign, dice, self.catalogue, recipe.selected, recipe.asks)
        play.origin, play.kept_ids = recipe.origin, list(recipe.ids)
        return play

    def play(self, line: str, selected: int = 0) -> Reply:
        """Inside a transaction."""
        play = self.new_play()
        play.selected = selected or play.selected
        command, text = find(line, play.rules)
        perform(play, command, text)
        recipe = self._continued(play)
        if command.amends and play.entries and not recipe:
            recipe = Recipe(
                play.origin,
                line,
                play.selected,
                play.asks,
                play.dice.thrown,
                tuple(play.ids),
                tuple(play.entries),
            )
        return self.commit(play, recipe)

    def act(self, handler: Callable[[Play], None]) -> Reply:
        """For a desk command that goes on to change the game."""
        with self.store.transaction():
            play = self.new_play()
            handler(play)
            return self.commit(play, None)

    def commit(self, play: Play, recipe: Recipe | None) -> Reply:
        if patches := patches_of(play):
            step = step_of(play.lines[0][:120] if play.lines else "", play.origin, patches, recipe)
            self.store.commit(play, (*self.store.undo, step), ())
        play.reply.text = "\n".join((*play.lines, *dict.fromkeys(play.afterword)))
        return play.reply

    def last_rolled(self) -> Step | None:
        return next((step for step in reversed(self.store.undo) if step.recipe), None)

    def preview(self, line: str, play: Play | None = None) -> Outlook | None:
        """The odds of a line, from the very handler that would roll it."""
        command, text = find(line, self.campaign.rules)
        if command.foresees:
            return command.foresees(self, text)
        if not command.previews:
            return None
        play = play or self.new_play()
        play.previewing, play.dice.random = True, self._idle_random
        try:
            perform(play, command, text)
        except Foreseen as foreseen:
            return foreseen.outlook
        return None

    def _continued(self, play: Play) -> Recipe | None:
        """The last roll's recipe, if this command settled a roll that it was owed."""
        step = self.last_rolled() if play.sequels else None
        recipe = earlier = step.recipe if step else None
        for sequel in play.sequels:
            if recipe and sequel.origin == recipe.origin:
                recipe = replace(
                    recipe,
                    line=merged(recipe.line, sequel.words, play.rules),
                    dice={**recipe.dice, **sequel.dice},
                    entries=(*recipe.entries, *sequel.entries),
                )
        return None if recipe is earlier else recipe
