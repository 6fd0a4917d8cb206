"""A task's modifiers: signed, named by the book or the sheet, or named before by the GM."""

from collections.abc import Collection, Mapping
from itertools import takewhile

from foresight_tui.campaign.known_modifier import KnownModifier
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.parsing.names import take_name
from foresight_tui.commands.words import Word, Words, modifier_of, roll_words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.edition import SYNONYMS
from foresight_tui.rules.foresight.task import UNNAMED, Modifier
from foresight_tui.text import clean_name, closest, fold, matching, quote

LONGEST_NAME = 3  # words, unless it is in quotes
NEAR = 0.75
# These are never a whole name, so `-2 no torch` is one modifier and leaves the torch's own out.
_BINDERS = frozenset(
    """no not with without using taking too quite almost slightly fairly partly partially mostly
    nearly really totally""".split()
)
# These may be, so they leave a difficulty step alone: `-1 broken torch`, but `-1 broken hard`.
_FLAWS = frozenset("lacking missing lost broken damaged wrong improvised borrowed".split())
# These name nothing before one that is remembered: `-3 long range`.
_QUALIFIERS = frozenset(
    """long short close medium extreme pitch near total full half partial heavy light thick thin
    good bad poor high low soft strong more less very mid far dim deep max maximum min minimum
    blank extra at in on of out under behind some""".split()
).union(_BINDERS, _FLAWS)
_LEADS = _QUALIFIERS | {"hard", "solid"}


def remembered(campaign: Campaign) -> dict[str, int]:
    """Those that the GM has named on a roll, the newest first. They are not for the players."""
    return {each.name: each.value for each in reversed(campaign.tables[KnownModifier].values())}


def take_modifiers(
    campaign: Campaign, words: Words, choices: Mapping[str, int], keywords: Collection[str]
) -> list[Modifier]:
    """All the words but dice and options. `keywords` have been taken, and are only for advice."""
    modifiers: list[Modifier] = []
    others = words.take(lambda word: word.kind in ("die", "option"))
    own, keywords = remembered(campaign), (*keywords, *words.line.reserved)
    words.left = [_without_comma(word) for word in words.left if word.typed != ","]
    unnamed: Word | None = None  # the last modifier, if it was a bare number
    recalled: tuple[str, str] = ("", "")  # the last remembered name, and its last word as typed
    doubt: Refusal | None = None
    while words:
        if words.left[0].kind == "modifier":
            modifier, unnamed = modifier_of(typed := words.left.pop(0)), None
            if recalled[0] and typed.follows == recalled[1]:
                doubt = doubt or _name_first(recalled[0], typed)
            if modifier.name == UNNAMED and not typed.typed.endswith(","):
                start = words.left.copy()
                name = _take_label(campaign, words, choices, keywords, modifier.value)
                _check_unbroken(typed, start, len(start) - len(words.left))
                unnamed = None if name else typed
                modifier = Modifier(name or UNNAMED, modifier.value)
            if modifier.name == UNNAMED and doubt:
                raise doubt
            if modifier.name != UNNAMED and not _is_among(modifier.name, choices):
                words.line.named.append(modifier)
            modifiers.append(modifier)
        elif (_starts_exactly(words, choices) or not _starts_exactly(words, own)) and (
            name := _take_choice(words, choices)
        ):
            modifiers.append(Modifier(name, choices[name]))
        else:
            start, name = words.left.copy(), take_name(words, list(own))
            if unnamed:
                _check_apart(unnamed, start[0], is_remembered=bool(name))
            if not name:
                raise _not_a_modifier(start[0].text, (*choices, *own, *keywords))
            last = start[-len(words.left) - 1].typed
            recalled = ("", "") if last.endswith(",") else (name, last)
            modifiers.append(Modifier(name, own[name]))
    words.left = others
    return modifiers


def _name_first(name: str, number: Word) -> Refusal:
    """`range -3` reads as the working prints it, and would add to the range that is remembered."""
    name, number_ = spelled(name), number.typed.removesuffix(",")
    return Refusal(
        f"Is {quote(f'{name} {number_}')} one modifier or two? "
        f"Write {number_} {name}, or {name}, {number_}."
    )


def _check_apart(number: Word, word: Word, is_remembered: bool) -> None:
    """That `-4 extreme range` is not read as a number, a difficulty step and one more."""
    said = [typed.removesuffix(",") for typed in number.followers]
    if word.text not in said[1:] or number.followers[0].endswith(","):
        return
    if not is_remembered or (said[0].lower() in _LEADS and said[1] == word.text):
        raise _named_in_part(number, said[0], " ".join(said[: said.index(word.text, 1) + 1]))


def _check_unbroken(number: Word, left: list[Word], length: int) -> None:
    """That no word of its name was taken for a keyword, as in `-1 secret door` or `-1 no time`."""
    goes_on = length and left[length - 1].keyword in _QUALIFIERS
    for nth, typed in enumerate(number.followers[: length + (1 if goes_on else 0)]):
        if [each.typed for each in left[nth : nth + 1]] != [typed]:
            raise _named_in_part(number, typed, " ".join(number.followers[: length + 1]))


def _named_in_part(number: Word, keyword: str, name: str) -> Refusal:
    return Refusal(
        f"{quote(keyword)} has a meaning of its own. If it is part of a name, write "
        f"{number.typed}{spelled(name, always=True)}. If not, put it before the number."
    )


