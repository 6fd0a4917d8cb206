"""Decisive Factor kudos, and the GM's own counters."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.character import DecisiveCharacter
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.values import is_number, whole
from foresight_tui.commands.amendment import Amendment
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.parsing.efforts import side_of
from foresight_tui.commands.parsing.names import need_character, need_ids
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words, plain_words
from foresight_tui.errors import Refusal
from foresight_tui.game.decisive.kudos import Award, SpendKudo
from foresight_tui.game.decisive.rolls import Contest, RollFactors
from foresight_tui.rules.decisive.factors import (
    DICE,
    Die,
    Throw,
    chance_on_reroll,
    rerolls_of,
    winner_of,
)
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, count, joined, listing, matching, percent, signed
from foresight_tui.wording.reply import Outlook, Reply
from foresight_tui.wording.rolls import fraction, pair_of

_NO_ROLL = "There is no roll to spend a kudo on. It takes the last one, if that was a task."


def take_die(words: Words) -> tuple[Die | None, str, str]:
    """The die comes last, by any start of its name: `fu`, `fudge=+1` or `fudge =+1`.

    With its new face, and that of a Luck die which a new factor calls for.
    """
    faces = words.take(lambda word: word.keyword.startswith("="))
    factor = any(matching(word.key or word.keyword, ["factor"]) for word in words.left[:-1])
    luck = words.option("luck") if factor else None
    last = words.left[-1] if words else None
    found = [die for die in DICE if last and matching(last.key or last.keyword, [die])]
    if not last or len(found) != 1:
        return None, "", ""
    words.left.pop()
    return found[0], last.text if last.key else faces[-1].text[1:] if faces else "", luck or ""


def _last_throws(desk: Desk) -> tuple[list[tuple[Entry, Throw]], Contest | None]:
    """Those of the last roll, with any that it answered first."""
    try:
        amendment = Amendment(desk, desk.last_rolled())
    except Refusal as refusal:
        raise Refusal(_NO_ROLL) from refusal
    entries, log = amendment.past.entries, desk.campaign.all(Entry)
    contest = amendment.action if isinstance(amendment.action, Contest) else None
    if contest and contest.standing in log:
        entries = [log[contest.standing], *entries]
    elif answer := amendment.past.answer_to_it():
        contest, entries = answer[0], [*entries, *answer[1]]
    throws = [(entry, entry.roll) for entry in entries if isinstance(entry.roll, Throw)]
    if not throws:
        raise Refusal(_NO_ROLL)
    return throws, contest


def _meant(desk: Desk, words: Words, throws: list[tuple[Entry, Throw]]) -> int:
    """That of whoever is named, or else a PC's."""
    campaign, rollers = desk.campaign, [entry.roller for entry, _ in throws]
    if words:
        if (named := need_character(campaign, words)).id not in rollers:
            raise Refusal(f"The last roll was not {named.name}'s. `undo` goes back to theirs.")
        return rollers.index(named.id)
    pcs = [c for who in rollers if (c := campaign.characters.get(who)) and c.kind == "pc"]
    if len(pcs) > 1:
        raise Refusal(f"Whose kudo? Name {listing((pc.name for pc in pcs), 'or')}.")
    return rollers.index(pcs[0].id) if pcs else 0


def _foresee_reroll(desk: Desk, text: str) -> Outlook | None:
    """Which die is worth the kudo."""
    words = Words(plain_words(text))
    take_die(words)
    throws, contest = _last_throws(desk)
    throw = throws[nth := _meant(desk, words, throws)][1]
    if contest and len(throws) == 2:
        rival, side = throws[1 - nth][1].total, ("first", "second")[nth]

        def wins(each: Throw) -> bool:
            totals = (rival, each.total) if nth else (each.total, rival)
            return winner_of(*totals, contest.tie) == side

        outcomes = {die: [*map(wins, rerolls_of(throw, die))] for die in throw.dice}
        chances = {die: Fraction(sum(won), len(won)) for die, won in outcomes.items()}
        verb, now = "wins", "winning" if wins(throw) else "not winning"
    else:
        chances = {die: chance_on_reroll(throw, die) for die in throw.dice}
        verb, now = "succeeds", "a success" if throw.success else "a failure"
    return Outlook(
        joined(throw.attempt.name, pair_of(throw.attempt), now),
        lines=[
            f"A new {die} die {verb} {fraction(c)} = {percent(c)}" for die, c in chances.items()
        ],
        data={"chances": {die: fraction(chance) for die, chance in chances.items()}},
    )


