"""Who makes a 1986 declaration, from the front of a line whose rest is free text."""

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.order import combatant_of, members
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.parsing.groups import group_words
from foresight_tui.commands.parsing.names import distinct, need_fighting, skip_and, take_next
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.first.pulses import ACTIONS
from foresight_tui.text import closest, fold, quote, starting_with

# What a declaration may start with, and so is never the start of a name or a slip for one.
_OPENERS = frozenset(
    """a an the i we he she they all both go get run hide take wait hold pass stay keep shoot stab
    hit cut cover guard charge rush flee throw punch kick grab duck kneel stand open close use help
    watch look back fall lie dive jump climb walk sneak flank talk call do try prepare""".split()
) | {name.split()[0] for name in ACTIONS}


def take_declarers(campaign: Campaign, words: Words) -> list[Character]:
    """Several must be of one side. Nobody, if the line starts with what is declared."""
    found: list[Character] = []
    while True:
        rest = words.copy()
        if found:
            skip_and(rest)
        more = _take_named(campaign, rest)
        if not more or (found and _side_of(campaign, more[0]) != _side_of(campaign, found[0])):
            break
        found, words.left = [*found, *more], rest.left
    for character in found:
        need_fighting(campaign, character)
    if not found and words:
        _refuse_slip(campaign, _first_word(words))
    return distinct(found)


def _first_word(words: Words) -> str:
    return fold(words.left[0].keyword).rstrip(",:")


def _take_named(campaign: Campaign, words: Words) -> list[Character]:
    if not words or (_first_word(words) in _OPENERS and not _is_fighters_name(campaign, words)):
        return []
    if "," in _first_word(words):
        words.part_at_commas(lambda text: fold(text) in campaign.roster.ids)
    # A comma or colon may end a name, and those in the text after it must stay as they are.
    head = Words()
    for word in words.left[:5]:
        bare = word.text.rstrip(",:") if word.keyword else word.text
        if head and "," in bare:
            break
        head.left.append(word._replace(text=bare))
        if bare != word.text:
            break
    length = len(head.left)
    found = take_next(campaign, head, able=True)
    words.skip(length - len(head.left))
    return found


def _is_fighters_name(campaign: Campaign, words: Words) -> bool:
    named = (campaign.roster.ids.get(fold(phrase), 0) for phrase in words.phrases())
    return any(combatant_of(campaign, who) for who in named)


def _side_of(campaign: Campaign, character: Character) -> int | None:
    combatant = combatant_of(campaign, character.id)
    return combatant.side if combatant else None


def _refuse_slip(campaign: Campaign, word: str) -> None:
    if not campaign.fight or not word or {word, word.removesuffix("s")} & _OPENERS:
        return
    names = [*(who.name for _, who in members(campaign, campaign.fight)), *group_words(campaign)]
    near = closest(word, names, 0.75)
    if near and not starting_with(word, [near]):
        raise Refusal(
            f"There is nobody called {quote(word)}. Did you mean {near}? "
            "If it is what they declare, put their name before it."
        )
