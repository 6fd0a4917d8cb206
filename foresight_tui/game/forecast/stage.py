"""The real game, played once for each way that its dice can fall."""

from collections.abc import Callable, Generator, Hashable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.owed import OneRoll, Pain
from foresight_tui.campaign.scene import Scene
from foresight_tui.campaign.state import SCENE, Campaign, Tables, variant
from foresight_tui.campaign.terms import NO_DICE
from foresight_tui.game.dice import Cup
from foresight_tui.game.editions import EDITIONS
from foresight_tui.game.events import Event, TaskOdds, Warned
from foresight_tui.game.forecast.fighter import MARK, ME, Fighter
from foresight_tui.game.game import Game
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.first.fire import jams
from foresight_tui.rules.foresight.task import Roll, Task, odds_of, spread_of

type Counting[T] = Generator[None, None, T]  # pauses after each small piece of work
type Faces = tuple[tuple[int, float], ...]  # one face for each result, with that result's chance
_FIGHT = 3
_NEVER_THROWN = Random(0)


class Objection(Exception):
    """The game warned against an action before any die was thrown for it."""


class Dice(NamedTuple):
    """What tells one face of a die from another, beyond a roll's QR."""

    idle: frozenset[str]  # the dice that change nothing in a forecast
    jam: int = 0


@lru_cache(maxsize=1024)
def _faces_of_roll(chance: int, edition: Edition, jam: int) -> Faces:
    alike: dict[object, list[int]] = {}
    for face, quality in enumerate(spread_of(chance, edition).faces, 1):
        alike.setdefault((quality, jams(face, jam)), []).append(face)
    return tuple((faces[0], len(faces) / 100) for faces in alike.values())


class LoadedCup(Cup):
    """Shows the faces that it is given, and then notes each other way that a die could go."""

    def __init__(self, idle: frozenset[str], faces: tuple[int, ...], chance: float) -> None:
        super().__init__(NO_DICE, _NEVER_THROWN)
        self._idle, self._given = idle, faces
        self.shown: tuple[int, ...] = ()
        self.chance = chance
        self.results: Faces = ()  # of the roll in hand
        self.untried: list[tuple[tuple[int, ...], float]] = []

    def fresh(self, die: DieName, sides: int) -> int:
        results, self.results = self.results, ()
        if die.name in self._idle:
            return 1
        if len(self.shown) < len(self._given):
            face = self._given[len(self.shown)]
        else:
            (face, chance), *others = results or [(n, 1 / sides) for n in range(1, sides + 1)]
            self.untried += [((*self.shown, n), self.chance * its) for n, its in others]
            self.chance *= chance
        self.shown += (face,)
        return face


class Stage(Game):
    def __init__(
        self, campaign: Campaign, dice: Dice, faces: tuple[int, ...] = (), chance: float = 1
    ) -> None:
        super().__init__(campaign, EDITIONS[campaign.rules.id], _NEVER_THROWN)
        self._jam = dice.jam
        self.cup = self.loaded = LoadedCup(dice.idle, faces, chance)
        self.events: list[Event] = []
        self.heeds_warnings = False
        self.leaves_pain = False  # for the caller to count by itself
        self.pain: Pain | None = None

    def roll(
        self, task: Task, die: DieName | None = None, odds: Callable[[Task], Event] = TaskOdds
    ) -> Roll:
        jam = 0 if die else self._jam
        self.loaded.results = _faces_of_roll(odds_of(task, self.edition).sc, self.edition, jam)
        return super().roll(task, die, odds)

    def waits_for(self, die: DieName, pending: OneRoll) -> bool:
        if self.leaves_pain and isinstance(pending, Pain):
            self.pain = pending
            return True
        return False

    def emit(self, event: Event) -> None:
        if self.heeds_warnings and isinstance(event, Warned) and not self.loaded.shown:
            raise Objection
        self.events.append(event)
        self.hear(event)

    def fighter(self, was: Fighter) -> Fighter:
        """As the play has left them."""
        return replace(was, character=self.characters[ME], combatant=self.all(Combatant)[ME])


def every_way[H: Hashable](
    campaign: Campaign, dice: Dice, play: Callable[[Stage], H]
) -> Counting[dict[H, float]]:
    """The chance of each thing that `play` can return."""
    chances: dict[H, float] = {}
    untried: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    while untried:
        stage = Stage(campaign, dice, *untried.pop())
        cup = stage.loaded
        try:
            result = play(stage)
        finally:
            vars(stage).clear()  # its turns and combat refer back to it, which would keep it alive
        chances[result] = chances.get(result, 0) + cup.chance
        untried += cup.untried
        yield
    return chances


class Setting:
    """A campaign's rules, pins and house rules, with nobody in it."""

    def __init__(self, campaign: Campaign) -> None:
        self.empty = Campaign.empty(campaign.rules)
        self.empty.tables[Scene] = {SCENE: replace(campaign.scene, fight=_FIGHT)}
        self._fight = variant(campaign.rules, Fight)(_FIGHT, "")

    def holding(self, fighter: Fighter, mark: Fighter | None = None) -> Campaign:
        characters, combatants = {ME: fighter.character}, {ME: fighter.combatant}
        if mark:
            characters[MARK] = replace(mark.character, id=MARK)
            combatants[MARK] = replace(mark.combatant, id=MARK, who=MARK, side=1)
        fight = replace(
            self._fight,
            sides=(fighter.side, mark.side) if mark else (fighter.side,),
            order=tuple(combatants),
            round=fighter.round,
            turn=ME if fighter.acting else 0,
            effects=fighter.effects,
        )
        own: Tables = {Character: characters, Combatant: combatants, Fight: {_FIGHT: fight}}
        return Campaign(self.empty.rules, self.empty.tables | own, _FIGHT)
