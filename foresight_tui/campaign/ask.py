from typing import Any

from foresight_tui.campaign.record import Record


class Ask(Record, frozen=True):
    """A task that the GM has left to a player. Unlike an owed roll, it holds nothing up."""

    who: int
    roll: dict[str, Any]  # the action, with no dice thrown
