"""One task against another."""

from fractions import Fraction

from foresight_tui.rules.contest import WINNERS, Winner, higher
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Task, chances_of


def reply_to(first: Task, quality: Quality, second: Task, edition: Edition) -> Task | None:
    """What the second rolls once the first has this QR, or None if there is no need."""
    if not edition.opposes_in_turn:
        return second
    return second.at_ease(quality) if quality <= first.needs else None


def winner_of(
    first: tuple[Task, Quality],
    second: tuple[Task, Quality] | None,
    edition: Edition,
    tiebreak: bool = False,
) -> Winner:
    if second is None:
        return "second"
    if edition.opposes_in_turn:
        return "second" if second[1] <= second[0].needs else "first"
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
        reply = reply_to(first, quality, second, edition)
        if reply is None:
            odds[winner_of((first, quality), None, edition)] += chance
            continue
        for answer, its_chance in chances_of(reply, edition).items():
            winner = winner_of((first, quality), (reply, answer), edition, tiebreak)
            odds[winner] += chance * its_chance
    return odds
