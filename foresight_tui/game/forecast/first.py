"""The 1986 tactics: how a pulse's AP are spent."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.abilities import attribute, fatigue_points
from foresight_tui.campaign.character import Character, FirstCharacter, put_named
from foresight_tui.campaign.combatant import Combatant, FirstCombatant
from foresight_tui.campaign.condition import with_fatigue
from foresight_tui.campaign.owed import Blow
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.attack import Attack
from foresight_tui.game.combat.first.action_points import part_of, points_left
from foresight_tui.game.combat.first.actions import Deed, Do, Hold, Reload, Unjam
from foresight_tui.game.combat.first.attack import FirstAttack
from foresight_tui.game.combat.first.defence import commit_defence
from foresight_tui.game.combat.first.fire import Shot, is_aimed
from foresight_tui.game.forecast.fighter import MARK, ME, Fighter
from foresight_tui.game.forecast.stage import Dice, Stage
from foresight_tui.game.forecast.tactics import Choice, Fields, RanIn, Tactics
from foresight_tui.game.game import Game
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.first.gear import FirstWeapon
from foresight_tui.rules.foresight.first.pulses import ACTIONS, handling
from foresight_tui.rules.foresight.gear import Weapon
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import success_chance

SHOTS_IN_A_PULSE = 2  # about, which is enough for choosing a weapon
_FATIGUE = ""  # the other supplies go by their weapon's name
_SIGHTS = ("target", "aimed_at", "recoil")
_OF_NO_LASTING_USE = ("fire", "attack", "parry", "dodge", "recover", "reload", "unjam")
_MISS = Blow(ME, Hit(0), Quality.FAILURE)


def _do(deed: Deed) -> Choice:
    return Choice(Do(ME, (deed,)).play)


def _shots_in(gun: FirstWeapon) -> int:
    return (gun.ammo - gun.fired) // (gun.rof or 1)


def _run_in(game: Game) -> None:
    before = part_of(game, ME).moved
    Do(ME, (Deed("move"),)).play(game)
    game.emit(RanIn(part_of(game, ME).moved - before))


class FirstTactics(Tactics):
    # Initiative says only who declares first, and a fumble's cost is the GM's to choose.
    idle_dice = frozenset({"draw", "initiative", "fumble"})
    missed = (_MISS,)
    unread_by_turns = Fields((*_SIGHTS, "weapon", "previous", "unsteady", "posture"))
    unread_by_actions = Fields(character=("gut_wounds",))
    unread_by_defences = Fields(_SIGHTS, ("gut_wounds",))

    def would_use(self, character: Character, weapon: Weapon) -> bool:
        is_grenade = isinstance(weapon, FirstWeapon) and weapon.blast
        return not is_grenade and super().would_use(character, weapon)

    def pace(self, weapon: Weapon) -> float:
        if not isinstance(weapon, FirstWeapon) or not weapon.ammo:
            return 1
        shots = max(1, weapon.ammo // (weapon.rof or 1))
        return shots / (shots + SHOTS_IN_A_PULSE * handling(weapon.reload).pulses)

    def reaches(self, fighter: Fighter, weapon: Weapon, gap: int) -> bool:
        if isinstance(weapon, FirstWeapon) and not weapon.melee:
            ranges = weapon.ranges_for(attribute(fighter.character, "ST"))
            return not ranges or gap <= ranges[-1]
        return super().reaches(fighter, weapon, gap)

    def attack(self, weapon: Weapon, gap: int) -> Attack:
        if weapon.melee:
            return FirstAttack(ME, MARK, weapon.name)
        shot = Shot(None if self.range.metres is None else gap)
        return FirstAttack(ME, MARK, weapon.name, self.shot_terms, shot=shot)

    def choices(self, campaign: Campaign, fighter: Fighter, gap: int) -> Iterator[Choice]:
        own, weapon = part_of(campaign, ME), next(self.arms(campaign, fighter, gap), None)
        if isinstance(weapon, FirstWeapon) and not weapon.melee:
            yield from self._shooting(campaign, fighter, weapon, gap)
        elif own.posture != "standing":
            yield _do(Deed("rise", posture="standing"))
        elif weapon is None:
            yield Choice(_run_in)
        elif "attack" not in own.actions:
            yield Choice(self.attack(weapon, gap).play, melee=True)
        if fighter.wary and not own.held:
            yield from self._defences(campaign)

    def _shooting(
        self, campaign: Campaign, fighter: Fighter, gun: FirstWeapon, gap: int
    ) -> Iterator[Choice]:
        own, shot = part_of(campaign, ME), self.attack(gun, gap)
        left, cost = points_left(campaign, own), ACTIONS["burst" if gun.rof else "fire"].points
        if gun.jammed:
            if not own.actions:
                yield Choice(Unjam(ME, gun.name).play)
        elif gun.ammo and not _shots_in(gun):
            yield Choice(Reload(ME, gun.name).play)
        elif not (fighter.wary and left == 1 and "fire" in own.actions):
            if left > cost and own.unsteady:
                yield _do(Deed("recover"))
            if left > cost and not is_aimed(own, shot):
                yield _do(Deed("aim", target=MARK))
            yield Choice(shot.play, jam=gun.jam)

    def _defences(self, campaign: Campaign) -> Iterator[Choice]:
        """The better first. A parry takes a weapon."""
        combat, weapons = (
            Stage(campaign, Dice(self.idle_dice)).combat,
            campaign.characters[ME].weapons,
        )

        def chance(kind: str) -> Fraction:
            guard = combat.guard_against(combat.guard(_MISS, kind, ""), Quality.BARE)
            return success_chance(guard, campaign.edition)

        armed = any(each.melee and each.skill != "Unarmed Combat" for each in weapons)
        for kind in sorted(("parry", "dodge") if armed else ("dodge",), key=chance, reverse=True):
            yield Choice(Hold(ME, (kind,)).play)

    def goes_on(self, game: Game) -> bool:
        return points_left(game, part_of(game, ME)) > 0

    def commit(self, game: Game, blow: Blow) -> None:
        commit_defence(game, blow)

    def outline(self, fighter: Fighter, dummy: Fighter) -> Fighter:
        own, character = fighter.combatant.of(FirstCombatant), fighter.character
        evading = ("evade",) if "evade" in own.actions else ()
        return replace(
            dummy,
            character=replace(dummy.character, senses=character.senses, scale=character.scale),
            combatant=replace(
                dummy.combatant, posture=own.posture, moved=own.moved, actions=evading
            ),
        )

    def between_turns(self, combatant: Combatant) -> Combatant:
        own = combatant.of(FirstCombatant).afresh()
        own = replace(own, spent=0, speed=0, draw=0, metres=None)
        if own.previous in _OF_NO_LASTING_USE and not own.aimed_at:
            # Their next pulse has the AP to aim, which ends any recoil.
            return replace(own, previous="", recoil=0, target=0)
        return own

    def rounds_later(self, combatant: Combatant, rounds: int, now: int) -> Combatant:
        own = combatant.of(FirstCombatant)
        if not own.busy:
            return own
        return replace(own, busy=replace(own.busy, until=max(0, own.busy.until - rounds)))

    def turned(self, combatant: Combatant) -> Combatant:
        own = combatant.of(FirstCombatant)
        if own.previous in ("aim", "bead") and own.aimed_at:
            own = replace(own, previous="")
        own = replace(own, target=0, aimed_at=0)
        return own if own.reached else self.between_turns(own)

    def supplies(self, campaign: Campaign, fighter: Fighter) -> dict[str, int]:
        character = fighter.character.of(FirstCharacter)
        rounds = {gun.name: _shots_in(gun) for gun in character.weapons if gun.ammo}
        if not character.fatigue_spent:
            return rounds
        return {_FATIGUE: int(2 * fatigue_points(campaign, character)), **rounds}

    def supplied(self, campaign: Campaign, character: Character, name: str, left: int) -> Character:
        if name == _FATIGUE:
            return with_fatigue(campaign, character, Fraction(left, 2))
        character = character.of(FirstCharacter)
        gun = next(each for each in character.weapons if each.name == name)
        loaded = replace(gun, fired=gun.ammo - left * (gun.rof or 1))
        return replace(character, weapons=put_named(character.weapons, loaded))
