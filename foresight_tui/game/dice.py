from collections import defaultdict
from random import Random

from foresight_tui.campaign.terms import Dice, Terms
from foresight_tui.rules.dice import DieName


class Cup:
    """One action's dice. A die keeps its face, or else takes a typed one, or else is thrown."""

    def __init__(self, dice: Dice, random: Random, thrown: tuple[DieName, ...] = ()) -> None:
        self._dice = dice
        self._random = random
        self._faces = dict(dice.faces)
        self._typed = {name: list(faces) for name, faces in dice.typed.items()}
        self._used: set[DieName] = set()
        self._counts = defaultdict(int, {(each.name, each.who): each.nth for each in thrown})
        self.terms: dict[DieName, Terms] = dict(dice.terms)
        self.asked = set(dice.asked)

    def next(self, name: str, who: int = 0) -> DieName:
        self._counts[name, who] += 1
        return DieName(name, who, self._counts[name, who] - 1)

    def shows(self, die: DieName) -> int | None:
        """Its face, if that is settled already."""
        return self._faces.get(die) or next(iter(self._typed.get(die.name, ())), None)

    def throw(self, die: DieName, sides: int = 100) -> int:
        self._used.add(die)
        if die not in self._faces:
            typed = self._typed.get(die.name)
            self._faces[die] = typed.pop(0) if typed else self.fresh(die, sides)
        return self._faces[die]

    def fresh(self, die: DieName, sides: int) -> int:
        return self._random.randint(1, sides)

    def draw(self, who: int, nth: int = 0) -> int:
        """For breaking a tie that no rule settles."""
        return self.throw(DieName("draw", who, nth), 999_999)

    @property
    def thrown(self) -> tuple[DieName, ...]:
        return tuple(DieName(name, who, nth) for (name, who), nth in self._counts.items())

    def kept(self, unused_only: bool = False) -> Dice:
        faces = (
            each for each in self._faces.items() if not unused_only or each[0] not in self._used
        )
        typed = {name: tuple(faces) for name, faces in self._typed.items() if faces}
        return Dice(tuple(faces), typed, self._dice.terms, self._dice.asked)
