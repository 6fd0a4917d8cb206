"""Today's order: everyone rolls Initiative, and the best QR goes first."""

from collections.abc import Sequence

from foresight_tui.campaign.combatant import Combatant, CurrentCombatant
from foresight_tui.campaign.order import awareness_of, is_down, members
from foresight_tui.game.combat.initiative import initiative_task, rerank, roll_each
from foresight_tui.game.combat.pain import call_for_recovery, recoveries_due
from foresight_tui.game.edition import NOBODY, Named, Turns
from foresight_tui.game.game import Game
from foresight_tui.rules.foresight.current.rounds import AWARENESS, ROUND_SECONDS
from foresight_tui.rules.foresight.task import Modifier, Task


class CurrentTurns(Turns):
    round_seconds = ROUND_SECONDS

    def __init__(self, game: Game) -> None:
        self.game = game

    def order_round(self, named: Named) -> None:
        game = self.game
        everyone = [combatant for combatant, _ in members(game, game.in_play)]
        if game.in_play.round == 1:
            self.roll_initiative([combatant.id for combatant in everyone], named)
        elif game.scene.house.initiative_every_round:
            # Those who are down roll nothing, and go last if they get up.
            for combatant in everyone:
                game.change(combatant, quality=0)
            self.roll_initiative([c.id for c in everyone if not is_down(game, c)], named)
            rerank(game, [combatant.id for combatant in everyone], self.rank)

    def rank(self, combatant: Combatant) -> tuple[int, ...]:
        combatant = combatant.of(CurrentCombatant)
        return combatant.quality or 99, -combatant.score, combatant.draw

    def slot_in(self, ids: Sequence[int]) -> None:
        self.roll_initiative(ids, NOBODY)

    def roll_initiative(self, ids: Sequence[int], named: Named) -> None:
        game = self.game
        rollers = [(each, self._task(each)) for each in map(game.all(Combatant).__getitem__, ids)]
        for combatant, roll in roll_each(game, ids, rollers, named):
            draw = combatant.of(CurrentCombatant).draw or game.cup.draw(combatant.who)
            game.change(combatant, quality=int(roll.quality), score=roll.task.score, draw=draw)
        rerank(game, ids, self.rank)

    def _task(self, combatant: Combatant) -> Task:
        fight = self.game.in_play
        if fight.round > 1:
            return initiative_task(self.game, combatant)
        awareness = awareness_of(fight, combatant)
        return initiative_task(self.game, combatant, Modifier(awareness, AWARENESS[awareness]))

    def open_turn(self, combatant: Combatant) -> None:
        game, character = self.game, self.game.characters[combatant.who]
        due = recoveries_due(game, character)
        game.change(combatant, trigger="", recovering="stunned" in due)
        for kind in due:
            call_for_recovery(game, character.id, kind)

    def close_turn(self, combatant: Combatant) -> None:
        if not combatant.of(CurrentCombatant).recovering and not is_down(self.game, combatant):
            call_for_recovery(self.game, combatant.who, "shaken")
