from foresight_tui.campaign.record import Record


class FormerName(Record, frozen=True):
    """The true name behind an alias, of someone since renamed or removed. It is still a secret."""

    name: str
    alias: str
