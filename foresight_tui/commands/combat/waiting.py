"""The current edition's choices: acting, waiting, pre-empting and reacting."""

from foresight_tui.campaign.abilities import task_for
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import unfitness
from foresight_tui.campaign.fight import Combatant, Queued
from foresight_tui.campaign.order import acting, combatant_of
from foresight_tui.campaign.players import shows_numbers
from foresight_tui.commands.combat.defences import count_reaction, reaction_task
from foresight_tui.commands.combat.field import in_play, member
from foresight_tui.commands.combat.initiative import take_rollers
from foresight_tui.commands.combat.senses import UNABLE
from foresight_tui.commands.combat.turns import (
    advance,
    fight_data,
    give_turn,
    not_begun,
    take_member,
)
from foresight_tui.commands.core.composing import TASK_OPTIONS, dress
from foresight_tui.commands.core.naming import need_characters, or_default, take_character
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.rollers import take_ability
from foresight_tui.commands.core.rolling import outlook_of, report, throw
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.quality import build
from foresight_tui.rules.foresight.rounds import BOTH_ACTIONS, REACTIONS
from foresight_tui.rules.foresight.task import Modifier
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import listing

_IN_A_ROUND = {"needs": Feature.ROUNDS, "unavailable": not_begun, "shows": "combat"}


def use_action(play: Play, character: Character, action: str) -> str:
    """Count a primary or secondary action. Returns any warning."""
    combatant = combatant_of(play, character.id)
    if combatant is None or not in_play(play).round:
        return ""
    fight = in_play(play)
    if combatant.waiting:
        # Acting is what they were waiting to do.
        combatant = play.change(combatant, waiting=False, intent="", actions=(), acted=fight.round)
    stale = combatant.id != fight.turn and combatant.reached < fight.round
    taken = () if stale and combatant.acted != fight.round else combatant.actions
    play.change(combatant, actions=(*taken, action), **({"acted": fight.round} if stale else {}))
    if UNABLE in taken:
        return f"{character.name} failed the roll to act."
    if action in taken:
        return f"{character.name} has already taken a {action} action."
    if taken and character.senses == "shaken":
        return f"{character.name} is Shaken, and has only one action."
    return ""


@command(
    "act [WHO] [secondary] [TEXT]",
    "Count an action that is not an attack. For doing both, a roll can take −1 and −2.",
    keys=(Key("s", "other action", "combat", "{who} secondary ", firm=True),),
    keywords=tuple(BOTH_ACTIONS),
    **_IN_A_ROUND,
)
def act(play: Play, words: Words) -> None:
    action = words.flag(*BOTH_ACTIONS) or "primary"
    _, character = take_member(play, words)
    text = words.text()
    play.log(f"{character.name} · {action} action{': ' * bool(text)}{text}")
    play.say(use_action(play, character, action))


@command(
    "wait [WHO] [TRIGGER]",
    "Hold an action, until it is used or their declaration comes again.",
    "init",
    "wait teo anyone draws",
    keys=(Key("w", "wait", "combat", "{who} ", firm=True),),
    **_IN_A_ROUND,
)
def wait(play: Play, words: Words) -> None:
    # A trigger may well start with a name, so only someone who could wait is taken for the waiter.
    named = play.roster.matching(words.left[0].text) if words else []
    if len(named) == 1 and len(words.left[0].text) > 1 and combatant_of(play, named[0]):
        combatant, character = take_member(play, words)
    else:
        combatant, character = take_member(play, Words())
    trigger = words.text()
    play.change(combatant, waiting=True, intent=trigger, acted=0)
    public = f"{character.public_name} waits." * shows_numbers(character)
    play.log(f"{character.name} waits{f': {trigger}' * bool(trigger)}.", public, [character])
    play.say(unfitness(play, character))
    if in_play(play).turn == combatant.id:
        advance(play)
    play.data.update(fight_data(play))


def _steps_in(play: Play, character: Character) -> Combatant:
    combatant, fight = member(play, character), in_play(play)
    if not fight.turn:
        raise Refusal("Nobody is acting yet.")
    if combatant.id == fight.turn:
        raise Refusal(f"It is {character.name}'s turn already. Name someone who is waiting.")
    if not combatant.waiting:
        play.say(f"{character.name} was not waiting.")
    play.say(unfitness(play, character))
    queue = tuple(queued for queued in fight.queue if queued.combatant != combatant.id)
    play.change(fight, queue=queue)
    return play.change(combatant, waiting=False, intent="")


