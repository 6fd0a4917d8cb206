from msgspec.structs import replace

from foresight_tui.campaign.combatant import ActionKind
from foresight_tui.campaign.owed import Blow
from foresight_tui.campaign.penalties import task_for
from foresight_tui.game.combat.attack import Attack, AttackOver, hit_of
from foresight_tui.game.combat.current.waiting import use_action
from foresight_tui.game.combat.hit import strike
from foresight_tui.game.counters import fire
from foresight_tui.game.exhaustion import pushed
from foresight_tui.game.fitness import warn_if_unfit
from foresight_tui.game.game import Game
from foresight_tui.game.terms import on_terms, with_bare_score
from foresight_tui.rules.foresight.damage import CALLED_SHOT
from foresight_tui.rules.foresight.task import Modifier, Roll


class CurrentAttack(Attack, frozen=True):
    kind: ActionKind = "primary"
    push: str | None = None

    @property
    def shots(self) -> int:
        return 1

    def play(self, game: Game) -> None:
        weapon = self.weapon_in(game)
        self.engage(game)
        task = task_for(game, game.character(self.attacker), weapon.skill)
        task = with_bare_score(task, self.bare).plus(
            Modifier(weapon.name, weapon.pm),
            Modifier("called shot", CALLED_SHOT if self.aimed_at else 0),
        )
        task = on_terms(game, task, self.terms)
        blow = self.blow(game, task, hit_of(weapon), weapon.melee)
        warn_if_unfit(game, self.attacker)
        use_action(game, self.attacker, self.kind, task)
        with pushed(game, task, self.push) as task:
            roll = self.roll(game, task, blow)
        if not weapon.melee:
            fire(game, self.attacker, weapon.name, self.shots)
        game.emit(AttackOver(self.deal(game, roll, blow) if roll.success else 0))

    def deal(self, game: Game, roll: Roll, blow: Blow, /) -> int:
        return strike(game, replace(blow, quality=roll.quality))
