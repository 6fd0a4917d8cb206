"""The odds of what one roll does to each of several targets."""

from fractions import Fraction

from foresight_tui.campaign.owed import Blow
from foresight_tui.game.combat.hit import Grade
from foresight_tui.text import joined, listing
from foresight_tui.wording.attacks import dc_working, grade_name, odds_text
from foresight_tui.wording.report import Report

type Outcomes = list[tuple[Blow, dict[Grade, Fraction]]]


def outcome_lines(out: Report, outcomes: Outcomes) -> list[str]:
    """Those whose odds are the same share a line."""
    names: dict[str, list[str]] = {}
    for blow, odds in outcomes:
        sums = f"{dc_working(out.game, blow)}   {odds_text(odds)}"
        names.setdefault(sums, []).append(out.name(blow.target))
    return [joined(listing(alike), sums) for sums, alike in names.items()]


def outcomes_data(out: Report, outcomes: Outcomes) -> dict[str, dict[str, str]]:
    return {
        out.name(blow.target): {grade_name(grade): str(chance) for grade, chance in odds.items()}
        for blow, odds in outcomes
    }
