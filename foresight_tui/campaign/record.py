from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True):
    """One document of a TinyDB table. Ids are never reused within a campaign."""

    id: int

    @property
    def place(self) -> tuple[int, int]:
        """Its table is kept in this order."""
        return self.id, self.id

    def of[V: "Record"](self, variant: type[V]) -> V:
        """With the fields of its own rule set, for code that only that rule set runs."""
        assert isinstance(self, variant)
        return self
