"""Meetings. The Charisma roll is secret, but that they met is not."""

from foresight_tui.campaign.meeting import Meeting
from foresight_tui.game.meetings.steps import Impressed, Met, Persuaded
from foresight_tui.text import capital
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.phrases import ANSWERS, impression
from foresight_tui.wording.players.allowed import introduces, tells


def _npc_name(names: PublicNames, meeting: Meeting) -> str:
    """Nothing, if either of the two is hidden."""
    pair = meeting.npc, meeting.speaker
    if any(who in names.game.characters and not names.in_sight(who) for who in pair):
        return ""
    return names[meeting.npc] if names.in_sight(meeting.npc) else "the stranger"


@tells(Impressed)
def impressed(names: PublicNames, event: Impressed) -> str:
    npc = _npc_name(names, event.meeting)
    return impression(npc, event.meeting) if npc else ""


@tells(Persuaded)
def persuaded(names: PublicNames, event: Persuaded) -> str:
    npc = _npc_name(names, event.meeting)
    return f"{capital(npc)} {ANSWERS[event.seems]}." if npc else ""


@introduces(Met, Impressed, Persuaded)
def met(names: PublicNames, event: Met | Impressed | Persuaded) -> str:
    is_unseen = isinstance(event, Met) and event.unseen
    is_someone = event.meeting.npc in names.game.characters
    return _npc_name(names, event.meeting) if is_someone and not is_unseen else ""
