"""One fighter, lifted out of their fight, so that two in the same state are equal."""

from msgspec import Struct

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.fight import Effect, Side

# On a stage, everyone's records have these ids. The mark is whoever they attack.
ME, MARK = 1, 2
LATER = 2  # stands for every round after the first
DOWN_AT = 4  # wound level
MOST_ROUNDS = 100


class Fighter(Struct, frozen=True, gc=False):
    character: Character
    combatant: Combatant
    side: Side = Side("")
    effects: tuple[Effect, ...] = ()
    round: int = LATER
    acting: bool = False  # their turn has opened
    weapons: tuple[str, ...] = ()  # the best first
    wary: bool = False  # some foe fights hand to hand
    metres: int = 0  # from where their foes stand
