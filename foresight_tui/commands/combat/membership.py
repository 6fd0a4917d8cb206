"""Who is in a fight, how aware they are, and whether the players can see them."""

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.order import combatant_of, members
from foresight_tui.campaign.values import whole
from foresight_tui.commands.combat.field import in_play, member, set_side
from foresight_tui.commands.combat.initiative import order_by_speed, roll_initiative
from foresight_tui.commands.combat.sides import (
    AWARENESS_WORDS,
    IN_A_FIGHT,
    SETTING_UP,
    enlist,
    side_index,
    take_awareness,
    take_group,
)
from foresight_tui.commands.combat.turns import fight_data, start_if_ready
from foresight_tui.commands.core.naming import (
    need_characters,
    take_characters,
    take_name,
)
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.rounds import AWARENESS
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, fold, listing


@command(
    "join NAMES [side=NAME] [hidden]",
    "Bring in reinforcements, or bring back someone who was out.",
    "join guard 2",
    "join thug side=Locals hidden",
    keys=(Key("+", "join", "combat"),),
    **{**SETTING_UP, **IN_A_FIGHT},
)
def join(play: Play, words: Words) -> None:
    group, fresh = take_group(play, words), []
    if not group.characters:
        raise Refusal("Who joins? For example: join guard 5")
    for character in group.characters:
        combatant = combatant_of(play, character.id)
        side = group.side or ("Party" if character.kind == "pc" else _foes(play))
        if combatant is None:
            fresh.append(enlist(play, character, side_index(play, side), group.awareness).id)
        elif group.side:
            play.change(combatant, out="", side=side_index(play, side))
        else:
            play.change(combatant, out="")
    begun, seen = in_play(play).round, [c.public_name for c in group.characters if not c.hidden]
    public = f"Joining the fight: {listing(seen, most=20)}." * bool(seen and begun)
    play.log(f"Joining the fight: {listing(each.name for each in group.characters)}.", public)
    if begun and fresh:
        _slot_in(play, fresh)
    start_if_ready(play)
    play.data.update(fight_data(play))


def _foes(play: Play) -> str:
    return next((side.name for side in in_play(play).sides if side.name != "Party"), "Foes")


def _slot_in(play: Play, ids: list[int]) -> None:
    """A latecomer whose place in the order has gone by waits for the next round."""
    for id_ in ids:
        play.change(play.characters[play.all(Combatant)[id_].who], follows=0)
    if play.offers(Feature.PULSES):
        order_by_speed(play, ids)
    elif play.offers(Feature.ROUNDS):
        roll_initiative(play, ids, {})
    fight, combatants = in_play(play), play.all(Combatant)
    passed = max(
        (n for n, id_ in enumerate(fight.order) if combatants[id_].reached == fight.round),
        default=0,
    )
    for id_ in set(fight.order[:passed]) & set(ids):
        play.change(combatants[id_], reached=fight.round)


_WAYS_OUT = {
    **dict.fromkeys(("fled", "flees"), "fled"),
    **dict.fromkeys(("surrendered", "surrenders"), "surrendered"),
    **dict.fromkeys(("down", "dead"), "down"),
}


@command(
    "leave WHO … [fled | surrendered | down]",
    "Take someone out of the fight. `join` brings them back as they were.",
    "leave s1 fled",
    "join s1",
    keys=(Key("x", "leave", "combat", "{who} "),),
    keywords=("fled", "surrendered", "down"),
    **IN_A_FIGHT,
)
def leave(play: Play, words: Words) -> None:
    out = _WAYS_OUT.get(words.flag(*_WAYS_OUT), "left")
    news = {
        "left": "leaves the fight",
        "fled": "flees",
        "surrendered": "surrenders",
        "down": "is down",
    }[out]
    for character in need_characters(play, words):
        play.change(member(play, character), out=out, waiting=False)
        public = f"{character.public_name} {news}." * bool(in_play(play).round)
        play.log(f"{character.name} {news}.", public, [character])
    start_if_ready(play)
    play.data.update(fight_data(play))


@command(
    "aware SIDE | WHO … AWARENESS [+N]",
    "Set a side's awareness, or an exception: surprised, startled, alert, ready or ambush. "
    "+N adds to a side's Initiative.",
    "aware party surprised",
    "aware ines alert",
    "aware foes +1",
    needs=Feature.QUALITY,
    keywords=tuple(AWARENESS_WORDS),
    **IN_A_FIGHT,
)
def aware(play: Play, words: Words) -> None:
    awareness, names = take_awareness(play, words), [side.name for side in in_play(play).sides]
    bonuses = words.take(lambda word: word.keyword[:1] in ("+", "-", "−") and word.keyword)
    fields: dict[str, object] = {"awareness": awareness} if awareness else {}
    if bonuses:
        fields["bonus"] = whole("A modifier", bonuses[-1].text)
    if not fields:
        raise Refusal(f"How aware? Say {listing(AWARENESS, 'or')}.")
    exact = words and fold(words.left[0].text) in map(fold, names)
    everyone = [] if exact else take_characters(play, words)
    if everyone and bonuses:
        raise Refusal("A number is for a whole side. For one roller, use: init NAME -2")
    for character in everyone:
        play.change(member(play, character), awareness=awareness)
    side = (
        ""
        if everyone
        else take_name(words, names) or choose(words.rest(), names, "side or combatant")
    )
    if side:
        set_side(play, names.index(side), **fields)
    shown = " ".join(filter(None, (awareness, (bonuses and bonuses[-1].text) or "")))
    play.say(f"{side or listing(each.name for each in everyone)}: {shown}.")


@command(
    "hide WHO …",
    "Hide someone from the players altogether, or reveal them if they are hidden.",
    "hide harbourmaster",
    keys=(Key("v", "hide/reveal", "combat", "{who}", enter=True),),
)
def hide(play: Play, words: Words) -> None:
    everyone = need_characters(play, words, play.selected)
    _show(play, everyone, hidden=not all(character.hidden for character in everyone))


@command(
    "reveal WHO … | all",
    "Reveal someone hidden, or everyone in the fight.",
    "reveal all",
    keywords=("all",),
)
def reveal(play: Play, words: Words) -> None:
    if words.flag("all") and play.fight:
        return _show(
            play, [who for _, who in members(play, play.fight) if who.hidden], hidden=False
        )
    return _show(play, need_characters(play, words, play.selected), hidden=False)


def _show(play: Play, everyone: list[Character], hidden: bool) -> None:
    for character in everyone:
        play.change(character, hidden=hidden)
    begun = play.fight and play.fight.round
    seen = [
        c.public_name
        for c in everyone
        if c.hidden and not hidden and begun and combatant_of(play, c.id)
    ]
    names = listing(character.name for character in everyone) or "nobody"
    play.log(
        f"{'Hidden' if hidden else 'Revealed'}: {names}.",
        f"Now in sight: {listing(seen, most=20)}." * bool(seen),
    )
