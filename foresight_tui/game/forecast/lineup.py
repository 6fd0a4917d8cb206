"""From the fight in play to the states in which a forecast's fighters begin."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from msgspec.msgpack import encode
from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant, FirstCombatant, ForeSightCombatant
from foresight_tui.campaign.effects import in_force
from foresight_tui.campaign.fight import Effect, Fight
from foresight_tui.campaign.order import members
from foresight_tui.campaign.owed import Blow, Initiative, Owed, Pain, Recovery
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.attack import AttackOdds, weapons_for
from foresight_tui.game.combat.hit import Grade, Unwounded, strike
from foresight_tui.game.combat.pain import roll_pain, roll_recovery
from foresight_tui.game.combat.turn_order import round_seconds
from foresight_tui.game.edition import NOBODY
from foresight_tui.game.events import Foreseen
from foresight_tui.game.forecast.exchanges import Exchanges, State, Table, rank_number
from foresight_tui.game.forecast.fighter import DOWN_AT, LATER, MARK, ME, MOST_ROUNDS, Fighter
from foresight_tui.game.forecast.stage import Counting, Stage, every_way
from foresight_tui.rules.foresight.gear import Weapon

FOES_WEIGHED = 3  # kinds of foe, against which the best weapon is judged
# What a hit that leaves no wound is worth, in wound levels. Stuns wear off, and never add up.
_WORTH: dict[Grade, float] = {Unwounded.STUN: 0.4, Unwounded.GRAZE: 0.25}
_MOST_DRAWN = 1_000_000
ROUND_OPENS = -1
# The effects that end, by round and then by whom the order has come to.
Endings = dict[int, dict[int, list[int]]]


class Entrant(NamedTuple):
    character: Character
    side: int
    weapon: str  # their best
    start: Table[tuple[State, int]]  # with their rank in the present round
    draw: float  # settles ties, if it has been drawn


class Lineup(NamedTuple):
    entrants: list[Entrant]
    sides: list[int]
    targets: list[int]  # whom each has in their sights
    round: int
    first: list[int]  # those who act before the order resumes
    rest: set[int]  # those whom the order has yet to reach
    endings: Endings


def taking_part(campaign: Campaign, fight: Fight) -> list[tuple[Combatant, Character]]:
    """An unarmed machine is scenery."""
    return [(c, who) for c, who in members(campaign, fight) if who.weapons or not who.machine]


def _cutting_in(campaign: Campaign, fight: Fight) -> list[int]:
    """Whoever has the turn, and those who are queued or waiting, who now wait no longer."""
    everyone = map(campaign.all(Combatant).__getitem__, fight.order)
    waiting = (each.id for each in everyone if each.is_waiting and each.reached == fight.round)
    return [*dict.fromkeys((fight.turn, *(each.combatant for each in fight.queue), *waiting))]


def _lifted(exchanges: Exchanges, campaign: Campaign, id_: int) -> Fighter:
    """With nothing that tells one copy from another."""
    fight, tactics = campaign.fight, exchanges.tactics
    assert fight
    combatant = campaign.all(Combatant)[id_].of(ForeSightCombatant)
    character, acting = campaign.characters[combatant.who], id_ in _cutting_in(campaign, fight)
    now = min(fight.round, LATER)
    own = replace(combatant, id=ME, who=ME, side=0, draw=0, reached=now if acting else 0)
    own = replace(own, acted=0, target=MARK if own.target else 0)
    metres = tactics.range.metres or 0
    if isinstance(own, FirstCombatant):
        metres = 0 if own.previous in ("attack", "parry") else metres
        own = replace(own, metres=None, profile=(), sightings=())
        own = replace(own, aimed_at=MARK, target=MARK) if own.aimed_at else own
    anonymous = replace(character, id=ME, name="", alias="", kind="npc", template="", follows=0)
    effects = tuple(
        Effect("", ME, each.value, last_round=number, anchor=0)  # by which its ending finds it
        for number, each in enumerate(in_force(campaign))
        if each.who in (0, character.id) and each.value
    )
    return Fighter(
        replace(anonymous, about="", background="", notes="", imported={}, hidden=False),
        tactics.rounds_later(own, fight.round - now, now),
        replace(fight.sides[combatant.side], name=""),
        effects,
        now,
        acting,
        metres=metres,
    )


def _worth(exchanges: Exchanges, fighter: Fighter, weapon: Weapon, foe: Fighter) -> float:
    """The wound levels to expect of one attack, by the game's own live odds."""
    # How either of them happens to be placed just now will not last.
    own, other = (
        replace(exchanges.dummy, character=each.character.with_senses("clear"))
        for each in (fighter, foe)
    )
    stage = Stage(exchanges.setting.holding(own, other), exchanges.dice)
    stage.previewing = True
    gap = fighter.metres if exchanges.tactics.reaches(fighter, weapon, fighter.metres) else 0
    try:
        exchanges.tactics.attack(weapon, gap).play(stage)
    except Foreseen as foreseen:
        assert isinstance(foreseen.odds, AttackOdds)
        return sum(
            float(chance) * (min(grade, DOWN_AT) if grade > 0 else _WORTH.get(grade, 0))
            for grade, chance in foreseen.odds.outcomes.items()
        )
    return 0


