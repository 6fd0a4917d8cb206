"""A forecast, as the GM reads it. It is never logged, so the players cannot hear of it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Any

from foresight_tui.game.forecast.current import RUN
from foresight_tui.game.forecast.fighter import DOWN_AT, MOST_ROUNDS
from foresight_tui.game.forecast.forecast import Forecast
from foresight_tui.rules.foresight.wounds import CRITICAL
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, joined, percent, signed
from foresight_tui.wording.reply import Reply

_HALF = Fraction(1, 2)
_BARS = 8
_BAR_WIDTH = 30


def _side(forecast: Forecast, side: int) -> str:
    return forecast.fight.sides[side].name


def _wins(name: str) -> str:
    return f"{name} win" if name.endswith("s") else f"{name} wins"


def _fights(runs: int) -> str:
    return "1 fight" if runs == 1 else f"{runs:,} fights"


def _error(forecast: Forecast) -> str:
    return f"within ±{100 * forecast.error():.1f} points, 19 times in 20"


def _chance(chance: Fraction) -> str:
    return percent(chance, 1)


def _is_worse(forecast: Forecast) -> bool:
    """Pistols seldom kill outright, so the chance of death alone can read as safe."""
    return forecast.pc_danger > forecast.pc_death


def brief(forecast: Forecast, rough: bool) -> str:
    """Short enough for a border."""
    side = forecast.ours
    name = _side(forecast, side)

    def about(chance: Fraction) -> str:
        figure = percent(chance)
        return f"~{figure}" if rough and figure[0].isdigit() else figure

    return joined(
        f"{_wins('party' if name == 'Party' else name)} {about(forecast.wins(side))}",
        f"a PC dies {about(forecast.pc_death)}" if forecast.has_pcs else "",
        f"dying or dead {about(forecast.pc_danger)}" if _is_worse(forecast) else "",
    )


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The last cell is a name, whose width on a screen need not be its length."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *figures, name in rows:
        cells = (cell.rjust(width) for cell, width in zip(figures, widths, strict=False))
        yield "  ".join((*cells, name)).rstrip()


def _fates(forecast: Forecast) -> Iterator[str]:
    rows: list[Sequence[str]] = [("Down", "Dying", "Dead", "Wounds", "")]
    for fate in sorted(forecast.fates(), key=lambda each: (each.side, each.character.id)):
        name = joined(fate.character.name, _side(forecast, fate.side), fate.weapon)
        rows.append(
            (*map(_chance, (fate.down, fate.dying, fate.dead)), f"{float(fate.wounds):.1f}", name)
        )
    return _table(rows)


def _chart(forecast: Forecast) -> Iterator[str]:
    """The last bar takes in the long tail."""
    first, last = min(forecast.rounds), forecast.round_by(Fraction(98, 100))
    step = ceil((last + 1 - first) / _BARS)
    bars = {}
    for start in range(first, last + 1, step):
        end = start + step - 1 if start + step <= last else max(forecast.rounds)
        label = str(start) if start == end else f"{start}–{end}"
        bars[label] = sum(forecast.rounds[round_] for round_ in range(start, end + 1))
    most = max(bars.values())
    return _table(
        [
            (label, percent(Fraction(n, forecast.runs)), "█" * ceil(_BAR_WIDTH * n / most))
            for label, n in bars.items()
        ]
    )


def _range(forecast: Forecast) -> Iterator[str]:
    range_, pulses = forecast.options.range, forecast.campaign.offers(Feature.PULSES)
    if range_.melee:
        yield "Nobody shoots."
    if range_.metres is None:
        yield "Everyone is in reach."
    else:
        pace = "" if pulses else f" at {RUN} m a round"
        yield f"The sides start {range_.metres} m apart. Those out of reach run in{pace}."
        if not pulses and not range_.modifier and not range_.melee:
            yield "This edition has no range table: range=-2 puts −2 on every shot."
    if range_.modifier:
        yield f"Every shot is at {signed(range_.modifier)}."
    elif not range_.melee:
        yield "Nobody has cover."


def _assumptions(forecast: Forecast) -> Iterator[str]:
    options, rules = forecast.options, forecast.campaign.rules
    whom = "the foe their whole side is on" if options.focused else "a random foe who is up"
    yield f"Each takes their best weapon to {whom}."
    if rules.offers(Feature.PULSES):
        yield "Shooters spend their AP to aim, fire, reload and clear jams."
        yield "Others strike once. A spare AP is held for a parry or dodge against melee."
        yield "Declarations, and so awareness, change nothing. Fumbles cost nothing."
    else:
        yield "Each attacks once a turn, and parries or dodges blows but not shots."
        yield "Everyone stands and fights: chases and grapples are not played."
    yield from _range(forecast)
    for side, losses in sorted(options.flees.items()):
        lost = percent(losses) if isinstance(losses, Fraction) else losses
        yield f"{_side(forecast, side)}: they flee on losing {lost}."
    if not options.flees:
        yield "Nobody flees."
    yield f"Down is dead, unconscious or at wound level {DOWN_AT} or more when it ends."
    yield f"Dying is alive at level {CRITICAL} or more. Aid and later deaths are not counted."
    yield f"A fight is undecided after {MOST_ROUNDS} {rules.round_word}s."


def _data(forecast: Forecast) -> dict[str, Any]:
    return {
        "runs": forecast.runs,
        "wins": {_side(forecast, side): float(forecast.wins(side)) for side in forecast.sides},
        "undecided": float(forecast.undecided),
        "rounds": forecast.round_by(_HALF),
        "spread": {str(r): n / forecast.runs for r, n in sorted(forecast.rounds.items())},
        "pc_death": float(forecast.pc_death),
        "pc_dying_or_dead": float(forecast.pc_danger),
        "error": forecast.error(),
        "fighters": {
            fate.character.name: {
                "side": _side(forecast, fate.side),
                "weapon": fate.weapon,
                "down": float(fate.down),
                "dying": float(fate.dying),
                "dead": float(fate.dead),
                "wounds": float(fate.wounds),
            }
            for fate in forecast.fates()
        },
    }


def _reply(lines: Sequence[str], forecast: Forecast, data: dict[str, Any]) -> Reply:
    assumed = list(_assumptions(forecast))
    text = "\n".join((*lines, "", "It assumes:", *assumed))
    return Reply(text, {**data, "assumes": assumed}, title="Forecast")


def forecast_reply(forecast: Forecast, notes: Sequence[str]) -> Reply:
    fight, word = forecast.fight, forecast.campaign.rules.round_word
    verdict = joined(
        *(f"{_wins(_side(forecast, s))} {_chance(forecast.wins(s))}" for s in forecast.sides),
        f"undecided {_chance(forecast.undecided)}" if forecast.undecided else "",
        f"a PC dies {_chance(forecast.pc_death)}" if forecast.has_pcs else "",
        f"dying or dead {_chance(forecast.pc_danger)}" if _is_worse(forecast) else "",
    )
    lines = (
        joined(fight.name, f"from {word} {fight.round}" if fight.round else "", *notes),
        verdict,
        f"{_fights(forecast.runs)}: each chance is {_error(forecast)}.",
        "",
        *_fates(forecast),
        "",
        f"{capital(word)} in which it ends · median {forecast.round_by(_HALF)}",
        *_chart(forecast),
    )
    return _reply(lines, forecast, _data(forecast))


def numbers_reply(rows: Sequence[Forecast], template: str, notes: Sequence[str]) -> Reply:
    """Against one copy of a template, then two, and so on."""
    first, ours = rows[0], rows[0].ours
    rounds = f"{capital(first.campaign.rules.round_word)}s"
    table = [("Against", _wins(_side(first, ours)), "A PC dies", "Ours down", rounds, "")]
    for number, row in enumerate(rows, 1):
        down = float(sum(fate.down for fate in row.fates() if fate.side == ours))
        chances = _chance(row.wins(ours)), _chance(row.pc_death)
        bar = "█" * round(row.wins(ours) * 20)
        table.append((str(number), *chances, f"{down:.1f}", str(row.round_by(_HALF)), bar))
    lines = (
        joined(first.fight.name, f"how many of {template}?", *notes),
        f"{_fights(first.runs)} for each: each chance is {_error(first)}.",
        "",
        *_table(table),
    )
    against = [{"number": number, **_data(row)} for number, row in enumerate(rows, 1)]
    return _reply(lines, first, {**_data(first), "against": against})
