"""What every reader turns a file into."""

from msgspec import Struct

from foresight_tui.campaign.character import Character, Kind

MOST_BYTES = 20 * 2**20
MOST_ROWS = 20_000


class Edit(Struct, frozen=True):
    field: str  # as the file calls it, for errors
    key: str
    value: str


class Incoming(Struct, frozen=True):
    place: str  # the file and row, for errors
    name: str
    edits: list[Edit] = []
    whole: Character | None = None
    kind: Kind = "npc"  # for a new character, unless an edit says otherwise


class Reading(Struct):
    characters: list[Incoming]
    remarks: list[str] = []
