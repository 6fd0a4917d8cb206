"""1986: working out a shot or a blow, from the line and from what the fight remembers."""

from collections.abc import Collection, Mapping
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.abilities import attribute, task_for
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import conditions, unarmed_dc
from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.order import combatant_of
from foresight_tui.commands.combat import pulse
from foresight_tui.commands.combat.engaging import Engagement
from foresight_tui.commands.core.composing import dress
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.rollers import with_bare_score
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight import fire
from foresight_tui.rules.foresight.damage import CALLED_SHOT
from foresight_tui.rules.foresight.fire import FIRE, MELEE
from foresight_tui.rules.foresight.gear import MELEE_RANGES, Weapon
from foresight_tui.rules.foresight.task import Modifier, Task

_NO_HISTORY = Combatant(0, 0)


class Swing(Struct):
    """An attack, worked out and ready for its die."""

    task: Task
    dc: int
    action: str
    reach: str = "normal"
    metres: int | None = None
    rounds: int = 0
    hexes: int = 0  # set for area fire
    recoil: int = 0
    jam: int = 0


def counts(task: Task, name: str) -> bool:
    return name not in task.off and any(modifier.name == name for modifier in task.modifiers)


def _applying(table: Mapping[str, int], *names: str) -> list[Modifier]:
    return [Modifier(name, table[name]) for name in names if name in table]


def _dc_change(task: Task, table: Mapping[str, int]) -> int:
    return sum(change for name, change in table.items() if counts(task, name))


def _tidied(task: Task, table: Mapping[str, int], worst_only: Collection[str]) -> Task:
    """A table's modifier counts once, though the GM names what we had already added."""
    modifiers = [
        modifier
        for index, modifier in enumerate(task.modifiers)
        if modifier.name not in table or modifier not in task.modifiers[:index]
    ]
    rivals = [m for m in modifiers if m.name in worst_only and m.name not in task.off]
    rivals.sort(key=lambda modifier: modifier.value)
    return replace(task, modifiers=tuple(m for m in modifiers if m not in rivals[1:]))


def work_out_blow(play: Play, engagement: Engagement, words: Words, aimed_at: str) -> Swing:
    attacker, target, weapon = engagement.attacker, engagement.target, engagement.weapon
    own = engagement.combatant or _NO_HISTORY
    usual = "normal" if "normal" in weapon.blows else next(iter(weapon.blows), "normal")
    reach = words.flag(*MELEE_RANGES) or usual
    if weapon.blows and reach not in weapon.blows:
        raise Refusal(f"{weapon.name} has no numbers for {reach} range. `weapon` can give it some.")
    pm, dc = weapon.blows.get(reach, (weapon.pm, weapon.dc) if weapon.melee else (0, 0))
    circumstances = (
        "just moved" if pulse.just_moved(own) else "",
        f"attacker {own.posture}",
        (combatant_of(play, target.id) or _NO_HISTORY).posture,
        "defenceless" if set(conditions(play, target)) - {"stunned"} else "",
    )
    task = task_for(play, attacker, weapon.skill if weapon.melee else "Melee Weapons")
    task = with_bare_score(task, engagement.bare).plus(
        Modifier(weapon.name, pm),
        Modifier("specific blow", CALLED_SHOT if aimed_at else 0),
        *_applying(MELEE, *circumstances),
    )
    task = _tidied(dress(play, task, words, MELEE), MELEE, ("defenceless", "behind"))
    dc += unarmed_dc(play, attacker) + _dc_change(task, fire.MELEE_DC)
    return Swing(task, dc, "attack", reach)


