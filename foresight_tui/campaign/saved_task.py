from foresight_tui.campaign.record import Record


class SavedTask(Record, frozen=True):
    """The start of a task line, kept under a name."""

    name: str
    words: str
    who: int = 0
