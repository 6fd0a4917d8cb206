"""From typed names to the sides of a fight."""

import re

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.stock import stock_names
from foresight_tui.campaign.values import whole
from foresight_tui.commands.parsing.amounts import is_dice, take_rolled
from foresight_tui.commands.parsing.names import (
    free_title,
    is_a_little_word,
    longest_match,
    skip_and,
    take_character,
    take_group_word,
    take_name,
)
from foresight_tui.commands.parsing.newcomers import newcomer
from foresight_tui.commands.play import Play
from foresight_tui.commands.words import Word, Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.game.characters import AddStock, Spawn
from foresight_tui.game.combat.fights import Group
from foresight_tui.rules.foresight.current.rounds import AWARENESS
from foresight_tui.text import capital, clean_name, closest, fold, matching, quote

MOST_COPIES = 500
MOST_COMBATANTS = 1000
AWARENESS_WORDS = {**{name.split()[0]: name for name in AWARENESS}, "ambush": "lying in wait"}
_KEYWORDS = ("party", "foes", "versus", "hidden", "cautious", *AWARENESS_WORDS)
_SPELT = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty""".split()
_NUMBERS = {word: n for n, word in enumerate(_SPELT, 1)} | {"another": 1, "dozen": 12}
_NO_NAMES = frozenset(
    """and or then at in on of to from near behind by for vs against secret public pc pcs npc npcs
    few several many couple pair thirty forty fifty hundred
    all everyone some more side fled down surrendered except without but minus not excluding besides
    also including armed carrying holding wielding wearing using led who each both nearby""".split()
)


def take_awareness(campaign: Campaign, words: Words) -> str:
    awareness = AWARENESS_WORDS.get(words.flag(*AWARENESS_WORDS), "") if campaign.rules.book else ""
    if awareness == "lying in wait":
        words.flag("in", "wait")
    return awareness


def take_template(play: Play, words: Words) -> Character | None:
    """A template of the campaign's, or else one of the starters, which joins the campaign."""
    campaign = play.campaign
    own = {campaign.characters[row.id].name: row.id for row in campaign.roster.group("Templates")}
    name = take_name(words, list(own))
    if not name and words.phrases() and not longest_match(words, campaign.roster.matching)[0]:
        stock = [each for each in stock_names(campaign) if fold(each) not in campaign.roster.ids]
        typed = words.left[0].keyword
        plural = [each for each in (*own, *stock) if f"{fold(each).split()[-1]}s" == typed]
        if len(found := plural or (matching(typed, stock) if len(typed) > 1 else [])) == 1:
            words.skip()
            name = found[0]
    if not name:
        return None
    return campaign.characters[own[name]] if name in own else play.bring(AddStock(name))[0]


def take_count(play: Play, words: Words) -> int:
    """A number of copies, which dice may give."""
    typed = words.left[0].keyword.lstrip("x×*") if words else ""
    if typed.lstrip("-").isdigit():
        words.skip()
        return whole("The number of copies", typed, 1, MOST_COPIES)
    is_a_die = re.fullmatch("d[0-9]+", words.left[0].typed) if words else None
    if is_dice(typed) or (is_a_die and typed not in play.campaign.roster.ids):
        words.skip()
        rolled = max(1, take_rolled(play, words, typed))
        return whole("The number of copies", str(rolled), 1, MOST_COPIES)
    return 0


def _take_spelt_count(campaign: Campaign, words: Words) -> int:
    """`three guards`. With a capital, it may be someone's name."""
    if len(words.left) < 2 or (typed := words.left[0].typed) in campaign.roster.ids:
        return 0
    words.skip(1 if typed in _NUMBERS else 0)
    return _NUMBERS.get(typed, 0)


def _take_leading_count(play: Play, words: Words) -> int:
    number = _take_spelt_count(play.campaign, words) or take_count(play, words)
    if number and words.left[1:] and words.left[0].typed == "dozen":
        words.skip()
        return whole("The number of copies", str(12 * number), 1, MOST_COPIES)
    return number


def _part_before_counts(words: Words) -> None:
    """The 2 of `a thug, 2 guards` is the guards'."""
    for index in range(len(words.left) - 2, 0, -1):
        before, word = words.left[index - 1 : index + 1]
        if before.keyword.endswith(",") and word.keyword[:1].isdigit():
            words.left.insert(index, Word("word", "and", "and"))


