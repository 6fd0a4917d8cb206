from msgspec import Struct

from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.task import UNNAMED, Modifier
from foresight_tui.text import signed


class Spell(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pool: str
    skill: str  # that of the weave
    modifiers: tuple[Modifier, ...] = ()
    hit: Hit | None = None
    name: str = ""

    @property
    def summary(self) -> str:
        parts = [f"{self.skill} with {self.pool}"]
        for each in self.modifiers:
            parts.append(
                f"{'' if each.name == UNNAMED else each.name} {signed(each.value)}".strip()
            )
        if hit := self.hit:
            piercing = f" P{hit.piercing}" if hit.piercing else ""
            parts.append(f"DC {hit.dc} {hit.type}{piercing}{' stun' if hit.stun else ''}")
        return ", ".join(parts)
