"""Decisive Factor's throws, contests and kudos."""

from foresight_tui.campaign.character import DecisiveCharacter
from foresight_tui.game.decisive.kudos import Awarded, KudoSpent
from foresight_tui.game.decisive.rolls import Decided, Thrown
from foresight_tui.text import count, joined
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.allowed import narrates, tells
from foresight_tui.wording.players.rolls import open_purpose, throw_line, tried, with_purpose
from foresight_tui.wording.players.sight import are_known, is_open, known, rollers
from foresight_tui.wording.rolls import contest_text, decided


def _throw(names: PublicNames, event: Thrown) -> str:
    throw, attempt, rival = event.throw, event.throw.attempt, event.rival
    # One side's roll alone would tell the players that someone unseen is there.
    unseen = any(side and side.who and not names.in_sight(side.who) for side in (attempt, rival))
    if attempt.secret or unseen:
        return ""
    (name,) = rollers(names, attempt)
    if is_open(names, attempt.who) and not attempt.veiled:
        return throw_line(names, throw)
    if attempt.public or is_open(names, attempt.who) or not (attempt.who or (rival and rival.who)):
        result = "" if rival else "success" if throw.success else "failure"
        return joined(decided(throw), result, name)
    return ""


def _purpose(names: PublicNames, event: Thrown) -> str:
    return open_purpose(names, event.throw.attempt, event.rival, event.main)


@tells(Thrown)
def thrown(names: PublicNames, event: Thrown) -> str:
    return with_purpose(names, _throw(names, event), _purpose(names, event))


@narrates(Thrown)
def attempted(names: PublicNames, event: Thrown) -> str:
    attempt = event.throw.attempt
    if not ((purpose := _purpose(names, event)) and _throw(names, event)):
        return ""
    went = "" if event.rival else "succeeded" if event.throw.success else "failed"
    return tried(names, attempt.who, attempt.skill.name, purpose, went)


@tells(Decided)
def contested(names: PublicNames, event: Decided) -> str:
    sides = event.first.attempt, event.second.attempt
    in_sight = all(names.in_sight(side.who) for side in sides if side.who)
    if event.secret or not (are_known(names, *sides) or (event.tie == "combat" and in_sight)):
        return ""
    return contest_text(event.winner, event.tie, *rollers(names, *sides))


@narrates(Decided)
def contest_won(names: PublicNames, event: Decided) -> str:
    return contested(names, event) if open_purpose(names) else ""


@tells(Awarded)
def awarded(names: PublicNames, event: Awarded) -> str:
    if not is_open(names, event.who):
        return ""
    kudos = known(names, event.who).of(DecisiveCharacter).kudos
    return f"{names[event.who]} gets {count(event.number, 'kudo')}, and has {kudos}."


@tells(KudoSpent)
def spent(names: PublicNames, event: KudoSpent) -> str:
    is_told = not event.secret and is_open(names, event.who)
    return f"{names[event.who]} spends a kudo." if is_told else ""
