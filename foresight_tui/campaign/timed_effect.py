from foresight_tui.campaign.record import Record


class TimedEffect(Record, frozen=True):
    """It runs on the game clock. One that is counted in rounds belongs to its fight."""

    name: str
    who: int  # nobody, for one that is on everyone
    value: int
    until: int
