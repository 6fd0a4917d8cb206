"""Wilderness encounters and shared loads, from the 1986 book."""

from foresight_tui.campaign.abilities import attribute
from foresight_tui.commands.parsing.names import need_characters
from foresight_tui.commands.parsing.sides import check_size, fight_title, take_group
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.fights import with_sides
from foresight_tui.game.encounters import USUAL_TERRAIN, Encounter
from foresight_tui.rules.foresight.encounter import STANCES
from foresight_tui.rules.foresight.first.body import unladen_limit
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import listing, matching


@command(
    "encounter NAMES [ambush | cautious] vs NAMES [ambush | cautious] [terrain=N]",
    "See who spots whom in the wild, and prepare the fight. `init` begins it. "
    "Dice go as scan=A,B stealth=A,B range=D.",
    "encounter party cautious vs thug 3 ambush terrain=4",
    needs=Feature.QUALITY,
    keys=(Key("w", "encounter", "procedures", "party vs "),),
    dice={"scan": 100, "stealth": 100, "range": 100},
    keywords=("party", "vs", *STANCES),
)
def encounter(play: Play, words: Words) -> None:
    campaign, terrain = play.campaign, words.number("terrain", 0, 99)
    others = words.cut("vs")[1]
    stances = words.flag(*STANCES), others.flag(*STANCES)
    first, second = take_group(play, words), take_group(play, others)
    if not first.who or not second.who:
        raise Refusal("An encounter has two sides. For example: encounter party vs thug 3")
    if both := [campaign.characters[who].name for who in first.who if who in second.who]:
        raise Refusal(f"{listing(both)} cannot be on both sides.")
    check_size(len(first.who) + len(second.who))
    sides = [group.side for group in with_sides(campaign, (first, second))]
    if matching(sides[1], sides[:1]):
        raise Refusal("The two sides need different names.")
    terrain = USUAL_TERRAIN if terrain is None else terrain
    play.do(Encounter(fight_title(campaign), (first, second), stances, terrain))


@command(
    "lift WHO …", "Add up what several can carry together.", "lift party", needs=Feature.QUALITY
)
def lift(play: Play, words: Words) -> None:
    lifters = need_characters(play.campaign, words, play.selected)
    kg = sum(unladen_limit(attribute(lifter, "ST")) for lifter in lifters)
    names = listing(lifter.name for lifter in lifters)
    play.say(f"{names}: unladen to {kg} kg, laden to {2 * kg} kg, burdened to {4 * kg} kg.")
    play.data["kg"] = kg
