"""Where the GM is on the screen. It is kept beside the campaign, and is no part of undo."""

from msgspec import Struct, field

from foresight_tui.rules.foresight.task import Modifier


class Composer(Struct, omit_defaults=True):
    ability: str = ""
    bare: str = ""  # a Score and BEF, in place of who and ability
    party: bool = False
    secret: bool = False
    modifiers: list[Modifier] = []
    extras: list[str] = []  # other words of the line, as typed
    # Decisive Factor only.
    attribute: str = ""
    difficulty: int | None = None


class View(Struct, omit_defaults=True):
    tab: str = "task"
    who: int = 0
    side_by_side: bool = False  # the Characters tab shows the whole party
    fighter: int = 0
    fighter_turn: tuple[int, int] = (0, 0)  # the round and turn in which the cursor went there
    npc: int = 0
    speaker: int = 0
    panes: dict[str, int] = {}
    rows: dict[str, int] = {}
    composer: Composer = field(default_factory=Composer)
    history: list[str] = []
