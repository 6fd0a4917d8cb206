from foresight_tui.campaign.record import Record


class Reminder(Record, frozen=True):
    text: str
    due: int | None = None  # an open thread has no time
    damage: int | None = None  # for a repair, the level that the item in `text` is then down to
    every: int = 0  # seconds, for one that repeats