def check_size(combatants: int) -> None:
    if combatants > MOST_COMBATANTS:
        raise Refusal(f"A fight can have at most {MOST_COMBATANTS:,} in it.")


def _skip_little_words(campaign: Campaign, words: Words) -> None:
    """`the party with a guard`. With a capital, A may be someone's whole name."""
    little = [w for w in ("the", "a", "an", "with", "plus", "+") if w not in campaign.roster.ids]
    while len(words.left) > 1 and words.left[0].typed in little:
        words.skip()


def _not_a_name(word: Word) -> Refusal:
    return Refusal(
        f"{quote(word.text)} means nothing here. A side is names, such as `thug 3`. "
        f"For someone new, write {spelled(capital(word.text), always=True)}."
    )


def _unless_a_slip(campaign: Campaign, words: Words) -> Words:
    """A word that nobody is called makes someone new, so it must not be meant for anything else."""
    word = words.left[0]
    if word.keyword in _NO_NAMES:
        raise _not_a_name(word)
    likeness = 0.75 if word.typed.islower() else 0.9  # a capital suggests a name
    near = closest(word.text, _KEYWORDS, likeness)
    near = near or closest(word.text, stock_names(campaign), max(0.8, likeness))
    if word.keyword and near:
        raise Refusal(
            f"{quote(word.text)} means nothing here. Did you mean {near}? "
            f"For someone new, write {spelled(capital(word.text), always=True)}."
        )
    return words


def _describes(words: Words, counted: int, follows_a_name: bool) -> bool:
    """As in `3 big guards` and `3 guards hiding`."""
    first, *rest = (word.keyword for word in words.left[:2])
    is_before_a_plural = counted > 1 and not first.endswith("s") and "".join(rest).endswith("s")
    return is_before_a_plural or (follows_a_name and first[2:].endswith("ing"))


def take_group(play: Play, words: Words) -> Group:
    """Names, groups, and templates with a count. A name that nobody has makes someone."""
    campaign, everyone = play.campaign, list[Character]()
    awareness, side = take_awareness(campaign, words), words.option("side")
    hidden, party = bool(words.flag("hidden")), any(w.keyword == "party" for w in words.left)
    _part_before_counts(words)
    while words:
        skip_and(words)
        if everyone and is_a_little_word(campaign, words) and words.left[0].typed in _NO_NAMES:
            raise _not_a_name(words.left[0])
        is_with = len(words.left) > 1 and words.left[0].typed == "with"
        _skip_little_words(campaign, words)
        words.part_at_commas(lambda text: fold(text) in campaign.roster.ids)
        if group := take_group_word(campaign, words):
            everyone += group
            continue
        number = _take_leading_count(play, words)
        if not words:
            raise Refusal("A number of what? For example: guard 5")
        named = longest_match(words, campaign.roster.matching)[1]
        one = len(named) == 1 and campaign.characters[named[0]].kind != "template"
        found = (None if one else take_template(play, words)) or take_character(campaign, words)
        is_lower = not found and words.left[0].typed.islower()
        if is_lower and (is_with or _describes(words, number, bool(everyone))):
            raise _not_a_name(words.left[0])  # it is more likely what they carry, or are like
        character = found or newcomer(play, _unless_a_slip(campaign, words))
        number = number or take_count(play, words)
        if number or character.kind == "template":
            everyone += play.bring(Spawn(character.id, number or 1, hidden, for_fight=True))
        else:
            everyone.append(character)
        check_size(len(everyone))
    who = tuple(dict.fromkeys(character.id for character in everyone))
    return Group(who, awareness, clean_name(side) if side else "", hidden, party)


def split_sides(words: Words) -> list[Words]:
    sides = [Words()]
    for word in words.take(lambda word: True):
        if word.keyword in ("vs", "against") or word.typed == "v":
            sides.append(Words())
        else:
            sides[-1].left.append(word)
    return sides


def take_groups(play: Play, sides: list[Words]) -> tuple[Group, ...]:
    groups = []
    for side in sides:
        groups.append(take_group(play, side))
        check_size(len({who for group in groups for who in group.who}))
    return tuple(groups)


def fight_title(campaign: Campaign, typed: str | None = None) -> str:
    taken = {fold(fight.name) for fight in campaign.all(Fight).values()}
    if typed and fold(name := clean_name(typed)) in taken:
        raise Refusal(f"There is already a fight called {name}. `resume` goes back to it.")
    return clean_name(typed) if typed else free_title("Fight", taken)
