"""From a line to one side of a Decisive Factor roll."""

from typing import Literal

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Pairing
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.values import is_number, items, one_of, whole
from foresight_tui.commands.parsing.names import (
    longest_match,
    named_character,
    nobody_called,
    take_character,
    take_name,
)
from foresight_tui.commands.parsing.saved_tasks import expand_saved
from foresight_tui.commands.parsing.terms import take_secrecy
from foresight_tui.commands.play import Play
from foresight_tui.commands.words import Word, Words, read_die
from foresight_tui.errors import Refusal
from foresight_tui.game.decisive.rolls import Effort, gear_of, skills_of
from foresight_tui.rules.decisive.factors import (
    DICE,
    FACTOR_DIE,
    FACTORS,
    FUDGE_DIE,
    LIKELY_ATTRIBUTES,
    SIDES,
    USUAL_ATTRIBUTE,
    Die,
    Factor,
    Rating,
)
from foresight_tui.rules.dice import DieName
from foresight_tui.text import choose, closest, fold, matching, quote

OPTIONS = ("diff", "assist", "help", "gear", "fixed", *DICE)
_AS_ON_THE_DIE = {"asst": "assist", "asst.": "assist", "attr.": "attribute"}
_FUDGE_MARKS = {"+": 1, "+1": 1, "1": 1, "0": 0, "blank": 0, "b": 0, "-": -1, "-1": -1}


class Unpaired(Refusal):
    """The line does not say what is rolled."""


def read_factor(what: str, typed: str) -> Factor:
    return one_of(what, _AS_ON_THE_DIE.get(typed.lower(), typed), FACTORS)


def side_of(die: Die, typed: str) -> int:
    """Which side of that die is up, counting from 1."""
    if die == "fudge":
        if (fudge := _FUDGE_MARKS.get(typed.lower().replace("−", "-"))) is None:
            raise Refusal(f"The fudge die shows +1, 0 or −1, not {quote(typed)}.")
        return FUDGE_DIE.index(fudge) + 1
    if die == "luck" or typed.isdigit():
        return read_die(typed, SIDES[die])
    return FACTOR_DIE.index(read_factor("factor", typed)) + 1


def take_faces(words: Words, nth: int) -> dict[DieName, int]:
    faces = {die: words.option(die) for die in DICE}
    return {DieName(die, nth=nth): side_of(die, f) for die, f in faces.items() if f is not None}


def name_faces(text: str, fixed: bool) -> str:
    """`skill -1` is the factor and the fudge, and a third word is the luck die."""
    unnamed = list(DICE[1:] if fixed else DICE)
    return " ".join(
        face if "=" in face or not unnamed else f"{unnamed.pop(0)}={face}" for face in text.split()
    )


def is_pair(word: Word) -> bool:
    return word.kind == "word" and "/" in word.text


def _rating(play: Play, character: Character | None, typed: str, kind: str) -> Rating:
    """An attribute or a skill. One that only others have gets its usual value."""
    usual = USUAL_ATTRIBUTE if kind == "attribute" else 0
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
    editor = Editor(play.campaign)
    known = [key.partition(":") for key in (editor.ratings | editor.own_ratings).values()]
    same_kind = [name for prefix, _, name in known if prefix == kind]
    # A name of the GM's own may have been filed as the other kind.
    other_kind = [name for prefix, _, name in known if prefix not in (kind, "counter")]
    for names in (same_kind, list(other), other_kind):
        if matching(typed, names):
            name = choose(typed, names, kind)
            if name not in other:
                play.report.afterword.append(
                    f"{character.name} has no {name}, so it counts as {usual}."
                )
            return Rating(name, other.get(name, usual))
    near = closest(typed, (*same_kind, *other_kind))
    advice = f"Did you mean {near}?" if near else "A number can stand in its place."
    raise Refusal(f"Nobody has the {kind} {quote(typed)}. {advice}")


