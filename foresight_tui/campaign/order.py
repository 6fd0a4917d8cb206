"""Reading a fight: who is in it, who can act, and where each one stands."""

from collections.abc import Iterator

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant, CurrentCombatant, ForeSightCombatant
from foresight_tui.campaign.condition import is_helpless
from foresight_tui.campaign.fight import Fight, FirstFight
from foresight_tui.campaign.state import Campaign


def members(campaign: Campaign, fight: Fight) -> Iterator[tuple[Combatant, Character]]:
    """In order, without those who have left."""
    combatants, characters = campaign.all(Combatant), campaign.characters
    for id_ in fight.order:
        combatant = combatants[id_]
        if combatant.out != "left":
            yield combatant, characters[combatant.who]


def combatant_of(campaign: Campaign, who: int) -> Combatant | None:
    """Their part in the fight in play, even if they have left it."""
    fight, combatants = campaign.fight, campaign.all(Combatant)
    for id_ in fight.order if fight else ():
        if combatants[id_].who == who:
            return combatants[id_]
    return None


def acting(campaign: Campaign) -> Character | None:
    combatant = campaign.all(Combatant).get(campaign.fight.turn) if campaign.fight else None
    return campaign.characters.get(combatant.who) if combatant else None


def awareness_of(fight: Fight, combatant: Combatant) -> str:
    if isinstance(combatant, ForeSightCombatant):
        return combatant.awareness or fight.sides[combatant.side].awareness
    return ""


def is_down(campaign: Campaign, combatant: Combatant, character: Character | None = None) -> bool:
    if combatant.out:
        return True
    character = character or campaign.characters[combatant.who]
    return is_helpless(campaign, character) or character.is_out_cold(campaign.scene.clock)


def is_caught_out(fight: Fight, combatant: Combatant) -> bool:
    """Today, the Surprised get no declaration in round 1."""
    surprised = fight.round == 1 and awareness_of(fight, combatant) == "surprised"
    return surprised and isinstance(combatant, CurrentCombatant)


def turn_state(campaign: Campaign, fight: Fight, combatant: Combatant) -> str:
    if combatant.id == fight.turn:
        return "now"
    if is_down(campaign, combatant):
        return combatant.out or "down"
    for queued in fight.queue:
        if queued.combatant == combatant.id:
            return "cut in on" if queued.interrupted else "next"
    if combatant.is_waiting:
        return "waiting"
    if not fight.round:
        return awareness_of(fight, combatant)
    if combatant.acted == combatant.reached == fight.round:
        return "acted"
    if is_caught_out(fight, combatant):
        return "surprised"
    return "passed" if combatant.reached == fight.round else "to act"


def declaration_order(fight: Fight) -> list[tuple[int, int]]:
    """1986: each side with its QR. The worst commits first, and on turn 1 the least aware."""
    rolled = fight.initiative if isinstance(fight, FirstFight) else {}
    ranks = {"surprised": -1, "ready": 1, "lying in wait": 1}

    def standing(side: int) -> tuple[int, int, int, int]:
        rank = ranks.get(fight.sides[side].awareness, 0) if fight.round == 1 else 0
        return rank, -rolled[side].quality, rolled[side].score, rolled[side].draw

    return [(side, rolled[side].quality) for side in sorted(rolled, key=standing)]
