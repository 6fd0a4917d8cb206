"""One task against another."""

from fractions import Fraction

from foresight_tui.rules.contest import WINNERS, Winner, higher
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Task, chances_of


def reply_to(quality: Quality, second: Task, edition: Edition) -> Task:
    """What the second rolls once the first has this QR."""
    return second.at_ease(quality) if edition.opposes_in_turn else second


def winner_of(
    first: tuple[Task, Quality],
    second: tuple[Task, Quality],
    edition: Edition,
    tiebreak: bool = False,
) -> Winner:
    if edition.opposes_in_turn:
        if second[1] <= second[0].needs:
            return "second"
        return "first" if first[1] <= first[0].needs else "tie"
    winner = higher(-first[1], -second[1])
    return higher(first[0].score, second[0].score) if winner == "tie" and tiebreak else winner


def opposed_odds(
    first: Task,
    second: Task,
    edition: Edition,
    tiebreak: bool = False,
    standing: Quality | None = None,
) -> dict[Winner, Fraction]:
    """`standing` is the first's QR, where that is already rolled."""
    odds = dict.fromkeys(WINNERS, Fraction(0))
    firsts = {standing: Fraction(1)} if standing else chances_of(first, edition)
    for quality, chance in firsts.items():
        reply = reply_to(quality, second, edition)
        for answer, its_chance in chances_of(reply, edition).items():
            winner = winner_of((first, quality), (reply, answer), edition, tiebreak)
            odds[winner] += chance * its_chance
    return odds
