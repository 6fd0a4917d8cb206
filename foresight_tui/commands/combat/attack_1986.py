"""The 1986 attack: its line, its roll, and what follows a hit, a jam or a fumble."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle, islice, pairwise

from msgspec.structs import replace

from foresight_tui.campaign import values
from foresight_tui.campaign.character import Character, put_named
from foresight_tui.campaign.players import shows_numbers
from foresight_tui.campaign.scene import Blow
from foresight_tui.commands.combat import engaging, pulse
from foresight_tui.commands.combat.blows import land, strike
from foresight_tui.commands.combat.defences import commit_defence
from foresight_tui.commands.combat.engaging import Engagement
from foresight_tui.commands.combat.swings import Swing, counts, work_out_blow, work_out_shot
from foresight_tui.commands.core.naming import named_character
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.rolling import report, throw
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight import fire
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.fire import FIRE, MELEE
from foresight_tui.rules.foresight.gear import MELEE_RANGES, Weapon
from foresight_tui.rules.foresight.quality import Quality, random_quality
from foresight_tui.rules.foresight.task import Roll, Task, chances_of
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import count, figure, percent

_OWN = ("burst", "aimed", "club", "thrown", *MELEE_RANGES, *engaging.ATTACK_KEYWORDS)
_RESERVED = (*_OWN, *(name.split()[0] for name in (*FIRE, *MELEE)))
_DEFENCES = ("parry", "dodge")
_METRES = re.compile(r"([0-9]+)m")


@command(
    "attack [WHO vs] TARGET [WEAPON] [30m] [burst] [area=N] [MODIFIERS] [at=PLACE] [=DIE] "
    "[parry | dodge …]",
    "Shoot or strike, through defence, location, armour, wounds and pain. Aim, bead, recoil and "
    "posture carry over by themselves.",
    "attack ines harbourmaster pistol 10m half cover =40 location=10",
    "attack teo vs ines fist close powerful",
    needs=Feature.PULSES,
    keys=(engaging.ATTACK_KEY,),
    syntax="roll",
    options=(*engaging.ATTACK_OPTIONS, "area", "also"),
    dice={**engaging.ATTACK_DICE, "random": 10, "fumble": 100, "extra": 100},
    keywords=(*_OWN, *_DEFENCES),
    modifiers={**FIRE, **{name: MELEE[name] for name in MELEE if name not in FIRE}},
    splits=_DEFENCES,
    previews=True,
    amends=True,
    repeats=True,
)
def attack(play: Play, words: Words) -> None:
    metres = _take_metres(words)
    said = {word.keyword for word in words.left}
    shooting = "burst" in said or (bool(metres) and "thrown" not in said)
    engagement = engaging.engage(play, words, _DEFENCES, _RESERVED, shooting)
    attacker, target, weapon = engagement.attacker, engagement.target, engagement.weapon
    overruled = Words(
        words.take(lambda w: w.key in ("dc", "type", "pierce") or w.keyword == "stun")
    )
    aimed_at, toughness = engaging.read_aim(words), engaging.read_toughness(words)
    others = [named_character(play, name) for name in values.items(words.option("also") or "")]
    targets, melee = [target, *others], _is_blow(weapon, words, metres)
    if melee:
        swing = work_out_blow(play, engagement, words, aimed_at)
    else:
        swing = work_out_shot(play, engagement, words, aimed_at, metres, targets)
    words.finish()
    if others and not swing.hexes:
        raise Refusal("also= names the other targets of area fire. Add area=N.")

    hit = replace(engaging.hit_of(weapon), dc=swing.dc)
    if melee and not weapon.melee:
        hit = Hit(swing.dc, "melee")
    blow = Blow(target.id, engaging.read_hit(overruled, hit), Quality.BARE, attacker.id, aimed_at)
    blow = replace(
        blow, reach=swing.reach, behind=counts(swing.task, "behind"), secret=swing.task.secret
    )
    blow = engaging.guarded(play, blow, engagement, melee)
    warnings = [*_warnings(engagement, swing, blow), *_pay(play, engagement, swing)]
    odds = _area_odds(play, swing) if swing.hexes and play.previewing else ""
    shown = [*warnings, *_reminders(weapon, swing, metres)]
    roll = engaging.roll_attack(play, engagement, swing.task, blow, shown, odds)

    if blow.guard:
        commit_defence(play, blow)
    if not melee:
        _after_shot(play, engagement, swing, roll)
    if roll.success and swing.hexes:
        play.data["wounds"] = _area_fire(play, blow, swing, roll, targets, toughness)
    elif roll.success:
        dealt = strike(play, replace(blow, quality=roll.quality), toughness)
        if weapon.double and not melee:
            dealt += _stray_hit(play, blow, target, toughness)
        play.data["wounds"] = dealt
    elif roll.quality is Quality.BOTCH and melee:
        _fumble(play, swing.task)
    elif roll.quality is Quality.BOTCH:
        play.say("The shot hits the wrong thing, or wrecks the weapon.")
    play.say(*warnings)


def _take_metres(words: Words) -> int | None:
    """The `5m` of `moved 5m` is part of that modifier's name."""
    after_moved = {id(b) for a, b in pairwise(words.left) if a.keyword == "moved"}
    typed = words.take(lambda word: _METRES.fullmatch(word.keyword) and id(word) not in after_moved)
    return values.whole("A distance", typed[-1].text[:-1], 0, 99_999) if typed else None


