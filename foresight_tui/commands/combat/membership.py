"""Who is in a fight, how aware they are, and whether the players can see them."""

from foresight_tui.campaign.combatant import Standing
from foresight_tui.campaign.order import combatant_of, members
from foresight_tui.campaign.values import whole
from foresight_tui.commands.combat.fights import IN_A_FIGHT, SETTING_UP, do_in_fight
from foresight_tui.commands.parsing.names import (
    need_characters,
    need_fighting,
    need_ids,
    take_characters,
    take_name,
)
from foresight_tui.commands.parsing.sides import (
    AWARENESS_WORDS,
    check_size,
    take_awareness,
    take_group,
)
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.membership import Join, Leave, SetAwareness, SetHidden
from foresight_tui.rules.foresight.current.rounds import AWARENESS
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, fold, listing

_WAYS_OUT: dict[str, Standing] = {
    "fled": "fled",
    "flee": "fled",
    "flees": "fled",
    "surrender": "surrendered",
    "surrendered": "surrendered",
    "surrenders": "surrendered",
    "down": "down",
    "dead": "down",
}


@command(
    "join NAMES [side=NAME] [hidden]",
    "Bring in reinforcements, or bring back someone who was out.",
    "join guard 2",
    "join thug side=Locals hidden",
    keys=(Key("+", "join", "combat"),),
    found_by="reinforcements",
    **{**SETTING_UP, **IN_A_FIGHT},
)
def join(play: Play, words: Words) -> None:
    group = take_group(play, words)
    if not group.who:
        raise Refusal("Who joins? For example: join guard 5")
    parts = [combatant_of(play.campaign, who) for who in group.who]
    there = next((each for each in parts if each and not each.out), None)
    fresh = (who for who, part in zip(group.who, parts, strict=True) if not part)
    if there and not group.side and any(play.game.character(who).kind != "pc" for who in fresh):
        name, side = play.game.character(there.who).name, play.game.in_play.sides[there.side].name
        raise Refusal(f"{name} is already in. To join them, write side={spelled(side)} instead.")
    do_in_fight(play, Join(group))
    check_size(len(play.game.in_play.order))


@command(
    "leave WHO … [fled | surrendered | down]",
    "Take someone out of the fight. `join` brings them back as they were.",
    "leave s1 fled",
    "join s1",
    keys=(Key("x", "leave", "combat", "{who} "),),
    keywords=("fled", "surrendered", "down"),
    found_by="flee surrender retreat",
    **IN_A_FIGHT,
)
def leave(play: Play, words: Words) -> None:
    way = words.one(lambda word: word.keyword in _WAYS_OUT, "the way out")
    campaign, how = play.campaign, _WAYS_OUT.get(way.lower(), "left")
    everyone = need_characters(campaign, words, able=how in ("fled", "surrendered"))
    leaving = (need_fighting(campaign, each) for each in everyone)
    do_in_fight(play, Leave(tuple(leaving), how))


@command(
    "aware SIDE | WHO … AWARENESS [+N]",
    "Set a side's awareness, or an exception: surprised, startled, alert, ready or ambush. "
    "+N adds to a side's Initiative.",
    "aware party surprised",
    "aware ines alert",
    "aware foes +1",
    needs=Feature.QUALITY,
    keywords=tuple(AWARENESS_WORDS),
    found_by="surprise",
    **IN_A_FIGHT,
)
def aware(play: Play, words: Words) -> None:
    campaign, names = play.campaign, [side.name for side in play.game.in_play.sides]
    awareness = take_awareness(campaign, words)
    typed = words.one(lambda word: word.keyword.startswith(("+", "-", "−")), "the modifier")
    bonus = whole("A modifier", typed) if typed else None
    if not awareness and not typed:
        raise Refusal(f"How aware? Say {listing(AWARENESS, 'or')}.")
    exact = words and fold(words.left[0].text) in map(fold, names)
    if everyone := [] if exact else take_characters(campaign, words):
        if typed:
            raise Refusal("A number is for a whole side. For one roller, use: init NAME -2")
        who = tuple(need_fighting(campaign, each) for each in everyone)
        return play.do(SetAwareness(who, awareness=awareness))
    side = take_name(words, names) or choose(words.rest(), names, "side or combatant")
    return play.do(SetAwareness((), names.index(side), awareness, bonus))


@command(
    "hide WHO …",
    "Hide someone from the players altogether, or reveal them if they are hidden.",
    "hide harbourmaster",
    keys=(Key("v", "hide/reveal", "combat", "{who}", enter=True),),
    found_by="invisible",
)
def hide(play: Play, words: Words) -> None:
    who = need_ids(play, words)
    play.do(SetHidden(who, hidden=not all(play.campaign.characters[each].hidden for each in who)))


@command(
    "reveal WHO … | all",
    "Reveal someone hidden, or everyone in the fight.",
    "reveal all",
    keywords=("all",),
)
def reveal(play: Play, words: Words) -> None:
    if words.flag("all") and (fight := play.campaign.fight):
        who = tuple(each.id for _, each in members(play.campaign, fight) if each.hidden)
    else:
        who = need_ids(play, words)
    play.do(SetHidden(who, hidden=False))
