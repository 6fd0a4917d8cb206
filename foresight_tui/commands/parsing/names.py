"""From typed words to characters."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.order import acting, combatant_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.parsing.groups import group_called, group_words, is_a_range
from foresight_tui.commands.play import Play
from foresight_tui.commands.words import Word, Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.text import clean_name, closest, fold, listing, matching, quote

_EXCEPT = ("except", "without", "but", "minus", "excluding")
_THROUGH = ("to", "through", "thru", "-", "–")
_LITTLE = frozenset("no not in on at to as by of for with the".split())


def longest_match[T](words: Words, find: Callable[[str], Sequence[T]]) -> tuple[int, Sequence[T]]:
    """How many words at the front make a name, and everything that it could mean."""
    best: tuple[int, Sequence[T]] = (0, ())
    for length, phrase in enumerate(words.phrases(), 1):
        if found := find(phrase):
            best = (length, found)
    return best


def take_name(words: Words, names: Sequence[str]) -> str:
    length, found = longest_match(words, lambda phrase: matching(phrase, names))
    if len(found) > 1:
        raise Refusal(f"{quote(words.phrases()[length - 1])} could be {listing(found, 'or')}.")
    words.skip(length)
    return found[0] if found else ""


def take_character(campaign: Campaign, words: Words) -> Character | None:
    length, found = longest_match(words, campaign.roster.matching)
    if len(found) > 1:
        names = listing((campaign.characters[id_].name for id_ in found), "or", total=len(found))
        raise Refusal(f"{quote(words.phrases()[length - 1])} could be {names}.")
    words.skip(length)
    return campaign.characters[found[0]] if found else None


def nobody_called(campaign: Campaign, typed: str) -> Refusal:
    if fold(typed) in (groups := group_words(campaign)) or is_a_range(typed):
        return Refusal(f"This is for one at a time, so name someone in place of {quote(typed)}.")
    if fold(typed) in ("everyone", "everybody", "all"):
        return Refusal(f"{quote(typed)} is no group. Try {listing(groups, 'or')}.")
    near = closest(typed, (*(each.name for each in campaign.characters.values()), *groups))
    advice = f"Did you mean {near}?" if near else "`add NAME` makes a character."
    return Refusal(f"There is nobody called {quote(typed)}. {advice}")


def need_character(campaign: Campaign, words: Words, default: int = 0) -> Character:
    """With no word to go on, it is the default."""
    if character := take_character(campaign, words):
        return character
    if phrases := words.phrases():
        raise nobody_called(campaign, phrases[0])
    return or_default(campaign, None, default)


def named_character(campaign: Campaign, name: str) -> Character:
    return need_character(campaign, Words([Word("word", name, '"')]))


def or_default(campaign: Campaign, character: Character | None, default: int) -> Character:
    character = character or campaign.characters.get(default)
    if character is None:
        raise Refusal("Who? Start with a character's name.")
    return character


def need_party(campaign: Campaign) -> list[Character]:
    if not campaign.party:
        raise Refusal("There is no party yet. `add NAME pc` makes a PC.")
    return campaign.party


def take_group_word(campaign: Campaign, words: Words, able: bool = False) -> list[Character]:
    """Nobody, unless the next word is `party`, a side or a range."""
    found = _take_group_word(campaign, words, able)
    is_cut = found and words and words.left[0].keyword in _EXCEPT
    if is_cut and longest_match(Words(words.left[1:]), campaign.roster.matching)[1]:
        raise Refusal(f"{quote(words.left[0].text)} means nothing here. Name those that it is for.")
    return found


def _take_group_word(campaign: Campaign, words: Words, able: bool) -> list[Character]:
    if words and words.left[0].keyword == "party":
        words.skip()
        return need_party(campaign)
    for length, phrase in reversed(list(enumerate(words.phrases(), 1))):
        if fold(phrase) in campaign.roster.ids:
            break
        if found := group_called(campaign, phrase, able):
            words.skip(length)
            return found
    return []


def take_next(campaign: Campaign, words: Words, able: bool = False) -> list[Character]:
    """Whoever the next name stands for, be it one person's or a group's."""
    words.part_at_commas(lambda text: fold(text) in campaign.roster.ids)
    if group := take_group_word(campaign, words, able):
        return group
    character = take_character(campaign, words)
    return [character] if character else []


def is_a_little_word(campaign: Campaign, words: Words) -> bool:
    """After one name, `no` is not the start of Noor, nor `in` of Ines."""
    typed = words.left[0].typed if words.left[1:] else ""
    return typed in _LITTLE and not campaign.roster.with_word(typed)


def skip_and(words: Words) -> bool:
    """Between two names. It would otherwise be the start of Andy."""
    joins = len(words.left) > 1 and words.left[0].keyword in ("and", "&")
    words.skip(1 if joins else 0)
    return joins


def distinct(characters: Iterable[Character]) -> list[Character]:
    return list({character.id: character for character in characters}.values())


def take_characters(campaign: Campaign, words: Words, able: bool = False) -> list[Character]:
    """As many as are named at the front. If `able`, a side is only those who are not down."""
    found: list[Character] = []
    while not (found and is_a_little_word(campaign, words)) and (
        more := take_next(campaign, words, able)
    ):
        found += more
        if skip_and(words) and not take_next(campaign, words.copy(), able):
            raise nobody_called(campaign, words.left[0].text)
    return distinct(found)


def take_several(
    campaign: Campaign, words: Words, starts_rest: Callable[[Character, Words], object]
) -> list[Character]:
    """Those who each make a roll. A lone name is no group, and is left on the line.

    A word that could be a name or start the rest is a name only if the rest can start after it.
    """
    rest = words.copy()
    try:
        found = take_group_word(campaign, rest, able=True)
    except Refusal:
        if not longest_match(words, campaign.roster.matching)[1]:
            raise
        return []
    is_group = bool(found)
    with suppress(Refusal):  # an unclear name may yet be an ability
        found = found or take_next(campaign, rest, able=True)
    while found and not is_a_little_word(campaign, rest):
        after = rest.copy()
        skip_and(after)
        try:
            more = take_next(campaign, after, able=True)
        except Refusal:
            if starts_rest(found[0], rest.copy()):
                break
            raise
        if not more or (
            starts_rest(found[0], rest.copy()) and not starts_rest(found[0], after.copy())
        ):
            break
        found, rest = [*found, *more], after
    if not is_group and len(distinct(found)) < 2:
        return []
    words.left = rest.left
    return distinct(found)


def take_bearers(
    campaign: Campaign, words: Words, what: str, label: str = ""
) -> tuple[list[Character], str]:
    """Whom a counter or an effect is for, and then its name, unless that is given as `label`.

    The last word is part of its name, even if someone's name starts with it.
    """
    last = [words.left.pop()] if words and not label else []
    if last and last[0].keyword and _is_someone(campaign, last[0].text, alone=not words):
        raise Refusal(f"Which {what}? {quote(last[0].text)} is a name. Put the {what} after it.")
    everyone = take_characters(campaign, words)
    said = [word.keyword for word in words.left[:2]]
    if everyone and said[1:] and said[0] in _THROUGH and said[1] in campaign.roster.ids:
        raise Refusal(f"Write a range as {fold(everyone[-1].name)}-{said[1]}, with no spaces.")
    if words and words.left[0].keyword:
        # More words could start with a slip for one more name.
        typed, names = words.left[0].text, [each.name for each in campaign.characters.values()]
        is_slip = closest(typed, (*names, "foes"), 0.75) or _is_jumbled(typed, names)
        if not everyone or label or typed[-1].isdigit() or is_slip:
            advice = f"A name of several words can go in quotes, if that is the {what}'s."
            raise Refusal(f"{nobody_called(campaign, typed)} {advice}")
    words.left += last
    if not (name := label or words.rest()):
        raise Refusal(f"Which {what}? Put its name after whom it is for.")
    return everyone, name


def _is_jumbled(typed: str, names: Iterable[str]) -> bool:
    """Two letters swapped leave too little of a short name for `closest` to go on."""
    key = fold(typed)
    swaps = {key[:n] + key[n + 1] + key[n] + key[n + 2 :] for n in range(1, len(key) - 1)}
    return any(fold(name.partition(" ")[0]) in swaps for name in names)


def _is_someone(campaign: Campaign, typed: str, alone: bool) -> bool:
    """A template's name, such as Guard, is as likely to be meant as a plain word."""
    found = campaign.roster.with_word(fold(typed)) if alone else ()
    is_person = any(campaign.characters[id_].kind != "template" for id_ in found)
    return is_person or fold(typed) in group_words(campaign)


