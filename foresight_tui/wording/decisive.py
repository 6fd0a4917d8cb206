"""Decisive Factor rolls and kudos."""

from typing import Any

from foresight_tui.campaign.character import DecisiveCharacter
from foresight_tui.game.decisive.kudos import Awarded, KudoSpent
from foresight_tui.game.decisive.rolls import ContestOdds, Decided, Thrown, ThrowOdds
from foresight_tui.rules.decisive.factors import Attempt, Throw, chance_of, opposed_odds
from foresight_tui.text import count, figure, joined, percent
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words
from foresight_tui.wording.rolls import contest_text, fraction, odds_line, pair_of, throw_text


def title_of(attempt: Attempt) -> str:
    return joined(attempt.name, pair_of(attempt))


def _kudos(out: Report, who: int) -> int:
    return out.who(who).of(DecisiveCharacter).kudos


def _data(throw: Throw, success: bool) -> dict[str, Any]:
    faces = {"factor": throw.factor, "fudge": throw.fudge, "luck": throw.luck or None}
    return faces | {"total": throw.total, "success": success}


@words(ThrowOdds)
def throw_odds(out: Report, odds: ThrowOdds) -> Outlook:
    if odds.party:
        lines = [joined(title_of(each), percent(chance_of(each))) for each in odds.attempts]
        return Outlook("Party", lines=lines)
    attempt = odds.attempts[0]
    chance, title = chance_of(attempt), title_of(attempt)
    if attempt.who and (_kudos(out, attempt.who) or out.who(attempt.who).kind == "pc"):
        title = joined(title, count(_kudos(out, attempt.who), "kudo"))
    line = f"Succeeds {fraction(chance)} = {percent(chance)} against difficulty "
    return Outlook(
        title, attempt, [line + figure(attempt.difficulty)], {"chance": fraction(chance)}
    )


@words(Thrown)
def thrown(out: Report, event: Thrown) -> None:
    throw, attempt = event.throw, event.throw.attempt
    text = joined(throw_text(throw, attempt.name), out.purpose)
    out.log(joined(text, "secret" if attempt.secret else ""), roll=throw, main=event.main)
    data = {"chance": fraction(chance_of(attempt)), **_data(throw, throw.success)}
    if event.party:
        out.data.setdefault("rolls", []).append({"name": attempt.name, **data})
    elif not event.rival:
        out.data.update(data)


@words(ContestOdds)
def contest_odds(out: Report, event: ContestOdds) -> Outlook:
    first = event.first.attempt if isinstance(event.first, Throw) else event.first
    odds = opposed_odds(event.first, event.second, event.tie)
    return Outlook(
        f"{title_of(first)} vs {title_of(event.second)}",
        lines=[odds_line(odds, first.name, event.second.name)],
        data={"odds": {winner: fraction(chance) for winner, chance in odds.items()}},
    )


@words(Decided)
def decided(out: Report, event: Decided) -> None:
    first, second, winner = event.first, event.second, event.winner
    text = contest_text(winner, event.tie, first.attempt.name, second.attempt.name)
    if winner != "tie" and first.total == second.total:
        text += f" A tie goes to the {'attacker' if event.tie == 'combat' else 'caster'}."
    out.log(text, verdict=(winner, first.attempt.who, second.attempt.who))
    sides = {"first": _data(first, winner == "first"), "second": _data(second, winner == "second")}
    out.data.update(sides["second" if event.answered else "first"], winner=winner, **sides)


@words(Awarded)
def awarded(out: Report, event: Awarded) -> None:
    out.data["kudos"] = kudos = _kudos(out, event.who)
    out.log(f"{out.name(event.who)} gets {count(event.number, 'kudo')}, and has {kudos}.")


@words(KudoSpent)
def kudo_spent(out: Report, event: KudoSpent) -> None:
    out.log(f"{out.name(event.who)} spends a kudo.", quiet=True)
