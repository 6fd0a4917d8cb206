"""The attack line of each ForeSight edition."""

import re

from msgspec.structs import replace

from foresight_tui.campaign import values
from foresight_tui.commands.parsing.attacks import (
    ATTACK_DICE,
    ATTACK_KEYWORDS,
    ATTACK_OPTIONS,
    hittable,
    revise_attack,
    take_parties,
)
from foresight_tui.commands.parsing.modifiers import name_modifiers, refuse_if_remembered
from foresight_tui.commands.parsing.names import named_character
from foresight_tui.commands.parsing.terms import take_push, take_terms
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Word, Words, roll_words
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.current.attack import CurrentAttack
from foresight_tui.game.combat.first.attack import FirstAttack
from foresight_tui.game.combat.first.fire import Shot
from foresight_tui.rules.foresight.current.rounds import (
    AT_ONCE,
    BOTH_ACTIONS,
    CONCENTRATING,
    REACTIONS,
)
from foresight_tui.rules.foresight.first.fire import FIRE, MELEE, POINT_BLANK, motion
from foresight_tui.rules.foresight.first.gear import MELEE_RANGES, FirstWeapon
from foresight_tui.rules.foresight.first.grenades import GRENADE
from foresight_tui.rules.foresight.task import Modifier
from foresight_tui.rules.ruleset import Feature

_KEY = Key("a", "attack", "combat", "{who} vs ")
TODAY = ("secondary", "both", "triple", CONCENTRATING, "push", *ATTACK_KEYWORDS, *REACTIONS)
_DEFENCES_1986 = ("parry", "dodge")
_IN_1986 = ("burst", "aimed", "club", "thrown", *MELEE_RANGES, *ATTACK_KEYWORDS, *_DEFENCES_1986)
_RESERVED_1986 = (*_IN_1986, *(name.split()[0] for name in (*GRENADE, *MELEE)))
_METRES = re.compile(r"([0-9]+)m")


@command(
    "attack [WHO vs] TARGET [WEAPON] [MODIFIERS] [at=PLACE] [=DIE] [parry | dodge …]",
    "Attack, through defence, armour, wounds and pain. After a defence's name, modifiers and the "
    "die are the defender's.",
    "attack ines harbourmaster pistol -2range =12 location=5 pain=40",
    "attack teo vs ines fists dodge =70",
    needs=Feature.ROUNDS,
    keys=(_KEY,),
    syntax="roll",
    options=(*ATTACK_OPTIONS, "push"),
    dice=ATTACK_DICE,
    keywords=TODAY,
    previews=True,
    found_by="shoot hit strike fire stab punch",
)
def attack_today(play: Play, words: Words) -> None:
    early = words.take(lambda word: word.keyword in ("secondary", "push"))
    attack = CurrentAttack(*take_parties(play, words, TODAY))
    words.left += early
    play.do(revise_today(play, words, attack))


@revises(CurrentAttack, "attack")
def revise_today[A: CurrentAttack](play: Play, words: Words, attack: A) -> A:
    campaign = play.campaign
    kind = "secondary" if words.flag("secondary") else attack.kind
    push = take_push(campaign, words, attack.attacker, attack.push)
    name_modifiers(words, "cover")  # which is also a defence
    refuse_if_remembered(campaign, words, "cover")
    attack = revise_attack(play, words, attack, tuple(REACTIONS), TODAY)
    both = Modifier("both", BOTH_ACTIONS[kind])
    terms = take_terms(campaign, words, attack.attacker, attack.terms, AT_ONCE)
    words.finish()
    modifiers = tuple(both if each.name == both.name else each for each in terms.modifiers)
    return replace(attack, kind=kind, push=push, terms=replace(terms, modifiers=modifiers))


@command(
    "attack [WHO vs] TARGET [WEAPON] [30m] [burst] [area=N] [MODIFIERS] [at=PLACE] [=DIE] "
    "[parry | dodge …]",
    "Shoot or strike, through defence, location, armour, wounds and pain. Aim, bead, recoil and "
    "posture carry over by themselves.",
    "attack ines harbourmaster pistol 10m half cover =40 location=10",
    "attack teo vs ines fist close powerful",
    needs=Feature.PULSES,
    keys=(_KEY,),
    syntax="roll",
    options=(*ATTACK_OPTIONS, "area", "also"),
    dice={**ATTACK_DICE, "random": 10, "fumble": 100, "extra": 100, "scatter": 6},
    keywords=_IN_1986,
    modifiers={**GRENADE, **MELEE, **FIRE},
    previews=True,
    found_by="shoot hit strike fire stab punch",
)
def attack_1986(play: Play, words: Words) -> None:
    distance, said = _take_distance(words), {word.keyword for word in words.left}
    shooting = "burst" in said or (bool(_metres(distance)) and "thrown" not in said)
    attack = FirstAttack(*take_parties(play, words, _RESERVED_1986, shooting))
    words.left += [distance] if distance else []
    play.do(revise_1986(play, words, attack))


