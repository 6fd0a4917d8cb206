"""Decisive Factor rolls, plain and opposed."""

from msgspec.structs import replace

from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.order import acting, combatant_of
from foresight_tui.campaign.values import one_of
from foresight_tui.commands.combat.engaging import ATTACK_KEY
from foresight_tui.commands.core.attempts import (
    OPTIONS,
    foreseen,
    outlook_of_attempt,
    read_attempt,
    report_throw,
    throw_of,
    title_of,
)
from foresight_tui.commands.core.composing import last_roll
from foresight_tui.commands.core.naming import (
    need_party,
    or_default,
    take_character,
)
from foresight_tui.commands.core.play import Outlook, Play
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.words import Words, roll_words
from foresight_tui.commands.opposing import OPPOSE_KEY, odds_line, side_names
from foresight_tui.commands.tasks import TASK_KEY
from foresight_tui.errors import Refusal
from foresight_tui.rules.decisive import engine
from foresight_tui.rules.decisive.engine import (
    TIE_RULES,
    Attempt,
    Throw,
    TieRule,
)
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import joined, percent

_ROLLS = {
    "needs": Feature.FACTORS,
    "syntax": "roll",
    "options": OPTIONS,
    "keywords": ("adv", "dis", "secret", "vs", "magic", "combat"),
    "previews": True,
    "amends": True,
    "repeats": True,
}


@command(
    "task [WHO] ATTRIBUTE/SKILL [diff=N] [GEAR] [help=WHO] [assist=N] [adv | dis] [fixed=FACTOR] [secret]",
    "Roll the factor and fudge dice. Type them with factor=, fudge= and luck=.",
    "task 3/4 diff=4 assist=2 adv",
    "task ines agility/ranged bow factor=skill fudge=-1",
    keys=(TASK_KEY,),
    **_ROLLS,
)
def task(play: Play, words: Words) -> None:
    if words.flag("party"):
        attempts = [
            read_attempt(play, words.copy(), character.id) for character in need_party(play)
        ]
        lines = [joined(title_of(each), percent(engine.chance_of(each))) for each in attempts]
        play.foresee(lambda: Outlook("Party", lines=lines))
        words.left = []
        play.data["rolls"] = [
            report_throw(play, throw_of(play, a, Words()), a is attempts[0]) for a in attempts
        ]
        return
    attempt = read_attempt(play, words, play.selected)
    play.foresee(lambda: outlook_of_attempt(foreseen(attempt, words)))
    play.data.update(report_throw(play, throw_of(play, attempt, words), main=True))


@command(
    "party ATTRIBUTE/SKILL [diff=N] …",
    "Roll for every PC who is present.",
    "party wits/notice diff=3",
    **_ROLLS,
)
def party(play: Play, words: Words) -> None:
    words.left += roll_words("party", ())
    task(play, words)


def _contest(
    play: Play, first: Attempt | Throw, own: Words, second: Attempt, theirs: Words, tie: TieRule
) -> None:
    attempt = first.attempt if isinstance(first, Throw) else first
    secret, names = attempt.secret or second.secret, side_names(attempt.name, second.name)
    attempt, second = replace(attempt, secret=secret), replace(second, secret=secret)

    def outlook() -> Outlook:
        known = first if isinstance(first, Throw) else foreseen(attempt, own)
        odds = engine.opposed_odds(known, foreseen(second, theirs), tie)
        data = {"odds": {winner: str(chance) for winner, chance in odds.items()}}
        return Outlook(
            f"{title_of(attempt)} vs {title_of(second)}", None, [odds_line(odds, *names)], data
        )

    play.foresee(outlook)
    opening = first if isinstance(first, Throw) else throw_of(play, attempt, own)
    play.data["first"] = {"factor": opening.factor, "total": opening.total}
    if opening is not first:
        play.data.update(report_throw(play, opening, main=True, opposed=True))
        play.data["first"] = {key: play.data[key] for key in ("factor", "fudge", "total", "luck")}
    answer = throw_of(play, second, theirs, "second ")
    play.data["second"] = report_throw(play, answer, main=False, opposed=True)
    winner = play.data["winner"] = engine.winner_of(opening.total, answer.total, tie)
    text = "A tie, with mixed results." if winner == "tie" else f"{names[winner == 'second']} wins."
    on_tie = f" A tie goes to the {'attacker' if tie == 'combat' else 'caster'}."
    rollers = [
        play.characters[each.who] for each in (attempt, second) if each.who in play.characters
    ]
    play.log(
        text + on_tie * (winner != "tie" and opening.total == answer.total),
        text * (not secret),
        rollers,
    )


@command(
    "oppose [ROLL vs] ROLL [combat | magic]",
    "Roll one side against another, or against the last roll. A tie is mixed, or goes to the first "
    "in combat and magic.",
    "oppose 3/4 vs 2/5 magic",
    keys=(OPPOSE_KEY,),
    splits=("vs",),
    **_ROLLS,
)
def oppose(play: Play, words: Words) -> None:
    tie = one_of("A tie", words.flag(*TIE_RULES) or "mixed", TIE_RULES)
    two_sided, others = words.cut("vs")
    attempt = read_attempt(play, words, play.selected)
    if two_sided:
        return _contest(
            play, attempt, words, read_attempt(play, others, play.selected), others, tie
        )
    entry = last_roll(play)
    if not entry or not isinstance(entry.roll, Throw):
        raise Refusal("There is no roll to oppose yet. Give both sides: oppose ROLL vs ROLL.")
    return _contest(play, entry.roll, Words(), attempt, words, tie)


@command(
    "attack [WHO] ATTRIBUTE/SKILL … vs TARGET [ATTRIBUTE/SKILL] …",
    "An opposed roll in which a tie hits. The target rolls the same pair unless you say.",
    "attack ines agility/ranged bow vs teo agility/melee",
    keys=(replace(ATTACK_KEY, line="{who} "),),
    splits=("vs",),
    **_ROLLS,
)
def attack(play: Play, words: Words) -> None:
    _, others = words.cut("vs")
    attacker = or_default(play, take_character(play, words.copy()) or acting(play), play.selected)
    combatant: Combatant | None = combatant_of(play, attacker.id)
    if combatant and combatant.weapon and not any("/" in word.text for word in words.left):
        words.left += roll_words(combatant.weapon, ())
    pairs = [word for word in words.left if word.kind == "word" and "/" in word.text]
    attempt = read_attempt(play, words, attacker.id)
    target = take_character(play, others.copy()) or play.characters.get(
        combatant.target if combatant else 0
    )
    if target is None:
        raise Refusal(f"Whom does {attacker.name} attack? Name a target after `vs`.")
    if not any("/" in word.text for word in others.left if word.kind == "word"):
        others.left += pairs[-1:]
    if combatant:
        play.change(combatant, weapon=pairs[-1].typed, target=target.id)
    _contest(play, attempt, words, read_attempt(play, others, target.id), others, "combat")
