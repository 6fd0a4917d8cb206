"""The range of a chase and the control of a grapple: two tracks that opposed rolls move."""

from collections import defaultdict
from fractions import Fraction
from typing import Literal, NamedTuple

from foresight_tui.rules.arithmetic import clamp
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.quality import Quality, steps_between
from foresight_tui.rules.foresight.task import Task, chances_of

type TrackKind = Literal["chase", "grapple"]
CAUGHT, USUAL_RANGE, ESCAPED = 0, 3, 6
CHASE_SECONDS = 30
WIDE_MARGIN = 3  # steps of QR
HOLDS = ("free", "partly restrained", "restrained", "helpless")
PINNED = HOLDS.index("helpless")


class Scale(NamedTuple):
    least: int
    most: int
    firsts_way: int  # how a win moves it for the pursuer, or for whoever began the grapple
    widest: int  # the most steps that one roll can win

    def moved(self, position: int, steps: int) -> int:
        """`steps` are those that the first end won."""
        return clamp(position + self.firsts_way * steps, self.least, self.most)


SCALES: dict[TrackKind, Scale] = {
    "chase": Scale(CAUGHT, ESCAPED, firsts_way=-1, widest=2),
    "grapple": Scale(-PINNED, PINNED, firsts_way=1, widest=1),
}

RATINGS = ("Accelerate", "Turn", "Redline")
USUAL_MANOEUVRE, WHOLE_TURN, STAKES = "accelerate", "flat out", "raise the stakes"
# Each with the vehicle's rating that counts in it.
MANOEUVRES = {
    USUAL_MANOEUVRE: "Accelerate",
    "quick turn": "Turn",
    "double back": "Turn",
    WHOLE_TURN: "Redline",
    STAKES: "",
    "force": "",
}
ON_FOOT, WRESTLING, DRIVING, RIDING = "Athletics", "ST", "Cars", "Riding"
VEHICLE_SCALE, MOUNT_SCALE = 4, 2
_HANDLED_WITH = {
    "Bikes": "bike bicycle motorbike motorcycle scooter",
    "Boats": "boat speedboat launch ship tug yacht",
    "Aircraft": "aircraft plane jet helicopter chopper",
    "Spacecraft": "spacecraft spaceship starship shuttle",
    RIDING: "horse pony camel",
}


def skill_for(name_words: list[str]) -> str:
    """What a vehicle of this name is likely to take."""
    known = (skill for skill, kinds in _HANDLED_WITH.items() if {*kinds.split()} & {*name_words})
    return next(known, DRIVING)


def outcome_of(range_: int) -> str | None:
    return {CAUGHT: "caught", ESCAPED: "escaped"}.get(range_)


def steps_won(kind: TrackKind, mover: tuple[Task, Quality], rival: tuple[Task, Quality]) -> int:
    """By the mover, so a loss is below 0. A tie or two failures hold the track."""
    margin = steps_between(mover[1], rival[1])
    if not margin or all(quality > task.needs for task, quality in (mover, rival)):
        return 0
    steps = SCALES[kind].widest if margin >= WIDE_MARGIN else 1
    return steps if mover[1] < rival[1] else -steps


def step_odds(
    kind: TrackKind, mover: Task, rival: Task, edition: Edition, standing: Quality | None = None
) -> dict[int, Fraction]:
    """`standing` is the mover's QR, where that is already rolled."""
    odds: dict[int, Fraction] = defaultdict(Fraction)
    openings = {standing: Fraction(1)} if standing else chances_of(mover, edition)
    for quality, chance in openings.items():
        for answer, its_chance in chances_of(rival, edition).items():
            odds[steps_won(kind, (mover, quality), (rival, answer))] += chance * its_chance
    return dict(sorted(odds.items(), reverse=True))