def _take_distance(words: Words) -> Word | None:
    """The `12m` of `moved 12m` is the target's motion, which is read as the name of its band."""
    distances = Words(line=words.line)
    left: list[Word] = []
    for word in words.left:
        if not _METRES.fullmatch(word.keyword):
            left.append(word)
        elif left and left[-1].keyword == "moved":
            left[-1:] = roll_words(motion(_metres(word) or 0), ())
        else:
            # The `range` of `range 30m` is no modifier, as that of `-2 range 30m` is.
            is_named = left[1:] and left[-2].kind == "modifier" and not left[-2].text
            if left and left[-1].keyword == "range" and not is_named:
                left.pop()
            distances.left.append(word)
    words.left = left
    return distances.last(bool)


def _metres(typed: Word | None) -> int | None:
    return values.whole("A distance", typed.text[:-1], 0, 99_999) if typed else None


@revises(FirstAttack, "attack")
def revise_1986(play: Play, words: Words, attack: FirstAttack) -> FirstAttack:
    campaign, metres, shot = play.campaign, _metres(_take_distance(words)), attack.shot
    attack = revise_attack(play, words, attack, _DEFENCES_1986, _RESERVED_1986)
    others = values.items(",".join(words.options("also")))
    also = [named_character(campaign, name) for name in others]
    shot = Shot(
        shot.metres if metres is None else metres,
        bool(words.flag("burst")) or shot.burst,
        words.number("area", 1) or shot.hexes,
        tuple(map(hittable, also)) or shot.also,
        bool(words.flag("aimed")) or shot.aimed,
    )
    use, reach = (
        words.flag("club", "thrown") or attack.use,
        words.flag(*MELEE_RANGES) or attack.reach,
    )
    attack, weapon = replace(attack, use=use, reach=reach, shot=shot), attack.weapon_in(campaign)
    throwable = weapon.skill == "Throwing" or (weapon.melee and weapon.skill != "Unarmed Combat")
    if use == "thrown" and not throwable:
        raise Refusal(f"`thrown` is for a melee weapon, which {weapon.name} is not.")
    melee = attack.is_blow(weapon)
    (_check_blow if melee else _check_shot)(attack, weapon)
    named = MELEE if melee else GRENADE if weapon.blast else FIRE
    terms = take_terms(campaign, words, attack.attacker, attack.terms, named)
    words.finish()
    return replace(attack, terms=terms)


def _check_blow(attack: FirstAttack, weapon: FirstWeapon) -> None:
    shot = attack.shot
    if shot.metres and shot.metres > POINT_BLANK:
        raise Refusal(
            f"A blow with {weapon.name} cannot reach {shot.metres} m. Name a gun, or add `thrown`."
        )
    if shot.burst or shot.hexes or shot.also or shot.aimed:
        raise Refusal(f"A blow with {weapon.name} cannot be aimed, a burst or area fire.")
    if attack.reach and weapon.blows and attack.reach not in weapon.blows:
        raise Refusal(
            f"{weapon.name} has no numbers for {attack.reach} range. `weapon` can give it some."
        )


def _check_shot(attack: FirstAttack, weapon: FirstWeapon) -> None:
    shot = attack.shot
    if attack.reach:
        raise Refusal("A shot takes a distance, such as 10m. Add `club` to strike with a gun.")
    if weapon.blast and (shot.burst or shot.hexes or shot.aimed or attack.aimed_at):
        raise Refusal(f"A {weapon.name} is thrown at a spot. also= names the others who are there.")
    if weapon.blast and attack.defence and attack.defence.kind:
        raise Refusal(f"There is no {attack.defence.kind} against a blast. Add `prone` for a dive.")
    if (shot.burst and not weapon.most_rounds) or (shot.hexes and weapon.most_rounds < 2):
        raise Refusal(f"{weapon.name} cannot fire bursts.")
    if shot.hexes > weapon.most_rounds:
        raise Refusal(f"{weapon.name} covers at most {weapon.most_rounds} hexes.")
    if shot.also and not shot.hexes and not weapon.blast:
        raise Refusal("also= names the other targets of area fire. Add area=N.")
