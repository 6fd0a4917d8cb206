"""The 1986 defences, pain and recovery."""

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ability_of, toughness
from foresight_tui.campaign.character import Character, FirstCharacter
from foresight_tui.campaign.owed import Blow, RecoveryKind
from foresight_tui.campaign.penalties import bare_task, task_for
from foresight_tui.game.combat.first import action_points as points
from foresight_tui.game.combat.first.melee import field_line
from foresight_tui.game.edition import Combat
from foresight_tui.game.events import Warned
from foresight_tui.game.game import Game
from foresight_tui.rules.durations import HOUR
from foresight_tui.rules.foresight import wounds
from foresight_tui.rules.foresight.damage import Harm
from foresight_tui.rules.foresight.first.gear import FirstWeapon
from foresight_tui.rules.foresight.first.pulses import DEFENCE_BAR, OFF_BALANCE
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Modifier, Roll, Task
from foresight_tui.rules.foresight.wounds import INCAPACITATED, Senses


def commit_defence(game: Game, blow: Blow) -> None:
    """It is spent before the attack is rolled, hit or miss."""
    points.take(game, blow.target, blow.defence)
    if blow.defence != "parry":
        return
    unarmed = blow.guard and blow.guard.ability == "Unarmed Combat"
    if unarmed and not game.characters[blow.target].knows("Defensive"):
        game.emit(Warned("unarmed parry", blow.target))
    if blow.behind:
        game.emit(Warned("parry from behind"))


def _can_parry(weapon: FirstWeapon, reach: str) -> bool:
    """A range that the chart leaves blank is one at which it is of no use."""
    usable = reach in weapon.blows if weapon.blows else weapon.melee
    return usable and weapon.skill != "Unarmed Combat"


def falls_prone(senses: Senses, location: str) -> bool:
    return senses == "unconscious" or (senses != "clear" and location.endswith("leg"))


class FirstCombat(Combat):
    by_location = True

    def __init__(self, game: Game) -> None:
        self.game = game

    def usual_defence(self, blow: Blow) -> str:
        held = points.part_of(self.game, blow.target).held
        usable = ("dodge",) if blow.behind else ("parry", "dodge")
        return next((kind for kind in usable if kind in held), "")

    def guard(self, blow: Blow, kind: str, ability: str) -> Task:
        game, combatant = self.game, points.part_of(self.game, blow.target)
        target = game.characters[blow.target].of(FirstCharacter)
        modifiers = [Modifier("just moved", OFF_BALANCE)] if points.just_moved(combatant) else []
        reach = "close" if blow.reach == "close" else "normal"
        if kind == "dodge":
            usual = max(("Unarmed Combat", "AG"), key=lambda n: ability_of(game, target, n).score)
            if blow.behind:
                modifiers.append(Modifier("from behind", OFF_BALANCE))
        elif arms := [each for each in target.weapons if _can_parry(each, reach)]:
            arm = min(arms, key=lambda each: (each.name != combatant.weapon, not each.melee))
            usual = "Melee Weapons"
            modifiers.append(Modifier(arm.name, arm.blows.get(reach, (arm.pm, 0))[0]))
        else:
            usual = "Unarmed Combat"
            modifiers += field_line(target, "Defensive")
        return replace(task_for(game, target, ability or usual).plus(*modifiers), needs=DEFENCE_BAR)

    def guard_against(self, guard: Task, attack: Quality) -> Task:
        """Its EF would give away the attack's QR."""
        return replace(guard.at_ease(attack), veiled=True)

    def after_defence(self, blow: Blow, defence: Quality) -> Blow | None:
        if defence <= DEFENCE_BAR:
            return None
        if defence is Quality.BOTCH and blow.defence == "parry":
            return replace(blow, hit=replace(blow.hit, dc=blow.hit.dc + 1))
        return blow

    def defended(self, blow: Blow, roll: Roll) -> None:
        if roll.quality is Quality.BOTCH and blow.defence == "dodge":
            points.remember(self.game, blow.target, posture="prone")

    def marked(self, target: Character, harm: Harm, location: str) -> Character:
        target = target.of(FirstCharacter)
        if harm.hours and not target.machine:
            until = self.game.scene.clock + harm.hours * HOUR
            return replace(target, stunned_until=max(until, target.stunned_until))
        if harm.wounds and location == "abdomen":
            return replace(target, gut_wounds=target.gut_wounds + 1)
        return target

    def after_pain(self, character: Character, roll: Roll, location: str) -> Senses:
        senses = wounds.after_pain_1986(roll.quality)
        if falls_prone(senses, location):
            points.remember(self.game, character.id, posture="prone")
        return senses

    def recoveries_due(self, character: Character) -> list[RecoveryKind]:
        return [] if character.senses == "clear" else [character.senses]

    def recovery_bar(self, character: Character) -> Quality:
        return wounds.recovery_bar_1986(character.senses)

    def after_recovery(self, character: Character, kind: RecoveryKind, roll: Roll) -> Senses:
        combatant = points.part_of(self.game, character.id)
        if points.has_pulse(self.game, combatant):
            # The attempt takes the whole pulse, however it turns out.
            self.game.change(combatant, spent=points.speed_and_points(self.game, combatant)[1])
        return "clear" if roll.success else character.senses

    def convalescence_task(self, character: Character) -> Task:
        if character.wounds >= INCAPACITATED:
            return bare_task(character, toughness(self.game, character))
        task = bare_task(character, ability_of(self.game, character, "EN"))
        return task.at_ease(wounds.NATURAL_RECOVERY_EASE, "flat ease")

    def convalescence(self, character: Character, roll: Roll) -> tuple[int, int]:
        if character.wounds == INCAPACITATED:
            delay, change = wounds.shock(roll.quality)
            return change, delay
        dying = character.wounds > INCAPACITATED
        return (wounds.dying if dying else wounds.convalescence)(roll.quality), 0
