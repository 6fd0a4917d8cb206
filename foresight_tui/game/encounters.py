"""Who sees whom first in the wild, from the 1986 book."""

from msgspec.structs import replace

from foresight_tui.campaign.penalties import task_for
from foresight_tui.game.combat.fights import Group, Prepare
from foresight_tui.game.events import Event, Rolled
from foresight_tui.game.game import Action, Game
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.encounter import (
    CONTACT_PERCENT,
    STANCES,
    Edge,
    edge_of,
    ranges_in,
)
from foresight_tui.rules.foresight.task import odds_of

USUAL_TERRAIN = 2


class Scouted(Rolled, frozen=True):
    pass


class Encountered(Event, frozen=True):
    totals: list[int]
    lead: int  # the side with the lowest total
    edge: Edge
    contact: int
    observation: int
    near: bool  # where neither has the edge, they meet at contact range


class Encounter(Action, frozen=True):
    name: str
    groups: tuple[Group, ...]
    stances: tuple[str, ...]
    terrain: int = USUAL_TERRAIN

    rolls = True

    def play(self, game: Game) -> None:
        groups = list(self.groups)
        totals = [self._standing(game, side) for side in range(len(groups))]
        # With more than two sides, the leader's edge is over the next best.
        best, next_best = sorted(totals)[:2]
        lead, edge = totals.index(best), edge_of(next_best - best)
        for side, total in enumerate(totals):
            if edge_of(total - best).startswith("surprise"):
                groups[side] = replace(groups[side], awareness="surprised")
        if edge.startswith("surprise"):
            awareness = "lying in wait" if self.stances[lead] == "ambush" else ""
            groups[lead] = replace(groups[lead], awareness=awareness)
        Prepare(self.name, tuple(groups)).play(game)
        near = edge == "none" and game.cup.throw(DieName("range")) <= CONTACT_PERCENT
        game.emit(Encountered(totals, lead, edge, *ranges_in(self.terrain), near))

    def _standing(self, game: Game, side: int) -> int:
        """The best Scan's QR and the worst Stealth's, added up. Lower is better."""
        total = STANCES.get(self.stances[side], 0)
        for ability, pick in (("Scan", max), ("Stealth", min)):
            tasks = (task_for(game, game.character(who), ability) for who in self.groups[side].who)
            task = pick(tasks, key=lambda each: odds_of(each, game.edition).sc)
            roll = game.roll(replace(task, secret=True), DieName(ability.lower(), nth=side))
            game.emit(Scouted(roll))
            total += roll.quality
        return total
