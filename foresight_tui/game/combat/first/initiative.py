"""The 1986 order: sides roll for who declares first, and speed says who acts first."""

from collections.abc import Collection, Sequence

from foresight_tui.campaign.abilities import attribute
from foresight_tui.campaign.combatant import Combatant, FirstCombatant
from foresight_tui.campaign.fight import FirstFight, SideInitiative
from foresight_tui.campaign.order import is_down, members
from foresight_tui.game.combat.first.action_points import speed_and_points
from foresight_tui.game.combat.initiative import initiative_task, rerank, roll_each
from foresight_tui.game.combat.pain import call_for_recovery, recoveries_due
from foresight_tui.game.edition import Named, Turns
from foresight_tui.game.events import Event
from foresight_tui.game.game import Game
from foresight_tui.rules.foresight.first.pulses import TURN_SECONDS
from foresight_tui.rules.foresight.task import Task, odds_of


class DeclarationsDue(Event, frozen=True):
    pass


def order_by_speed(game: Game, only: Collection[int] = ()) -> None:
    moving = [
        c.of(FirstCombatant) for c, _ in members(game, game.in_play) if not only or c.id in only
    ]
    for combatant in moving:
        speed = speed_and_points(game, combatant)[0] - combatant.delay
        if speed != combatant.speed or not combatant.draw:
            game.change(combatant, speed=speed, draw=combatant.draw or game.cup.draw(combatant.who))
    rerank(game, [combatant.id for combatant in moving], game.turns.rank)


class FirstTurns(Turns):
    round_seconds = TURN_SECONDS

    def __init__(self, game: Game) -> None:
        self.game = game

    def order_round(self, named: Named) -> None:
        game = self.game
        everyone = [combatant.of(FirstCombatant) for combatant, _ in members(game, game.in_play)]
        for combatant in everyone:
            if combatant.delay or combatant.intent:
                game.change(combatant, delay=0, intent="", whole_pulse=False)
        order_by_speed(game)
        self.roll_initiative([combatant.id for combatant in everyone], named)

    def rank(self, combatant: Combatant) -> tuple[int, ...]:
        character, own = self.game.characters.get(combatant.who), combatant.of(FirstCombatant)
        return -own.speed, -attribute(character, "AG") if character else 0, own.draw

    def slot_in(self, ids: Sequence[int]) -> None:
        order_by_speed(self.game, ids)

    def roll_initiative(self, ids: Sequence[int], named: Named) -> None:
        game, rollers = self.game, self._representatives(ids, named)
        rolls = roll_each(game, ids, rollers, named)
        for combatant, roll in rolls:
            fight = game.in_play.of(FirstFight)
            draw = game.cup.draw(combatant.who, fight.round)
            result = SideInitiative(int(roll.quality), roll.task.score, draw)
            game.change(fight, initiative={**fight.initiative, combatant.side: result})
        if len(rolls) == len(rollers):
            game.emit(DeclarationsDue())

    def _representatives(self, ids: Sequence[int], named: Named) -> list[tuple[Combatant, Task]]:
        """Whoever the GM named rolls for their side, or else its best."""
        game, chosen = self.game, []
        everyone = [combatant for combatant, _ in members(game, game.in_play)]
        for side in sorted({game.all(Combatant)[id_].side for id_ in ids}):
            own = [c for c in everyone if c.side == side]
            able = [c for c in own if c.who in named.who] or [
                c for c in own if not is_down(game, c)
            ]
            if tasks := [(c, initiative_task(game, c)) for c in able]:
                chosen.append(max(tasks, key=lambda pair: odds_of(pair[1], game.edition).sc))
        return chosen

    def open_turn(self, combatant: Combatant) -> None:
        game, busy = self.game, combatant.of(FirstCombatant).busy
        still_busy = busy if busy and busy.until > game.in_play.round else None
        game.change(combatant, spent=0, held=(), moved=0, busy=still_busy)
        for kind in recoveries_due(game, game.characters[combatant.who]):
            game.change(combatant, actions=("recover from stun",))
            call_for_recovery(game, combatant.who, kind)
