"""Who may do what. The GM may do anything, and a seat only what is allowed here."""

from typing import Literal

from msgspec.structs import replace

from foresight_tui.campaign.chases import rivals_of, tracks_in_play
from foresight_tui.campaign.knowledge import in_sight, seen_turn
from foresight_tui.campaign.order import combatant_of
from foresight_tui.campaign.players_table import THEIR_DEFENCE
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import NO_DICE, Terms
from foresight_tui.game.answers import Answer
from foresight_tui.game.combat.attack import Attack, Overruled
from foresight_tui.game.combat.current.manoeuvre import Manoeuvre
from foresight_tui.game.combat.current.reactions import React
from foresight_tui.game.combat.current.waiting import Wait
from foresight_tui.game.combat.first.actions import Do, Hold, Reload, Unjam
from foresight_tui.game.combat.first.declarations import Declare
from foresight_tui.game.decisive.kudos import SpendKudo
from foresight_tui.game.decisive.rolls import Contest, Effort, RollFactors
from foresight_tui.game.first_aid import Aid
from foresight_tui.game.game import Action
from foresight_tui.game.plain_dice import RollDice
from foresight_tui.game.seats import StopAsking, Whisper, asked_of, openly_owed_by, roll_of
from foresight_tui.game.tasks import Attempt, RollTask
from foresight_tui.rules.decisive.factors import USUAL_ATTRIBUTE
from foresight_tui.rules.foresight import first_aid
from foresight_tui.rules.foresight.current.tracks import ON_FOOT, WRESTLING

# Keys of the table in wording/seats.py.
type Objection = Literal[
    "", "not theirs", "the GM's", "overrules", "typed", "another's die", "not their turn",
    "not in sight", "not carried", "not asked", "one factor", "too late",
]  # fmt: skip
_OWN_DICE = {"main", "die", "location", "toughness", "fumble"}


def objection(campaign: Campaign, action: Action) -> Objection:
    """It depends on nothing that is secret from that player."""
    if not action.by:
        return ""
    if action.typed and not campaign.scene.house.typed_dice:
        return "typed"
    if action.asked:
        wanted = map(roll_of, asked_of(campaign, action.by))
        bare = replace(action, by=0, typed=False, asked=False, dice=NO_DICE)
        return _to_dice(action) if any(bare == each for each in wanted) else "not asked"
    return _to_action(campaign, action, action.by) or _to_dice(action)


def _to_action(campaign: Campaign, action: Action, who: int) -> Objection:
    match action:
        case RollTask(attempt):
            overrules = attempt.bare or action.result_name
            return _unless(attempt.who == who, "not theirs") or _to_terms(attempt.terms, overrules)
        case Attack():
            return _unless(action.attacker == who, "not theirs") or _to_attack(campaign, action)
        case Contest([own, theirs], attack=True):
            left_to_them = theirs == Effort(theirs.who, THEIR_DEFENCE)
            return (
                _to_effort(own, who)
                or _to_striking(campaign, who, theirs.who)
                or _unless(left_to_them, "overrules")
                or _unless(not own.fixed, "one factor")
            )
        case Contest():
            return "the GM's"
        case RollFactors([effort]):
            return _to_effort(effort, who)
        case React():
            return _unless(action.who == who, "not theirs") or _to_terms(action.terms)
        case Wait() | Hold():
            return _unless(action.who == who, "not theirs") or _to_turn(campaign, who)
        case Do():
            marks = {deed.target for deed in action.deeds if deed.target}
            return (
                _unless(action.who == who, "not theirs")
                or _to_turn(campaign, who)
                or _unless(marks <= _seen(campaign), "not in sight")
            )
        case Reload():
            return _unless(action.who == who, "not theirs") or _to_taking_time(campaign, who)
        case Unjam():
            return (
                _unless(action.who == who, "not theirs")
                or _to_taking_time(campaign, who)
                or _to_terms(action.terms, action.ability not in ("", "Repair"))
            )
        case Declare():
            return _unless([*action.draws] == [who], "not theirs") or _to_declaring(campaign, who)
        case Aid():
            return _unless(action.medic == who, "not theirs") or _to_aid(campaign, action)
        case Manoeuvre(mover):
            return _unless(mover.who == who, "not theirs") or _to_manoeuvre(campaign, action)
        case Answer():
            return _to_answer(campaign, action, who)
        case StopAsking(asks, answered=True):
            return _unless(set(asks) <= {ask.id for ask in asked_of(campaign, who)}, "not asked")
        case RollDice():
            return _unless(not action.secret, "overrules")
        case SpendKudo():
            return _unless(action.who == who, "not theirs")
        case Whisper():
            return _unless(action.who == (who,), "not theirs")
    return "the GM's"