def need_characters(
    campaign: Campaign, words: Words, default: int = 0, able: bool = False
) -> list[Character]:
    return take_characters(campaign, words, able) or [need_character(campaign, words, default)]


def need_ids(play: Play, words: Words) -> tuple[int, ...]:
    return tuple(each.id for each in need_characters(play.campaign, words, play.selected))


def one_or_selected(play: Play, words: Words) -> Character:
    return or_default(play.campaign, take_character(play.campaign, words), play.selected)


def need_fighting(campaign: Campaign, character: Character) -> int:
    combatant = combatant_of(campaign, character.id)
    if combatant is None or combatant.out == "left":
        raise Refusal(f"{character.name} is not in this fight. `join` brings them in.")
    return character.id


def take_member(campaign: Campaign, words: Words, reserved: Collection[str] = ()) -> Character:
    """The one named, or else whoever's turn it is."""
    named = None if words and words.left[0].keyword in reserved else take_character(campaign, words)
    first = words.left[0].keyword if words and not named else ""
    if first not in reserved and (first in group_words(campaign) or is_a_range(first)):
        raise nobody_called(campaign, first)
    if (character := named or acting(campaign)) is None:
        raise Refusal("Who? It is nobody's turn, so start with a name.")
    need_fighting(campaign, character)
    return character


def free_name(campaign: Campaign, typed: str, own_id: int = 0) -> str:
    name = clean_name(typed)
    holder = campaign.roster.ids.get(fold(name), own_id)
    if holder != own_id:
        raise Refusal(f"There is already someone called {campaign.characters[holder].name}.")
    return name


def free_title(title: str, taken: Collection[str]) -> str:
    """With a number after it, if its folded form is taken."""
    numbered = (f"{title} {n}" if n > 1 else title for n in range(1, len(taken) + 2))
    return next(name for name in numbered if fold(name) not in taken)


def handle(campaign: Campaign, character: Character) -> str:
    """The shortest natural way to type this character."""
    first = fold(character.name).split()[0]
    if first.isalnum() and first[0].isalpha() and campaign.roster.matching(first) == [character.id]:
        return first if len(first) > 1 and first not in _RESERVED else spelled(character.name, True)
    return spelled(character.name, always=True)


# Words that some command would take for its own.
_RESERVED = frozenset(
    """party foes and vs for secret public hidden absent present pc npc template shaken stunned
    unconscious clear time yield product build against pm push parry dodge flinch cover burst stun
    down fled surrendered keep again hold ready alert startled surprised none all off
    before after""".split()
)


def counter_names(campaign: Campaign) -> list[str]:
    return sorted({name for each in campaign.characters.values() for name in each.counters})
