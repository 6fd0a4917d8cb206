"""Wilderness encounters and shared loads, from the 1986 book."""

from msgspec.structs import replace

from foresight_tui.campaign.abilities import attribute, task_for
from foresight_tui.commands.combat.sides import Group, set_up, take_group
from foresight_tui.commands.core.naming import need_characters
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.rolling import report, throw
from foresight_tui.commands.core.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.body import unladen_limit
from foresight_tui.rules.foresight.encounter import CONTACT_PERCENT, STANCES, edge_of, ranges_in
from foresight_tui.rules.foresight.task import odds_of
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import figure, joined, listing

USUAL_TERRAIN = 2
_WON = {
    "surprise": "surprise, at {contact} m or {observation} m",
    "surprise or initiative": "surprise at {observation} m, or the initiative at {contact} m",
    "range or initiative": "the choice of {contact} m or {observation} m, or the initiative",
}


def _standing(play: Play, group: Group, stance: str) -> int:
    """The best Scan's QR and the worst Stealth's, added up. Lower is better."""
    total = STANCES.get(stance, 0)
    for ability, pick in (("Scan", max), ("Stealth", min)):
        tasks = (task_for(play, character, ability) for character in group.characters)
        task = pick(tasks, key=lambda each: odds_of(each, play.edition).sc)
        roll = throw(play, replace(task, secret=True), ability.lower())
        report(play, roll, quiet=True)
        total += roll.quality
    return total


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
    terrain = words.number("terrain", 0, 99)
    contact, observation = ranges_in(USUAL_TERRAIN if terrain is None else terrain)
    _, others = words.cut("vs")
    stances = [side.flag(*STANCES) for side in (words, others)]
    groups = [take_group(play, side) for side in (words, others)]
    if not all(group.characters for group in groups):
        raise Refusal("An encounter has two sides. For example: encounter party vs thug 3")
    if both := [each.name for each in groups[0].characters if each in groups[1].characters]:
        raise Refusal(f"{listing(both)} cannot be on both sides.")
    totals = [_standing(play, group, stance) for group, stance in zip(groups, stances, strict=True)]
    lead = totals.index(min(totals))
    edge = edge_of(max(totals) - min(totals))
    if edge.startswith("surprise"):
        groups[1 - lead].awareness = "surprised"
        groups[lead].awareness = "lying in wait" if stances[lead] == "ambush" else ""
    sides = [side.name for side in set_up(play, "", groups).sides]
    if len(sides) < 2:
        raise Refusal("The two sides need different names.")
    if edge == "none":
        near = play.dice.throw("range") <= CONTACT_PERCENT
        result = f"Neither has the edge. They meet at {contact if near else observation} m."
    else:
        result = f"{sides[lead]}: {_WON[edge].format(contact=contact, observation=observation)}."
    scores = (f"{side} {figure(total)}" for side, total in zip(sides, totals, strict=True))
    play.log(joined("Encounter", " against ".join(scores), result))
    if "initiative" in edge:
        play.say(f"`aware {spelled(sides[lead].lower())} ready` gives them the initiative.")
    play.say("`init` begins the fight. To talk instead, `end` it and `approach` someone.")
    play.data.update(totals=totals, edge=edge, contact=contact, observation=observation)


@command(
    "lift WHO …", "Add up what several can carry together.", "lift party", needs=Feature.QUALITY
)
def lift(play: Play, words: Words) -> None:
    lifters = need_characters(play, words, play.selected)
    kg = sum(unladen_limit(attribute(lifter, "ST")) for lifter in lifters)
    names = listing(lifter.name for lifter in lifters)
    play.say(f"{names}: unladen to {kg} kg, laden to {2 * kg} kg, burdened to {4 * kg} kg.")
    play.data["kg"] = kg
