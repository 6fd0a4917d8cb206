"""Moving the turn marker: the one loop that every rule set's fights run on."""

from collections.abc import Collection
from typing import Any

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.fight import Combatant, Fight
from foresight_tui.campaign.order import acting, is_caught_out, is_down, members
from foresight_tui.campaign.scene import Owed
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.combat.field import in_play, member
from foresight_tui.commands.combat.initiative import Given, order_by_speed, roll_initiative
from foresight_tui.commands.combat.senses import recoveries_due, recovery_roll
from foresight_tui.commands.core.naming import take_character
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.words import Words
from foresight_tui.commands.passing_time import pass_time
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.pulses import TURN_SECONDS
from foresight_tui.rules.foresight.rounds import ROUND_SECONDS
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital

RECOVERING = "recovery"


def no_fight(campaign: Campaign) -> str:
    return "" if campaign.fight else "There is no fight on. `fight NAMES` starts one."


def not_begun(campaign: Campaign) -> str:
    if campaign.fight and not campaign.fight.round:
        return f"{campaign.fight.name} has not begun. `init` begins it."
    return no_fight(campaign)


def fight_data(campaign: Campaign) -> dict[str, Any]:
    fight, actor = campaign.fight, acting(campaign)
    return {
        "round": fight.round if fight else 0,
        "turn": actor and actor.name,
        "order": [who.name for _, who in members(campaign, fight)] if fight else [],
    }


def take_member(
    play: Play, words: Words, reserved: Collection[str] = ()
) -> tuple[Combatant, Character]:
    """The one named, or else whoever's turn it is."""
    named = None if words and words.left[0].keyword in reserved else take_character(play, words)
    character = named or acting(play)
    if character is None:
        raise Refusal("Who? It is nobody's turn, so start with a name.")
    return member(play, character), character


def round_seconds(campaign: Campaign, fight: Fight) -> int:
    if campaign.offers(Feature.FACTORS):
        return fight.seconds
    return fight.seconds or (TURN_SECONDS if campaign.offers(Feature.PULSES) else ROUND_SECONDS)


def begin(play: Play, given: Given) -> None:
    fight = play.change(in_play(play), round=1)
    for _, character in members(play, fight):
        if character.follows:
            play.change(character, follows=0)
    play.log(f"{fight.name} begins.", "A fight begins.", kind="fight")
    _order_round(play, given, rolls=True)
    start_if_ready(play)


def _order_round(play: Play, given: Given, rolls: bool) -> None:
    everyone = [combatant for combatant, _ in members(play, in_play(play))]
    if play.offers(Feature.PULSES):
        for combatant in everyone:
            if combatant.delay or combatant.intent:
                play.change(combatant, delay=0, intent="")
        order_by_speed(play)
    if play.offers(Feature.PULSES) or (rolls and play.offers(Feature.ROUNDS)):
        roll_initiative(play, [combatant.id for combatant in everyone], given)


def _awaits_initiative(play: Play) -> bool:
    return any(owed.fight == play.scene.fight for owed in play.all(Owed).values())


def start_if_ready(play: Play) -> None:
    """Give someone the turn, if the fight is on and nobody in it has it."""
    fight = play.fight
    if fight and fight.round and not _awaits_initiative(play):
        holder = play.all(Combatant).get(fight.turn)
        if holder is None or holder.out:
            advance(play)


def advance(play: Play) -> None:
    """To whoever is queued, or else to the first in order whom this round has not reached."""
    fight = play.change(in_play(play), turn=0)
    while fight.queue:
        queued = fight.queue[0]
        fight = play.change(fight, queue=fight.queue[1:])
        combatant = play.all(Combatant)[queued.combatant]
        if not is_down(play, combatant):
            return give_turn(play, combatant, fresh=not queued.interrupted)
    while any(not is_down(play, combatant) for combatant, _ in members(play, fight)):
        for id_ in fight.order:
            combatant = play.all(Combatant)[id_]
            if combatant.reached < fight.round:
                combatant = play.change(combatant, reached=fight.round)
                _end_effects(play, id_)
                if not is_down(play, combatant) and not is_caught_out(play, fight, combatant):
                    return _open_turn(play, combatant)
        fight = _new_round(play)
        if _awaits_initiative(play):
            return None
    return play.say("Everyone is down or gone, so nobody can act. `end` closes the fight.")


def give_turn(play: Play, combatant: Combatant, fresh: bool) -> None:
    play.change(in_play(play), turn=combatant.id)
    if fresh:
        play.change(combatant, actions=(), waiting=False, acted=0)
    character = play.characters[combatant.who]
    pulse = "pulse" if play.offers(Feature.PULSES) else "turn"
    play.say(f"{character.name}'s {pulse}{'' if fresh else ' goes on'}.")
    play.reply.focus = character.id


def _open_turn(play: Play, combatant: Combatant) -> None:
    play.change(in_play(play), place=combatant.id)
    give_turn(play, combatant, fresh=True)
    character = play.characters[combatant.who]
    if play.offers(Feature.PULSES):
        play.change(combatant, spent=0, held=(), moved=0)
    elif combatant.intent:
        play.change(combatant, intent="")
    for kind in recoveries_due(play, character) if play.offers(Feature.QUALITY) else ():
        if kind == character.senses:
            play.change(combatant, actions=(RECOVERING,))
        recovery_roll(play, character, kind)


def close_turn(play: Play) -> None:
    fight = in_play(play)
    combatant, character = play.all(Combatant).get(fight.turn), acting(play)
    if combatant and character:
        play.change(combatant, acted=fight.round)
        if (
            character.senses == "shaken"
            and RECOVERING not in combatant.actions
            and not is_down(play, combatant)
        ):
            recovery_roll(play, character, "shaken")


def _new_round(play: Play) -> Fight:
    fight = in_play(play)
    fight = play.change(fight, round=fight.round + 1)
    text = f"{capital(play.rules.round_word)} {fight.round}."
    play.log(text, text)
    pass_time(play, play.scene.clock + round_seconds(play, fight), stops=False)
    _order_round(play, {}, rolls=play.scene.house.initiative_every_round)
    return in_play(play)


def _end_effects(play: Play, anchor: int) -> None:
    fight = in_play(play)
    ended = [e for e in fight.effects if e.anchor == anchor and e.last_round <= fight.round]
    if ended:
        play.change(fight, effects=tuple(e for e in fight.effects if e not in ended))
    for effect in ended:
        bearer = play.characters.get(effect.who)
        play.log(f"{effect.name} ends{f' for {bearer.name}' if bearer else ''}.")


def remove_from_fights(play: Play, who: Collection[int]) -> None:
    for combatant in list(play.all(Combatant).values()):
        if combatant.who in who:
            play.change(combatant, out="left", waiting=False)
    play.drop_each(Owed, lambda owed: set(owed.whom) <= set(who))
    start_if_ready(play)
