"""Plain ForeSight tasks, alone or as a party."""

from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.abilities import has_ability
from foresight_tui.campaign.character import Character, FirstCharacter, Skill
from foresight_tui.campaign.effects import effect_modifiers
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.named_result import NamedResult
from foresight_tui.campaign.penalties import task_for
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.game.events import Absent, Event, Rolled, Warned
from foresight_tui.game.exhaustion import pushed
from foresight_tui.game.fitness import warn_if_unfit
from foresight_tui.game.game import Action, Game
from foresight_tui.game.terms import Bare, is_private, on_terms, with_bare_score
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.quality import Quality, random_quality
from foresight_tui.rules.foresight.task import Roll, Task, time_taken
from foresight_tui.text import fold

SPOILED_FOR = 30  # log entries


class Attempt(Struct, frozen=True, omit_defaults=True):
    """Who tries what. With nobody, it is a bare Score."""

    who: int = 0
    ability: str = ""
    bare: Bare | None = None
    terms: Terms = NO_TERMS

    def task(self, game: Game, lenient: bool = False) -> Task:
        warn_if_unfit(game, self.who)
        if self.who:
            roller = game.character(self.who)
            if not (self.bare or has_ability(game, roller, self.ability)):
                raise Absent
            plain = task_for(game, roller, self.ability)
        else:
            plain = Task(0, 0).plus(*effect_modifiers(game, 0), *game.scene.pins)
        return on_terms(game, with_bare_score(plain, self.bare), self.terms, lenient)


class TaskRolled(Rolled, frozen=True):
    pass


class GrewFamiliar(Event, frozen=True):
    who: int
    trait: str
    value: int


class RollTask(Action, frozen=True):
    attempt: Attempt
    push: str | None = None  # the track, or empty for the usual one
    result_name: str = ""

    rolls = repeats = True

    def play(self, game: Game) -> None:
        with pushed(game, self.attempt.task(game), self.push) as task:
            if _is_spoiled(game, task):
                game.emit(Warned("spoiled"))
            roll = game.roll(task)
            game.emit(TaskRolled(roll, main=True))
        grow_familiar(game, roll)
        if self.result_name:
            known = {fold(result.name): result.id for result in game.all(NamedResult).values()}
            id_ = known.get(fold(self.result_name)) or game.new_id(NamedResult)
            game.put(NamedResult(id_, self.result_name, roll.quality, is_private(game, roll.task)))


def _is_spoiled(game: Game, task: Task) -> bool:
    if not game.edition.botch_spoils or not task.who:
        return False
    for entry in islice(reversed(game.tables[Entry].values()), SPOILED_FOR):
        roll = entry.roll
        if isinstance(roll, Roll) and (roll.task.who, roll.task.ability) == (
            task.who,
            task.ability,
        ):
            return bool(entry.main) and roll.quality is Quality.BOTCH
    return False


def grow_familiar(game: Game, roll: Roll) -> None:
    roller = game.characters.get(roll.task.who)
    if not isinstance(roller, FirstCharacter) or roll.quality > Quality.GOOD:
        return
    for trait in roller.traits:
        if trait.kind == "familiarity" and trait.value < 0 and roll.task.counts(trait.name):
            roller = game.put(roller.with_trait(replace(trait, value=trait.value + 1)))
            game.emit(GrewFamiliar(roller.id, trait.name, trait.value + 1))


class PartyOdds(Event, frozen=True):
    tasks: list[Task]


class PartyRolled(Rolled, frozen=True):
    seconds: int  # the whole party's, on its first roll

    is_the_try = True


class RollParty(Action, frozen=True):
    attempts: tuple[Attempt, ...]

    rolls = repeats = True

    def play(self, game: Game) -> None:
        tasks = [attempt.task(game, lenient=True) for attempt in self.attempts]
        game.foresee(lambda: PartyOdds(tasks))
        rolls = [game.roll(task) for task in tasks]
        best = min(rolls, key=lambda roll: roll.quality)
        # They work side by side, so the party takes as long as its slowest.
        slowest = max(time_taken(roll.task, roll.quality, game.edition) for roll in rolls)
        for roll in rolls:
            game.emit(PartyRolled(roll, slowest if roll is rolls[0] else 0, main=roll is best))
            grow_familiar(game, roll)


class RollerNamed(Event, frozen=True):
    entry: int
    bare: Task
    named: Task


class NameRoller(Action, frozen=True):
    """Makes an NPC of a bare Score in the log."""

    entry: int
    name: str
    ability: str

    @property
    def follows(self) -> int:
        return self.entry

    def play(self, game: Game) -> None:
        entry = game.get(Entry, self.entry)
        if not isinstance(entry.roll, Roll):
            raise Absent
        bare, npc = entry.roll.task, game.blank(game.new_id(Character), self.name)
        if self.ability in game.book.attributes:
            game.put(replace(npc, attributes={self.ability: bare.score}))
        else:
            game.put(replace(npc, skills={self.ability: Skill(score=bare.score, bef=bare.bef)}))
        if not bare.who:
            named = replace(bare, who=npc.id, name=npc.name, ability=self.ability)
            game.change(entry, roll=replace(entry.roll, task=named))
            game.emit(RollerNamed(entry.id, bare, named))


class QualityRolled(Event, frozen=True):
    die: int
    quality: Quality


class RollQuality(Action, frozen=True):
    rolls = True

    def play(self, game: Game) -> None:
        die = game.cup.throw(DieName("main"), 10)
        game.emit(QualityRolled(die, random_quality(die)))
