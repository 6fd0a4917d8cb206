"""Shots and blows in the 1986 edition."""

import re
from fractions import Fraction
from itertools import cycle

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign import values
from foresight_tui.campaign.abilities import ability_of, bare_task, task_for
from foresight_tui.campaign.character import Character, put_named
from foresight_tui.campaign.condition import conditions, unarmed_dc
from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.order import combatant_of
from foresight_tui.campaign.scene import Blow
from foresight_tui.commands.combat import engaging, pulse
from foresight_tui.commands.combat.blows import land, strike
from foresight_tui.commands.combat.defences import commit_defence
from foresight_tui.commands.combat.engaging import Engagement
from foresight_tui.commands.core.composing import dress
from foresight_tui.commands.core.naming import named_character
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.rolling import report, throw
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight import fire
from foresight_tui.rules.foresight.damage import CALLED_SHOT, Hit
from foresight_tui.rules.foresight.gear import MELEE_RANGES, Weapon
from foresight_tui.rules.foresight.quality import Quality, random_quality
from foresight_tui.rules.foresight.task import Modifier, Roll, Task, chances_of
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import count, figure, percent

FIRE = {name: value for group in fire.FIRE_MODIFIERS.values() for name, value in group.items()}
MELEE = {name: value for group in fire.MELEE_MODIFIERS.values() for name, value in group.items()}
MELEE = {**dict.fromkeys(fire.MELEE_DC, 0), "lethal": fire.LETHAL_PM, **MELEE}
_OWN = ("burst", "aimed", "club", "thrown", *MELEE_RANGES, *engaging.ATTACK_KEYWORDS)
_RESERVED = (*_OWN, *(name.split()[0] for name in (*FIRE, *MELEE)))
_METRES = re.compile(r"([0-9]+)m")
_NOBODY = Combatant(0, 0)


class Swing(Struct):
    """An attack, worked out and ready for its die."""

    task: Task
    dc: int
    action: str
    rounds: int = 0
    hexes: int = 0  # set for area fire
    recoil: int = 0
    jam: int = 0
    reach: str = "normal"


@command(
    "attack [WHO vs] TARGET [WEAPON] [30m] [burst] [area=N] [MODIFIERS] [at=PLACE] [=DIE] [parry | dodge …]",
    "Shoot or strike, through defence, location, armour, wounds and pain. Aim, bead, recoil and "
    "posture carry over by themselves.",
    "attack ines harbourmaster pistol 10m half cover =40 location=10",
    "attack teo vs ines fist close powerful",
    needs=Feature.PULSES,
    keys=(engaging.ATTACK_KEY,),
    syntax="roll",
    options=(*engaging.ATTACK_OPTIONS, "area", "also"),
    dice={**engaging.ATTACK_DICE, "random": 10, "fumble": 100, "extra": 100},
    keywords=(*_OWN, "parry", "dodge"),
    modifiers={**FIRE, **{name: MELEE[name] for name in MELEE if name not in FIRE}},
    splits=("parry", "dodge"),
    previews=True,
    amends=True,
    repeats=True,
)
def attack(play: Play, words: Words) -> None:
    metres = _take_metres(words)
    engagement = engaging.engage(play, words, ("parry", "dodge"), _RESERVED)
    attacker, target, weapon = engagement.attacker, engagement.target, engagement.weapon
    overruled = Words(
        words.take(lambda w: w.key in ("dc", "type", "pierce") or w.keyword == "stun")
    )
    aimed_at, toughness = engaging.read_aim(words), engaging.read_toughness(words)
    others = [named_character(play, n) for n in values.items(words.option("also") or "")]
    use = words.flag("club", "thrown")
    melee = use == "club" or (weapon.melee and use != "thrown")
    if melee:
        swing = _blow(play, engagement, words, aimed_at)
    else:
        swing = _shot(play, engagement, words, aimed_at, metres, [target, *others])
    words.finish()
    usual = (
        Hit(swing.dc, "melee")
        if use == "club"
        else Hit(swing.dc, weapon.type, weapon.piercing, weapon.stun)
    )
    behind = any(modifier.name == "behind" for modifier in swing.task.modifiers)
    blow = Blow(target.id, engaging.read_hit(overruled, usual), Quality.BARE, attacker.id, aimed_at)
    blow = replace(blow, reach=swing.reach, behind=behind, secret=swing.task.secret)
    blow = engaging.guarded(play, blow, engagement, melee)
    warnings = [*_weapon_warnings(weapon, swing), *pulse.take(play, attacker, swing.action)]
    odds = _area_odds(play, swing) if swing.hexes and play.previewing else ""
    roll = engaging.roll_attack(play, engagement, swing.task, blow, warnings, odds)
    if blow.guard:
        commit_defence(play, blow)
    if not melee:
        _after_shot(play, engagement, swing, roll)
    elif any(modifier.name == "powerful" for modifier in swing.task.modifiers):
        pulse.tire(play, attacker, 2)
    if swing.hexes and roll.success:
        play.data["wounds"] = _area_fire(play, blow, swing, roll, [target, *others], toughness)
    elif roll.success:
        dealt = strike(play, replace(blow, quality=roll.quality), toughness)
        if weapon.double and not melee:
            dealt += _stray_hit(play, blow, target, toughness)
        play.data["wounds"] = dealt
    elif roll.quality is Quality.BOTCH:
        _fumble(play, attacker, swing.task, melee)
    play.say(*warnings)


