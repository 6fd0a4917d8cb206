from foresight_tui.campaign.record import Record
from foresight_tui.rules.foresight.quality import Quality


class NamedResult(Record, frozen=True):
    name: str
    quality: Quality
    secret: bool = False
