"""Who is in a fight, how aware they are, and whether the players can see them."""

from foresight_tui.campaign.combatant import Combatant, CurrentCombatant, Standing
from foresight_tui.campaign.order import combatant_of
from foresight_tui.game.combat.fights import Group, enlist, gather, set_side, side_index
from foresight_tui.game.combat.turn_order import member, start_if_ready
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game


class Join(Action, frozen=True):
    group: Group

    rolls = True

    def play(self, game: Game) -> None:
        group, fresh = self.group, []
        gather(game, group)
        foes = next((side.name for side in game.in_play.sides if side.name != "Party"), "Foes")
        for character in map(game.character, group.who):
            combatant = combatant_of(game, character.id)
            side = group.side or ("Party" if character.kind == "pc" else foes)
            if combatant is None:
                combatant = enlist(game, character.id, side_index(game, side))
                if group.awareness:
                    game.change(combatant, awareness=group.awareness)
                fresh.append(combatant.id)
            elif group.side:
                game.change(combatant, out="", side=side_index(game, side))
            else:
                game.change(combatant, out="")
        game.emit(self)
        if game.in_play.round and fresh:
            _slot_in(game, fresh)
        start_if_ready(game)


def _slot_in(game: Game, ids: list[int]) -> None:
    """A latecomer whose place in the order has gone by waits for the next round."""
    for id_ in ids:
        game.change(game.characters[game.all(Combatant)[id_].who], follows=0)
    game.turns.slot_in(ids)
    fight, combatants = game.in_play, game.all(Combatant)
    passed = max(
        (n for n, id_ in enumerate(fight.order) if combatants[id_].reached == fight.round),
        default=0,
    )
    for id_ in set(fight.order[:passed]) & set(ids):
        game.change(combatants[id_], reached=fight.round)


class Left(Event, frozen=True):
    who: int
    how: Standing


class Leave(Action, frozen=True):
    who: tuple[int, ...]
    how: Standing

    def play(self, game: Game) -> None:
        for who in self.who:
            combatant = game.change(member(game, who), out=self.how)
            if isinstance(combatant, CurrentCombatant):
                game.change(combatant, waiting=False)
            game.emit(Left(who, self.how))
        start_if_ready(game)


class SetAwareness(Action, frozen=True):
    """For some combatants, or else for a side."""

    who: tuple[int, ...] = ()
    side: int = 0
    awareness: str = ""
    bonus: int | None = None

    def play(self, game: Game) -> None:
        for who in self.who:
            game.change(member(game, who), awareness=self.awareness)
        if not self.who and self.awareness:
            set_side(game, self.side, awareness=self.awareness)
        if self.bonus is not None:
            set_side(game, self.side, bonus=self.bonus)
        game.emit(self)


class SightChanged(Event, frozen=True):
    who: tuple[int, ...]
    hidden: bool
    stepped_out: list[int]  # those who were hidden in a fight that is on


class SetHidden(Action, frozen=True):
    who: tuple[int, ...]
    hidden: bool

    def play(self, game: Game) -> None:
        order = game.fight.order if game.fight and game.fight.round and not self.hidden else ()
        fighting = {game.all(Combatant)[id_].who for id_ in order}
        stepped_out = [who for who in self.who if game.character(who).hidden and who in fighting]
        for who in self.who:
            game.change(game.characters[who], hidden=self.hidden)
        game.emit(SightChanged(self.who, self.hidden, stepped_out))
