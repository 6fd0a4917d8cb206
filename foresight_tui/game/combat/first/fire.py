"""1986: working out a shot, from the action and from what the fight remembers."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.abilities import attribute
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import FirstCombatant
from foresight_tui.campaign.condition import conditions, unarmed_dc
from foresight_tui.campaign.penalties import task_for
from foresight_tui.game.combat.attack import Attack
from foresight_tui.game.combat.first.action_points import just_fired, part_of
from foresight_tui.game.combat.first.melee import applying, dc_change, tidied
from foresight_tui.game.game import Game
from foresight_tui.game.terms import on_terms, with_bare_score
from foresight_tui.rules.foresight.damage import CALLED_SHOT
from foresight_tui.rules.foresight.first import fire
from foresight_tui.rules.foresight.first.fire import FIRE
from foresight_tui.rules.foresight.first.gear import Burst, FirstWeapon
from foresight_tui.rules.foresight.task import Modifier, Task


class Shot(Struct, frozen=True, omit_defaults=True):
    """What the GM says of a shot or a throw."""

    metres: int | None = None
    burst: bool = False
    hexes: int = 0  # set for area fire
    also: tuple[int, ...] = ()  # its other targets
    aimed: bool = False

    def rate(self, weapon: FirstWeapon) -> Burst:
        if not weapon.burst or not (self.burst or self.hexes):
            return Burst(1, weapon.dc, weapon.recoil, weapon.jam)
        return replace(weapon.burst, dc=weapon.dc) if self.hexes else weapon.burst


def is_same_mark(own: FirstCombatant, attack: Attack) -> bool:
    return (own.weapon, own.target) == (attack.weapon, attack.target)


def work_out_shot(
    game: Game, attack: Attack, weapon: FirstWeapon, shot: Shot, own: FirstCombatant
) -> tuple[Task, int]:
    """Its task and its DC. `own` is the firer as they were before this attack."""
    firer = game.characters[attack.attacker]
    task, dc = task_for(game, firer, weapon.skill), shot.rate(weapon).dc
    if weapon.melee:
        task = min(task_for(game, firer, "Throwing"), task, key=lambda each: each.score)
        dc += unarmed_dc(game, firer)
    task = with_bare_score(task, attack.bare)
    # The grip changes the range and the bead, which must be there for `no:` to switch off.
    one_hand = on_terms(game, task, attack.terms, lenient=True).counts("one hand")
    sighted = _is_aimed(own, attack)
    circumstances = (
        "" if shot.aimed or shot.hexes or sighted else "unaimed",
        "unsteady" if own.unsteady else "",
        "bead" if own.previous == "bead" and sighted and not one_hand else "",
        "braced" if own.posture == "prone" else "",
        *_profile(game, (attack.target, *shot.also)),
    )
    task = task.plus(
        Modifier(weapon.name, weapon.pm),
        *fire.at_range(_with_ranges(weapon, firer), shot.metres, one_hand),
        *applying(FIRE, *circumstances),
        Modifier("recoil", -own.recoil if just_fired(own) else 0),
        Modifier("specific shot", CALLED_SHOT if attack.aimed_at else 0),
        Modifier(f"area of {shot.hexes}", 1 - shot.hexes if shot.hexes else 0),
    )
    task = tidied(on_terms(game, task, attack.terms), FIRE, fire.FIRE_MODIFIERS["Target's motion"])
    return task, dc + dc_change(task, fire.RANGE_DC)


def _is_aimed(own: FirstCombatant, attack: Attack) -> bool:
    if just_fired(own):
        return is_same_mark(own, attack) and bool(own.aimed_at)
    # An Aim that named nobody is good for whoever is shot at.
    return own.previous in ("aim", "bead") and own.aimed_at in (0, attack.target)


def _with_ranges(weapon: FirstWeapon, thrower: Character) -> FirstWeapon:
    """A thrown weapon has no short range, and a long one from half ST to ST."""
    if weapon.ranges or not weapon.melee:
        return weapon
    strength = attribute(thrower, "ST")
    return replace(weapon, ranges=(-1, ceil(strength / 2), strength))


def _profile(game: Game, targets: Sequence[int]) -> list[str]:
    """How the hardest of the targets moves and stands."""
    motions: list[str] = []
    postures: list[str] = []
    for target in map(game.character, targets):
        theirs = part_of(game, target.id)
        moving = "evading" if "evade" in theirs.actions else fire.motion(theirs.moved)
        motions.append("immobile" if conditions(game, target) else moving)
        postures.append(theirs.posture)
    return [min(names, key=lambda name: FIRE.get(name, 0)) for names in (motions, postures)]
