"""Setting fights up, pausing them and ending them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.fight import Fight, Side
from foresight_tui.campaign.owed import Owed
from foresight_tui.campaign.seen import Seen
from foresight_tui.campaign.state import Campaign, variant
from foresight_tui.campaign.track import Ride, Track
from foresight_tui.game.combat.turn_order import start_if_ready
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.game.secrets import clear_away
from foresight_tui.text import capital, matching


class Group(Struct, frozen=True, omit_defaults=True):
    who: tuple[int, ...]
    awareness: str = ""
    side: str = ""
    hidden: bool = False
    party: bool = False  # it was named as `party`


def side_index(game: Game, name: str) -> int:
    fight = game.in_play
    names = [side.name for side in fight.sides]
    if found := matching(name, names):
        return names.index(found[0])
    game.change(fight, sides=(*fight.sides, Side(capital(name))))
    return len(names)


def set_side(game: Game, index: int, **fields: object) -> None:
    sides = list(game.in_play.sides)
    sides[index] = replace(sides[index], **fields)
    game.change(game.in_play, sides=tuple(sides))


def enlist(game: Game, who: int, side: int, fight: Fight | None = None) -> Combatant:
    fight = fight or game.in_play
    combatant = game.put(variant(game.rules, Combatant)(game.new_id(Combatant), who, side))
    game.change(fight, order=(*fight.order, combatant.id))
    return combatant


def muster(game: Game, character: Character) -> None:
    """Someone has joined or left the party, and so each fight that is prepared for it."""
    for fight in [each for each in game.all(Fight).values() if not each.round]:
        side = next((n for n, each in enumerate(fight.sides) if each.party), None)
        own = [c for id_ in fight.order if (c := game.all(Combatant)[id_]).who == character.id]
        if own and own[0].side == side:
            game.change(own[0], out="left" if character.absent else "")
        elif side is not None and character.in_party and not own:
            enlist(game, character.id, side, fight)


def gather(game: Game, group: Group) -> None:
    for character in map(game.character, group.who):
        if group.hidden:
            game.change(character, hidden=True)


def with_sides(campaign: Campaign, groups: Sequence[Group]) -> list[Group]:
    """With no `vs`, the PCs are one side and everyone else the other."""

    def is_pc(who: int) -> bool:
        return campaign.characters[who].kind == "pc"

    if len(groups) == 1 and not groups[0].side:
        others = tuple(who for who in groups[0].who if not is_pc(who))
        pcs = Group(tuple(filter(is_pc, groups[0].who)), "" if others else groups[0].awareness)
        groups = [replace(pcs, party=groups[0].party), replace(groups[0], who=others, party=False)]
    named: list[Group] = []
    for number, group in enumerate((group for group in groups if group.who), 1):
        usual = "Party" if any(map(is_pc, group.who)) else "Foes"
        clash = any(capital(each.side) == usual for each in named)
        named.append(replace(group, side=group.side or (f"Side {number}" if clash else usual)))
    return named


class Prepare(Action, frozen=True):
    name: str
    groups: tuple[Group, ...]

    def play(self, game: Game) -> None:
        for group in self.groups:
            gather(game, group)
        if game.fight and game.fight.round:
            game.emit(Paused(game.fight.id, displaced=True))
        fight = game.put(variant(game.rules, Fight)(game.new_id(Fight), self.name))
        game.change(game.scene, fight=fight.id)
        enlisted = set()
        for group in with_sides(game, self.groups):
            side = side_index(game, group.side)
            set_side(game, side, awareness=group.awareness or "alert", party=group.party)
            for who in group.who:
                if who not in enlisted:
                    enlisted.add(enlist(game, who, side).who)


class Paused(Event, frozen=True):
    fight: int
    displaced: bool = False  # by another


class Pause(Action, frozen=True):
    def play(self, game: Game) -> None:
        game.emit(Paused(game.in_play.id))
        game.change(game.scene, fight=0)


class Resume(Action, frozen=True):
    fight: int

    def play(self, game: Game) -> None:
        game.change(game.scene, fight=game.get(Fight, self.fight).id)
        game.emit(self)
        start_if_ready(game)


class FightEnded(Event, frozen=True):
    extras: list[int]  # those about to be cleared away
    prisoners: list[int]  # extras who are kept for having surrendered


class EndFight(Action, frozen=True):
    keep: tuple[int, ...] = ()

    def play(self, game: Game) -> None:
        fight = game.in_play
        combatants = [game.all(Combatant)[id_] for id_ in fight.order]
        here = set(fight.order)
        elsewhere = {each.who for each in game.all(Combatant).values() if each.id not in here}
        given_up = (game.character(c.who) for c in combatants if c.out == "surrendered")
        prisoners = [each.id for each in given_up if each.template]
        keep = {*self.keep, *prisoners}
        rides = game.all(Ride).values()
        elsewhere |= {ride.vehicle for ride in rides if ride.fight != fight.id}
        vehicles = {ride.vehicle for ride in rides if ride.fight == fight.id}
        took_part = sorted(({c.who for c in combatants} | vehicles) - elsewhere - keep)
        extras = [c for who in took_part if (c := game.characters.get(who)) and c.template]
        game.emit(FightEnded([extra.id for extra in extras], prisoners))
        for kept in map(game.character, sorted(keep)):
            if kept.template and not (seen := game.all(Seen).get(kept.id, Seen(kept.id))).template:
                game.put(replace(seen, template=kept.template))
            game.change(kept, template="", follows=0)
        for record in (*combatants, fight):
            game.drop(record)
        game.drop_each(Track, lambda track: track.fight == fight.id)
        game.drop_each(Ride, lambda ride: ride.fight == fight.id)
        for extra in extras:
            clear_away(game, extra)
        game.change(game.scene, fight=0)
        game.drop_each(Owed, lambda owed: owed.fight == fight.id)
