from foresight_tui.campaign.record import Record


class KnownModifier(Record, frozen=True):
    """One that the GM has named on a roll, with the value that it last had."""

    name: str
    value: int
