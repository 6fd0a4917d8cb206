"""Meeting an NPC: the Charisma table and persuasion, from the 1986 book."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from foresight_tui.rules.arithmetic import clamp
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.quality import QUALITIES, Quality
from foresight_tui.rules.foresight.task import Modifier, Task, chances_of, odds_of, success_chance

type Reaction = Literal["S", "H"] | int
type Demeanour = Literal["hostile", "unfriendly", "neutral", "friendly", "attracted"]
REACTIONS: dict[Demeanour, tuple[Reaction, ...]] = {
    "hostile": (0, -1, -2, "H", "H", "H"),
    "unfriendly": (1, 0, -1, -2, "H", "H"),
    "neutral": (2, 1, 0, -1, -2, "H"),
    "friendly": ("S", 2, 1, 0, -1, -3),
    "attracted": ("S", "S", 2, 1, 0, -2),
}
DEMEANOURS = tuple(REACTIONS)
# By Appearance, from 1 to 16.
APPEARANCE = {
    "Confidence": (-3, -2, -2, -2, -1, -1, -1, 0, 0, 0, 0, 0, 0, 1, 1, 2),
    "Seduction": (-6, -5, -4, -4, -3, -2, -2, -1, 0, 0, 0, 1, 1, 2, 3, 4),
}
SEES_THROUGH = 3


def reaction_to(demeanour: Demeanour, quality: Quality) -> Reaction:
    return REACTIONS[demeanour][QUALITIES.index(quality)]


def appearance_modifier(row: str, appearance: int) -> Modifier:
    return Modifier("Appearance", APPEARANCE[row][clamp(appearance, 1, 16) - 1])


def resistance(empathy: Task, confidence: Quality) -> Task:
    return replace(empathy.at_ease(confidence), needs=SEES_THROUGH)


def persuasion_chance(confidence: Task, empathy: Task, edition: Edition) -> Fraction:
    percents = odds_of(confidence, edition).spread.chances
    won = sum(
        n * _gives_way(empathy, q, edition) for q, n in percents.items() if q <= confidence.needs
    )
    return Fraction(won, 100 * 100)


@lru_cache(maxsize=256)
def _gives_way(empathy: Task, confidence: Quality, edition: Edition) -> int:
    """In percent. Ranking the party asks this many times over."""
    return int(100 * (1 - success_chance(resistance(empathy, confidence), edition)))


def favour_chance(
    reaction: Reaction, confidence: Task, empathy: Task, edition: Edition
) -> Fraction:
    if isinstance(reaction, str):
        return Fraction(reaction == "S")
    return persuasion_chance(confidence.plus(Modifier("reaction", reaction)), empathy, edition)


def overall_favour_chance(
    demeanour: Demeanour, charisma: Task, confidence: Task, empathy: Task, edition: Edition
) -> Fraction:
    return sum(
        (
            chance * favour_chance(reaction_to(demeanour, quality), confidence, empathy, edition)
            for quality, chance in chances_of(charisma, edition).items()
        ),
        Fraction(0),
    )