def _queue_after(play: Play, combatants: list[Combatant]) -> None:
    """Behind any others who follow this action, and ahead of whoever it cut in on."""
    queue = in_play(play).queue
    place = next((n for n, queued in enumerate(queue) if queued.interrupted), len(queue))
    added = (Queued(combatant.id, False) for combatant in combatants)
    play.change(in_play(play), queue=(*queue[:place], *added, *queue[place:]))


@command(
    "after WHO …",
    "A waiter goes just after the action under way.",
    "init ines=1",
    "wait teo",
    "after teo",
    keys=(Key("g", "go after", "combat", "{waiter}", enter=True),),
    **_IN_A_ROUND,
)
def after(play: Play, words: Words) -> None:
    everyone = need_characters(play, words)
    _queue_after(play, [_steps_in(play, character) for character in everyone])
    actor = acting(play)
    play.log(f"Just after {actor and actor.name}: {listing(each.name for each in everyone)}.")
    play.data.update(fight_data(play))


@command(
    "preempt WHO [MODIFIERS] [=DIE] [WHO …]",
    "A waiter rolls Coordination to go just before the action under way. Name rivals on one line.",
    "init ines=1",
    "wait teo",
    "preempt teo =12",
    keys=(Key("p", "pre-empt", "combat", "{waiter} "),),
    syntax="roll",
    previews=True,
    amends=True,
    **_IN_A_ROUND,
)
def preempt(play: Play, words: Words) -> None:
    given, actor = take_rollers(play, words), acting(play)
    if not given:
        raise Refusal("Who pre-empts? Name someone who is waiting.")
    tries = []
    for who, own in given.items():
        combatant, dice = _steps_in(play, play.characters[who]), own.dice()
        edge = Modifier(f"Initiative QR{combatant.quality}", build(combatant.quality or 5))
        tries.append(
            (
                combatant,
                dress(play, task_for(play, play.characters[who], "CO").plus(edge), own),
                dice,
            )
        )
    assert actor
    play.foresee(
        lambda: outlook_of(play, tries[-1][1], title=f"{tries[-1][1].name} pre-empts {actor.name}")
    )
    rolls = [(c, throw(play, task, typed=dice[-1] if dice else None)) for c, task, dice in tries]
    for combatant, roll in rolls:
        result = "goes first" if roll.success else "goes just after"
        told = f"pre-empts {actor.public_name}"
        report(
            play,
            roll,
            f"pre-empts {actor.name}",
            result,
            main=combatant is rolls[0][0],
            told=told,
            about=[actor],
        )
    rolls.sort(key=lambda each: (each[1].quality, -each[0].score))
    _queue_after(play, [combatant for combatant, roll in rolls if not roll.success])
    if quick := [combatant for combatant, roll in rolls if roll.success]:
        fight = in_play(play)
        rivals = (Queued(combatant.id, False) for combatant in quick[1:])
        play.change(fight, queue=(*rivals, Queued(fight.turn, True), *fight.queue))
        give_turn(play, quick[0], fresh=True)
    play.data.update(fight_data(play))


@command(
    "react [WHO] [parry | dodge | flinch | cover | ABILITY] [MODIFIERS] [=DIE]",
    "Roll a reaction: −2 for the first in a round, −4 for the second, and so on.",
    "init",
    "react teo dodge -1 =30",
    keys=(Key("r", "react", "combat", "{who} "),),
    syntax="roll",
    options=TASK_OPTIONS,
    keywords=tuple(REACTIONS),
    previews=True,
    amends=True,
    repeats=True,
    **_IN_A_ROUND,
)
def react(play: Play, words: Words) -> None:
    kind, die = words.flag(*REACTIONS), words.die()
    character = or_default(play, take_character(play, words), play.selected)
    member(play, character)
    ability = take_ability(play, character, words)
    kind = kind or ("reaction" if ability else "dodge")
    task = dress(play, reaction_task(play, character, ability or REACTIONS[kind]), words)
    play.foresee(
        lambda: outlook_of(play, task, title=f"{character.name} · {kind} ({task.ability})")
    )
    report(play, throw(play, task, typed=die), f"{kind} ({task.ability})", main=True)
    count_reaction(play, character)
    play.say(unfitness(play, character))
