"""Setting a fight up, changing who is in it, and ending it."""

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import condition_words
from foresight_tui.campaign.fight import Combatant, Fight, Side
from foresight_tui.campaign.order import combatant_of, is_down, members
from foresight_tui.campaign.scene import Owed
from foresight_tui.campaign.values import one_of, whole
from foresight_tui.commands.characters import copies_of, take_count, take_template
from foresight_tui.commands.combat.initiative import in_play, order_by_speed, roll_initiative
from foresight_tui.commands.combat.turns import begin, fight_data, member, no_fight, start_if_ready
from foresight_tui.commands.core.naming import (
    longest_match,
    need_characters,
    need_party,
    newcomer,
    take_character,
    take_characters,
    take_name,
)
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.rounds import AWARENESS
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, choose, clean_name, count, fold, listing, matching

MOST_COMBATANTS = 1000
AWARENESS_WORDS = {**{name.split()[0]: name for name in AWARENESS}, "ambush": "lying in wait"}
_SETTING_UP = {
    "keywords": ("party", "vs", "hidden"),
    "keywords_with": {Feature.QUALITY: tuple(AWARENESS_WORDS)},
    "shows": "combat",
}
_IN_A_FIGHT = {"unavailable": no_fight, "shows": "combat"}


class Group(Struct):
    characters: list[Character]
    awareness: str = ""
    side: str = ""


def take_awareness(play: Play, words: Words) -> str:
    if not play.offers(Feature.QUALITY):
        return ""
    awareness = AWARENESS_WORDS.get(words.flag(*AWARENESS_WORDS), "")
    if awareness == "lying in wait":
        words.flag("in", "wait")
    return awareness


def take_group(play: Play, words: Words) -> Group:
    """Names, `party`, and templates with a count. A name that nobody has makes someone."""
    group = Group([], take_awareness(play, words), words.option("side") or "")
    hidden = bool(words.flag("hidden"))
    while words:
        if words.left[0].keyword == "party":
            words.skip()
            group.characters += need_party(play)
            continue
        number = take_count(words)
        if not words:
            raise Refusal("A number of what? For example: guard 5")
        named = longest_match(words, play.roster.matching)[1]
        one = len(named) == 1 and play.characters[named[0]].kind != "template"
        found = (None if one else take_template(play, words)) or take_character(play, words)
        character = found or newcomer(play, words)
        number = number or take_count(words)
        if number or character.kind == "template":
            copies = copies_of(play, character, number or 1, hidden)
            linked = character.id * (character.kind == "template")
            group.characters += [play.change(copy, follows=linked) for copy in copies]
        else:
            group.characters.append(character)
        if len(group.characters) > MOST_COMBATANTS:
            raise Refusal(f"A fight can have at most {MOST_COMBATANTS:,} in it.")
    if hidden:
        group.characters = [play.change(each, hidden=True) for each in group.characters]
    return group


def take_groups(play: Play, words: Words) -> list[Group]:
    groups = []
    while True:
        more, rest = words.cut("vs")
        groups.append(take_group(play, words))
        words.left = rest.left
        if not more:
            return groups


def _side_index(play: Play, name: str) -> int:
    fight = in_play(play)
    names = [side.name for side in fight.sides]
    if found := matching(name, names):
        return names.index(found[0])
    play.change(fight, sides=(*fight.sides, Side(capital(clean_name(name)))))
    return len(names)


def _set_side(play: Play, index: int, **fields: object) -> None:
    sides = list(in_play(play).sides)
    sides[index] = replace(sides[index], **fields)
    play.change(in_play(play), sides=tuple(sides))


def _enlist(play: Play, character: Character, side: int, awareness: str = "") -> Combatant:
    if len(in_play(play).order) >= MOST_COMBATANTS:
        raise Refusal(f"A fight can have at most {MOST_COMBATANTS:,} in it.")
    combatant = play.put(Combatant(play.new_id(), character.id, side, awareness=awareness))
    play.change(in_play(play), order=(*in_play(play).order, combatant.id))
    return combatant


def set_up(play: Play, name: str, groups: list[Group]) -> Fight:
    """With no `vs`, the PCs are one side and everyone else the other."""
    if not any(group.characters for group in groups):
        raise Refusal("Who fights? For example: fight party vs guard 5")
    taken = {fold(fight.name) for fight in play.all(Fight).values()}
    if name and fold(name) in taken:
        raise Refusal(f"There is already a fight called {name}. `resume` goes back to it.")
    numbered = (f"Fight {n}" if n > 1 else "Fight" for n in range(1, len(taken) + 2))
    fight = play.put(
        Fight(play.new_id(), name or next(n for n in numbered if fold(n) not in taken))
    )
    if play.fight and play.fight.round:
        play.say(f"{play.fight.name} is paused.")
    play.change(play.scene, fight=fight.id)
    if len(groups) == 1 and not groups[0].side:
        pcs = [each for each in groups[0].characters if each.kind == "pc"]
        others = [each for each in groups[0].characters if each.kind != "pc"]
        groups = [
            Group(pcs, "" if others else groups[0].awareness),
            replace(groups[0], characters=others),
        ]
    enlisted = set()
    for number, group in enumerate(filter(lambda group: group.characters, groups), 1):
        usual = "Party" if any(each.kind == "pc" for each in group.characters) else "Foes"
        clash = any(side.name == usual for side in in_play(play).sides)
        side = _side_index(play, group.side or (f"Side {number}" if clash else usual))
        _set_side(play, side, awareness=group.awareness or "alert")
        for character in group.characters:
            if character.id not in enlisted:
                enlisted.add(_enlist(play, character, side).who)
    return in_play(play)


