from msgspec import Struct


class DieName(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Which of an action's dice this is, so that it keeps its face when the action is amended."""

    name: str
    who: int = 0
    nth: int = 0
