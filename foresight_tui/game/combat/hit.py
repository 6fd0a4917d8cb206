"""A hit's way through defence, location and armour to wounds and pain, and the odds of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import with_wounds
from foresight_tui.campaign.owed import Blow, Pain
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.pain import call_for_pain
from foresight_tui.game.events import Event, Rolled
from foresight_tui.game.game import Game
from foresight_tui.game.secrets import alter
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight import damage, wounds
from foresight_tui.rules.foresight.damage import Harm
from foresight_tui.rules.foresight.gear import Protection
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Task, odds_of


class Unwounded(IntEnum):
    MISS = -4
    BLOCKED = -3
    NO_HARM = -2
    GRAZE = -1
    STUN = 0


type Grade = Unwounded | int  # or else that many wounds


def armour_at(campaign: Campaign, blow: Blow, location: str) -> tuple[str, Protection]:
    if blow.protection is not None:
        return "armour", blow.protection
    piece = damage.best_armour(campaign.characters[blow.target].armour, blow.hit.type, location)
    return (piece.name, piece.against(blow.hit.type)) if piece else ("", Protection())


def scale_of(campaign: Campaign, blow: Blow) -> int:
    return blow.scale or campaign.characters[blow.target].scale


def harm_of(game: Game, blow: Blow, location: str) -> Harm:
    protection = armour_at(game, blow, location)[1]
    return game.book.harm(blow.hit, blow.quality, protection, scale_of(game, blow), location)


def _locations(game: Game, blow: Blow) -> dict[str, int]:
    """The faces of the D10 that give each location, where it matters."""
    if not game.combat.by_location or game.characters[blow.target].machine:
        return {"": 10}
    faces = [damage.location_of(d10, blow.aimed_at) for d10 in range(1, 11)]
    return {location: faces.count(location) for location in faces}


def _landings(
    game: Game, blow: Blow, attack: Mapping[Quality, int]
) -> Iterator[tuple[Blow | None, int]]:
    """Each way that a hit can come through its defence, in ten-thousandths."""
    for quality, chance in attack.items():
        hit = replace(blow, quality=quality, guard=None)
        if blow.guard is None:
            yield hit, chance * 100
            continue
        guard = game.combat.guard_against(blow.guard, quality)
        for answer, its_chance in odds_of(guard, game.edition).spread.chances.items():
            yield game.combat.after_defence(hit, answer), chance * its_chance


def blow_odds(game: Game, blow: Blow, hits: Mapping[Quality, int]) -> dict[Grade, Fraction]:
    """`hits` is the percent chance of each QR that hits."""
    ways: dict[Grade, int] = defaultdict(int)
    ways[Unwounded.MISS] = (100 - sum(hits.values())) * 1000
    landings: dict[Blow | None, int] = defaultdict(int)
    for landed, chance in _landings(game, blow, hits):
        landings[landed] += chance
    locations = _locations(game, blow)
    for landed, chance in landings.items():
        for location, faces in locations.items() if chance else ():
            grade = _grade(harm_of(game, landed, location)) if landed else Unwounded.BLOCKED
            ways[grade] += chance * faces
    return {grade: Fraction(n, 100_000) for grade, n in sorted(ways.items()) if n}


def landing_odds(game: Game, blow: Blow, hits: Mapping[Quality, Fraction]) -> dict[Grade, Fraction]:
    """As `blow_odds`, where the chance of each QR is no whole percent."""
    odds: dict[Grade, Fraction] = defaultdict(Fraction)
    odds[Unwounded.MISS] = 1 - sum(hits.values(), Fraction(0))
    for quality, chance in hits.items():
        for grade, its_chance in blow_odds(game, blow, {quality: 100}).items():
            odds[grade] += chance * its_chance
    return {grade: chance for grade, chance in sorted(odds.items()) if chance}


def _grade(harm: Harm) -> Grade:
    if harm.wounds:
        return harm.wounds
    return Unwounded.STUN if harm.stuns else Unwounded.GRAZE if harm.pain else Unwounded.NO_HARM


class DefenceOdds(Event, frozen=True):
    task: Task
    blow: Blow
    outcomes: dict[Grade, Fraction]


class Defended(Rolled, frozen=True):
    blow: Blow
    left: Blow | None


class Struck(Event, frozen=True):
    blow: Blow
    location: str
    dice: tuple[int, ...]
    harm: Harm
    before: Character


def strike(game: Game, blow: Blow) -> int:
    """Returns the wounds dealt, so far as they are known yet."""
    if blow.guard is None:
        return land(game, blow)
    die = DieName("defence", blow.target)
    return 0 if game.waits_for(die, blow) else roll_defence(game, blow, die)


def roll_defence(game: Game, blow: Blow, die: DieName) -> int:
    assert blow.guard

    def odds(task: Task) -> Event:
        return DefenceOdds(task, blow, blow_odds(game, blow, {blow.quality: 100}))

    roll = game.roll(game.combat.guard_against(blow.guard, blow.quality), die, odds)
    left = game.combat.after_defence(blow, roll.quality)
    game.combat.defended(blow, roll)
    game.emit(Defended(roll, blow, left))
    return land(game, left) if left else 0


def land(game: Game, blow: Blow) -> int:
    target, location = game.character(blow.target), blow.aimed_at
    dice: tuple[int, ...] = ()
    if not target.machine and (game.combat.by_location or not blow.aimed_at):
        dice = (game.cup.throw(DieName("location", target.id, blow.nth), 10),)
        location = damage.location_of(dice[0], blow.aimed_at)
    harm = harm_of(game, blow, location)
    hurt = game.combat.marked(target, harm, location)
    if harm.stuns and not target.machine:
        hurt = replace(hurt, senses=wounds.worse(hurt.senses, "stunned"))
    alter(game, with_wounds(game, hurt, hurt.wounds + harm.wounds), blow.secret)
    game.emit(Struck(blow, location, dice, harm, target))
    if harm.pain:
        pain = Pain(location, blow.toughness, blow.secret)
        call_for_pain(game, DieName("pain", target.id, blow.nth), pain, bool(harm.wounds))
    return harm.wounds
