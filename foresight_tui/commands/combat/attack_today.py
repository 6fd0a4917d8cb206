"""Attacks in the current edition."""

from msgspec.structs import replace

from foresight_tui.campaign.abilities import task_for
from foresight_tui.campaign.condition import unfitness
from foresight_tui.campaign.scene import Blow
from foresight_tui.commands.combat import engaging
from foresight_tui.commands.combat.blows import strike
from foresight_tui.commands.combat.waiting import use_action
from foresight_tui.commands.core.composing import dress
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.rollers import with_bare_score
from foresight_tui.commands.core.words import Words
from foresight_tui.commands.exertion import pushed, take_push
from foresight_tui.rules.foresight.damage import CALLED_SHOT
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.rounds import BOTH_ACTIONS, REACTIONS
from foresight_tui.rules.foresight.task import Modifier
from foresight_tui.rules.ruleset import Feature

_OWN = ("secondary", "both", "push", *engaging.ATTACK_KEYWORDS)


@command(
    "attack [WHO vs] TARGET [WEAPON] [MODIFIERS] [at=PLACE] [=DIE] [parry | dodge …]",
    "Attack, through defence, armour, wounds and pain. After a defence's name, modifiers and the "
    "die are the defender's.",
    "attack ines harbourmaster pistol -2range =12 location=5 pain=40",
    "attack teo vs ines fists dodge =70",
    needs=Feature.ROUNDS,
    keys=(engaging.ATTACK_KEY,),
    syntax="roll",
    options=(*engaging.ATTACK_OPTIONS, "push"),
    dice=engaging.ATTACK_DICE,
    keywords=(*_OWN, *REACTIONS),
    splits=tuple(REACTIONS),
    previews=True,
    amends=True,
    repeats=True,
)
def attack(play: Play, words: Words) -> None:
    action, push = words.flag("secondary") or "primary", take_push(play, words)
    engagement = engaging.engage(play, words, tuple(REACTIONS), _OWN)
    attacker, weapon = engagement.attacker, engagement.weapon
    hit = engaging.read_hit(words, engaging.hit_of(weapon))
    aimed_at, toughness = engaging.read_aim(words), engaging.read_toughness(words)
    task = with_bare_score(task_for(play, attacker, weapon.skill), engagement.bare).plus(
        Modifier(weapon.name, weapon.pm), Modifier("called shot", CALLED_SHOT * bool(aimed_at))
    )
    task = dress(play, task, words, {"both": BOTH_ACTIONS[action]})
    words.finish()
    blow = Blow(engagement.target.id, hit, Quality.BARE, attacker.id, aimed_at, secret=task.secret)
    blow = engaging.guarded(play, blow, engagement, weapon.melee)
    warnings = [unfitness(play, attacker), use_action(play, attacker, action)]
    with pushed(play, task, push) as task:
        roll = engaging.roll_attack(play, engagement, task, blow, warnings)
    if roll.success:
        play.data["wounds"] = strike(play, replace(blow, quality=roll.quality), toughness)
    play.say(*warnings)