def pairing_of(play: Play, character: Character | None, first: str, second: str) -> Pairing:
    """The attribute and the skill, whichever way round they were typed."""
    attributes, skills = (character.attributes, character.skills) if character else ({}, {})
    if matching(first, skills) and matching(second, attributes) and not matching(first, attributes):
        first, second = second, first
    attribute = _rating(play, character, first, "attribute")
    return Pairing(attribute, _rating(play, character, second, "skill"))


def _listed(words: Words, key: str) -> list[str]:
    taken = words.take(lambda word: word.key == key)
    return [item for w in taken for item in ([w.text] if '"' in w.typed else items(w.text))]


def _helper(play: Play, typed: str, skill: Rating) -> tuple[int, Rating]:
    """Each helps with the skill being rolled, unless another follows their name."""
    name, _, other = (
        (typed, "", "") if play.campaign.roster.matching(typed) else typed.partition("/")
    )
    helper = named_character(play.campaign, name)
    if not other and not skill.name:
        raise Refusal(f"With which skill does {helper.name} help? Write help={name}/SKILL.")
    return helper.id, _rating(play, helper, other, "skill") if other else skill


def _fixed(typed: str, pairing: Pairing) -> Factor | Literal["none"]:
    """`fixed=strength` is as good as `fixed=attribute`."""
    if fold(typed) == "none":
        return "none"
    named: dict[str, Factor] = {pairing.attribute.name: "attribute", pairing.skill.name: "skill"}
    found = [] if matching(typed, FACTORS) else matching(typed, named)
    return named[found[0]] if len(found) == 1 else read_factor("fixed", typed)


def _take_pair(words: Words, character: Character | None) -> tuple[str, str] | None:
    pairs = words.take(lambda word: is_pair(word) and word.text not in gear_of(character))
    return pairs[-1].text.partition("/")[::2] if pairs else None


def starts_roll(character: Character, words: Words) -> bool:
    """Whether the next word says what they roll."""
    return bool(words) and (is_pair(words.left[0]) or bool(_lone(character, words.left[0].keyword)))


def _lone(character: Character | None, typed: str) -> Factor | None:
    """Which kind of rating of theirs this is, if it is no gear."""
    if not character or not typed or matching(typed, gear_of(character)):
        return None
    if matching(typed, character.attributes):
        return "attribute"
    if matching(typed, character.skills):
        return "skill"
    return "attribute" if fold(typed) in map(fold, LIKELY_ATTRIBUTES) else None


def _take_deciding(
    play: Play, words: Words, character: Character | None, fixed: str
) -> tuple[Pairing, Factor] | None:
    """With no pair, the one rating that is named decides it. Luck and Assist need no rating."""
    length, kinds = longest_match(words, lambda p: [k] if (k := _lone(character, p)) else [])
    if kinds:
        typed, kind = words.phrases()[length - 1], kinds[0]
        words.skip(length)
    elif matching(fixed, FACTORS) or fixed.lower() in _AS_ON_THE_DIE:
        if (kind := read_factor("fixed", fixed)) not in ("luck", "assist"):
            return None
        typed = ""
    elif lone := _lone(character, fixed):
        typed, kind = fixed, lone
    else:
        return None
    pair = ("", typed) if kind == "skill" else (typed, "")
    return pairing_of(play, character, *pair), kind