def _is_blow(weapon: Weapon, words: Words, metres: int | None) -> bool:
    use = words.flag("club", "thrown")
    if use == "thrown" and (not weapon.melee or weapon.skill == "Unarmed Combat"):
        raise Refusal(f"`thrown` is for a melee weapon, which {weapon.name} is not.")
    melee = use == "club" or (weapon.melee and use != "thrown")
    if melee and metres and metres > fire.POINT_BLANK:
        raise Refusal(
            f"A blow with {weapon.name} cannot reach {metres} m. Name a gun, or add `thrown`."
        )
    return melee


def _pay(play: Play, engagement: Engagement, swing: Swing) -> list[str]:
    attacker = engagement.attacker
    if swing.rounds:
        return pulse.take(play, attacker, swing.action)
    if counts(swing.task, "powerful"):
        pulse.tire(play, attacker, fire.POWERFUL_FATIGUE)
    warnings = pulse.take(play, attacker, swing.action)
    return warnings + pulse.wield(play, attacker, engagement.weapon)


def _warnings(engagement: Engagement, swing: Swing, blow: Blow) -> Iterator[str]:
    attacker, weapon = engagement.attacker, engagement.weapon
    if counts(swing.task, "lethal") and not pulse.knows(attacker, "Lethal"):
        yield f"{attacker.name} lacks the Lethal field."
    if not swing.rounds:
        return
    left = max(0, weapon.ammo - weapon.fired)
    if weapon.ammo and left < swing.rounds:
        yield f"{weapon.name} has {count(left, 'round')} left."
    if weapon.jammed:
        yield f"{weapon.name} is jammed."
    if blow.guard:
        yield f"By the book, there is no {blow.defence} against a shot."


def _reminders(weapon: Weapon, swing: Swing, typed_metres: int | None) -> Iterator[str]:
    """What the odds on show take for granted."""
    if swing.rounds and swing.metres is None:
        yield "No distance is given, so range counts for nothing. Add one, such as 10m."
    elif swing.rounds and typed_metres is None:
        yield f"At {swing.metres} m, as before."
    if swing.rounds and weapon.double:
        yield "These odds are for the first hit. A second follows it, at a random QR."


def _after_shot(play: Play, engagement: Engagement, swing: Swing, roll: Roll) -> None:
    attacker, weapon = play.characters[engagement.attacker.id], engagement.weapon
    jams = fire.jams(roll.die, swing.jam)
    fired = min(weapon.ammo, weapon.fired + swing.rounds)
    used = replace(weapon, fired=fired, jammed=weapon.jammed or jams)
    if used != weapon:
        play.change(attacker, weapons=put_named(attacker.weapons, used))
    told = f"{attacker.name}'s {weapon.name}"
    public = shows_numbers(attacker) and not roll.task.secret
    if jams:
        play.log(f"{told} jams. `unjam` clears it.", f"{told} jams." * public, [attacker])
    if weapon.fired < fired == weapon.ammo:
        play.log(f"{told} is empty.", f"{told} is empty." * public, [attacker])
    if engagement.combatant:
        stays_aimed = roll.success or not counts(swing.task, "unaimed")
        play.change(
            engagement.combatant,
            recoil=swing.recoil,
            metres=swing.metres,
            aimed_at=engagement.target.id if stays_aimed else 0,
        )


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
    if part and play.dice.throw("extra") <= part * 100:
        hits += 1
    play.log(f"The burst makes {count(hits, 'hit')}.")
    play.data["hits"] = hits
    return sum(_stray_hit(play, blow, each, toughness) for each in islice(cycle(targets), hits))


def _stray_hit(play: Play, blow: Blow, target: Character, toughness: str) -> int:
    quality = random_quality(play.dice.throw("random", 10))
    return land(play, replace(blow, target=target.id, quality=quality, aimed_at=""), toughness)


def _fumble(play: Play, attempt: Task) -> None:
    talent = tuple(modifier for modifier in attempt.modifiers if modifier.name == "talent")
    roll = throw(play, replace(attempt, modifiers=talent, off=()), "fumble")
    report(play, roll, "fumble", fire.FUMBLES.get(roll.quality, "keeps hold"))
