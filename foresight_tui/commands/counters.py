"""The GM's own counters."""

import re
from contextlib import suppress

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.parsing.amounts import is_dice, take_rolled
from foresight_tui.commands.parsing.names import (
    counter_names,
    or_default,
    take_bearers,
    take_characters,
)
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Word, Words
from foresight_tui.errors import Refusal
from foresight_tui.game.characters import Edit
from foresight_tui.game.counters import counter_for
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import closest, figure, fold, has_word, listing, matching, quote

_SUMS = ("plus", "minus", "less", "to", "by", "is", "up", "down")
_AMOUNT = re.compile(r"(?P<sign>[-+−–]?)(?P<size>[0-9(].*)|none")
_FORM = "count [WHO …] NAME N | +N | none"
_SUMMARY = (
    "Set or change a counter of your own. One that is named for a weapon goes down as it fires. "
    "With only names, it lists theirs."
)


@command(
    _FORM,
    _SUMMARY,
    "count teo hits +1",
    needs=Feature.FACTORS,
    keys=(Key("d", "counter", "combat", "{who} "),),
    found_by="ammo xp ammunition experience money cash credits gold rations hp tally",
)
@command(
    _FORM,
    _SUMMARY,
    "count ines pistol 12",
    "count party xp +3",
    needs=Feature.QUALITY,
    found_by="ammo xp ammunition experience money cash credits gold rations hp tally",
)
def count_up(play: Play, words: Words) -> None:
    campaign = play.campaign
    words.flag("secret")  # as every counter is
    places = [n for n, word in enumerate(words.left) if _AMOUNT.fullmatch(word.keyword)]
    if not places:
        return _list(play, words)
    tail = Words(words.left[places[-1] :])
    del words.left[places[-1] :]
    amount = tail.word()
    after = tail.take(lambda word: word.keyword[:1] != "=")
    if words and words.left[-1].keyword in ("+", "-", "−", "–"):
        amount = words.left.pop().text + amount
    _refuse_strays(campaign, words.copy(), after)
    words.left += after
    everyone, typed = take_bearers(campaign, words, "counter")
    words.finish()
    known, is_change = counter_names(campaign), amount[0] in "+-−–" or amount == "none"
    for character in everyone or [or_default(campaign, None, play.selected)]:
        key = _key_for(campaign, known, character, typed, is_change)
        play.do(Edit(character.id, ((key, _value(play, amount, tail)),)))
    return tail.finish("Each typed die goes with dice: count amy money +2d6 =3,5")


def _refuse_strays(campaign: Campaign, before: Words, after: list[Word]) -> None:
    """They would otherwise become part of a new counter's name."""
    with suppress(Refusal):  # it may be the counter's name that is unclear
        take_characters(campaign, before)
    strays = after if before else []
    name = [*before.left, *after]
    if fold(" ".join(word.text for word in name)) not in map(fold, counter_names(campaign)):
        strays = strays or [word for word in name if re.match("[-+−–][0-9]", word.keyword)]
        last = name[-1:] if name[1:] else []
        strays = strays or [w for w in last if w.keyword.isdigit() or w.keyword in _SUMS]
        if strays:
            raise Refusal(
                f"{quote(strays[0].typed)} means nothing here. A line changes one counter by one "
                "amount. If it is part of the counter's name, put that in quotes."
            )


def _value(play: Play, amount: str, faces: Words) -> str:
    """Dice are thrown afresh for each."""
    found = _AMOUNT.fullmatch(amount.lower())
    if not found or not is_dice(found["size"] or ""):
        return amount
    total = take_rolled(play, faces, found["size"])
    return f"{total if found['sign'] == '+' else -total:+}" if found["sign"] else str(max(0, total))


def _counters_meant(known: list[str], character: Character, typed: str) -> list[str]:
    """`ammo` and `pistol` will do for their own Pistol ammo, but `gold` is not Gold bars."""
    key, own = fold(typed), matching(typed, character.counters)
    if (same := counter_for(character, typed)) in own:
        return [same]
    own = [name for name in own if not has_word(name, key) or fold(name).endswith(key)]
    others = [name for name in matching(typed, known) if name.count(" ") == key.count(" ")]
    return own or others


def _key_for(
    campaign: Campaign, known: list[str], character: Character, typed: str, is_change: bool
) -> str:
    found = _counters_meant(known, character, typed)
    if not found and is_change and (longer := matching(typed, character.counters)):
        raise Refusal(
            f"{character.name} has no counter called {quote(typed)}. "
            f"Did you mean {listing(longer, 'or')}? To start one, give a number with no sign."
        )
    if len(found) > 1:
        raise Refusal(f"That counter could be {listing(found, 'or')}.")
    if not found and (near := closest(typed, known, 0.8)) and " " not in typed + near:
        raise Refusal(
            f"There is no counter called {quote(typed)}. Did you mean {near}? "
            f"For a new one, write: set NAME counter:{typed}=N"
        )
    name = found[0] if found else typed
    if fold(name) == "kudos" and campaign.offers(Feature.FACTORS):
        return "kudos"
    if not found and fold(name) in ("wound", "wounds") and campaign.rules.book:
        raise Refusal("Wounds are not a counter. Use `damage`, or `set WHO wounds=N`.")
    if not found and fold(name) in ("fatigue", "exhaustion") and campaign.rules.book:
        raise Refusal(f"The rules keep track of {fold(name)}. Use `set WHO fatigue=N`.")
    return Editor(campaign).exact_key(f"counter:{name}")


def _list(play: Play, words: Words) -> None:
    campaign = play.campaign
    named = take_characters(campaign, words)
    if words:
        raise Refusal("Count what, and by how much? For example: count amy ammo -3")
    everyone = named or [each for each in campaign.characters.values() if each.counters]
    play.say(*map(_counters_line, everyone) if everyone else ["Nobody has a counter yet."])


def _counters_line(character: Character) -> str:
    counters = (f"{name} {figure(level)}" for name, level in character.counters.items())
    return f"{character.name}: {', '.join(counters) or 'no counters'}"
