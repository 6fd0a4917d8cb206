"""Score × EF = SC, and the D100 that is rolled against it."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.rules.arithmetic import HALF, clamp, rounded
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.quality import QUALITIES, SUCCESSES, Quality

BEST_POSSIBLE = {99: Quality.BARE, 100: Quality.FAILURE}
LOW_RUNGS = {0: HALF, -1: Fraction(1, 4)}
POINTS_PER_GIFT = 3
BASE_EASE = "base ease"
UNNAMED = "modifier"
HASTE = ("haste", "hasty", "hurry", "hurried", "rush", "rushed")


class Modifier(Struct, frozen=True, array_like=True, omit_defaults=True):
    name: str
    value: int
    untold: int = 0  # the part of it that the players know nothing of


class Task(Struct, frozen=True, omit_defaults=True):
    score: int
    bef: int
    ability: str = ""
    who: int = 0  # nobody, for a bare Score
    name: str = ""
    base: str = BASE_EASE  # where the BEF comes from
    modifiers: tuple[Modifier, ...] = ()
    off: tuple[str, ...] = ()  # the modifiers that the GM has switched off
    needs: int = 4  # the worst QR that succeeds
    in_full: bool = False  # a rating that no Score cap touches
    secret: bool = False
    public: bool = False  # the GM has said that the players see it
    veiled: bool = False  # a secret went into its numbers
    stake: str = ""
    seconds: int = 0  # a competent effort's time

    def plus(self, *modifiers: Modifier) -> Task:
        return replace(self, modifiers=(*self.modifiers, *(m for m in modifiers if m.value)))

    def counts(self, name: str) -> bool:
        return name not in self.off and any(modifier.name == name for modifier in self.modifiers)

    def at_ease(self, ease: int, base: str = "EF = QR") -> Task:
        """With the BEF replaced. The roller's own penalties still apply."""
        return replace(self, bef=int(ease), base=base)


class Roll(Struct, frozen=True, omit_defaults=True, tag="foresight"):
    task: Task
    die: int
    sc: int
    quality: Quality
    die_name: DieName | None = None

    @property
    def success(self) -> bool:
        return self.quality <= self.task.needs


class Spread(Struct, frozen=True):
    """What the hundred rolls give against one SC."""

    faces: tuple[Quality, ...]
    chances: Mapping[Quality, int]  # percent
    limits: tuple[int, ...]  # the highest roll for QR1–4, or 0 where out of reach


class Odds(Struct, frozen=True):
    score: int  # as it counts
    total: int  # before the ladder
    ease: Fraction
    sc: int
    spread: Spread

    def chance_of(self, needs: int) -> Fraction:
        return Fraction(sum(n for q, n in self.spread.chances.items() if q <= needs), 100)


def ease_of(total: int, edition: Edition) -> Fraction:
    if total >= 1:
        return Fraction(min(total, edition.ease_cap))
    return LOW_RUNGS.get(total, Fraction(0))


def ladder(edition: Edition) -> list[Fraction]:
    return [ease_of(total, edition) for total in range(-2, edition.ease_cap + 1)]


def _faces(chance: int, edition: Edition) -> tuple[Quality, ...]:
    """The QR of each roll from 1 to 100."""
    faces = ([Quality.FAILURE] * 9 + [Quality.BOTCH]) * 10
    for quality, divisor in reversed([*zip(SUCCESSES, edition.divisors, strict=True)]):
        limit = clamp(chance // divisor, 0, 100)
        faces[:limit] = [quality] * limit
    for roll, best in BEST_POSSIBLE.items():
        faces[roll - 1] = max(faces[roll - 1], best)
    return tuple(faces)


def quality_of(roll: int, chance: int, edition: Edition) -> Quality:
    return spread_of(chance, edition).faces[roll - 1]


@lru_cache(maxsize=1024)
def spread_of(chance: int, edition: Edition) -> Spread:
    faces = _faces(chance, edition)
    highest = dict(zip(faces, range(1, 101), strict=True))
    return Spread(
        faces,
        {quality: faces.count(quality) for quality in QUALITIES},
        tuple(highest.get(quality, 0) for quality in SUCCESSES),
    )


def counted_score(task: Task, edition: Edition) -> int:
    if task.in_full or edition.score_cap is None:
        return task.score
    return min(task.score, edition.score_cap)


def modifiers_of(task: Task, edition: Edition) -> tuple[Modifier, ...]:
    """Every line under the BEF, the one for a Score past the cap included."""
    gift = (task.score - counted_score(task, edition)) // POINTS_PER_GIFT
    return (Modifier(f"Score {task.score}", gift), *task.modifiers) if gift else task.modifiers


def odds_of(task: Task, edition: Edition) -> Odds:
    score = counted_score(task, edition)
    total = task.bef + sum(m.value for m in modifiers_of(task, edition) if m.name not in task.off)
    return _odds_at(score, total, edition)


@lru_cache(maxsize=1024)
def _odds_at(score: int, total: int, edition: Edition) -> Odds:
    ease = ease_of(total, edition)
    chance = rounded(score * ease)
    return Odds(score, total, ease, chance, spread_of(chance, edition))


def chances_of(task: Task, edition: Edition) -> dict[Quality, Fraction]:
    """Each QR that can come up, with its chance."""
    chances = odds_of(task, edition).spread.chances
    return {quality: Fraction(n, 100) for quality, n in chances.items() if n}


def success_chance(task: Task, edition: Edition) -> Fraction:
    return odds_of(task, edition).chance_of(task.needs)


def resolve(task: Task, die: int, edition: Edition, die_name: DieName | None = None) -> Roll:
    chance = odds_of(task, edition).sc
    return Roll(task, die, chance, quality_of(die, chance, edition), die_name)


def time_share(task: Task, quality: int, edition: Edition) -> int:
    """In percent. Speed that was paid for with a penalty is not rolled for as well."""
    penalties = (m.name for m in task.modifiers if m.value < 0 and m.name not in task.off)
    hurried = quality <= task.needs and any(name.lower() in HASTE for name in penalties)
    return edition.times[Quality.BRILLIANT if hurried else quality]


def time_taken(task: Task, quality: int, edition: Edition) -> int:
    return rounded(task.seconds * Fraction(time_share(task, quality, edition), 100))
