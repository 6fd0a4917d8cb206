from typing import Literal

type Winner = Literal["first", "tie", "second"]
WINNERS: tuple[Winner, ...] = ("first", "tie", "second")


def higher(first: int, second: int) -> Winner:
    return "tie" if first == second else "first" if first > second else "second"
