"""Convalescence and treatment."""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character, CurrentCharacter, FirstCharacter
from foresight_tui.campaign.condition import is_dead, with_wounds
from foresight_tui.campaign.knowledge import as_known, untold_harm
from foresight_tui.game.events import Event, Rolled, Warned
from foresight_tui.game.game import Action, Game
from foresight_tui.game.secrets import alter
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.durations import DAY
from foresight_tui.rules.foresight.task import odds_of
from foresight_tui.rules.foresight.wounds import CRITICAL


class CameRound(Event, frozen=True):
    who: int


class WoundChanged(Event, frozen=True):
    who: int


class Convalesced(Rolled, frozen=True):
    was: int  # the wound level
    change: int
    delay: int  # seconds until the change comes


def _can_recover(game: Game, character: Character) -> bool:
    return odds_of(game.combat.convalescence_task(character), game.edition).sc > 0


def follow_course(game: Game, character: Character) -> bool:
    """Apply whatever falls due that needs no roll. Returns whether there was anything."""
    if isinstance(character, FirstCharacter) and 0 < character.stunned_until <= game.scene.clock:
        alter(game, character.with_senses("clear"))
        game.emit(CameRound(character.id))
    elif is_dead(game, character) or not character.wounds:
        game.change(character, mends_at=0, course=())
    elif character.course:
        rest = replace(character, course=character.course[1:])
        alter(game, with_wounds(game, rest, character.wounds + character.course[0][1]))
        game.emit(WoundChanged(character.id))
    elif character.stable and not _can_recover(game, character):
        # No roll could change anything, so there is none. Their sheet may change by tomorrow.
        game.change(character, mends_at=game.scene.clock + DAY)
    else:
        return False
    return True


def convalesce(game: Game, die: DieName) -> bool:
    """Returns whether they are left in danger, so that the GM will want the clock stopped."""
    character, clock = game.character(die.who), game.scene.clock
    if not character.wounds or is_dead(game, character):
        return False
    secret = untold_harm(game, character.id)
    roll = game.roll(replace(game.combat.convalescence_task(character), secret=secret), die)
    change, delay = game.combat.convalescence(character, roll)
    if character.stable:
        change = min(change, 0)
    if delay:
        after = game.change(character, course=((clock + delay, change),))
    else:
        waited = replace(character, mends_at=clock + game.book.track.interval(character.wounds))
        after = with_wounds(game, waited, character.wounds + change)
        alter(game, after, roll.task.secret and change > 0)
    game.emit(Convalesced(roll, character.wounds, change, delay))
    return after.wounds >= CRITICAL and not after.stable


class Treated(Event, frozen=True):
    who: int
    worst: bool
    secret: bool  # the players know of no wound


class Treat(Action, frozen=True):
    """The GM's overrule: no roll is made."""

    who: tuple[int, ...]
    levels: int = 1
    worst: bool = False  # it is the convalescence penalty that is treated

    def play(self, game: Game) -> None:
        for patient in map(game.character, self.who):
            secret = not as_known(game, patient).wounds
            if not patient.wounds:
                game.emit(Warned("not wounded", patient.id))
            elif not self.worst:
                alter(game, with_wounds(game, patient, patient.wounds - self.levels))
                game.emit(Treated(patient.id, False, secret))
            elif (worst := patient.of(CurrentCharacter).worst) > patient.wounds:
                soonest = game.scene.clock + game.book.track.interval(patient.wounds)
                worst = max(patient.wounds, worst - self.levels)
                game.change(patient, worst=worst, mends_at=min(patient.mends_at, soonest))
                game.emit(Treated(patient.id, True, secret))
            else:
                game.emit(Warned("at worst", patient.id))
