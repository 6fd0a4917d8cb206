"""Pain rolls, and the rolls to get over them."""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import is_helpless
from foresight_tui.campaign.knowledge import as_known
from foresight_tui.campaign.owed import Pain, Recovery, RecoveryKind
from foresight_tui.campaign.penalties import toughness_task
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.game.events import Absent, Event, Rolled
from foresight_tui.game.game import Action, Game
from foresight_tui.game.secrets import alter
from foresight_tui.game.terms import on_terms
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight import wounds
from foresight_tui.rules.foresight.task import Task
from foresight_tui.rules.foresight.wounds import Senses


class OwedOdds(Event, frozen=True):
    task: Task
    pending: Pain | Recovery


class PainRolled(Rolled, frozen=True):
    senses: Senses  # what the roll calls for, whatever state they were in
    location: str


class Recovered(Rolled, frozen=True):
    kind: RecoveryKind
    was: Senses


def feels_pain(game: Game, character: Character) -> bool:
    numb = character.machine or character.senses == "unconscious"
    return not numb and not is_helpless(game, character)


def call_for_pain(game: Game, die: DieName, pain: Pain, wounded: bool) -> None:
    """Where it hurts matters only if there is a wound."""
    if not wounded:
        pain = replace(pain, location="")
    if feels_pain(game, game.characters[die.who]) and not game.waits_for(die, pain):
        roll_pain(game, die, pain)


def roll_pain(game: Game, die: DieName, pain: Pain) -> None:
    character = game.characters[die.who]
    if not feels_pain(game, character):
        return
    task = replace(toughness_task(game, character, pain.toughness), secret=pain.secret)
    roll = game.roll(task, die, lambda task: OwedOdds(task, pain))
    senses = game.combat.after_pain(character, roll, pain.location)
    alter(game, replace(character, senses=wounds.worse(character.senses, senses)), roll.task.secret)
    game.emit(PainRolled(roll, senses, pain.location))


def recoveries_due(game: Game, character: Character) -> list[RecoveryKind]:
    """The rolls that open a turn."""
    if character.machine or is_helpless(game, character):
        return []
    return game.combat.recoveries_due(character)


def is_due(game: Game, character: Character, kind: RecoveryKind) -> bool:
    return kind in recoveries_due(game, character) or kind == character.senses == "shaken"


def call_for_recovery(game: Game, who: int, kind: RecoveryKind) -> None:
    if is_due(game, game.characters[who], kind):
        die = game.cup.next("recovery", who)
        if not game.waits_for(die, Recovery(kind)):
            roll_recovery(game, die, kind)


def roll_recovery(
    game: Game, die: DieName, kind: RecoveryKind, ability: str = "", terms: Terms | None = None
) -> None:
    """Only a roll that the GM called for has terms."""
    character = game.characters[die.who]
    if not is_due(game, character, kind):
        return
    task = replace(
        toughness_task(game, character, ability),
        needs=int(game.combat.recovery_bar(character)),
        # The players have no reason to expect it, if a secret roll led to it.
        secret=not is_due(game, as_known(game, character), kind),
    )
    task = on_terms(game, task, terms or NO_TERMS)
    roll = game.roll(task, die, lambda task: OwedOdds(task, Recovery(kind)))
    senses = game.combat.after_recovery(character, kind, roll)
    alter(game, replace(character, senses=senses), roll.task.secret)
    game.emit(Recovered(roll, kind, character.senses, main=terms is not None))


def own_recovery(game: Game, character: Character) -> RecoveryKind | None:
    """The roll against the state that they are in, if there is one."""
    kind = character.senses
    return kind if kind != "clear" and is_due(game, character, kind) else None


class Recover(Action, frozen=True):
    who: int
    ability: str = ""
    terms: Terms = NO_TERMS

    rolls = True

    def play(self, game: Game) -> None:
        if not (kind := own_recovery(game, game.character(self.who))):
            raise Absent
        roll_recovery(game, DieName("main", self.who), kind, self.ability, self.terms)
