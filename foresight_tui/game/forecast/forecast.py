"""A forecast: one fight played many times, and the tally of how it ended."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from msgspec import Struct

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import FirstCombatant
from foresight_tui.campaign.condition import death_level, is_dead
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.forecast.current import CurrentTactics
from foresight_tui.game.forecast.exchanges import Exchanges
from foresight_tui.game.forecast.fights import UNDECIDED, play_out
from foresight_tui.game.forecast.first import FirstTactics
from foresight_tui.game.forecast.lineup import line_up, taking_part
from foresight_tui.game.forecast.tactics import Range
from foresight_tui.rules.foresight.wounds import CRITICAL

_TACTICS = {"current": CurrentTactics, "1986": FirstTactics}
_Z_95 = 1.96
MOST_KEPT = 200_000  # states and tables of odds, at some 500 bytes each


class Options(Struct, frozen=True):
    range: Range = Range()
    focused: bool = False
    flees: dict[int, int | Fraction] = {}  # by side: at this many lost, or this share


class Fate(NamedTuple):
    character: Character
    side: int
    weapon: str  # their best
    down: Fraction
    dying: Fraction  # alive, at a wound level that may get worse by itself
    dead: Fraction
    wounds: Fraction  # their mean level at the end


def sides_in(campaign: Campaign) -> list[int]:
    everyone = taking_part(campaign, campaign.fight) if campaign.fight else []
    return sorted({combatant.side for combatant, _ in everyone})


def usual_range(campaign: Campaign) -> Range:
    """1986: the middle one of the distances that the GM has given for shots in this fight."""
    everyone = taking_part(campaign, campaign.fight) if campaign.fight else []
    given = sorted(c.metres for c, _ in everyone if isinstance(c, FirstCombatant) and c.metres)
    return Range(given[len(given) // 2] if given else None)


def exchanges_for(campaign: Campaign, options: Options, most_kept: int = MOST_KEPT) -> Exchanges:
    """Fights under the same rules, pins and range can share them."""
    return Exchanges(campaign, _TACTICS[campaign.rules.id](options.range), most_kept)


class Forecast:
    """Of the campaign's fight in play. Its figures can be read whenever `play` pauses."""

    def __init__(
        self, campaign: Campaign, options: Options, seed: int, exchanges: Exchanges | None = None
    ) -> None:
        assert campaign.fight
        self.campaign, self.fight, self.options = campaign, campaign.fight, options
        self._exchanges = exchanges or exchanges_for(campaign, options)
        self._random = Random(seed).random
        self._everyone = taking_part(campaign, self.fight)
        self.sides = sides_in(campaign)
        self.runs = 0
        self.rounds: Counter[int] = Counter()  # in which the fights ended
        self._wins: Counter[int] = Counter()
        self._levels: list[dict[int, int]] = [defaultdict(int) for _ in self._everyone]
        self._down = [0] * len(self._everyone)
        self._pc_deaths = self._pc_dangers = 0
        self._weapons: list[str] = []

    def _holds_with(self, side: int) -> int:
        size = sum(combatant.side == side for combatant, _ in self._everyone)
        if (losses := self.options.flees.get(side)) is None:
            return 0
        return size + 1 - (ceil(losses * size) if isinstance(losses, Fraction) else losses)

    def play(self, runs: int) -> Iterator[None]:
        """Until it has played this many in all. It pauses every few tenths of a millisecond."""
        exchanges, focused = self._exchanges, self.options.focused
        holds_with = [self._holds_with(side) for side in range(len(self.fight.sides))]
        everyone = enumerate(character for _, character in self._everyone)
        pcs = [n for n, who in everyone if who.kind == "pc" and not is_dead(self.campaign, who)]
        lineup = None
        while self.runs < runs:
            if exchanges.is_full:
                yield from exchanges.forget()
                lineup = None
            if not lineup:
                lineup = yield from line_up(exchanges, self.campaign)
                self._weapons = [each.weapon for each in lineup.entrants]
            winner, round_, states = yield from play_out(
                exchanges, lineup, holds_with, focused, self._random
            )
            self.runs += 1
            self._wins[winner] += 1
            self.rounds[round_] += 1
            for who, state in enumerate(states):
                self._levels[who][state.wounds] += 1
                self._down[who] += state.fallen
            self._pc_deaths += any(states[who].dead for who in pcs)
            self._pc_dangers += any(states[who].wounds >= CRITICAL for who in pcs)
            yield

    def wins(self, side: int) -> Fraction:
        return Fraction(self._wins[side], self.runs)

    @property
    def undecided(self) -> Fraction:
        return self.wins(UNDECIDED)

    @property
    def has_pcs(self) -> bool:
        return any(character.kind == "pc" for _, character in self._everyone)

    @property
    def ours(self) -> int:
        """The first side with a PC on it, or else the first."""
        return min((c.side for c, who in self._everyone if who.kind == "pc"), default=self.sides[0])

    @property
    def pc_death(self) -> Fraction:
        return Fraction(self._pc_deaths, self.runs)

    @property
    def pc_danger(self) -> Fraction:
        """That a PC ends it dying or dead."""
        return Fraction(self._pc_dangers, self.runs)

    def round_by(self, share: Fraction) -> int:
        """The round by which this share of the fights had ended."""
        rounds = sorted(self.rounds)
        so_far = accumulate(map(self.rounds.__getitem__, rounds))
        return next(r for r, n in zip(rounds, so_far, strict=True) if n >= share * self.runs)

    def fates(self) -> Iterator[Fate]:
        death = death_level(self.campaign)
        for who, (combatant, character) in enumerate(self._everyone):
            levels = self._levels[who].items()
            dying = sum(n for level, n in levels if CRITICAL <= level < death)
            dead = sum(n for level, n in levels if level >= death)
            totals = self._down[who], dying, dead, sum(level * n for level, n in levels)
            yield Fate(
                character,
                combatant.side,
                self._weapons[who],
                *(Fraction(n, self.runs) for n in totals),
            )

    def error(self, chance: Fraction = Fraction(1, 2)) -> float:
        """How far out this chance may be, 19 times in 20. Wilson's, which holds near 0 and 1."""
        runs, spread = self.runs, _Z_95**2
        middle = (chance * runs + spread / 2) / (runs + spread)
        half = _Z_95 * sqrt(chance * (1 - chance) * runs + spread / 4) / (runs + spread)
        return abs(middle - chance) + half
