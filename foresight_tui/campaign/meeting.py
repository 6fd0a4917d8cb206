from foresight_tui.campaign.record import Record
from foresight_tui.rules.foresight.interaction import Demeanour, Reaction
from foresight_tui.rules.foresight.task import Roll


class Meeting(Record, frozen=True):
    """What passed between one NPC and one spokesperson. Bare ones have no ids."""

    npc: int = 0
    npc_name: str = "The NPC"
    speaker: int = 0
    speaker_name: str = "The spokesperson"
    demeanour: Demeanour = "neutral"
    attraction: bool = False
    first_read: Roll | None = None
    charisma: Roll | None = None
    reaction: Reaction | None = None
    second_read: Roll | None = None
    persuasion: Roll | None = None
    complies: bool | None = None
    favour: bool = False  # one is owed
    feigning: bool = False
    told: tuple[str, ...] = ()
