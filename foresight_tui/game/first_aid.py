"""A roll to keep a wounded patient from getting worse."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import is_dead, is_unfit, with_wounds
from foresight_tui.campaign.knowledge import as_known, shows_numbers
from foresight_tui.campaign.penalties import task_for
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.game.events import Absent, Event, Rolled, Warned
from foresight_tui.game.fitness import warn_if_unfit
from foresight_tui.game.game import Action, Game
from foresight_tui.game.secrets import alter
from foresight_tui.game.terms import Bare, on_terms, with_bare_score
from foresight_tui.rules.foresight import first_aid
from foresight_tui.rules.foresight.first_aid import LEVELS, Result, is_medical, wound_penalty
from foresight_tui.rules.foresight.task import Modifier, Task, chances_of, odds_of


def needs_aid(campaign: Campaign, patient: Character) -> bool:
    return bool(patient.wounds) and not patient.machine and not is_dead(campaign, patient)


def _field_and_kit(medic: Character, terms: Terms) -> Iterator[Modifier]:
    """The best of each that they have, unless the GM has named it already."""
    named = {modifier.name for modifier in terms.modifiers}
    fields = [each for each in medic.traits if each.kind in ("field", "familiarity")]
    fields = [each for each in fields if is_medical(each.name)] or [
        each for each in fields if each.kind == "field" and each.name in named
    ]
    kits = [each for each in medic.traits if each.kind == "gear" and is_medical(each.name)]
    if not fields:
        yield Modifier("no medical field", first_aid.NO_FIELD)
    for traits in (fields, kits):
        if traits and not any(each.name in named for each in traits):
            best = max(traits, key=lambda each: each.value)
            yield Modifier(best.name, best.value)


def _task(
    campaign: Campaign, medic: Character | None, patient: Character, ability: str, terms: Terms
) -> Task:
    """A bare Score is taken to be a medic's, with whatever kit they have."""
    task = Task(0, 0).plus(*campaign.scene.pins)
    if medic:
        task = task_for(campaign, medic, ability).plus(*_field_and_kit(medic, terms))
    penalty = wound_penalty(patient.wounds)
    untold = penalty - wound_penalty(as_known(campaign, patient).wounds)
    task = task.plus(Modifier("patient's wounds", penalty, untold))
    return replace(task, seconds=first_aid.BASE_TIME, veiled=not shows_numbers(patient))


def best_medic(campaign: Campaign, patient: Character) -> Character | None:
    """Of those in the party who can act, the patient included."""

    def chance(medic: Character) -> int:
        task = _task(campaign, medic, patient, first_aid.ABILITY, NO_TERMS)
        return odds_of(task, campaign.edition).sc

    fit = (pc for pc in campaign.party if not is_unfit(campaign, pc))
    return max(fit, key=lambda pc: (chance(pc), pc is not patient), default=None)


class AidOdds(Event, frozen=True):
    task: Task
    patient: int
    results: dict[Result, Fraction]


class AidRolled(Rolled, frozen=True):
    patient: int
    result: Result


class Aided(Event, frozen=True):
    who: int
    secret: bool


class Aid(Action, frozen=True):
    medic: int  # nobody, for a bare Score
    patient: int
    ability: str = first_aid.ABILITY
    bare: Bare | None = None
    terms: Terms = NO_TERMS

    rolls = repeats = True

    def play(self, game: Game) -> None:
        patient = game.character(self.patient)
        # A refusal would tell a player that the patient has secretly died or mended.
        if not (needed := needs_aid(game, patient)) and not self.by:
            raise Absent
        medic = game.character(self.medic) if self.medic else None
        plain = with_bare_score(_task(game, medic, patient, self.ability, self.terms), self.bare)
        warn_if_unfit(game, self.medic)
        if patient.stable:
            game.emit(Warned("already stable", patient.id))
        roll = game.roll(on_terms(game, plain, self.terms), odds=lambda t: _odds(game, t, patient))
        result = first_aid.result_of(roll.quality, roll.task.needs, patient.stable)
        result = result if needed else "no change"
        game.emit(AidRolled(roll, patient.id, result, main=True))
        if result != "no change":
            after = with_wounds(game, patient, patient.wounds + LEVELS[result])
            unknown = result != "worse" and not as_known(game, patient).wounds
            secret = roll.task.secret or unknown
            alter(game, after if result == "worse" else after.stabilised(), secret)
            game.emit(Aided(patient.id, secret))


def _odds(game: Game, task: Task, patient: Character) -> AidOdds:
    results = dict.fromkeys(LEVELS, Fraction(0))
    for quality, chance in chances_of(task, game.edition).items():
        results[first_aid.result_of(quality, task.needs, patient.stable)] += chance
    return AidOdds(task, patient.id, results)
