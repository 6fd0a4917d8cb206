"""Reading a fight: who is in it, who can act, and where each one stands."""

from collections.abc import Iterator

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import is_helpless
from foresight_tui.campaign.fight import Combatant, Fight, Side
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.ruleset import Feature


def members(campaign: Campaign, fight: Fight) -> Iterator[tuple[Combatant, Character]]:
    """In order, without those who have left."""
    combatants, characters = campaign.all(Combatant), campaign.characters
    for id_ in fight.order:
        combatant = combatants[id_]
        if combatant.out != "left":
            yield combatant, characters[combatant.who]


def combatant_of(campaign: Campaign, who: int, fight: Fight | None = None) -> Combatant | None:
    """Their part in this fight, or in the one in play, even if they have left it."""
    fight = fight or campaign.fight
    combatants = campaign.all(Combatant)
    order = fight.order if fight else ()
    return next((combatants[id_] for id_ in order if combatants[id_].who == who), None)


def acting(campaign: Campaign) -> Character | None:
    combatant = campaign.all(Combatant).get(campaign.fight.turn) if campaign.fight else None
    return campaign.characters.get(combatant.who) if combatant else None


def awareness_of(fight: Fight, combatant: Combatant) -> str:
    return combatant.awareness or fight.sides[combatant.side].awareness


def is_down(campaign: Campaign, combatant: Combatant) -> bool:
    if combatant.out:
        return True
    character = campaign.characters[combatant.who]
    if is_helpless(campaign, character) or character.stunned_until > campaign.scene.clock:
        return True
    # Someone who has fainted in 1986 still has a pulse in which to come round.
    return character.senses == "unconscious" and not campaign.offers(Feature.PULSES)


def is_caught_out(campaign: Campaign, fight: Fight, combatant: Combatant) -> bool:
    surprised = fight.round == 1 and awareness_of(fight, combatant) == "surprised"
    return surprised and campaign.offers(Feature.ROUNDS)


def turn_state(campaign: Campaign, fight: Fight, combatant: Combatant) -> str:
    if combatant.id == fight.turn:
        return "now"
    if is_down(campaign, combatant):
        return combatant.out or "down"
    for queued in fight.queue:
        if queued.combatant == combatant.id:
            return "cut in on" if queued.interrupted else "next"
    if combatant.waiting:
        return "waiting"
    if not fight.round:
        return awareness_of(fight, combatant) if campaign.offers(Feature.QUALITY) else ""
    if combatant.acted == combatant.reached == fight.round:
        return "acted"
    if is_caught_out(campaign, fight, combatant):
        return "surprised"
    return "passed" if combatant.reached == fight.round else "to act"


def declaration_order(fight: Fight) -> list[Side]:
    """1986: the worst commits first. On turn 1, awareness outranks the dice."""
    ranks = {"surprised": -1, "ready": 1, "lying in wait": 1}

    def standing(side: Side) -> tuple[int, int, int, int]:
        rank = ranks.get(side.awareness, 0) if fight.round == 1 else 0
        return rank, -side.quality, side.score, side.draw

    return sorted((side for side in fight.sides if side.quality), key=standing)
