"""From a line to a Decisive Factor attempt, its dice and its log entry."""

from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.players import shows_numbers
from foresight_tui.campaign.values import is_number, items, one_of, whole
from foresight_tui.commands.core.naming import (
    named_character,
    nobody_called,
    take_character,
    take_name,
)
from foresight_tui.commands.core.play import Outlook, Play
from foresight_tui.commands.core.rolling import note_roller
from foresight_tui.commands.core.saved_tasks import expand_saved
from foresight_tui.commands.core.words import Words, read_die
from foresight_tui.errors import Refusal
from foresight_tui.rules.decisive import engine
from foresight_tui.rules.decisive.engine import (
    FACTOR_DIE,
    FACTORS,
    FUDGE_DIE,
    Attempt,
    Rating,
    Throw,
)
from foresight_tui.text import (
    capital,
    choose,
    figure,
    joined,
    matching,
    percent,
    quote,
    signed,
)

DICE = ("factor", "fudge", "luck")
OPTIONS = ("diff", "assist", "help", "gear", "fixed", "kudo", *DICE)


def _rating(play: Play, character: Character | None, typed: str, usual: int) -> Rating:
    """A name that others have and this sheet lacks has its usual value."""
    if is_number(typed):
        return Rating("", whole("A rating", typed))
    if character is None:
        raise Refusal(f"Whose {quote(typed)}? Put a name first, or give numbers: 3/4")
    own = {
        **{name: skill.score or 0 for name, skill in character.skills.items()},
        **character.attributes,
    }
    if matching(typed, own):
        name = choose(typed, own, "attribute or skill")
        return Rating(name, own[name])
    known = [key.partition(":")[2] for key in Editor(play).own_ratings.values()]
    return Rating(
        choose(typed, (*own, *known, *engine.LIKELY_ATTRIBUTES), "attribute or skill"), usual
    )


def _listed(words: Words, key: str) -> list[str]:
    taken = words.take(lambda word: word.key == key)
    return [
        item for word in taken for item in ([word.text] if '"' in word.typed else items(word.text))
    ]


def _assists(play: Play, character: Character | None, skill: Rating, words: Words) -> list[Rating]:
    assists = [Rating("help", whole("assist", n, 0)) for n in _listed(words, "assist")]
    for typed in _listed(words, "help"):
        name, _, other = typed.partition("/")
        helper = named_character(play, name)
        if not other and not skill.name:
            raise Refusal(f"With which skill does {helper.name} help? Write help={name}/SKILL.")
        rating = _rating(play, helper, other or skill.name, 0)
        assists.append(Rating(f"{helper.public_name}'s {rating.name}", rating.value))
    gear = {trait.name: trait.value for trait in character.traits} if character else {}
    for typed in _listed(words, "gear"):
        name = "" if is_number(typed) else choose(typed, gear, "gear of theirs")
        assists.append(
            Rating(name, gear[name]) if name else Rating("gear", whole("gear", typed, 0))
        )
    while name := take_name(words, list(gear)):
        assists.append(Rating(name, gear[name]))
    return assists


def read_attempt(play: Play, words: Words, default: int) -> Attempt:
    expand_saved(play, words)
    secret = words.flag("secret", "public") == "secret"
    advantage, disadvantage = words.flag("adv", "advantage"), words.flag("dis", "disadvantage")
    if words.take(lambda word: word.kind in ("modifier", "die")):
        raise Refusal(
            "This game has no modifiers. Use diff=N, adv or dis, and factor=, fudge= or luck= for dice."
        )
    pairs = words.take(
        lambda word: (
            word.kind == "word" and "/" in word.text and not play.roster.matching(word.text)
        )
    )
    named = take_character(play, words) if pairs else None
    if not pairs:
        raise Refusal("Roll what? A roll is [WHO] ATTRIBUTE/SKILL, or numbers such as 3/4.")
    first, _, second = pairs[-1].text.partition("/")
    bare = is_number(first) and is_number(second)
    character = named or (None if bare else play.characters.get(default))
    attribute = _rating(play, character, first, engine.USUAL_ATTRIBUTE)
    skill = _rating(play, character, second or "0", 0)
    options = Words(words.take(lambda word: word.key in ("kudo", *DICE)))
    difficulty, fixed = words.number("diff"), words.option("fixed")
    assists = _assists(play, character, skill, words)
    if words.phrases() and not named:
        raise nobody_called(play, words.phrases()[0])
    words.finish("After ATTRIBUTE/SKILL come diff=N, gear, help=WHO, assist=N, adv and dis.")
    words.left = options.left
    return Attempt(
        attribute,
        skill,
        engine.USUAL_DIFFICULTY if difficulty is None else difficulty,
        tuple(assists),
        bool(advantage),
        bool(disadvantage),
        one_of("fixed", fixed, FACTORS) if fixed else None,
        character.id if character else 0,
        character.name if character else "",
        secret,
    )


