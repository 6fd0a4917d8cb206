"""Whether a campaign's records agree with each other, which no schema can say."""

from collections.abc import Iterator

from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.owed import Owed
from foresight_tui.campaign.scene import Scene
from foresight_tui.campaign.state import SCENE, TABLES, Campaign


def flaw_in(campaign: Campaign) -> str:
    return next(_flaws(campaign), "")


def _flaws(campaign: Campaign) -> Iterator[str]:
    if SCENE not in campaign.all(Scene):
        yield "it has no scene"
    for name, kind in TABLES.items():
        if any(id_ != record.id for id_, record in campaign.all(kind).items()):
            yield f"a record in {name} is under another's id"
        if max(campaign.all(kind), default=0) > campaign.serial:
            yield f"an id in {name} is past the campaign's serial"
    combatants = campaign.all(Combatant)
    for fight in campaign.all(Fight).values():
        for id_ in (*fight.order, *(queued.combatant for queued in fight.queue)):
            combatant = combatants.get(id_)
            if combatant is None or not 0 <= combatant.side < len(fight.sides):
                yield "a fight has a combatant or a side missing"
            elif combatant.out != "left" and combatant.who not in campaign.characters:
                yield "a fight has a character missing"
    if not all(owed.awaited for owed in campaign.all(Owed).values()):
        yield "a roll is owed by nobody"
