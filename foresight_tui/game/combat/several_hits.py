"""The further hits of one shot, each at a random QR, and the odds of them all together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import cycle, islice

from msgspec.structs import replace

from foresight_tui.campaign.condition import death_level
from foresight_tui.campaign.owed import Blow
from foresight_tui.game.combat.hit import Grade, Unwounded, blow_odds, land
from foresight_tui.game.game import Game
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.quality import SUCCESSES, random_quality

type Outcomes = dict[Grade, Fraction]
RANDOM_CHANCES = {q: 10 * [random_quality(d) for d in range(1, 11)].count(q) for q in SUCCESSES}


def stray_hit(game: Game, blow: Blow) -> int:
    quality = random_quality(game.cup.throw(DieName("random", blow.target, blow.nth), 10))
    return land(game, replace(blow, quality=quality, aimed_at=""))


def stray_odds(game: Game, blow: Blow) -> Outcomes:
    return blow_odds(game, replace(blow, aimed_at="", guard=None), RANDOM_CHANCES)


def _together(first: Grade, second: Grade) -> Grade:
    return max(first, 0) + max(second, 0) or max(first, second)


def with_second_hit(game: Game, blow: Blow, first: Outcomes) -> Outcomes:
    """For a DC of 2×N."""
    both: Outcomes = defaultdict(Fraction)
    second = stray_odds(game, blow)
    for grade, chance in first.items():
        if grade is Unwounded.MISS:
            both[grade] = chance
            continue
        for other, its_chance in second.items():
            both[_together(grade, other)] += chance * its_chance
    return dict(sorted(both.items()))


def in_turn(targets: Sequence[int], hits: int) -> Iterator[int]:
    """Who is hit by area fire is the GM's to say, so the hits go round those named."""
    return islice(cycle(targets), hits)


def area_odds(game: Game, blow: Blow, counts: Mapping[int, Fraction]) -> Outcomes:
    """From the chance of each number of hits on the target. Wounds past death are not counted."""
    # Whole hundredths, since fractions would be slow for a long burst.
    one = {grade: int(100 * chance) for grade, chance in stray_odds(game, blow).items()}
    ways: dict[Grade, int] = {Unwounded.MISS: 1}
    outcomes: Outcomes = defaultdict(Fraction)
    most = death_level(game)
    for hits in range(max(counts) + 1):
        for grade, n in ways.items() if counts.get(hits) else ():
            outcomes[grade] += counts[hits] * Fraction(n, 100**hits)
        before, ways = ways, defaultdict(int)
        for grade, n in before.items():
            for other, m in one.items():
                ways[min(_together(grade, other), most)] += n * m
    return dict(sorted(outcomes.items()))
