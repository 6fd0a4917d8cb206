"""Parries, dodges and other reactions, in both editions."""

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ability_of, task_for
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import conditions
from foresight_tui.campaign.order import combatant_of, is_caught_out, is_down
from foresight_tui.campaign.scene import Blow
from foresight_tui.commands.combat import pulse
from foresight_tui.commands.core.composing import dress
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.rollers import take_ability
from foresight_tui.commands.core.words import Words
from foresight_tui.rules.foresight.quality import Quality, block
from foresight_tui.rules.foresight.rounds import REACTIONS, reaction_penalty
from foresight_tui.rules.foresight.task import Modifier, Task, odds_of
from foresight_tui.rules.ruleset import Feature

BAR_1986 = 3
OFF_BALANCE = -2


def usual_defence(play: Play, blow: Blow) -> str:
    """What the target of a melee attack does unless the GM says otherwise."""
    target = play.characters[blow.target]
    combatant = combatant_of(play, target.id)
    if target.machine or set(conditions(play, target)) - {"shaken"}:
        return ""
    if (
        combatant
        and play.fight
        and (is_down(play, combatant) or is_caught_out(play, play.fight, combatant))
    ):
        return ""
    if play.offers(Feature.ROUNDS):
        return max(
            ("parry", "dodge"),
            key=lambda kind: odds_of(task_for(play, target, REACTIONS[kind]), play.edition).sc,
        )
    usable = ("dodge",) if blow.behind else ("parry", "dodge")
    return next((kind for kind in usable if combatant and kind in combatant.held), "")


def reaction_task(play: Play, character: Character, ability: str) -> Task:
    combatant = combatant_of(play, character.id)
    made = combatant.reactions_in(play.fight.round) if combatant and play.fight else 0
    penalty = reaction_penalty(made, play.scene.house.first_reaction_free)
    return task_for(play, character, ability).plus(Modifier("reaction", penalty))


def count_reaction(play: Play, character: Character) -> None:
    if (combatant := combatant_of(play, character.id)) and play.fight:
        round_ = play.fight.round
        play.change(combatant, reacted=(round_, combatant.reactions_in(round_) + 1))


def defended(play: Play, blow: Blow, kind: str, words: Words) -> Blow:
    """The blow with its defence composed. `words` may name an ability and modifiers."""
    target = play.characters[blow.target]
    ability = take_ability(play, target, words) if words.phrases()[:1] != ["hard"] else ""
    if play.offers(Feature.ROUNDS):
        task = reaction_task(play, target, ability or REACTIONS[kind])
    else:
        task = _guard_1986(play, blow, kind, ability)
    task = dress(play, replace(task, secret=blow.secret), words)
    return replace(blow, defence=kind, guard=task)


def _guard_1986(play: Play, blow: Blow, kind: str, ability: str) -> Task:
    target = play.characters[blow.target]
    combatant = combatant_of(play, target.id)
    moved = bool(combatant and pulse.just_moved(combatant))
    modifiers = [Modifier("just moved", OFF_BALANCE * moved)]
    if kind == "dodge":
        usual = max(("Unarmed Combat", "AG"), key=lambda name: ability_of(play, target, name).score)
        modifiers.append(Modifier("from behind", OFF_BALANCE * blow.behind))
    else:
        arms = [each for each in target.weapons if each.blows or each.melee]
        arms.sort(key=lambda each: (each.name != (combatant and combatant.weapon), not each.melee))
        usual = "Melee Weapons" if arms else "Unarmed Combat"
        if arms:
            reach = "close" if blow.reach == "close" else "normal"
            modifiers.append(Modifier(arms[0].name, arms[0].blows.get(reach, (arms[0].pm, 0))[0]))
    return replace(task_for(play, target, ability or usual).plus(*modifiers), needs=BAR_1986)


def guard_against(play: Play, guard: Task, attack: Quality) -> Task:
    """In 1986 its EF gives away the attack's QR, so the players see only how it came out."""
    return guard if play.offers(Feature.ROUNDS) else replace(guard.at_ease(attack), veiled=True)


def through(play: Play, blow: Blow, defence: Quality) -> Blow | None:
    """What is left of a blow after its defence."""
    if play.offers(Feature.ROUNDS):
        quality = block(blow.quality, defence)
        return replace(blow, quality=quality) if quality else None
    if defence <= BAR_1986:
        return None
    if defence is Quality.BOTCH and blow.defence == "parry":
        return replace(blow, hit=replace(blow.hit, dc=blow.hit.dc + 1))
    return blow


def commit_defence(play: Play, blow: Blow) -> None:
    """A 1986 defence is spent before the attack is rolled, hit or miss."""
    target = play.characters[blow.target]
    play.say(*pulse.take(play, target, blow.defence))
    unarmed = blow.guard and blow.guard.ability == "Unarmed Combat" and blow.defence == "parry"
    if unarmed and not pulse.knows(target, "Defensive"):
        play.say(f"{target.name} lacks the Defensive field, which an unarmed parry needs.")
    if blow.behind and blow.defence == "parry":
        play.say("A blow from behind cannot be parried by the book.")
