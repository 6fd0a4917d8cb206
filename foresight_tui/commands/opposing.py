"""Opposed ForeSight tasks, and Block on its own."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.values import whole
from foresight_tui.commands.core.composing import (
    TASK_KEYWORDS,
    TASK_OPTIONS,
    compose,
    is_private,
    last_roll,
)
from foresight_tui.commands.core.play import Outlook, Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.rolling import (
    odds_data,
    outlook_of,
    report,
    roll_data,
    throw,
    title_of,
    working,
)
from foresight_tui.commands.core.saved_tasks import expand_saved
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.contest import Winner
from foresight_tui.rules.foresight.opposed import opposed_odds, reply_to, winner_of
from foresight_tui.rules.foresight.quality import QUALITIES, Quality, block, steps_between
from foresight_tui.rules.foresight.task import Roll, Task, resolve
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import count, joined, listing, percent

OPPOSE_KEY = Key("o", "oppose")


def odds_line(odds: Mapping[Winner, Fraction], first: str, second: str) -> str:
    tie = f"   tie {percent(odds['tie'], 2)}" * bool(odds["tie"])
    wins, loses = percent(odds["first"], 2), percent(odds["second"], 2)
    return f"{first} wins {wins}{tie}   {second} wins {loses}"


def side_names(first: str, second: str) -> tuple[str, str]:
    return (first or "First", second or "Second") if first != second else ("First", "Second")


def _side(play: Play, words: Words) -> tuple[Task, int | None]:
    expand_saved(play, words)
    die = words.die()
    task = compose(play, words, play.selected)
    words.finish()
    return task, die


@command(
    "oppose [TASK vs] TASK [tiebreak]",
    "Roll one task against another, or against the last roll.",
    "oppose 17x4 =20 vs 12x5 =50",
    "oppose ines stealth vs harbourmaster pc",
    needs=Feature.QUALITY,
    keys=(OPPOSE_KEY,),
    syntax="roll",
    options=TASK_OPTIONS,
    keywords=(*TASK_KEYWORDS, "vs", "tiebreak"),
    splits=("vs",),
    previews=True,
    amends=True,
    repeats=True,
)
def oppose(play: Play, words: Words) -> None:
    tiebreak = bool(words.flag("tiebreak"))
    two_sided, others = words.cut("vs")
    standing: Roll | None = None
    party: list[Roll] = []
    if two_sided:
        (first, first_die), (second, second_die) = _side(play, words), _side(play, others)
    else:
        second, second_die = _side(play, words)
        entry = last_roll(play)
        if not entry or not isinstance(entry.roll, Roll):
            raise Refusal("There is no roll to oppose yet. Give both sides: oppose TASK vs TASK.")
        party = _party_rolls(play, entry)
        # Against a party, it is the worst roll that gives them away.
        standing = max(party, key=lambda roll: roll.quality, default=entry.roll)
        first, first_die = standing.task, None
    secret = first.secret or second.secret
    first, second = replace(first, secret=secret), replace(second, secret=secret)
    if play.edition.opposes_in_turn and is_private(play, first):
        second = replace(second, veiled=True)
    play.foresee(lambda: opposed_outlook(play, first, second, tiebreak, standing))
    opening = standing or throw(play, first, typed=first_die)
    if not standing:
        report(play, opening, main=True)
    answer, winner = contest(play, opening, second, second_die, tiebreak)
    if party:
        die = answer.die if answer else play.dice.throw("second", 100, second_die)
        _against_each(play, party, second, die, tiebreak)
    play.data.update(roll_data(answer if standing and answer else opening, play.edition))
    play.data.update(
        first=roll_data(opening, play.edition),
        second=answer and roll_data(answer, play.edition),
        winner=winner,
    )


def _party_rolls(play: Play, entry: Entry) -> list[Roll]:
    together = (each.roll for each in play.all(Entry).values() if entry.group == each.group > 0)
    return [roll for roll in together if isinstance(roll, Roll)]


def _against_each(play: Play, party: list[Roll], second: Task, die: int, tiebreak: bool) -> None:
    """The one die stands against them all."""
    results: dict[Winner, list[str]] = {}
    for roll in party:
        reply = reply_to(roll.task, roll.quality, second, play.edition)
        answer = (reply, resolve(reply, die, play.edition).quality) if reply else None
        winner = winner_of((roll.task, roll.quality), answer, play.edition, tiebreak)
        results.setdefault(winner, []).append(roll.task.name)
    labels = {"first": "Winning", "tie": "Tied", "second": "Losing"}
    play.log(joined(*(f"{labels[w]}: {listing(names)}" for w, names in results.items())))


def opposed_outlook(
    play: Play, first: Task, second: Task, tiebreak: bool = False, standing: Roll | None = None
) -> Outlook:
    quality = standing.quality if standing else None
    odds = opposed_odds(first, second, play.edition, tiebreak, quality)
    line = odds_line(odds, *side_names(first.name, second.name))
    data = {"odds": {winner: str(chance) for winner, chance in odds.items()}}
    title = f"{title_of(first)}{f' QR{quality}' if quality else ''} vs {title_of(second)}"
    if quality:
        shown = reply_to(first, quality, second, play.edition) or second
        return outlook_of(play, shown, line, title=title, **data)
    other = f"{title_of(second)}: " + (
        "rolls at EF = the first's QR"
        if play.edition.opposes_in_turn
        else working(second, play.edition)
    )
    return outlook_of(
        play, first, other, line, title=title, second=odds_data(second, play.edition), **data
    )


def contest(
    play: Play, opening: Roll, second: Task, die: int | None, tiebreak: bool = False
) -> tuple[Roll | None, Winner]:
    """Roll the second side, if it must, and log who won."""
    first = opening.task
    reply = reply_to(first, opening.quality, second, play.edition)
    answer = throw(play, reply, "second", die) if reply else None
    if answer:
        report(play, answer)
    winner = winner_of(
        (first, opening.quality),
        (answer.task, answer.quality) if answer else None,
        play.edition,
        tiebreak,
    )
    names = side_names(first.name, second.name)
    result = "A tie" if winner == "tie" else f"{names[winner == 'second']} wins"
    detail = ""
    if answer and not play.edition.opposes_in_turn:
        steps = steps_between(opening.quality, answer.quality)
        if winner != "tie":
            detail = f" by {count(steps, 'step')}" if steps else " on the higher Score"
        detail += ", and both failed" * (not opening.success and not answer.success)
    rollers = [play.characters[t.who] for t in (first, second) if t.who in play.characters]
    play.log(f"{result}{detail}.", "" if first.secret or second.secret else f"{result}.", rollers)
    return answer, winner


@command(
    "block ATTACK-QR DEFENCE-QR",
    "Work out how much of an attack gets through a defence.",
    "block 1 4",
    needs=Feature.ROUNDS,
)
def block_command(play: Play, words: Words) -> None:
    attack, defence = (read_quality(words.word().lower().removeprefix("qr")) for _ in range(2))
    left = block(attack, defence) if attack <= Quality.BARE else None
    play.say(
        f"QR{attack} against QR{defence}: {f'QR{left} gets' if left else 'nothing gets'} through."
    )
    play.data["qr"] = left and int(left)


def read_quality(text: str) -> Quality:
    number = whole("A QR", text, 1, 10)
    if number not in QUALITIES:
        raise Refusal(f"There is no QR{number}. The QRs are 1, 2, 3, 4, 7 and 10.")
    return Quality(number)
