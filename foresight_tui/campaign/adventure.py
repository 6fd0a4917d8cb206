from foresight_tui.campaign.record import Record


class Adventure(Record, frozen=True):
    """The folder of the GM's notes. With none, it is the campaign's own."""

    folder: str
