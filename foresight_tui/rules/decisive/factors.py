"""The factor, fudge and luck dice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Literal

from msgspec import Struct

from foresight_tui.rules.contest import WINNERS, Winner, higher

type Factor = Literal["attribute", "skill", "assist", "luck"]
FACTOR_DIE: tuple[Factor, ...] = ("attribute", "attribute", "skill", "skill", "assist", "luck")
FACTORS = tuple(dict.fromkeys(FACTOR_DIE))
FUDGE_DIE = (-1, 0, 1)
LUCK_DIE = (1, 2, 3, 4, 5, 6)
type Die = Literal["factor", "fudge", "luck"]
DICE: tuple[Die, ...] = ("factor", "fudge", "luck")
SIDES = {"factor": len(FACTOR_DIE), "fudge": len(FUDGE_DIE), "luck": len(LUCK_DIE)}
type TieRule = Literal["combat", "magic", "mixed"]
TIE_RULES: tuple[TieRule, ...] = ("combat", "magic", "mixed")
SESSION_KUDOS = 2
USUAL_DIFFICULTY = 4
USUAL_ATTRIBUTE = 2
# Any name can be an attribute. These are taken for one without being told.
LIKELY_ATTRIBUTES = (
    "Strength",
    "Agility",
    "Dexterity",
    "Endurance",
    "Constitution",
    "Intelligence",
    "Intellect",
    "Wits",
    "Wisdom",
    "Perception",
    "Willpower",
    "Charisma",
    "Presence",
)


class Rating(Struct, frozen=True, array_like=True, omit_defaults=True):
    name: str
    value: int
    helper: int = 0  # whose it is, if not the roller's
    skill: str = ""  # and which of theirs


class Attempt(Struct, frozen=True, omit_defaults=True):
    attribute: Rating
    skill: Rating
    difficulty: int
    assists: tuple[Rating, ...] = ()
    advantage: bool = False
    disadvantage: bool = False
    fixed: Factor | None = None
    who: int = 0
    name: str = ""
    secret: bool = False
    public: bool = False  # the GM has said that the players see it
    veiled: bool = False  # some of its numbers are not for the players

    @property
    def edge(self) -> int:
        return self.advantage - self.disadvantage

    def rating(self, factor: Factor, luck: int) -> Rating:
        if factor == "assist":
            return max(self.assists, key=lambda each: each.value, default=Rating("no help", 0))
        if factor == "luck":
            return Rating("", luck)
        return self.attribute if factor == "attribute" else self.skill


class Throw(Struct, frozen=True, omit_defaults=True, tag="decisive"):
    attempt: Attempt
    factor: Factor
    fudge: int
    luck: int = 0  # thrown only when Luck decides
    nth: int = 0  # which of its action's throws it is
    opposed: bool = False

    @property
    def total(self) -> int:
        return self.attempt.rating(self.factor, self.luck).value + self.fudge + self.attempt.edge

    @property
    def success(self) -> bool:
        return self.total >= self.attempt.difficulty

    @property
    def dice(self) -> list[Die]:
        """Those that were thrown, and so could be rerolled."""
        thrown = {"factor": not self.attempt.fixed, "fudge": True, "luck": self.factor == "luck"}
        return [die for die in DICE if thrown[die]]


def every_throw(attempt: Attempt) -> Iterator[Throw]:
    """Equally likely, each of them."""
    factors = (attempt.fixed,) if attempt.fixed else FACTOR_DIE
    for factor, fudge, luck in product(factors, FUDGE_DIE, LUCK_DIE):
        yield Throw(attempt, factor, fudge, luck)


def _successes(throws: Iterable[Throw]) -> Fraction:
    results = [throw.success for throw in throws]
    return Fraction(sum(results), len(results))


@lru_cache(maxsize=256)
def chance_of(attempt: Attempt) -> Fraction:
    return _successes(every_throw(attempt))


def chance_on(attempt: Attempt, factor: Factor, fudge: int) -> Fraction:
    return _successes(Throw(attempt, factor, fudge, luck) for luck in LUCK_DIE)


def chance_on_reroll(throw: Throw, die: Die) -> Fraction:
    return _successes(rerolls_of(throw, die))


def rerolls_of(throw: Throw, die: Die) -> Iterator[Throw]:
    """Equally likely, each of them. The other dice stay as they lie."""
    factors = FACTOR_DIE if die == "factor" else (throw.factor,)
    fudges = FUDGE_DIE if die == "fudge" else (throw.fudge,)
    lucks = LUCK_DIE if die == "luck" or not throw.luck else (throw.luck,)
    return (Throw(throw.attempt, *faces) for faces in product(factors, fudges, lucks))


def winner_of(first: int, second: int, tie: TieRule) -> Winner:
    """The first is the attacker or the caster."""
    winner = higher(first, second)
    return "first" if winner == "tie" and tie != "mixed" else winner


def opposed_odds(first: Attempt | Throw, second: Attempt, tie: TieRule) -> dict[Winner, Fraction]:
    firsts = Counter(t.total for t in ([first] if isinstance(first, Throw) else every_throw(first)))
    seconds = Counter(throw.total for throw in every_throw(second))
    ways = dict.fromkeys(WINNERS, 0)
    for (mine, n), (theirs, m) in product(firsts.items(), seconds.items()):
        ways[winner_of(mine, theirs, tie)] += n * m
    return {winner: Fraction(n, sum(ways.values())) for winner, n in ways.items()}