def _take_metres(words: Words) -> int | None:
    """The `5m` of `moved 5m` is part of that modifier's name."""
    after_moved = {
        id(b) for a, b in zip(words.left, words.left[1:], strict=False) if a.keyword == "moved"
    }
    typed = words.take(lambda word: _METRES.fullmatch(word.keyword) and id(word) not in after_moved)
    return values.whole("A distance", typed[-1].text[:-1], 0, 99_999) if typed else None


def _named(table: dict[str, int], *names: object) -> list[Modifier]:
    return [
        Modifier(name, table[name]) for name in names if isinstance(name, str) and name in table
    ]


def _tidied(task: Task, worst_only: tuple[str, ...] = ()) -> Task:
    """A table's modifier counts once, though the GM names what we had already added."""
    modifiers = [
        modifier
        for index, modifier in enumerate(task.modifiers)
        if modifier.name not in (*FIRE, *MELEE) or modifier not in task.modifiers[:index]
    ]
    rivals = sorted(
        (m for m in modifiers if m.name in worst_only and m.name not in task.off),
        key=lambda m: m.value,
    )
    return replace(task, modifiers=tuple(m for m in modifiers if m not in rivals[1:]))


def _blow(play: Play, engagement: Engagement, words: Words, aimed_at: str) -> Swing:
    attacker, weapon = engagement.attacker, engagement.weapon
    own = engagement.combatant or _NOBODY
    theirs = combatant_of(play, engagement.target.id) or _NOBODY
    reach = words.flag(*MELEE_RANGES) or (
        "normal" if "normal" in weapon.blows else next(iter(weapon.blows), "normal")
    )
    if weapon.blows and reach not in weapon.blows:
        raise Refusal(f"{weapon.name} has no numbers for {reach} range. `weapon` can give it some.")
    pm, dc = weapon.blows.get(reach, (weapon.pm, weapon.dc) if weapon.melee else (0, 0))
    task = task_for(play, attacker, weapon.skill if weapon.melee else "Melee Weapons")
    helpless = set(conditions(play, engagement.target)) - {"stunned"}
    task = engaging.with_bare_score(task, engagement.bare).plus(
        Modifier(weapon.name, pm),
        Modifier("specific blow", CALLED_SHOT * bool(aimed_at)),
        *_named(
            MELEE, own.previous in ("move", "turn") and "just moved", f"attacker {own.posture}"
        ),
        *_named(MELEE, theirs.posture, helpless and "defenceless"),
    )
    task = _tidied(dress(play, task, words, MELEE), ("defenceless", "behind"))
    dc += sum(fire.MELEE_DC.get(m.name, 0) for m in task.modifiers if m.name not in task.off)
    return Swing(task, unarmed_dc(play, attacker) + dc, "attack", reach=reach)


def _shot(
    play: Play,
    engagement: Engagement,
    words: Words,
    aimed_at: str,
    metres: int | None,
    targets: list[Character],
) -> Swing:
    attacker, weapon = engagement.attacker, engagement.weapon
    own = engagement.combatant or _NOBODY
    hexes = words.number("area", 1) or 0
    swing = Swing(Task(0, 0), weapon.dc, "fire", 1, hexes, weapon.recoil, weapon.jam)
    if words.flag("burst") or hexes:
        if not (burst := weapon.burst):
            raise Refusal(f"{weapon.name} cannot fire bursts.")
        if hexes > burst.rounds:
            raise Refusal(f"{weapon.name} covers at most {burst.rounds} hexes.")
        dc = weapon.dc if hexes else burst.dc
        swing = Swing(swing.task, dc, "burst", burst.rounds, hexes, burst.recoil, burst.jam)
    task = task_for(play, attacker, weapon.skill)
    if weapon.melee:
        task = min(task_for(play, attacker, "Throwing"), task, key=lambda each: each.score)
        swing.dc += unarmed_dc(play, attacker)
    same = engagement.same_mark
    follows_shot = own.previous in ("fire", "burst")
    sighted = own.previous in ("aim", "bead") and own.aimed_at in (0, engagement.target.id)
    aimed = words.flag("aimed") or hexes or sighted or (follows_shot and same and own.aimed_at)
    one_hand = "one hand" in str(words).lower()
    metres = own.metres if metres is None and same else metres
    ranged, closer = fire.at_range(weapon, metres, one_hand) if metres is not None else ([], 0)
    if engagement.combatant:
        play.change(own, metres=metres)
    task = engaging.with_bare_score(task, engagement.bare).plus(
        Modifier(weapon.name, weapon.pm),
        *ranged,
        *_named(FIRE, not aimed and "unaimed", own.unsteady and "unsteady"),
        *_named(FIRE, sighted and own.previous == "bead" and not one_hand and "bead"),
        *_named(FIRE, own.posture == "prone" and "braced", *_profile(play, targets)),
        Modifier("recoil", -own.recoil * follows_shot),
        Modifier("specific shot", CALLED_SHOT * bool(aimed_at)),
        Modifier(f"area of {hexes}", 1 - hexes if hexes else 0),
    )
    swing.task = _tidied(
        dress(play, task, words, FIRE), tuple(fire.FIRE_MODIFIERS["Target's motion"])
    )
    swing.dc += closer
    return swing


