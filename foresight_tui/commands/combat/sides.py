"""From typed names to the sides of a fight."""

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.fight import Combatant, Fight, Side
from foresight_tui.commands.characters import copies_of, take_count, take_template
from foresight_tui.commands.combat.field import in_play, set_side
from foresight_tui.commands.combat.turns import no_fight
from foresight_tui.commands.core.naming import (
    free_title,
    longest_match,
    need_party,
    newcomer,
    take_character,
)
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.rounds import AWARENESS
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, clean_name, fold, matching

MOST_COMBATANTS = 1000
AWARENESS_WORDS = {**{name.split()[0]: name for name in AWARENESS}, "ambush": "lying in wait"}
SETTING_UP = {
    "keywords": ("party", "vs", "hidden"),
    "keywords_with": {Feature.QUALITY: tuple(AWARENESS_WORDS)},
    "shows": "combat",
}
IN_A_FIGHT = {"unavailable": no_fight, "shows": "combat"}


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


def side_index(play: Play, name: str) -> int:
    fight = in_play(play)
    names = [side.name for side in fight.sides]
    if found := matching(name, names):
        return names.index(found[0])
    play.change(fight, sides=(*fight.sides, Side(capital(clean_name(name)))))
    return len(names)


def enlist(play: Play, character: Character, side: int, awareness: str = "") -> Combatant:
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
    fight = play.put(Fight(play.new_id(), name or free_title("Fight", taken)))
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
        side = side_index(play, group.side or (f"Side {number}" if clash else usual))
        set_side(play, side, awareness=group.awareness or "alert")
        for character in group.characters:
            if character.id not in enlisted:
                enlisted.add(enlist(play, character, side).who)
    return in_play(play)
