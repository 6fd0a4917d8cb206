from typing import NamedTuple

from foresight_tui.campaign.record import Record


class Spot(NamedTuple):
    """Something on a page, by digests of its words and its neighbours', and never by its line."""

    page: str
    words: int
    # The rest only tells it from others with the same words.
    paragraph: int = 0
    heading: int = 0
    before: int = 0
    after: int = 0
    nth: int = 0  # among those under its heading
    rank: int = 0  # among those on its page
    alone: bool = True


class Mark(Record, frozen=True):
    """Something in the GM's notes has been run, told, ticked or rolled on."""

    spot: Spot
    done: bool = True  # not so for a box that the file ticks and the GM has cleared
    rolled: int | None = None
