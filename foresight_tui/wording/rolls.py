"""The parts from which any roll is worded."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from foresight_tui.rules.contest import Winner
from foresight_tui.rules.decisive.factors import Attempt, Throw, TieRule
from foresight_tui.rules.durations import span
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import (
    UNNAMED,
    Roll,
    Task,
    modifiers_of,
    odds_of,
    time_share,
    time_taken,
)
from foresight_tui.text import capital, figure, joined, percent, signed


def title_of(task: Task) -> str:
    return joined(task.name, task.ability or f"{task.score}×{task.bef}")


def verdict(roll: Roll) -> str:
    return "success" if roll.success else "botch" if roll.quality is Quality.BOTCH else "failure"


def outcome(roll: Roll) -> str:
    return f"{roll.die} against {roll.sc} → QR{roll.quality}"


def stake_of(task: Task, quality: Quality, edition: Edition) -> str:
    if task.stake == "yield":
        return f"yield {edition.yields[quality]}%"
    if task.stake == "product":
        pm = edition.products.get(quality)
        return "it does not work" if pm is None else f"PM {signed(pm)}"
    if task.seconds:
        return span(time_taken(task, quality, edition))
    return f"time {time_share(task, quality, edition)}%" if task.stake == "time" else ""


def sum_of(task: Task, edition: Edition) -> str:
    """Score × EF = SC, with any cap that bit."""
    odds = odds_of(task, edition)
    score, ease = f"Score {odds.score}", f"EF {figure(odds.ease)}"
    if odds.score < task.score:
        score += f" (capped from {task.score})"
    if odds.total != odds.ease:
        ease += f" ({'capped from' if odds.total > 0 else 'total'} {figure(odds.total)})"
    return f"{score} × {ease} = SC {odds.sc}"


def working_lines(task: Task, edition: Edition) -> list[str]:
    lines = [f"{task.base} {figure(task.bef)}"]
    for modifier in modifiers_of(task, edition):
        name = "" if modifier.name == UNNAMED else f"{modifier.name} "
        lines.append(
            f"{name}{signed(modifier.value)}{' (off)' if modifier.name in task.off else ''}"
        )
    return lines


def working(task: Task, edition: Edition) -> str:
    return f"{sum_of(task, edition)} · {', '.join(working_lines(task, edition))}"


def odds_data(task: Task, edition: Edition) -> dict[str, Any]:
    odds = odds_of(task, edition)
    return {
        "ef": int(odds.ease) if odds.ease.denominator == 1 else float(odds.ease),
        "sc": odds.sc,
        "limits": list(odds.spread.limits),
        "chances": {str(int(quality)): n for quality, n in odds.spread.chances.items()},
        "modifiers": [
            {"name": modifier.name, "value": modifier.value, "on": modifier.name not in task.off}
            for modifier in modifiers_of(task, edition)
        ],
    }


def roll_data(roll: Roll, edition: Edition) -> dict[str, Any]:
    rolled = {"roll": roll.die, "qr": int(roll.quality), "success": roll.success}
    return odds_data(roll.task, edition) | rolled


def side_names(first: str, second: str) -> tuple[str, str]:
    return (first or "First", second or "Second") if first != second else ("First", "Second")


def odds_line(odds: Mapping[Winner, Fraction], first: str, second: str) -> str:
    first, second = side_names(first, second)
    tie = f"   tie {percent(odds['tie'], 2)}" if odds["tie"] else ""
    wins, loses = percent(odds["first"], 2), percent(odds["second"], 2)
    return f"{first} wins {wins}{tie}   {second} wins {loses}"


def who_won(winner: Winner, first: str, second: str) -> str:
    first, second = side_names(first, second)
    return "A tie" if winner == "tie" else f"{first if winner == 'first' else second} wins"


def fraction(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def pair_of(attempt: Attempt) -> str:
    ratings = (attempt.attribute, attempt.skill)
    if attempt.fixed and not all(rating.name for rating in ratings) and attempt.who:
        return "/".join(rating.name for rating in ratings if rating.name)
    return "/".join(rating.name or figure(rating.value) for rating in ratings)


def decided(throw: Throw) -> str:
    """A throw leads with the deciding factor, since that is what the GM narrates."""
    return f"{capital(throw.factor)} decided it"


def throw_text(throw: Throw, name: str) -> str:
    attempt, rating = throw.attempt, throw.attempt.rating(throw.factor, throw.luck)
    parts = (
        f"{rating.name} {figure(rating.value)}".strip(),
        f"fudge {signed(throw.fudge) if throw.fudge else 0}",
        {1: "advantage +1", 0: "", -1: "disadvantage −1"}[attempt.edge],
    )
    total = f"total {figure(throw.total)}"
    if not throw.opposed:
        result = "success" if throw.success else "failure"
        total = f"{figure(throw.total)} against {figure(attempt.difficulty)} → {result}"
    lead = f"{decided(throw)}: {', '.join(filter(None, parts))}"
    return joined(lead, total, name, pair_of(attempt), "factor fixed" if attempt.fixed else "")


def contest_text(winner: Winner, tie: TieRule, first: str, second: str) -> str:
    if winner == "tie":
        return "A tie, with mixed results."
    first, second = side_names(first, second)
    won, lost = {
        "combat": (f"{first} hits {second}.", f"{first} misses {second}."),
        "magic": (f"{first}'s spell affects {second}.", f"{second} resists {first}'s spell."),
        "mixed": (f"{first} wins.", f"{second} wins."),
    }[tie]
    return won if winner == "first" else lost