def _best_first(
    exchanges: Exchanges, fighter: Fighter, foes: Sequence[Fighter]
) -> Counting[list[Weapon]]:
    campaign = exchanges.setting.empty
    known = weapons_for(campaign, fighter.character)
    worths: dict[str, float] = {}
    for weapon in (*fighter.character.weapons, campaign.book.weapons[0]):
        if weapon.name not in worths and exchanges.tactics.would_use(fighter.character, weapon):
            worths[weapon.name], pace = 0, exchanges.tactics.pace(weapon)
            for foe in foes:
                worths[weapon.name] += _worth(exchanges, fighter, weapon, foe) * pace
                yield
    return [known[name] for name in sorted(worths, key=worths.__getitem__, reverse=True)]


def _armed(
    exchanges: Exchanges, fighters: list[Fighter], sides: list[int]
) -> Counting[list[Fighter]]:
    states = []
    for fighter in fighters:
        states.append(exchanges.state(fighter))
        yield
    kinds = [encode(each.character) for each in fighters]
    arms: dict[tuple[bytes, int], list[Weapon]] = {}
    for side in dict.fromkeys(sides):
        facing = zip(kinds, states, sides, strict=True)
        foes = [*{k: s.fighter for k, s, other in facing if other != side and not s.down}.values()]
        sample = foes[:: -(-len(foes) // FOES_WEIGHED) or 1]
        for kind, fighter, own in zip(kinds, fighters, sides, strict=True):
            if own == side and (kind, side) not in arms:
                arms[kind, side] = yield from _best_first(exchanges, fighter, sample)
    brawling = {
        side
        for kind, state, side in zip(kinds, states, sides, strict=True)
        if not state.out and arms[kind, side][0].melee
    }
    return [
        replace(
            fighter,
            weapons=tuple(weapon.name for weapon in arms[kind, side]),
            wary=bool(brawling - {side}),
        )
        for kind, fighter, side in zip(kinds, fighters, sides, strict=True)
    ]


def _settling(
    exchanges: Exchanges, campaign: Campaign, combatant: Combatant, armed: Fighter, place: int
) -> Callable[[Stage], tuple[State, int]]:
    """Makes the rolls that the game is waiting for from this fighter's player."""
    waiting = [
        each for each in campaign.all(Owed).values() if each.fight in (0, campaign.scene.fight)
    ]
    unordered = any(isinstance(each.pending, Initiative) for each in waiting)

    def play(stage: Stage) -> tuple[State, int]:
        for owed in (each for each in waiting if combatant.who in each.whom):
            match owed.pending:
                case Initiative():
                    stage.turns.roll_initiative([combatant.id], NOBODY)
                case Blow() as blow:
                    strike(stage, blow)
                case Pain() as pain:
                    roll_pain(stage, owed.awaited[0], pain)
                case Recovery(kind):
                    roll_recovery(stage, owed.awaited[0], kind)
        fighter = _lifted(exchanges, stage, combatant.id)
        rank = rank_number(stage.turns.rank(stage.latest(combatant))[:-1]) if unordered else place
        return exchanges.state(replace(fighter, weapons=armed.weapons, wary=armed.wary)), rank

    return play


def _endings(exchanges: Exchanges, campaign: Campaign, everyone: list[Combatant]) -> Endings:
    stage = Stage(campaign, exchanges.dice)
    fight, places = stage.in_play, {each.id: place for place, each in enumerate(everyone)}
    now, endings = max(1, fight.round), Endings()
    for number, effect in enumerate(in_force(campaign)):
        if isinstance(effect, Effect):
            anchor = places.get(effect.anchor, ROUND_OPENS)
            passed = stage.get(Combatant, effect.anchor).reached == now
            due = max(effect.last_round, now + 1 if passed else now)
        else:
            seconds = effect.until - campaign.scene.clock
            anchor, due = ROUND_OPENS, now + ceil(seconds / round_seconds(stage, fight))
        if effect.value and due < now + MOST_ROUNDS:
            endings.setdefault(due, {}).setdefault(anchor, []).append(number)
    return endings


def line_up(exchanges: Exchanges, campaign: Campaign) -> Counting[Lineup]:
    fight = campaign.fight
    assert fight
    everyone = taking_part(campaign, fight)
    places = {combatant.id: place for place, (combatant, _) in enumerate(everyone)}
    whose = {character.id: place for place, (_, character) in enumerate(everyone)}
    lifted = []
    for id_ in places:
        lifted.append(_lifted(exchanges, campaign, id_))
        yield
    sides = [combatant.side for combatant, _ in everyone]
    fighters = yield from _armed(exchanges, lifted, sides)
    entrants, targets = [], []
    for place, ((combatant, character), fighter) in enumerate(zip(everyone, fighters, strict=True)):
        if fight.round:
            play = _settling(exchanges, campaign, combatant, fighter, place)
            start = exchanges.table((yield from every_way(campaign, exchanges.dice, play)))
        else:
            start = yield from exchanges.next_round(exchanges.state(fighter))
        aimed_at = combatant.aimed_at if isinstance(combatant, FirstCombatant) else 0
        draw = combatant.of(ForeSightCombatant).draw / _MOST_DRAWN
        targets.append(whose.get(aimed_at or combatant.target, -1))
        entrants.append(Entrant(character, combatant.side, fighter.weapons[0], start, draw))
        yield
    now = max(1, fight.round)
    rest = {places[each.id] for each, _ in everyone if each.reached < now}
    endings = _endings(exchanges, campaign, [combatant for combatant, _ in everyone])
    ahead = [places[id_] for id_ in _cutting_in(campaign, fight) if id_ in places]
    return Lineup(entrants, sides, targets, now, ahead, rest, endings)
