"""Odds that count more than one hit agree with every way that the real dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from foresight_tui.campaign.terms import Dice
from foresight_tui.game.combat.first.attack import FirstAttack
from foresight_tui.game.combat.first.fire import Shot
from foresight_tui.game.combat.hit import Struck
from foresight_tui.game.editions import game_on
from tests.game.combat.first.helpers import outcomes

# One face of each die for every result that it has, with the number of faces that give it.
RANDOM = {1: 1, 2: 1, 3: 3, 6: 5}
LOCATION = {1: 4, 5: 5, 10: 1}  # a limb, the torso and the head
AGAINST_80 = {8: 8, 16: 8, 40: 24, 80: 40, 81: 20}


def enumerated(game, attack, **dice):
    """Each named die is a list of those thrown under that name."""
    ways, names = Counter(), [name for name, each in dice.items() for _ in each]
    for throws in product(*(die.items() for each in dice.values() for die in each)):
        typed, chance = dict.fromkeys(dice, ()), Fraction(100)
        for name, (face, faces) in zip(names, throws, strict=True):
            typed[name] += (face,)
            chance *= Fraction(faces, 100 if name in ("main", "extra") else 10)
        draft, events = game_on(game.campaign, Random(1)), []
        draft.hear = events.append
        draft.do(attack(dice=Dice(typed=typed)))
        harms = [e.harm for e in events if isinstance(e, Struck) and e.blow.target == game["cy"].id]
        ways[grade(harms)] += chance
    return ways


def grade(harms):
    if wounds := sum(harm.wounds for harm in harms):
        return f"{wounds}w"
    if any(harm.pain for harm in harms):
        return "graze"
    return "no harm" if harms else "miss"


@pytest.mark.parametrize(
    ("weapon", "armour"),
    [("Shotgun", "kevlar"), ("Shotgun", "vest"), ("Protein Disruptor", "mirrorsuit")],
)
def test_a_double_dc(game, weapon, armour):
    game.run(f"set cy armour={armour}", "set ada Handguns=20")

    def attack(dice):
        return FirstAttack(game["ada"].id, game["cy"].id, weapon, dice=dice)

    real = enumerated(game, attack, main=[AGAINST_80], random=[RANDOM], location=[LOCATION] * 2)
    assert outcomes(game, f"cy {weapon}") == real


def test_both_barrels_against_kevlar(game):
    # Net DC 3 gives 2, 1, 1 and S by QR, which the A makes 1, S, S and nothing. So no harm takes
    # a QR4 on the vest twice: 49 rolls in 100 and half the locations, then half of each D10.
    game.run("set cy armour=vest")
    assert outcomes(game, "cy shotgun +1")["no harm"] == Fraction(49, 8)
    game.run("set cy armour=kevlar")
    assert "no harm 25%" in game.run("odds damage cy weapon=shotgun")["text"]


def test_damage_with_a_double_weapon_hits_twice(game):
    hit = game.run("damage cy weapon=shotgun qr=4 random=1 location=5,5 pain=1,1")
    assert hit["wounds"] == 1 + 3


def test_area_fire_counts_every_hit_that_falls_to_the_target(game):
    # Three rounds give 3, 2.7, 2.25 or 1.5 hits, of which the first and the third are Cy's.
    game.run("weapon ada carbine dc=3 burst=3/11/2/95", "set cy armour=vest")

    def attack(dice):
        shot = Shot(hexes=2, also=(game["bo"].id,))
        return FirstAttack(game["ada"].id, game["cy"].id, "Auto Carbine", shot=shot, dice=dice)

    real = enumerated(
        game,
        attack,
        main=[AGAINST_80],
        extra=[{25: 25, 50: 25, 70: 20, 100: 30}],
        random=[RANDOM, {6: 10}, RANDOM],
        location=[LOCATION, {1: 10}, LOCATION],
    )
    assert outcomes(game, "cy carbine area=2 also=bo") == real