def _face(die: str, typed: str) -> int:
    """Which side of that die is up."""
    if die == "luck":
        return read_die(typed, 6)
    if die == "fudge":
        return (
            FUDGE_DIE.index(
                whole("fudge", {"+": "1", "-": "-1", "blank": "0"}.get(typed, typed), -1, 1)
            )
            + 1
        )
    if typed.isdigit():
        return read_die(typed, 6)
    return (
        FACTOR_DIE.index(
            one_of(
                "factor", {"attr": "attribute", "asst": "assist"}.get(typed.lower(), typed), FACTORS
            )
        )
        + 1
    )


def foreseen(attempt: Attempt, words: Words) -> Attempt:
    """Once the factor die is known, the odds are those of that factor."""
    typed = words.copy().option("factor")
    return (
        replace(attempt, fixed=attempt.fixed or FACTOR_DIE[_face("factor", typed) - 1])
        if typed
        else attempt
    )


def throw_of(play: Play, attempt: Attempt, words: Words, side: str = "") -> Throw:
    rerolled, _, new_face = (words.option("kudo") or "").partition(":")
    faces = {die: words.option(die) for die in DICE}

    def face(die: str, sides: int) -> int:
        typed = faces[die]
        first = play.dice.throw(side + die, sides, _face(die, typed) if typed else None)
        if die != rerolled:
            return first
        return play.dice.throw(
            f"{side}{die} again", sides, _face(die, new_face) if new_face else None
        )

    if faces["luck"]:
        _face("luck", faces["luck"])
    factor = attempt.fixed or FACTOR_DIE[face("factor", 6) - 1]
    return Throw(
        attempt, factor, FUDGE_DIE[face("fudge", 3) - 1], face("luck", 6) if factor == "luck" else 0
    )


def title_of(attempt: Attempt) -> str:
    return joined(
        attempt.name, "/".join(r.name or str(r.value) for r in (attempt.attribute, attempt.skill))
    )


def report_throw(play: Play, throw: Throw, main: bool, opposed: bool = False) -> dict[str, Any]:
    attempt = throw.attempt
    rating = attempt.rating(throw.factor, throw.luck)
    lead = f"{capital(throw.factor)} decided it"
    edge = {1: ", advantage +1", -1: ", disadvantage −1", 0: ""}[attempt.edge]
    sums = (
        f"{rating.name} {figure(rating.value)}".strip()
        + f", fudge {signed(throw.fudge) if throw.fudge else 0}{edge}"
    )
    result = "" if opposed else "success" if throw.success else "failure"
    total = figure(throw.total) + (
        "" if opposed else f" against {figure(attempt.difficulty)} → {result}"
    )
    roller = play.characters.get(attempt.who)
    text = joined(f"{lead}: {sums}", total, title_of(attempt))
    if (
        roller
        and shows_numbers(roller)
        and not any("'s " in assist.name for assist in attempt.assists)
    ):
        public = text
    else:
        public = joined(lead, result, roller.public_name if roller else "")
    about = [roller] if roller else []
    play.log(
        joined(text, "secret" * attempt.secret),
        public * (not attempt.secret),
        about,
        roll=throw,
        main=main,
    )
    if main:
        note_roller(play, attempt.who)
    data = {
        "chance": _fraction(attempt),
        "factor": throw.factor,
        "fudge": throw.fudge,
        "total": throw.total,
    }
    return data | {"success": throw.success, "luck": throw.luck or None}


def _fraction(attempt: Attempt) -> str:
    chance = engine.chance_of(attempt)
    return f"{chance.numerator}/{chance.denominator}"


def outlook_of_attempt(attempt: Attempt) -> Outlook:
    line = f"Succeeds {_fraction(attempt)} = {percent(engine.chance_of(attempt))} against difficulty {figure(attempt.difficulty)}"
    return Outlook(title_of(attempt), attempt, [line], {"chance": _fraction(attempt)})
