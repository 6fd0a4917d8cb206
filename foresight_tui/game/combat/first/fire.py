"""1986: working out a shot, from the action and from what the fight remembers."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.abilities import ability_of, attribute
from foresight_tui.campaign.combatant import FirstCombatant
from foresight_tui.campaign.condition import conditions, unarmed_dc
from foresight_tui.campaign.order import is_down
from foresight_tui.campaign.penalties import task_for
from foresight_tui.game.combat.attack import Attack
from foresight_tui.game.combat.first.action_points import has_pulse, just_fired, part_of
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

    def is_burst(self, weapon: FirstWeapon) -> bool:
        return bool(self.burst or self.hexes or weapon.rof)

    def rate(self, weapon: FirstWeapon) -> Burst:
        if weapon.burst and (self.burst or self.hexes):
            return replace(weapon.burst, dc=weapon.dc) if self.hexes else weapon.burst
        dc = weapon.dc + fire.AREA_DC if self.hexes else weapon.dc
        return Burst(weapon.rof or 1, dc, weapon.recoil, weapon.jam)


def is_same_mark(own: FirstCombatant, attack: Attack) -> bool:
    return (own.weapon, own.target) == (attack.weapon, attack.target)


def kept_profile(own: FirstCombatant, attack: Attack) -> list[Modifier]:
    """What was said of this target before, and has not been said otherwise now."""
    said = {fire.aspect_of(modifier.name) for modifier in attack.terms.modifiers}
    earlier = own.sighting(attack.target).profile
    return [modifier for modifier in earlier if fire.aspect_of(modifier.name) not in said]


def profile_after(own: FirstCombatant, attack: Attack, task: Task) -> tuple[Modifier, ...]:
    lines = (*kept_profile(own, attack), *attack.terms.modifiers)
    return tuple(dict.fromkeys(m for m in lines if fire.aspect_of(m.name) and task.counts(m.name)))


def work_out_shot(
    game: Game, attack: Attack, weapon: FirstWeapon, shot: Shot, own: FirstCombatant
) -> tuple[Task, int]:
    """Its task and its DC. `own` is the firer as they were before this attack."""
    firer, rate = game.characters[attack.attacker], shot.rate(weapon)
    task, dc = task_for(game, firer, weapon.skill), rate.dc
    if weapon.melee:
        task = replace(task, score=min(task.score, ability_of(game, firer, "Throwing").score))
    if weapon.melee or weapon.by_strength:
        dc += unarmed_dc(game, firer)
    task = with_bare_score(task, attack.bare)
    # The grip changes the range and the bead, which must be there for `no:` to switch off.
    one_hand = on_terms(game, task, attack.terms, lenient=True).counts("one hand")
    task = task.plus(
        Modifier(weapon.name, weapon.pm + rate.pm),
        *fire.at_range(weapon, attribute(firer, "ST"), shot.metres, one_hand),
    )
    if weapon.blast:
        # It is thrown at a spot, and the throw takes the whole pulse, so there is no aiming.
        task = task.plus(*applying(FIRE, "unsteady" if own.unsteady else ""))
        return tidied(on_terms(game, task, attack.terms), FIRE, ()), dc
    sighted, kept = is_aimed(own, attack), kept_profile(own, attack)
    motion, posture = _profile(game, (attack.target, *shot.also))
    said = {fire.aspect_of(modifier.name) for modifier in (*kept, *attack.terms.modifiers)}
    circumstances = (
        "" if shot.aimed or shot.hexes or sighted else "unaimed",
        "unsteady" if own.unsteady else "",
        "bead" if own.previous == "bead" and sighted and not one_hand else "",
        "braced" if own.posture == "prone" else "",
        motion,
        "" if "posture" in said else posture,
    )
    task = task.plus(
        *applying(FIRE, *circumstances),
        *kept,
        Modifier("recoil", -own.recoil if just_fired(own) else 0),
        Modifier("specific shot", CALLED_SHOT if attack.aimed_at else 0),
        Modifier(f"area of {shot.hexes}", 1 - shot.hexes if shot.hexes else 0),
    )
    task = tidied(on_terms(game, task, attack.terms), FIRE, fire.FIRE_MODIFIERS["Target's motion"])
    return task, dc + dc_change(task, fire.RANGE_DC)


def is_aimed(own: FirstCombatant, attack: Attack) -> bool:
    if just_fired(own):
        return is_same_mark(own, attack) and bool(own.aimed_at)
    # An Aim that named nobody is good for whoever is shot at.
    return own.previous in ("aim", "bead") and own.aimed_at in (0, attack.target)


def _profile(game: Game, targets: Sequence[int]) -> list[str]:
    """How the hardest of the targets moves and stands."""
    motions = [_motion(game, who) for who in targets]
    postures: list[str] = [part_of(game, who).posture for who in targets]
    return [min(names, key=lambda name: FIRE.get(name, 0)) for names in (motions, postures)]


def _motion(game: Game, who: int) -> str:
    """During and since their last pulse. Being immobile counts only if nothing worse does."""
    target, theirs = game.character(who), part_of(game, who)
    moving = "evading" if "evade" in theirs.actions else fire.motion(theirs.moved)
    if not conditions(game, target):
        return moving
    # The fallen get no new pulse to clear what they did in their last.
    passed_over = theirs.reached > theirs.acted and not has_pulse(game, theirs)
    return "immobile" if not moving or (passed_over and is_down(game, theirs, target)) else moving
