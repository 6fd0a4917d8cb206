"""The live odds of a roll."""

from functools import lru_cache

from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.decisive import factors
from foresight_tui.rules.decisive.factors import Attempt
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.quality import QUALITIES, Quality
from foresight_tui.rules.foresight.task import Spread, Task, ladder, odds_of
from foresight_tui.text import capital, figure, joined, percent, signed
from foresight_tui.tui.lines import TEXT, Line, cut, paragraph, spread, width_of
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.hundred import bar
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.rolls import stake_of, sum_of, working_lines


def outlook_pane(
    campaign: Campaign,
    outlook: Outlook,
    width: int,
    most: int,
    usual: int = 0,
    working: bool = True,
) -> Pane:
    """No taller than `most`. What it leaves out first is the bar, then the ranges."""
    task, inner = outlook.task, width
    extra = [row for line in outlook.lines for row in paragraph(line, inner, "strong", "  ")]
    rows: list[Line] = []
    if isinstance(task, Task):
        edition = campaign.edition
        rows = [_sum(task, edition, inner)]
        if working:
            rows += paragraph("  ".join(working_lines(task, edition)), inner, "muted")[:3]
        room = max(3, min(usual or most, most) - 2 if extra else most - 2) - len(rows) - len(extra)
        ranges = _ranges(task, edition, inner)
        if room >= 3:
            rows.append(bar(odds_of(task, edition).sc, edition, inner))
        rows += ranges[: max(0, room)]
    elif isinstance(task, Attempt):
        rows = _factors(task, inner)[: max(0, most - 2 - len(extra))]
    flags = ["secret"] if task and task.secret else []
    if isinstance(task, Task) and task.needs < Quality.BARE:
        flags.append(f"needs QR{task.needs}")
    rows = [*rows, *extra][: max(1, most - 2)]
    return Pane(joined(outlook.title, *flags), rows)


def _sum(task: Task, edition: Edition, width: int) -> Line:
    working, _, chance = sum_of(task, edition).rpartition("= ")
    left: Line = [(f"{working}= ", TEXT), (chance, "accent")]
    rungs = _ladder(odds_of(task, edition).total, edition)
    return spread(left, rungs, width) if width_of(left) + width_of(rungs) < width else left


@lru_cache(maxsize=64)
def _ladder(total: int, edition: Edition) -> Line:
    rungs = [figure(ease) for ease in ladder(edition)]
    at = max(0, min(len(rungs) - 1, total + 2))
    before, after = "".join(f"{r} " for r in rungs[:at]), "".join(f" {r}" for r in rungs[at + 1 :])
    return [(before, "muted"), (f"[{rungs[at]}]", "accent"), (after, "muted")]


def _ranges(task: Task, edition: Edition, width: int) -> list[Line]:
    spread, ranges, chances = odds_of(task, edition).spread, [], []
    usual = max(10 if width >= 60 else 9, min(14, width // 7 + 1))
    arrow = " → " if usual > 10 else "→"
    for quality, chance in spread.chances.items():
        label = f"QR{quality} "
        column = width - usual * (len(QUALITIES) - 1) if quality is Quality.BOTCH else usual
        reach = _reach(spread, quality, column - len(label))
        ranges += [(label, f"qr{quality}"), (cut(reach, column - len(label)), TEXT)]
        stake = stake_of(task, quality, edition).removeprefix("yield ").removeprefix("time ")
        stake = stake.replace(" ", "") if stake[:1].isdigit() else stake
        worth = f"{arrow if len(stake) < 5 else '→'}{stake}" if stake else ""
        chances.append((cut(f"{chance}%{worth}", column - 1) + " ", TEXT))
    return [ranges, chances]


def _reach(spread: Spread, quality: Quality, width: int) -> str:
    if not (rolls := spread.chances[quality]):
        return "–"
    first = spread.faces.index(quality) + 1
    if quality is Quality.BOTCH:
        tens = " ".join(f"{roll % 100:02}" for roll in range(first, 101, 10))
        return tens if len(tens) <= width else f"{first}…00"
    if rolls == 1:
        return str(first)
    return f"{first}+" if quality is Quality.FAILURE else f"{first}–{spread.limits[quality - 1]}"


def _factors(attempt: Attempt, width: int) -> list[Line]:
    faces = factors.FUDGE_DIE
    name = min(30, width - 8 * len(faces) - 8)
    edge = {1: "advantage", -1: "disadvantage", 0: ""}[attempt.edge]
    header = (
        cut(edge, name) + "decides" + "".join(f"{signed(f) if f else 'blank':>8}" for f in faces)
    )
    rows: list[Line] = [[(header, "muted")]]
    for factor in (attempt.fixed,) if attempt.fixed else factors.FACTORS:
        rating = attempt.rating(factor, 0)
        what = "d6" if factor == "luck" else f"{rating.name} {figure(rating.value)}".strip()
        share = "fixed" if attempt.fixed else f"{factors.FACTOR_DIE.count(factor)} in 6"
        chances = [factors.chance_on(attempt, factor, face) for face in faces]
        cells = [
            (f"{percent(c):>8}", "good" if c == 1 else "warning" if c else "bad") for c in chances
        ]
        rows.append(
            [
                (cut(capital(factor), 10), "strong"),
                (cut(what, name - 10), TEXT),
                (f"{share:>7}", "muted"),
                *cells,
            ]
        )
    return rows
