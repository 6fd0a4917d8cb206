from msgspec import Struct

from foresight_tui.campaign.botch import Botch
from foresight_tui.campaign.record import Record
from foresight_tui.rules.durations import HOUR
from foresight_tui.rules.foresight.task import Modifier
from foresight_tui.rules.foresight.wounds import PAIN_BANDS


class House(Struct, frozen=True, omit_defaults=True):
    first_reaction_free: bool = False
    initiative_every_round: bool = True
    pain_bands: tuple[int, int] = PAIN_BANDS
    death: int = 0  # the book's level, unless set
    seduction: bool = True
    open_order: bool = False  # the players see the NPCs' places in the order
    typed_dice: bool = True  # at a seat


class Scene(Record, frozen=True):
    clock: int = 8 * HOUR
    pins: tuple[Modifier, ...] = ()
    surroundings: dict[str, str] = {}  # the slot in force for each of G, T and E
    last_roller: int = 0
    # The ones in play. The others are parked.
    fight: int = 0
    meeting: int = 0
    job: int = 0
    session: int = 0
    in_session: bool = False
    botches: tuple[Botch, ...] = ()
    house: House = House()
