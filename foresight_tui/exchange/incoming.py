"""What every reader turns a file into, and how much an import may hold."""

import re

from msgspec import Struct

from foresight_tui.campaign.character import Character, Kind, TraitKind
from foresight_tui.campaign.values import valued
from foresight_tui.errors import Refusal

MOST_BYTES = 20 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_CELLS = 1_000_000
LARGEST_MODIFIER = 15  # no EF is higher
_MONEY = re.compile(
    r"[$£€¥]|\b(?:owe[sd]?|owing|debts?|loan|cash|money|savings|credits|coins|gold$)\b",
    re.IGNORECASE,
)
type Item = tuple[str, int | None]  # a name, and any modifier


class NoCharacters(Refusal):
    """A sound file about something else, which the import of a folder passes over."""

    def __init__(self, file: str, why: str) -> None:
        super().__init__(f"{file} holds no characters: {why}.")


def too_many(file: str, most: int, things: str) -> Refusal:
    return Refusal(f"{file} has more than the {most:,} {things} that an import may have.")


def too_large(file: str) -> Refusal:
    return Refusal(f"{file} is larger than the {MOST_BYTES // 2**20} MB that an import may be.")


class Edit(Struct, frozen=True, gc=False):
    field: str  # as the file calls it, for errors
    key: str
    value: str


class Incoming(Struct, frozen=True):
    place: str  # the file and row, for errors
    name: str
    edits: list[Edit] = []
    lists: dict[TraitKind, list[Item]] = {}
    whole: Character | None = None
    kind: Kind = "npc"  # for a new character, unless an edit says otherwise
    source: str = ""  # the kind of file
    covers: frozenset[str] = frozenset()  # what it lists in full, such as gear


class Reading(Struct):
    characters: list[Incoming] = []
    remarks: list[str] = []

    def extend(self, other: Reading) -> None:
        self.characters += other.characters
        self.remarks += other.remarks


def read_item(text: str) -> Item:
    """`scope +2` is a modifier, and `Owes Marco -200` is only words."""
    name, number = valued(re.sub(r"(?<![^\s(])–(?=[0-9])", "-", text))
    if number is None or abs(number) > LARGEST_MODIFIER or (number and _MONEY.search(name)):
        return text, None
    return name, number
