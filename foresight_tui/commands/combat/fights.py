"""Starting, pausing and ending fights."""

from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.parsing.names import take_characters
from foresight_tui.commands.parsing.sides import (
    AWARENESS_WORDS,
    fight_title,
    split_sides,
    take_groups,
)
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.fights import EndFight, Pause, Prepare, Resume
from foresight_tui.game.combat.turn_order import RollInitiative
from foresight_tui.game.game import Action
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, listing
from foresight_tui.wording.fights import fight_data


def no_fight(campaign: Campaign) -> str:
    return "" if campaign.fight else "There is no fight on. `fight NAMES` starts one."


def not_begun(campaign: Campaign) -> str:
    if campaign.fight and not campaign.fight.round:
        return f"{campaign.fight.name} has not begun. `init` begins it."
    return no_fight(campaign)


def do_in_fight(play: Play, action: Action) -> None:
    """With the round, the turn and the order in its JSON."""
    play.do(action)
    play.data.update(fight_data(play.campaign))


SETTING_UP = {
    "keywords": ("party", "vs", "hidden"),
    "keywords_with": {Feature.QUALITY: tuple(AWARENESS_WORDS)},
    "shows": "combat",
}
IN_A_FIGHT = {"unavailable": no_fight, "shows": "combat"}


def _prepare(play: Play, words: Words) -> None:
    title = fight_title(play.campaign, words.option("name"))
    groups = take_groups(play, split_sides(words))
    if not any(group.who for group in groups):
        raise Refusal("Who fights? For example: fight party vs guard 5")
    do_in_fight(play, Prepare(title, groups))


@command(
    "fight NAMES [vs NAMES] [name=TITLE]",
    "Start a fight. A side takes names, `party`, templates with a count, `hidden` and side=NAME.",
    "fight party vs guard 5",
    "fight ines teo vs thug 2 hidden name=Alley",
    keys=(Key("f", "new fight", "combat", "party vs "),),
    found_by="combat battle brawl",
    **SETTING_UP,
)
def start_fight(play: Play, words: Words) -> None:
    _prepare(play, words)
    do_in_fight(play, RollInitiative())


@command(
    "prepare NAMES [vs NAMES] [name=TITLE]",
    "Set a fight up for later. `init` begins it.",
    "prepare party vs guard 3 name=Gatehouse",
    found_by="ambush",
    **SETTING_UP,
)
def prepare(play: Play, words: Words) -> None:
    _prepare(play, words)
    fight = play.game.in_play
    play.say(f"{fight.name} is ready, with {len(fight.order)} in it. `init` begins it.")


@command("pause", "Put the fight aside, just as it stands.", **IN_A_FIGHT)
def pause(play: Play, words: Words) -> None:
    play.do(Pause())


@command(
    "resume [FIGHT]",
    "Go back to a paused or prepared fight.",
    "pause",
    "resume",
    keys=(Key("F", "other fight", "combat"),),
    shows="combat",
)
def resume(play: Play, words: Words) -> None:
    others = {fight.name: fight for fight in play.campaign.all(Fight).values()}
    if not words and play.campaign.fight:
        del others[play.campaign.fight.name]
    if not others:
        raise Refusal("There is no other fight to go back to.")
    if not words and len(others) > 1:
        raise Refusal(f"Which one? There are {listing(others)}.")
    fight = others[choose(words.rest(), others, "fight") if words else next(iter(others))]
    do_in_fight(play, Resume(fight.id))


@command(
    "end [keep WHO …]",
    "End the fight, log a summary, and clear away the extras who are not prisoners or kept.",
    "end keep s2",
    keys=(Key("E", "end", "combat", "keep "),),
    keywords=("keep",),
    **IN_A_FIGHT,
)
def end(play: Play, words: Words) -> None:
    words.flag("keep")
    kept = tuple(character.id for character in take_characters(play.campaign, words))
    words.finish("After `keep` come the names of those to keep.")
    play.do(EndFight(kept))