def _profile(play: Play, targets: list[Character]) -> list[str]:
    """How the hardest of the targets moves and stands."""
    motions, postures = [], []
    for target in targets:
        theirs = combatant_of(play, target.id) or _NOBODY
        moving = "evading" if "evade" in theirs.actions else fire.motion(theirs.moved)
        motions.append("immobile" if conditions(play, target) else moving)
        postures.append(str(theirs.posture))
    return [min(names, key=lambda name: FIRE.get(name, 0)) for names in (motions, postures)]


def _weapon_warnings(weapon: Weapon, swing: Swing) -> list[str]:
    if not swing.rounds:
        return []
    left = max(0, weapon.ammo - weapon.fired)
    short = [f"{weapon.name} has {count(left, 'round')} left."] * (
        weapon.ammo > 0 and left < swing.rounds
    )
    return short + [f"{weapon.name} is jammed."] * weapon.jammed


def _after_shot(play: Play, engagement: Engagement, swing: Swing, roll: Roll) -> None:
    attacker, weapon = play.characters[engagement.attacker.id], engagement.weapon
    jammed = fire.jams(roll.die, swing.jam)
    used = replace(
        weapon, fired=min(weapon.ammo, weapon.fired + swing.rounds), jammed=weapon.jammed or jammed
    )
    if used != weapon:
        play.change(attacker, weapons=put_named(attacker.weapons, used))
    if jammed:
        play.log(f"{attacker.name}'s {weapon.name} jams.")
    if engagement.combatant:
        unaimed = (
            Modifier("unaimed", FIRE["unaimed"]) in swing.task.modifiers
            and "unaimed" not in swing.task.off
        )
        aimed_at = engagement.target.id if roll.success or not unaimed else 0
        play.change(engagement.combatant, recoil=swing.recoil, aimed_at=aimed_at)


def _area_odds(play: Play, swing: Swing) -> str:
    chances: dict[Fraction, Fraction] = {}
    for quality, chance in reversed(chances_of(swing.task, play.edition).items()):
        hits = fire.area_hits(swing.rounds, quality)
        chances[hits] = chances.get(hits, Fraction(0)) + chance
    return "  ".join(
        f"{f'{figure(n)} hits' if n else 'miss'} {percent(c)}" for n, c in chances.items()
    )


def _area_fire(
    play: Play, blow: Blow, swing: Swing, roll: Roll, targets: list[Character], toughness: str
) -> int:
    """Who is hit is the GM's to say, so the hits go round those named."""
    hits, part = divmod(fire.area_hits(swing.rounds, roll.quality), 1)
    hits += bool(part) and play.dice.throw("extra") <= part * 100
    play.log(f"The burst makes {count(hits, 'hit')}.")
    play.data["hits"] = hits
    return sum(
        _stray_hit(play, blow, target, toughness) for target, _ in zip(cycle(targets), range(hits))
    )


def _stray_hit(play: Play, blow: Blow, target: Character, toughness: str) -> int:
    quality = random_quality(play.dice.throw("random", 10))
    return land(play, replace(blow, target=target.id, quality=quality, aimed_at=""), toughness)


def _fumble(play: Play, attacker: Character, attempt: Task, melee: bool) -> None:
    if not melee:
        return play.say("The shot hits the wrong thing, or wrecks the weapon.")
    task = bare_task(play, attacker, ability_of(play, attacker, attempt.ability))
    roll = throw(play, replace(task, secret=attempt.secret), "fumble")
    return report(play, roll, "fumble", fire.FUMBLES.get(roll.quality, "keeps hold"))
