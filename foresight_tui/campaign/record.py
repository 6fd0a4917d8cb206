from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True):
    """One document of a TinyDB table. Ids are never reused within a campaign."""

    id: int
