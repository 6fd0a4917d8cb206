"""The campaign as one player may know it.

A seat's lines are read against this and never the real one, so that no refusal, completion or
odds can depend on a secret. It is built up from what is known, and not by taking secrets out.
"""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character, DecisiveCharacter
from foresight_tui.campaign.chases import ends_of, tracks_in_play, usual_habit
from foresight_tui.campaign.combatant import Combatant, FirstCombatant, Pairing
from foresight_tui.campaign.fight import Fight, Side
from foresight_tui.campaign.knowledge import (
    as_known,
    in_sight,
    public_name,
    seen_turn,
    shows_numbers,
)
from foresight_tui.campaign.scene import Scene
from foresight_tui.campaign.state import SCENE, Campaign, Draft, variant
from foresight_tui.campaign.track import Track
from foresight_tui.rules.decisive.factors import Rating

THE_GMS = "the GM's"  # in place of the name that the GM gave a modifier
_CONDITION = """
    shared wounds senses tracks kudos gut_wounds fatigue_spent drained load stunned_until
    gear_by_skill stable
""".split()
# Stands for whatever defence a Decisive Factor target would make.
THEIR_DEFENCE = Pairing(Rating("their defence", 0), Rating("", 0))
_SIDES = (Side("Party"), Side("Foes"))


def players_table(campaign: Campaign, who: int) -> Campaign:
    table, scene = Draft(Campaign.empty(campaign.rules)), campaign.scene
    table.serial, fighting = campaign.serial, in_sight(campaign)
    party = (pc for pc in campaign.party if not pc.hidden)
    for character in (*party, *(each for _, each in fighting)):
        known = table.put(_known(campaign, character))
        if isinstance(known, DecisiveCharacter):
            table.change(known, defence=THEIR_DEFENCE, gear_by_skill={})
    own = campaign.characters[who]
    table.put(replace(_known(campaign, replace(own, hidden=False)), name=own.name))
    if fight := campaign.fight if fighting else None:
        combatants = sorted(
            (_as_seen(table, combatant, who) for combatant, _ in fighting),
            key=lambda each: table.characters[each.who].name,
        )
        order, turn = tuple(table.put(each).id for each in combatants), seen_turn(campaign)
        table.put(variant(table.rules, Fight)(fight.id, "Fight", _SIDES, order, fight.round, turn))
        for grapple in tracks_in_play(campaign, "grapple"):
            if grapple.told:
                table.put(replace(grapple, position=grapple.told, habits={}))
        for chase in tracks_in_play(campaign, "chase"):
            if (told := _chase_as_told(campaign, chase, who)).first and told.second:
                table.put(told)
    pins = tuple(replace(pin, name=THE_GMS) for pin in scene.pins)
    table.put(
        Scene(
            SCENE,
            scene.clock,
            pins,
            scene.surroundings,
            who,
            fight.id if fight else 0,
            house=scene.house,
        )
    )
    return table.finish()


def _known(campaign: Campaign, character: Character) -> Character:
    name = public_name(campaign, character)
    if not shows_numbers(character):
        return campaign.blank(character.id, name)
    known = as_known(campaign, character)
    sheet = known.sheet if known.kind == "pc" else known.sheet | {"about": "", "background": ""}
    fields = {field: getattr(known, field) for field in _CONDITION if hasattr(known, field)}
    return replace(campaign.blank(known.id, name, known.kind), **sheet, **fields)


def _chase_as_told(campaign: Campaign, chase: Track, who: int) -> Track:
    """It leaves out what anyone last rolled, since that roll may have been secret."""
    first, second = (
        tuple(each for each in end if not campaign.characters[each].hidden)
        for end in ends_of(campaign, chase)
    )
    own = usual_habit(campaign, replace(chase, habits={}), who)
    return replace(chase, first=first, second=second, position=chase.told, habits={who: own})


def _as_seen(table: Campaign, combatant: Combatant, who: int) -> Combatant:
    if combatant.who == who:
        target = combatant.target if combatant.target in table.characters else 0
        return replace(combatant, side=0, target=target)
    side = 0 if table.characters[combatant.who].kind == "pc" else 1
    seen = variant(table.rules, Combatant)(combatant.id, combatant.who, side, combatant.out)
    if isinstance(combatant, FirstCombatant):
        return replace(seen, posture=combatant.posture, moved=combatant.moved)
    return seen