def take_effort(play: Play, words: Words, default: int, usual: Pairing | None = None) -> Effort:
    """Takes all the words but the typed dice. `usual` stands in where they give no pair."""
    expand_saved(play, words)
    _refuse_strays(words)
    later = words.take(
        lambda w: w.kind == "option" or w.keyword in ("secret", "public", *ADVANTAGE, *DISADVANTAGE)
    )
    named = take_character(play.campaign, words)
    character = named or play.campaign.characters.get(default)
    stranger = not named and words.phrases() and not is_pair(words.left[0])
    pair, options = _take_pair(words, character), {word.key: word.text for word in later}
    deciding = None if pair else _take_deciding(play, words, character, options.get("fixed", ""))
    unread = words.phrases()[0] if stranger and words.phrases() else ""
    if unread and (pair or usual or deciding) and not matching(unread, gear_of(character)):
        raise nobody_called(play.campaign, unread)
    if pair and not named and all(map(is_number, pair)):
        character = None
    pairing, fixed = deciding or (pairing_of(play, character, *pair) if pair else usual, None)
    if not pairing:
        raise Unpaired("Roll what? A roll is [WHO] ATTRIBUTE/SKILL, or numbers such as 3/4.")
    words.left += later
    # A factor die that has been thrown shows that it was not fixed.
    effort = Effort(character.id if character else 0, pairing)
    return revise_effort(
        play, words, effort if "factor" in options else replace(effort, fixed=fixed)
    )


ADVANTAGE, DISADVANTAGE = ("adv", "advantage"), ("dis", "disadvantage")


def _refuse_strays(words: Words) -> None:
    if strays := words.take(lambda word: word.kind in ("modifier", "die")):
        raise Refusal(
            f"{quote(strays[0].typed)} means nothing here. Use diff=N, adv or dis, "
            "and type dice as factor=, fudge= and luck=."
        )


def paired_anew(play: Play, words: Words, effort: Effort) -> Effort:
    """For an amendment that names a pair, or one half of it. Gear goes with its skill."""
    character, old = play.campaign.characters.get(effort.who), effort.pairing
    was_lone = bool(old.attribute.name) != bool(old.skill.name) and effort.fixed in (
        "attribute",
        "skill",
    )
    if pair := _take_pair(words, character):
        new, fixed = pairing_of(play, character, *pair), None if was_lone else effort.fixed
    elif not (lone := _take_deciding(play, words, character, "")):
        return effort
    elif was_lone:
        new, fixed = lone
    else:
        new, fixed = replace(old, **{lone[1]: getattr(lone[0], lone[1])}), effort.fixed
    gear = old.gear if new.skill.name == old.skill.name or not old.skill.name else ()
    return replace(effort, pairing=replace(new, gear=gear), fixed=fixed)


def revise_effort(play: Play, words: Words, effort: Effort) -> Effort:
    _refuse_strays(words)
    character, pairing = play.campaign.characters.get(effort.who), effort.pairing
    dice = words.take(lambda word: word.key in DICE)
    difficulty, fixed = words.number("diff"), words.option("fixed")
    effort = replace(
        effort,
        secret=take_secrecy(words, effort.secret),
        advantage=bool(words.flag(*ADVANTAGE)) or effort.advantage,
        disadvantage=bool(words.flag(*DISADVANTAGE)) or effort.disadvantage,
        difficulty=effort.difficulty if difficulty is None else difficulty,
        fixed=effort.fixed if fixed is None else _fixed(fixed, pairing),
    )
    assists = [Rating("help", whole("assist", n, 0)) for n in _listed(words, "assist")]
    helpers = [_helper(play, typed, pairing.skill) for typed in _listed(words, "help")]
    carried, gear = list(gear_of(character)), list(pairing.gear)
    for typed in _listed(words, "gear"):
        if fold(typed) == "none":
            gear.clear()
        elif is_number(typed):
            assists.append(Rating("gear", whole("gear", typed, 0)))
        else:
            gear.append(choose(typed, carried, "gear of theirs"))
    while name := take_name(words, carried):
        gear.append(name)
    words.finish("After ATTRIBUTE/SKILL come diff=N, their gear, help=WHO, assist=N, adv and dis.")
    words.left = dice
    return replace(
        effort,
        pairing=replace(pairing, gear=tuple(dict.fromkeys(gear))),
        assists=tuple(assists) or effort.assists,
        helpers=tuple(helpers) or effort.helpers,
    )
