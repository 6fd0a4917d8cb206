"""From a Decisive Factor attempt to its odds, its dice and its log entry."""

from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign.values import one_of, whole
from foresight_tui.commands.core.attempts import read_factor
from foresight_tui.commands.core.play import Outlook, Play
from foresight_tui.commands.core.rolling import note_roller
from foresight_tui.commands.core.words import Words, read_die
from foresight_tui.errors import Refusal
from foresight_tui.rules.decisive import engine
from foresight_tui.rules.decisive.engine import DICE, FACTOR_DIE, FUDGE_DIE, Attempt, Die, Throw
from foresight_tui.text import capital, count, figure, joined, percent, quote, signed

# For each throw of a line that a kudo was spent on: the die, and its new side if that was typed.
Rerolls = dict[int, tuple[Die, int | None]]
_SIDES = {"factor": len(FACTOR_DIE), "fudge": len(FUDGE_DIE), "luck": len(engine.LUCK_DIE)}
_FUDGE_MARKS = {"+": 1, "+1": 1, "1": 1, "0": 0, "blank": 0, "b": 0, "-": -1, "-1": -1}


def side_of(die: Die, typed: str) -> int:
    """Which side of that die is up, counting from 1."""
    if die == "fudge":
        if (fudge := _FUDGE_MARKS.get(typed.lower().replace("−", "-"))) is None:
            raise Refusal(f"The fudge die shows +1, 0 or −1, not {quote(typed)}.")
        return FUDGE_DIE.index(fudge) + 1
    if die == "luck" or typed.isdigit():
        return read_die(typed, _SIDES[die])
    return FACTOR_DIE.index(read_factor("factor", typed)) + 1


def spell_rerolls(rerolls: Rerolls) -> str:
    """They go on the rolled line, so that a later amendment keeps them."""
    return "kudo=" + ",".join(f"{nth}:{die}:{side or ''}" for nth, (die, side) in rerolls.items())


def take_rerolls(words: Words) -> Rerolls:
    rerolls: Rerolls = {}
    for item in filter(None, (words.option("kudo") or "").split(",")):
        if item.count(":") != 2:
            raise Refusal("Roll first. `kudo` then spends one to reroll a die.")
        nth, name, side = item.split(":")
        die = one_of("kudo", name, DICE)
        rerolls[whole("kudo", nth, 0)] = die, read_die(side, _SIDES[die]) if side else None
    return rerolls


def _typed_sides(words: Words) -> dict[Die, int]:
    faces = {die: words.option(die) for die in DICE}
    return {die: side_of(die, face) for die, face in faces.items() if face is not None}


def foreseen(attempt: Attempt, words: Words) -> Attempt:
    """Once the factor die is known, the odds are those of that factor."""
    side = _typed_sides(words.copy()).get("factor")
    return replace(attempt, fixed=attempt.fixed or FACTOR_DIE[side - 1]) if side else attempt


def throw_of(play: Play, attempt: Attempt, words: Words, rerolls: Rerolls) -> Throw:
    nth = play.dice.counts["fudge"]  # each throw has one fudge die
    typed, (rerolled, new_side) = _typed_sides(words), rerolls.get(nth, ("", None))

    def side(die: Die) -> int:
        # Not every throw has every die, and an amendment must not hand one roller's to another.
        name = die if die == "fudge" else f"{die} of throw {nth}"
        first = play.dice.throw(name, _SIDES[die], typed.get(die))
        if die != rerolled:
            return first
        return play.dice.throw(f"reroll of throw {nth}", _SIDES[die], new_side)

    factor = attempt.fixed or FACTOR_DIE[side("factor") - 1]
    fudge = FUDGE_DIE[side("fudge") - 1]
    return Throw(attempt, factor, fudge, side("luck") if factor == "luck" else 0)


def title_of(attempt: Attempt) -> str:
    pair = (rating.name or figure(rating.value) for rating in (attempt.attribute, attempt.skill))
    return joined(attempt.name, "/".join(pair))


def fraction(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def outlook_of_attempt(play: Play, attempt: Attempt) -> Outlook:
    chance, roller = engine.chance_of(attempt), play.characters.get(attempt.who)
    kudos = count(roller.kudos, "kudo") if roller and (roller.kudos or roller.kind == "pc") else ""
    line = (
        f"Succeeds {fraction(chance)} = {percent(chance)} "
        f"against difficulty {figure(attempt.difficulty)}"
    )
    return Outlook(joined(title_of(attempt), kudos), attempt, [line], {"chance": fraction(chance)})


def _working(throw: Throw) -> str:
    rating = throw.attempt.rating(throw.factor, throw.luck)
    parts = (
        f"{rating.name} {figure(rating.value)}".strip(),
        f"fudge {signed(throw.fudge) if throw.fudge else 0}",
        {1: "advantage +1", 0: "", -1: "disadvantage −1"}[throw.attempt.edge],
    )
    return ", ".join(filter(None, parts))


def log_throw(play: Play, throw: Throw, main: bool, opposed: bool = False) -> None:
    """It leads with the deciding factor, since that is what the GM narrates."""
    attempt, roller = throw.attempt, play.characters.get(throw.attempt.who)
    lead = f"{capital(throw.factor)} decided it"
    if opposed:
        result, total = "", f"total {figure(throw.total)}"
    else:
        result = "success" if throw.success else "failure"
        total = f"{figure(throw.total)} against {figure(attempt.difficulty)} → {result}"
    fixed = "factor fixed" if attempt.fixed else ""
    text = joined(f"{lead}: {_working(throw)}", total, title_of(attempt), fixed)
    if attempt.secret:
        text, public = joined(text, "secret"), ""
    else:
        public = joined(lead, result, attempt.name) if attempt.veiled else text
    play.log(text, public, [roller] if roller else [], roll=throw, main=main)
    if main:
        note_roller(play, attempt.who)


def throw_data(throw: Throw) -> dict[str, Any]:
    luck = throw.luck or None
    return {"factor": throw.factor, "fudge": throw.fudge, "luck": luck, "total": throw.total}
