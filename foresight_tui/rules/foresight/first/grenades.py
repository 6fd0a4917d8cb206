"""The 1986 book's optional rule for grenades."""

from foresight_tui.rules.foresight.first.fire import FIRE
from foresight_tui.rules.foresight.first.pulses import Cost
from foresight_tui.rules.foresight.quality import Quality

THROW = Cost(pulses=1)
SCATTER_DIE = 6
INDOORS_DC = 3
POSTURE_DC = {"prone": -4, "kneeling": -1}
# Named in a throw, those at 0 change the blast and not the EF.
GRENADE = {**FIRE, **dict.fromkeys(("indoors", "fragmentation", *POSTURE_DC), 0)}


def metres_off(quality: Quality, d6: int, short: int) -> int | None:
    """None, where it is dropped. `short` is how far the target is beyond the longest throw."""
    if quality is Quality.BOTCH:
        return None
    if quality is Quality.FAILURE:
        return short + d6 + 1
    return short + (1 if quality is Quality.BARE else 0)


def blast_dc(dc: int, metres: int, posture: str, indoors: bool, fragmentation: bool) -> int:
    dc -= metres // 2 if fragmentation else metres
    return dc + POSTURE_DC.get(posture, 0) + (INDOORS_DC if indoors else 0)
