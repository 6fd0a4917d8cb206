"""1986: where a grenade lands, and what its blast does there."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.owed import Blow
from foresight_tui.game.combat.first.action_points import part_of
from foresight_tui.game.combat.hit import Unwounded
from foresight_tui.game.combat.several_hits import Outcomes, stray_hit, stray_odds
from foresight_tui.game.events import Event
from foresight_tui.game.game import Game
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.first import grenades
from foresight_tui.rules.foresight.first.fire import jams
from foresight_tui.rules.foresight.first.gear import FirstWeapon
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll, Task, odds_of


class Dud(Event, frozen=True):
    weapon: str


class Landed(Event, frozen=True):
    weapon: str
    blow: Blow  # as it would be at no distance, and with a DC of 0 if the GM has given none
    metres: int | None  # from the target, unless it was dropped


class GrenadeOdds(Event, frozen=True):
    task: Task
    weapon: str
    blow: Blow
    landings: dict[int | None, Fraction]  # as in Landed
    dud: Fraction
    outcomes: Outcomes  # for the target, if there is a DC


def _blast(game: Game, task: Task, blow: Blow, metres: int | None) -> Blow | None:
    """What reaches its target, if anything does."""
    if metres is None or not blow.hit.dc:
        return None
    said = (posture for posture in grenades.POSTURE_DC if task.counts(posture))
    posture = next(said, part_of(game, blow.target).posture)
    dc = grenades.blast_dc(
        blow.hit.dc, metres, posture, task.counts("indoors"), task.counts("fragmentation")
    )
    return replace(blow, hit=replace(blow.hit, dc=dc)) if dc >= 0 else None


def go_off(
    game: Game, weapon: FirstWeapon, blow: Blow, roll: Roll, also: Sequence[int], short: int
) -> int:
    """Returns the wounds dealt. The others stand beside the target."""
    if jams(roll.die, weapon.jam):
        game.emit(Dud(weapon.name))
        return 0
    wide = roll.quality is Quality.FAILURE
    d6 = game.cup.throw(DieName("scatter"), grenades.SCATTER_DIE) if wide else 0
    metres = grenades.metres_off(roll.quality, d6, short)
    game.emit(Landed(weapon.name, blow, metres))
    victims = dict.fromkeys((blow.target, *also))
    blasts = (_blast(game, roll.task, replace(blow, target=who), metres) for who in victims)
    return sum(stray_hit(game, blast) for blast in blasts if blast)


def grenade_odds(
    game: Game, weapon: FirstWeapon, blow: Blow, task: Task, short: int
) -> GrenadeOdds:
    faces = enumerate(odds_of(task, game.edition).spread.faces, 1)
    live = [quality for die, quality in faces if not jams(die, weapon.jam)]
    sides = range(1, grenades.SCATTER_DIE + 1)
    ways = Counter(grenades.metres_off(quality, d6, short) for quality in live for d6 in sides)
    landings = {metres: Fraction(n, 100 * len(sides)) for metres, n in ways.items()}
    dud = 1 - Fraction(len(live), 100)
    outcomes: Outcomes = defaultdict(Fraction, {Unwounded.MISS: dud})
    for metres, chance in landings.items():
        blast = _blast(game, task, blow, metres)
        for grade, share in (stray_odds(game, blast) if blast else {Unwounded.MISS: 1}).items():
            outcomes[grade] += chance * share
    possible = {grade: chance for grade, chance in sorted(outcomes.items()) if chance}
    return GrenadeOdds(task, weapon.name, blow, landings, dud, possible if blow.hit.dc else {})
