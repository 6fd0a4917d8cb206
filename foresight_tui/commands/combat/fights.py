"""Starting, pausing and ending fights."""

from foresight_tui.campaign.condition import condition_words
from foresight_tui.campaign.fight import Combatant, Fight
from foresight_tui.campaign.order import is_down, members
from foresight_tui.campaign.scene import Owed
from foresight_tui.commands.combat.field import in_play
from foresight_tui.commands.combat.sides import IN_A_FIGHT, SETTING_UP, set_up, take_groups
from foresight_tui.commands.combat.turns import begin, fight_data, start_if_ready
from foresight_tui.commands.core.naming import (
    take_characters,
)
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, clean_name, count, joined, listing


def _read_fight(play: Play, words: Words) -> Fight:
    name = words.option("name")
    return set_up(play, clean_name(name) if name else "", take_groups(play, words))


@command(
    "fight NAMES [vs NAMES] [name=TITLE]",
    "Start a fight. A side takes names, `party`, templates with a count, `hidden` and side=NAME.",
    "fight party vs guard 5",
    "fight ines teo vs thug 2 hidden name=Alley",
    keys=(Key("f", "new fight", "combat", "party vs "),),
    **SETTING_UP,
)
def start_fight(play: Play, words: Words) -> None:
    _read_fight(play, words)
    begin(play, {})
    play.data.update(fight_data(play))


@command(
    "prepare NAMES [vs NAMES] [name=TITLE]",
    "Set a fight up for later. `init` begins it.",
    "prepare party vs guard 3 name=Gatehouse",
    **SETTING_UP,
)
def prepare(play: Play, words: Words) -> None:
    fight = _read_fight(play, words)
    play.say(f"{fight.name} is ready, with {len(fight.order)} in it. `init` begins it.")
    play.data.update(fight_data(play))


@command("pause", "Put the fight aside, just as it stands.", **IN_A_FIGHT)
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
    **IN_A_FIGHT,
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
    play.drop_each(Owed, lambda owed: owed.fight == fight.id)
    play.say(f"Cleared away: {listing(extra.name for extra in extras)}." * bool(extras))


def _summarise(play: Play, fight: Fight) -> None:
    """The PCs first, and then the others by what became of them."""
    fates: dict[str, list[str]] = {}
    public: dict[str, list[str]] = {}
    for combatant, character in sorted(members(play, fight), key=lambda pair: pair[1].kind != "pc"):
        hurts = condition_words(play, character) if play.offers(Feature.QUALITY) else []
        if fate := ", ".join(filter(None, (combatant.out, *hurts))):
            fates.setdefault(fate, []).append(character.name)
        if is_down(play, combatant) and not character.hidden:
            public.setdefault(combatant.out or "down", []).append(character.public_name)

    def told(title: str, groups: dict[str, list[str]]) -> str:
        ending = f"{title} ends after {count(fight.round, play.rules.round_word)}"
        return joined(ending, *(f"{listing(names)}: {fate}" for fate, names in groups.items()))

    play.log(told(fight.name, fates), told("The fight", public), kind="fight")
