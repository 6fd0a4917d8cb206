from typing import Any

from foresight_tui.campaign.record import Record


class Seen(Record, frozen=True):
    """What the players know of one character, where that is not how it is. It has their id."""

    label: str = ""  # what they call a numbered copy
    template: str = ""  # whose copies that label counts
    alias: str = ""  # under which they came into sight
    nth: int = 0  # of those with that alias
    condition: dict[str, Any] = {}  # the character's fields, before secret rolls changed them