@command(
    "kudo [WHO] factor | fudge | luck [=FACE]",
    "Spend a kudo to reroll one die of the last roll, once. The new face stands. If a new factor "
    "is Luck, luck=N types that die.",
    needs=Feature.FACTORS,
    keys=(Key("K", "kudo"),),
    scope="desk",
    keywords=DICE,
    foresees=_foresee_reroll,
    found_by="reroll luck inspiration",
)
def kudo(desk: Desk, words: Words) -> Reply:
    die, face, luck = take_die(words)
    if die is None:
        raise Refusal("Reroll which die? End with factor, fudge or luck.")
    with desk.store.transaction():
        desk.check_shown()
        throws, _ = _last_throws(desk)
        entry = throws[_meant(desk, words, throws)][0]
        words.finish("A kudo rerolls one die.")
        amendment = Amendment(desk, entry)
        if reason := why_no_reroll(amendment, die):
            raise Refusal(reason)
        return reroll(amendment, face, luck, SpendKudo(entry.roller, entry.id, die))


def why_no_reroll(amendment: Amendment, die: Die) -> str:
    action, throw = amendment.action, amendment.entry.roll
    spender = amendment.desk.campaign.characters.get(amendment.entry.roller)
    if spender is None or not isinstance(action, RollFactors) or not isinstance(throw, Throw):
        return "That roll was nobody's, so there are no kudos to spend on it."
    if action.efforts[throw.nth].reroll:
        return "A kudo has already been spent on that roll, and its new face stands."
    if not spender.of(DecisiveCharacter).kudos:
        return f"{spender.name} has no kudos to spend."
    return "" if die in throw.dice else f"The {die} die was not thrown for that roll."


def faces_for(die: Die, face: str, luck: str, nth: int) -> dict[DieName, int]:
    faces = {DieName("reroll", nth=nth): side_of(die, face)} if face else {}
    return faces | ({DieName("luck", nth=nth): side_of("luck", luck)} if luck else {})


def reroll(amendment: Amendment, face: str, luck: str, spend: SpendKudo) -> Reply:
    die = spend.die
    action, throw, amendment.picked = amendment.action, amendment.entry.roll, amendment.entry
    assert isinstance(action, RollFactors) and isinstance(throw, Throw)
    efforts, name = list(action.efforts), amendment.desk.campaign.characters[spend.who].name
    efforts[throw.nth] = replace(efforts[throw.nth], reroll=die)
    dice = action.dice.showing(faces_for(die, face, luck, throw.nth))
    was = {"factor": capital(throw.factor), "fudge": signed(throw.fudge), "luck": throw.luck}

    def pay(play: Play) -> None:
        play.do(spend)
        play.data["kudos"] = left = play.game.character(spend.who).of(DecisiveCharacter).kudos
        play.say(f"{name} has {count(left, 'kudo')} left.")

    return amendment.make(
        replace(action, efforts=tuple(efforts), dice=dice),
        f"{name}'s kudo rerolled the {die} die (was {was[die]})",
        pay,
    )


@command(
    "award [WHO … | party] [N]",
    "Give kudos.",
    "award ines",
    needs=Feature.FACTORS,
    keywords=("party",),
    found_by="xp experience reward",
)
def award(play: Play, words: Words) -> None:
    typed = words.one(lambda word: is_number(word.keyword), "the award")
    number = whole("An award", typed or "1", 1, 99)
    play.do(Award(need_ids(play, words), number))