def _read_fight(play: Play, words: Words) -> Fight:
    name = words.option("name")
    return set_up(play, clean_name(name) if name else "", take_groups(play, words))


@command(
    "fight NAMES [vs NAMES] [name=TITLE]",
    "Start a fight. A side takes names, `party`, templates with a count, `hidden` and side=NAME.",
    "fight party vs guard 5",
    "fight ines teo vs thug 2 hidden name=Alley",
    keys=(Key("f", "new fight", "combat", "party vs "),),
    **_SETTING_UP,
)
def start_fight(play: Play, words: Words) -> None:
    _read_fight(play, words)
    begin(play, {})
    play.data.update(fight_data(play))


@command(
    "prepare NAMES [vs NAMES] [name=TITLE]",
    "Set a fight up for later. `init` begins it.",
    "prepare party vs guard 3 name=Gatehouse",
    **_SETTING_UP,
)
def prepare(play: Play, words: Words) -> None:
    fight = _read_fight(play, words)
    play.say(f"{fight.name} is ready, with {len(fight.order)} in it. `init` begins it.")
    play.data.update(fight_data(play))


@command(
    "join NAMES [side=NAME] [hidden]",
    "Bring in reinforcements, or bring back someone who was out.",
    "join guard 2",
    "join thug side=Locals hidden",
    keys=(Key("+", "join", "combat"),),
    **{**_SETTING_UP, **_IN_A_FIGHT},
)
def join(play: Play, words: Words) -> None:
    group, fresh = take_group(play, words), []
    if not group.characters:
        raise Refusal("Who joins? For example: join guard 5")
    for character in group.characters:
        combatant = combatant_of(play, character.id)
        side = group.side or ("Party" if character.kind == "pc" else _foes(play))
        if combatant is None:
            fresh.append(_enlist(play, character, _side_index(play, side), group.awareness).id)
        elif group.side:
            play.change(combatant, out="", side=_side_index(play, side))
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


@command(
    "leave WHO … [fled | surrendered | down]",
    "Take someone out of the fight. `join` brings them back as they were.",
    "leave s1 fled",
    "join s1",
    keys=(Key("x", "leave", "combat", "{who} "),),
    keywords=("fled", "surrendered", "down"),
    **_IN_A_FIGHT,
)
def leave(play: Play, words: Words) -> None:
    out = one_of(
        "",
        words.flag("fled", "surrendered", "down") or "left",
        ("left", "fled", "surrendered", "down"),
    )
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
    **_IN_A_FIGHT,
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
        _set_side(play, names.index(side), **fields)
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


@command("pause", "Put the fight aside, just as it stands.", **_IN_A_FIGHT)
def pause(play: Play, words: Words) -> None:
    play.say(f"{in_play(play).name} is paused. `resume` goes back to it.")
    play.change(play.scene, fight=0)


@command(
    "resume [FIGHT]",
    "Go back to a paused or prepared fight.",
    "pause",
    "resume",
    keys=(Key("F", "other fight", "combat"),),
    shows="combat",
)
def resume(play: Play, words: Words) -> None:
    others = {fight.name: fight for fight in play.all(Fight).values()}
    if not words and play.fight:
        del others[play.fight.name]
    if not others:
        raise Refusal("There is no other fight to go back to.")
    if not words and len(others) > 1:
        raise Refusal(f"Which one? There are {listing(others)}.")
    fight = others[choose(words.rest(), others, "fight") if words else next(iter(others))]
    play.change(play.scene, fight=fight.id)
    stage = f"{play.rules.round_word} {fight.round}" if fight.round else "not yet begun"
    play.say(f"{fight.name}, {stage}.")
    start_if_ready(play)
    play.data.update(fight_data(play))


@command(
    "end [keep WHO …]",
    "End the fight, log a summary, and clear away the unnamed extras that are not kept.",
    "end keep s2",
    keys=(Key("E", "end", "combat", "keep "),),
    keywords=("keep",),
    **_IN_A_FIGHT,
)
def end(play: Play, words: Words) -> None:
    fight = in_play(play)
    words.flag("keep")
    for character in take_characters(play, words):
        play.change(character, template="", follows=0)
    words.finish("After `keep` come the names of those to keep.")
    if fight.round:
        _summarise(play, fight)
    else:
        play.say(f"{fight.name} is called off.")
    took_part = {play.all(Combatant)[id_].who for id_ in fight.order}
    for id_ in fight.order:
        play.drop(play.all(Combatant)[id_])
    play.drop(fight)
    play.change(play.scene, fight=0)
    elsewhere = {combatant.who for combatant in play.all(Combatant).values()}
    extras = [
        c for who in sorted(took_part - elsewhere) if (c := play.characters.get(who)) and c.template
    ]
    for extra in extras:
        play.drop(extra)
    for owed in list(play.all(Owed).values()):
        if owed.fight == fight.id:
            play.drop(owed)
    play.say(f"Cleared away: {listing(extra.name for extra in extras)}." * bool(extras))


def _summarise(play: Play, fight: Fight) -> None:
    fates, public = [], []
    for combatant, character in members(play, fight):
        state = [combatant.out] * bool(combatant.out) + condition_words(play, character)
        if (state and play.offers(Feature.QUALITY)) or combatant.out:
            fates.append(f"{character.name}: {', '.join(state)}.")
        if is_down(play, combatant) and not character.hidden:
            public.append(f"{character.public_name}: {combatant.out or 'down'}.")
    length = f"ends after {count(fight.round, play.rules.round_word)}."
    play.log(
        " ".join([fight.name, length, *fates]),
        " ".join(["The fight", length, *public]),
        kind="fight",
    )
