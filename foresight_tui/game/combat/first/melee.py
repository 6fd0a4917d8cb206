"""1986: working out a blow, from the action and from what the fight remembers."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import conditions, unarmed_dc
from foresight_tui.campaign.penalties import task_for
from foresight_tui.game.combat.attack import Attack
from foresight_tui.game.combat.first.action_points import just_moved, part_of
from foresight_tui.game.game import Game
from foresight_tui.game.terms import on_terms, with_bare_score
from foresight_tui.rules.foresight.damage import CALLED_SHOT
from foresight_tui.rules.foresight.first.fire import MELEE, MELEE_DC
from foresight_tui.rules.foresight.first.gear import FirstWeapon
from foresight_tui.rules.foresight.task import Modifier, Task
from foresight_tui.text import fold


def applying(table: Mapping[str, int], *names: str) -> list[Modifier]:
    return [Modifier(name, table[name]) for name in names if name in table]


def dc_change(task: Task, table: Mapping[str, int]) -> int:
    return sum(change for name, change in table.items() if task.counts(name))


def tidied(task: Task, table: Mapping[str, int], worst_only: Collection[str]) -> Task:
    """A table's modifier counts once, though the GM names what we had already added."""
    modifiers = [
        modifier
        for index, modifier in enumerate(task.modifiers)
        if modifier.name not in table or modifier not in task.modifiers[:index]
    ]
    rivals = [m for m in modifiers if m.name in worst_only and m.name not in task.off]
    rivals.sort(key=lambda modifier: modifier.value)
    return replace(task, modifiers=tuple(m for m in modifiers if m not in rivals[1:]))


def field_line(character: Character, name: str) -> list[Modifier]:
    """Its non-familiarity modifier, for one who has that field."""
    held = (t for t in character.traits if t.kind == "field" and fold(t.name) == fold(name))
    return [Modifier(f"{name} field", trait.value) for trait in held]


def usual_reach(weapon: FirstWeapon) -> str:
    return "normal" if "normal" in weapon.blows else next(iter(weapon.blows), "normal")


def work_out_blow(game: Game, attack: Attack, weapon: FirstWeapon, reach: str) -> tuple[Task, int]:
    """Its task and its DC."""
    attacker, target = game.characters[attack.attacker], game.characters[attack.target]
    own = part_of(game, attacker.id)
    pm, dc = weapon.blows.get(reach, (weapon.pm, weapon.dc) if weapon.melee else (0, 0))
    circumstances = (
        "just moved" if just_moved(own) else "",
        f"attacker {own.posture}",
        part_of(game, target.id).posture,
        "defenceless" if set(conditions(game, target)) - {"stunned"} else "",
    )
    named = {modifier.name for modifier in attack.terms.modifiers}
    task = task_for(game, attacker, weapon.skill if weapon.melee else "Melee Weapons")
    task = with_bare_score(task, attack.bare).plus(
        Modifier(weapon.name, pm),
        Modifier("specific blow", CALLED_SHOT if attack.aimed_at else 0),
        *applying(MELEE, *circumstances),
        *(field_line(attacker, "Lethal") if "lethal" in named else ()),
    )
    task = tidied(on_terms(game, task, attack.terms), MELEE, ("defenceless", "behind"))
    return task, dc + unarmed_dc(game, attacker) + dc_change(task, MELEE_DC)