def work_out_shot(
    play: Play,
    engagement: Engagement,
    words: Words,
    aimed_at: str,
    metres: int | None,
    targets: list[Character],
) -> Swing:
    weapon, own = engagement.weapon, engagement.combatant or _NO_HISTORY
    if words.flag(*MELEE_RANGES):
        raise Refusal("A shot takes a distance, such as 10m. Add `club` to strike with a gun.")
    swing = _rate_of_fire(play, engagement, words)
    swing.metres = own.metres if metres is None and engagement.same_mark else metres
    aimed = bool(words.flag("aimed") or swing.hexes) or _is_aimed(engagement)
    # The grip changes the range and the bead, which must be there for `no:` to switch off.
    one_hand = counts(dress(play, swing.task, words.copy(), FIRE, lenient=True), "one hand")
    circumstances = (
        "" if aimed else "unaimed",
        "unsteady" if own.unsteady else "",
        "bead" if own.previous == "bead" and _is_aimed(engagement) and not one_hand else "",
        "braced" if own.posture == "prone" else "",
        *_profile(play, targets),
    )
    task = swing.task.plus(
        Modifier(weapon.name, weapon.pm),
        *fire.at_range(_with_ranges(weapon, engagement.attacker), swing.metres, one_hand),
        *_applying(FIRE, *circumstances),
        Modifier("recoil", -own.recoil if pulse.just_fired(own) else 0),
        Modifier("specific shot", CALLED_SHOT if aimed_at else 0),
        Modifier(f"area of {swing.hexes}", 1 - swing.hexes if swing.hexes else 0),
    )
    motions = fire.FIRE_MODIFIERS["Target's motion"]
    swing.task = _tidied(dress(play, task, words, FIRE), FIRE, motions)
    swing.dc += _dc_change(swing.task, fire.RANGE_DC)
    return swing


def _rate_of_fire(play: Play, engagement: Engagement, words: Words) -> Swing:
    """A single shot, a throw, a burst or area fire, before any circumstance."""
    attacker, weapon = engagement.attacker, engagement.weapon
    task, dc = task_for(play, attacker, weapon.skill), weapon.dc
    if weapon.melee:
        task = min(task_for(play, attacker, "Throwing"), task, key=lambda each: each.score)
        dc += unarmed_dc(play, attacker)
    task = with_bare_score(task, engagement.bare)
    hexes, burst = words.number("area", 1) or 0, weapon.burst
    if not words.flag("burst") and not hexes:
        return Swing(task, dc, "fire", rounds=1, recoil=weapon.recoil, jam=weapon.jam)
    if not burst:
        raise Refusal(f"{weapon.name} cannot fire bursts.")
    if hexes > burst.rounds:
        raise Refusal(f"{weapon.name} covers at most {burst.rounds} hexes.")
    dc = dc if hexes else burst.dc
    return Swing(
        task, dc, "burst", rounds=burst.rounds, hexes=hexes, recoil=burst.recoil, jam=burst.jam
    )


def _is_aimed(engagement: Engagement) -> bool:
    own = engagement.combatant or _NO_HISTORY
    if pulse.just_fired(own):
        return engagement.same_mark and bool(own.aimed_at)
    # An Aim that named nobody is good for whoever is shot at.
    return own.previous in ("aim", "bead") and own.aimed_at in (0, engagement.target.id)


def _with_ranges(weapon: Weapon, thrower: Character) -> Weapon:
    """A thrown weapon has no short range, and a long one from half ST to ST."""
    if weapon.ranges or not weapon.melee:
        return weapon
    strength = attribute(thrower, "ST")
    return replace(weapon, ranges=(-1, ceil(strength / 2), strength))


def _profile(play: Play, targets: list[Character]) -> list[str]:
    """How the hardest of the targets moves and stands."""
    motions: list[str] = []
    postures: list[str] = []
    for target in targets:
        theirs = combatant_of(play, target.id) or _NO_HISTORY
        moving = "evading" if "evade" in theirs.actions else fire.motion(theirs.moved)
        motions.append("immobile" if conditions(play, target) else moving)
        postures.append(theirs.posture)
    return [min(names, key=lambda name: FIRE.get(name, 0)) for names in (motions, postures)]
