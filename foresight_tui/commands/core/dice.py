from collections import Counter
from collections.abc import Mapping
from random import Random


class Dice:
    """Typed dice come first, then those kept from an earlier run of the line, then new ones."""

    def __init__(self, random: Random, kept: Mapping[str, int] | None = None) -> None:
        self.random = random
        self.thrown = dict(kept or {})
        self.typed: dict[str, list[int]] = {}
        self.counts: Counter[str] = Counter()

    def known(self, name: str) -> bool:
        return bool(self.typed.get(name)) or self._next(name) in self.thrown

    def throw(self, name: str, sides: int = 100, typed: int | None = None) -> int:
        label = self._next(name)
        self.counts[name] += 1
        if typed is None and self.typed.get(name):
            typed = self.typed[name].pop(0)
        if typed is None:
            typed = self.thrown.get(label) or self.random.randint(1, sides)
        self.thrown[label] = typed
        return typed

    def draw(self) -> int:
        """For breaking a tie that no rule settles."""
        return self.random.randrange(1, 1_000_000)

    def _next(self, name: str) -> str:
        return f"{name} {self.counts[name]}"
