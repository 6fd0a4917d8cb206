"""Today's tactics: one attack a turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant, CurrentCombatant
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.attack import Attack
from foresight_tui.game.combat.current.attack import CurrentAttack
from foresight_tui.game.combat.current.waiting import use_action
from foresight_tui.game.counters import counter_for
from foresight_tui.game.fitness import warn_if_unfit
from foresight_tui.game.forecast.fighter import MARK, ME, Fighter
from foresight_tui.game.forecast.tactics import Choice, Fields, RanIn, Tactics
from foresight_tui.game.game import Game
from foresight_tui.rules.foresight.gear import Weapon

RUN = 15  # metres in a turn, since this edition has no rule for it


def _run_in(game: Game) -> None:
    warn_if_unfit(game, ME)
    use_action(game, ME, "primary")
    game.emit(RanIn(RUN))


class CurrentTactics(Tactics):
    idle_dice = frozenset({"draw", "location"})
    unread_by_turns = unread_by_actions = Fields(("reacted",))

    def would_use(self, character: Character, weapon: Weapon) -> bool:
        counter = "" if weapon.melee else counter_for(character, weapon.name)
        is_empty = counter and character.counters[counter] <= 0
        return not is_empty and super().would_use(character, weapon)

    def attack(self, weapon: Weapon, gap: int) -> Attack:
        attack = CurrentAttack(ME, MARK, weapon.name)
        return attack if weapon.melee else replace(attack, terms=self.shot_terms)

    def choices(self, campaign: Campaign, fighter: Fighter, gap: int) -> Iterator[Choice]:
        for weapon in self.arms(campaign, fighter, gap):
            if self.would_use(fighter.character, weapon):
                yield Choice(self.attack(weapon, gap).play, weapon.melee)
        if gap:
            yield Choice(_run_in)

    def between_turns(self, combatant: Combatant) -> Combatant:
        own = combatant.of(CurrentCombatant).afresh()
        return replace(own, quality=0, score=0, draw=0, weapon="", target=0, trigger="")

    def rounds_later(self, combatant: Combatant, rounds: int, now: int) -> Combatant:
        own = combatant.of(CurrentCombatant)
        made = own.reactions_in(now + rounds)
        return replace(own, reacted=(now, made) if made else (0, 0))

    def supplies(self, campaign: Campaign, fighter: Fighter) -> dict[str, int]:
        character = fighter.character
        counters = (counter_for(character, weapon) for weapon in fighter.weapons)
        return {counter: character.counters[counter] for counter in counters if counter}

    def supplied(self, campaign: Campaign, character: Character, name: str, left: int) -> Character:
        return replace(character, counters={**character.counters, name: left})