def _unless(allowed: object, otherwise: Objection) -> Objection:
    return "" if allowed else otherwise


def _to_dice(action: Action) -> Objection:
    dice, who = action.dice, action.by
    own_names = _OWN_DICE | {"pain"} if isinstance(action, Answer) else _OWN_DICE
    # A Decisive Factor die has no owner but its place in the roll.
    theirs = (die.who != who if die.who else die.nth for die, _ in dice.faces)
    return _unless(dice.typed.keys() <= own_names and not any(theirs), "another's die")


def _to_terms(terms: Terms, overrules: object = None) -> Objection:
    """A player claims modifiers. Switching one off, and secrecy, are the GM's."""
    overrules = overrules or terms.off or terms.earlier or terms.domain or terms.secret
    return _unless(not overrules, "overrules")


def _to_effort(effort: Effort, who: int) -> Objection:
    attribute, skill = effort.pairing.attribute, effort.pairing.skill
    # Either may be left out, and then has its usual value.
    own_numbers = (attribute.name or attribute.value == USUAL_ATTRIBUTE) and (
        skill.name or not skill.value
    )
    bare = not (own_numbers and (attribute.name or skill.name))
    overrules = effort.secret is not None or effort.reroll or bare
    return _unless(effort.who == who, "not theirs") or _unless(not overrules, "overrules")


def _to_turn(campaign: Campaign, who: int) -> Objection:
    """By the marker that the players see, which says nothing of anyone hidden who is acting."""
    combatant = combatant_of(campaign, who)
    return _unless(combatant and combatant.id == seen_turn(campaign), "not their turn")


def _seen(campaign: Campaign) -> set[int]:
    return {character.id for _, character in in_sight(campaign)}


def _to_taking_time(campaign: Campaign, who: int) -> Objection:
    """It takes their turn in a fight, and can be done at any time outside one."""
    return _to_turn(campaign, who) if who in _seen(campaign) else ""


def _to_declaring(campaign: Campaign, who: int) -> Objection:
    combatant, fight = combatant_of(campaign, who), campaign.fight
    if not (fight and combatant and who in _seen(campaign)):
        return "not their turn"
    return _unless(combatant.acted < fight.round, "too late")


def _to_aid(campaign: Campaign, aid: Aid) -> Objection:
    patients = {pc.id for pc in campaign.party if not pc.hidden} | _seen(campaign) | {aid.by}
    return (
        _unless(aid.patient in patients, "not in sight")
        or _to_taking_time(campaign, aid.by)
        or _to_terms(aid.terms, aid.bare or aid.ability != first_aid.ABILITY)
    )


def _to_manoeuvre(campaign: Campaign, action: Manoeuvre) -> Objection:
    mover, rival = action.mover, action.rival
    theirs = (
        track
        for track in tracks_in_play(campaign, "chase" if action.track else "grapple")
        if (track.id == action.track if action.track else track.told)
    )
    facing = any(rival.who in rivals_of(campaign, track, mover.who) for track in theirs)
    left_to_them = rival == Attempt(rival.who, ON_FOOT if action.track else WRESTLING)
    return (
        _to_striking(campaign, mover.who, rival.who)
        or _unless(facing, "the GM's")
        or _to_terms(mover.terms, mover.bare or not left_to_them)
    )


def _to_striking(campaign: Campaign, who: int, target: int) -> Objection:
    return _to_turn(campaign, who) or _unless(target in _seen(campaign), "not in sight")


def _to_attack(campaign: Campaign, attack: Attack) -> Objection:
    stock = (weapon for weapon in campaign.book.weapons if weapon.skill == "Unarmed Combat")
    at_hand = (*campaign.characters[attack.by].weapons, campaign.book.weapons[0], *stock)
    overrules = attack.bare or attack.defence or attack.toughness or attack.overruled != Overruled()
    return (
        _to_striking(campaign, attack.by, attack.target)
        or _unless(attack.weapon in (weapon.name for weapon in at_hand), "not carried")
        or _to_terms(attack.terms, overrules or attack.terms.secret is not None)
    )


def _to_answer(campaign: Campaign, answer: Answer, who: int) -> Objection:
    if any(each != who for each in (*answer.named.who, *(die.who for die in answer.awaited))):
        return "not theirs"
    if not any(
        each.origin == answer.origin and answer.awaited[0] in each.awaited
        for each in openly_owed_by(campaign, who)
    ):
        return "not asked"
    claimed = [terms for _, terms in answer.dice.terms]
    claimed += [answer.defence.terms] if answer.defence else []
    return next(filter(None, map(_to_terms, claimed)), "")
