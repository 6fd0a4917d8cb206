"""From a line to a Decisive Factor attempt."""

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
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.saved_tasks import expand_saved
from foresight_tui.commands.core.words import Word, Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.decisive import engine
from foresight_tui.rules.decisive.engine import DICE, FACTORS, Attempt, Factor, Rating
from foresight_tui.text import choose, closest, fold, matching, quote

OPTIONS = ("diff", "assist", "help", "gear", "fixed", "kudo", *DICE)
_AS_ON_THE_DIE = {"asst": "assist", "asst.": "assist", "attr.": "attribute"}


def read_factor(what: str, typed: str) -> Factor:
    return one_of(what, _AS_ON_THE_DIE.get(typed.lower(), typed), FACTORS)


def skills_of(character: Character) -> dict[str, int]:
    return {name: skill.score or 0 for name, skill in character.skills.items()}


def gear_of(character: Character | None) -> dict[str, int]:
    return {trait.name: trait.value for trait in character.traits} if character else {}


def is_pair(word: Word) -> bool:
    return word.kind == "word" and "/" in word.text


def _rating(play: Play, character: Character | None, typed: str, kind: str) -> Rating:
    """An attribute or a skill. One that only others have gets its usual value."""
    usual = engine.USUAL_ATTRIBUTE if kind == "attribute" else 0
    if not typed or is_number(typed):
        return Rating("", whole("A rating", typed) if typed else usual)
    if character is None:
        raise Refusal(f"Whose {quote(typed)}? Put a name first, or give numbers: 3/4")
    own, other = character.attributes, skills_of(character)
    if kind == "skill":
        own, other = other, own
    if matching(typed, own):
        name = choose(typed, own, kind)
        return Rating(name, own[name])
    editor = Editor(play)
    known = [key.partition(":") for key in (editor.ratings | editor.own_ratings).values()]
    same_kind = [name for prefix, _, name in known if prefix == kind]
    # A name of the GM's own may have been filed as the other kind.
    other_kind = [name for prefix, _, name in known if prefix not in (kind, "counter")]
    for names in (same_kind, list(other), other_kind):
        if matching(typed, names):
            name = choose(typed, names, kind)
            if name not in other:
                play.afterword.append(f"{character.name} has no {name}, so it counts as {usual}.")
            return Rating(name, other.get(name, usual))
    near = closest(typed, (*same_kind, *other_kind))
    advice = f"Did you mean {near}?" if near else "A number can stand in its place."
    raise Refusal(f"Nobody has the {kind} {quote(typed)}. {advice}")


def _pair(play: Play, character: Character | None, first: str, second: str) -> list[Rating]:
    """The attribute and the skill, whichever way round they were typed."""
    attributes, skills = (character.attributes, character.skills) if character else ({}, {})
    if matching(first, skills) and matching(second, attributes) and not matching(first, attributes):
        first, second = second, first
    return [_rating(play, character, first, "attribute"), _rating(play, character, second, "skill")]


def _listed(words: Words, key: str) -> list[str]:
    taken = words.take(lambda word: word.key == key)
    return [
        item for word in taken for item in ([word.text] if '"' in word.typed else items(word.text))
    ]


def _helpers(play: Play, typed_helpers: list[str], skill: Rating) -> list[tuple[Character, Rating]]:
    """Each helps with the skill being rolled, unless another follows their name."""
    helpers = []
    for typed in typed_helpers:
        name, _, other = (typed, "", "") if play.roster.matching(typed) else typed.partition("/")
        helper = named_character(play, name)
        if not other and not skill.name:
            raise Refusal(f"With which skill does {helper.name} help? Write help={name}/SKILL.")
        same = Rating(skill.name, (helper.attributes | skills_of(helper)).get(skill.name, 0))
        rating = _rating(play, helper, other, "skill") if other else same
        helpers.append((helper, Rating(f"{helper.name}'s {rating.name or 'help'}", rating.value)))
    return helpers


def _gear(character: Character | None, words: Words) -> list[Rating]:
    carried, used = gear_of(character), []
    for typed in _listed(words, "gear"):
        if is_number(typed):
            used.append(Rating("gear", whole("gear", typed, 0)))
        else:
            name = choose(typed, carried, "gear of theirs")
            used.append(Rating(name, carried[name]))
    while name := take_name(words, list(carried)):
        used.append(Rating(name, carried[name]))
    return used


def _fixed(typed: str | None, attribute: Rating, skill: Rating) -> Factor | None:
    """`fixed=strength` is as good as `fixed=attribute`."""
    if typed is None or fold(typed) == "none":
        return None
    named: dict[str, Factor] = {attribute.name: "attribute", skill.name: "skill"}
    found = [] if matching(typed, FACTORS) else matching(typed, named)
    return named[found[0]] if len(found) == 1 else read_factor("fixed", typed)


def read_attempt(play: Play, words: Words, default: int) -> Attempt:
    """Takes all the words but the typed dice."""
    expand_saved(play, words)
    if strays := words.take(lambda word: word.kind in ("modifier", "die")):
        raise Refusal(
            f"{quote(strays[0].typed)} means nothing here. Use diff=N, adv or dis, "
            "and type dice as factor=, fudge= and luck=."
        )
    secret = words.flag("secret", "public") == "secret"
    advantage, disadvantage = words.flag("adv", "advantage"), words.flag("dis", "disadvantage")
    dice = words.take(lambda word: word.key in DICE)
    difficulty, fixed = words.number("diff"), words.option("fixed")
    assists = [Rating("help", whole("assist", n, 0)) for n in _listed(words, "assist")]
    typed_helpers = _listed(words, "help")

    named = take_character(play, words)
    character = named or play.characters.get(default)
    stranger = not named and words.phrases() and not is_pair(words.left[0])
    pairs = words.take(lambda word: is_pair(word) and word.text not in gear_of(character))
    if not pairs:
        raise Refusal("Roll what? A roll is [WHO] ATTRIBUTE/SKILL, or numbers such as 3/4.")
    if stranger and not matching(words.left[0].text, gear_of(character)):
        raise nobody_called(play, words.left[0].text)
    first, _, second = pairs[-1].text.partition("/")
    if not named and is_number(first) and is_number(second):
        character = None
    attribute, skill = _pair(play, character, first, second)

    helpers = [each for each in _helpers(play, typed_helpers, skill) if each[0] is not character]
    assists += [*(rating for _, rating in helpers), *_gear(character, words)]
    words.finish("After ATTRIBUTE/SKILL come diff=N, their gear, help=WHO, assist=N, adv and dis.")
    words.left = dice
    involved = [character, *(helper for helper, _ in helpers)]
    return Attempt(
        attribute,
        skill,
        engine.USUAL_DIFFICULTY if difficulty is None else difficulty,
        tuple(assists),
        bool(advantage),
        bool(disadvantage),
        _fixed(fixed, attribute, skill),
        character.id if character else 0,
        character.name if character else "",
        secret,
        veiled=not all(each and shows_numbers(each) and not each.hidden for each in involved),
    )
