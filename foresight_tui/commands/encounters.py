"""Wilderness encounters and shared loads, from the 1986 book."""

from collections import Counter

from msgspec.structs import replace

from foresight_tui.campaign.abilities import attribute
from foresight_tui.commands.parsing.names import need_characters
from foresight_tui.commands.parsing.sides import fight_title, split_sides, take_groups
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.fights import with_sides
from foresight_tui.game.encounters import USUAL_TERRAIN, Encounter
from foresight_tui.rules.foresight.encounter import STANCES
from foresight_tui.rules.foresight.first.body import unladen_limit
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import listing, matching


def _take_terrain(words: Words, otherwise: int) -> int:
    terrain = words.number("terrain", 0, 99)
    return otherwise if terrain is None else terrain


@command(
    "encounter NAMES [ambush | cautious] vs NAMES [ambush | cautious] [terrain=N]",
    "See who spots whom in the wild, and prepare the fight. `init` begins it. "
    "Dice go as scan=A,B stealth=A,B range=D.",
    "encounter party cautious vs thug 3 ambush terrain=4",
    needs=Feature.QUALITY,
    keys=(Key("w", "encounter", "procedures", "party vs "),),
    dice={"scan": 100, "stealth": 100, "range": 100},
    keywords=("party", "vs", *STANCES),
    found_by="wilderness ambush",
)
def encounter(play: Play, words: Words) -> None:
    campaign, terrain = play.campaign, _take_terrain(words, USUAL_TERRAIN)
    play.purpose = words.cut("for")[1].text()
    parts = split_sides(words)
    stances = tuple(part.flag(*STANCES) for part in parts)
    groups = take_groups(play, parts)
    if len(groups) < 2 or not all(group.who for group in groups):
        raise Refusal("An encounter has two sides or more. For example: encounter party vs thug 3")
    places = Counter(who for group in groups for who in group.who)
    if both := [campaign.characters[who].name for who, number in places.items() if number > 1]:
        raise Refusal(f"{listing(both)} cannot be on both sides.")
    sides = [group.side for group in with_sides(campaign, groups)]
    if any(matching(side, sides[:place]) for place, side in enumerate(sides)):
        raise Refusal("The sides need different names.")
    play.do(Encounter(fight_title(campaign), groups, stances, terrain))


@revises(Encounter, "encounter")
def revise_encounter(play: Play, words: Words, action: Encounter) -> Encounter:
    """As on its own line, each `vs` goes on to the next side."""
    terrain, stances = _take_terrain(words, action.terrain), list(action.stances)
    play.purpose = words.cut("for")[1].text()
    parts = split_sides(words)
    if len(parts) > len(stances):
        raise Refusal(f"That encounter had {len(stances)} sides.")
    for side, part in enumerate(parts):
        stances[side] = part.flag(*STANCES) or stances[side]
        words.left += part.left
    return replace(action, stances=tuple(stances), terrain=terrain)


@command(
    "lift WHO …",
    "Add up what several can carry together.",
    "lift party",
    needs=Feature.QUALITY,
    found_by="weight encumbrance",
)
def lift(play: Play, words: Words) -> None:
    lifters = need_characters(play.campaign, words, play.selected)
    kg = sum(unladen_limit(attribute(lifter, "ST")) for lifter in lifters)
    names = listing(lifter.name for lifter in lifters)
    play.say(f"{names}: unladen to {kg} kg, laden to {2 * kg} kg, burdened to {4 * kg} kg.")
    play.data["kg"] = kg