def name_modifiers(words: Words, keyword: str) -> None:
    """After a bare number, as in `-2 cover` or `-1 partial cover`, this keyword is its name."""
    for start in reversed(range(len(words.left))):
        number, after = words.left[start], words.left[start + 1 : start + 1 + LONGEST_NAME]
        name = [word.keyword.removesuffix(",") for word in after]
        name = name[: len([*takewhile(_LEADS.__contains__, name)]) + 1]
        is_bare = number.kind == "modifier" and number.typed[-1].isdigit() and not number.text
        if is_bare and name[-1:] == [keyword]:
            words.left[start : start + 1 + len(name)] = [number._replace(text=" ".join(name))]


def refuse_if_remembered(campaign: Campaign, words: Words, keyword: str) -> None:
    """For a defence that may also be a remembered modifier. After a comma, it is the defence."""
    at = next((n for n, word in enumerate(words.left) if word.keyword == keyword), None)
    if at is None:
        return
    values = [value for name, value in remembered(campaign).items() if fold(name) == keyword]
    if not values:
        return
    if not at or not words.left[at - 1].typed.endswith(","):
        raise Refusal(
            f"Is {quote(keyword)} the modifier or the defence? "
            f"Write {values[0]:+} {keyword}, or put a comma before the defence."
        )
    if (before := words.left[at - 1]).kind == "word":
        words.left[at - 1 : at] = roll_words(before.typed.removesuffix(","), ())


def _without_comma(word: Word) -> Word:
    return word._replace(text=word.text[:-1]) if word.keyword.endswith(",") else word


def _is_among(name: str, names: Collection[str]) -> bool:
    return fold(name) in map(fold, names)


def _starts_exactly(words: Words, names: Collection[str]) -> bool:
    return any(_is_among(phrase, names) for phrase in words.phrases())


def _take_choice(words: Words, choices: Mapping[str, int]) -> str:
    """The books' other words for a step count only when they are typed whole."""
    phrases = [fold(phrase).replace("-", " ") for phrase in words.phrases()]
    for length in range(len(phrases), 0, -1):
        phrase = phrases[length - 1]
        name = phrase if phrase in choices else SYNONYMS.get(phrase, "")
        if name in choices and (length == len(phrases) or not matching(phrases[length], choices)):
            words.skip(length)
            return name
    if phrases[1:] and phrases[0] == "very" and not matching(phrases[1], choices):
        return ""  # it is not short for 1986's `very difficult`, if `easy` follows
    return take_name(words, list(choices))


def _take_label(
    campaign: Campaign,
    words: Words,
    choices: Mapping[str, int],
    keywords: Collection[str],
    value: int,
) -> str:
    """The words after a bare number name it, as in `-2 range`, unless they mean something else."""
    own, parts = remembered(campaign), list[str]()
    while words and words.left[0].kind == "word" and len(parts) < LONGEST_NAME:
        word, phrases = words.left[0], words.phrases()
        if parts and _goes_on(campaign, parts[-1].lower(), words):
            pass
        elif known := [n for n, phrase in enumerate(phrases, 1) if _is_among(phrase, own)]:
            if not parts and not _starts_exactly(words, choices):
                words.skip(known[-1])
                return phrases[known[-1] - 1]
            is_qualified = parts and parts[-1].lower() in _QUALIFIERS
            if not (is_qualified or _is_among(" ".join((*parts, word.text)), own)):
                break
        elif not word.text[:1].isalpha() or _is_a_choice(words, choices):
            break
        elif word.keyword and (near := _meant(campaign, word.text, (*choices, *own, *keywords))):
            raise Refusal(
                f"{quote(word.text)} is not a modifier. {near} "
                f"To make it the name of {value:+}, write {value:+}{spelled(word.text[:20])}."
            )
        parts.append(words.word())
        if not word.keyword or word.typed.endswith(","):
            break
    return clean_name(" ".join(parts)) if parts else ""


def _goes_on(campaign: Campaign, last: str, words: Words) -> bool:
    """Whether the next word is part of a name that has come to `last`, whatever else it means."""
    if last in _FLAWS:
        steps = {**campaign.edition.difficulties, **campaign.edition.approaches}
        return not _take_choice(words.copy(), steps)
    return last in _BINDERS


def _is_a_choice(words: Words, choices: Mapping[str, int]) -> bool:
    """`cover` is not, where it only ends the names of several."""
    ending = f" {words.left[0].keyword}"
    if sum(name.endswith(ending) for name in choices) > 1 and not _starts_exactly(words, choices):
        return False
    return bool(_take_choice(words.copy(), choices))


def _meant(campaign: Campaign, typed: str, names: Collection[str]) -> str:
    """What a word is more likely to be than a new modifier's name."""
    people = (campaign.characters[id_] for id_ in campaign.roster.with_word(fold(typed)))
    if _is_among(typed, names) or any(each.kind == "pc" or each.template for each in people):
        return "It has a place of its own, earlier in the line."
    near = closest(typed, names, NEAR)
    is_slip = near and fold(typed) not in fold(near).split()
    return f"Did you mean {near}?" if is_slip else ""


def _not_a_modifier(typed: str, names: Collection[str]) -> Refusal:
    if typed.isdigit():
        n = typed[:4]
        return Refusal(f"{quote(typed)} needs a sign: +{n} or -{n}, or ={n} for the die.")
    near = closest(typed, names, 0.7)
    advice = "Write one as -2, -2 range or hard. To amend a task itself, use who= or ability=."
    if near and fold(near) != fold(typed):
        advice = f"Did you mean {near}?"
    return Refusal(f"{quote(typed)} is not a modifier. {advice}")
