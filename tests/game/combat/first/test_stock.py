"""The book's charts as stock: guns, bows, thrown weapons, grenades and armour."""

import subprocess
import sys
from fractions import Fraction

import pytest

from foresight_tui.campaign.condition import net_speed
from foresight_tui.game.combat.first.action_points import points_left
from foresight_tui.rules.foresight.first.charts import chart
from tests.game.combat.first.helpers import lines_of, outcomes, part
from tests.tables import modifiers


def spent(game):
    return 4 - points_left(game.campaign, part(game, "ada"))


def test_every_weapon_of_the_charts_is_given_by_name_and_attacks(game):
    rows = chart("weapons")
    assert len(rows) == 56
    for row in rows:
        game.run("set cy weapon=none", f'weapon cy "{row["name"]}"')
        (weapon,) = game["cy"].weapons
        assert weapon.name in row["name"]
        for reach in ("close", "normal", "reach"):
            if row[reach]:
                pm, dc = map(int, row[reach].split("/"))
                odds = game.run(f"odds attack cy vs bo {row['name']} club {reach}")
                assert modifiers(odds).get(weapon.name, 0) == pm
                assert f"DC {2 + dc} " in odds["text"]  # ST 9 is UCDC 2
        if row["long"]:
            how = "thrown" if row["use"][0] == "M" else "burst" if "[" in row["rof"] else ""
            odds = game.run(f"odds attack cy vs bo {row['name']} {how}")
            assert modifiers(odds).get(weapon.name, 0) == int(row["pm"])
            if row["name"] != "Grenade":
                dc = row["dc"].removeprefix("2×").rstrip("ISB")
                assert f"DC {int(dc) + (2 if '+' in dc else 0)} " in odds["text"]


def test_every_armour_of_the_chart_protects_and_slows(game):
    rows = chart("armour")
    assert len(rows) == 21
    for row in rows:
        game.run("set bo armour=none", f"armour bo {row['name']}")
        assert game["bo"].armour[0].summary == "M{melee} I{impact} B{beam}".format(**row)
        assert net_speed(game.campaign, game["bo"]) == 3 + 4 * Fraction(row["speed"])
        assert modifiers(game.run("odds bo scan")).get("helmet", 0) == int(row["vision"])


def test_the_charts_are_not_read_until_they_are_wanted():
    code = "import sys, foresight_tui.rules.ruleset; print(any('charts' in m for m in sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("typed", "name"),
    [("pistol", "SL Pistol"), ("pis", "SL Pistol"), ("carbine", "Auto Carbine"),
     ("laspistol", "Laspistol"), ("longsword", "Sabre/Longsword"), ("knee", "Kick"),
     ("bayonet", "Bayonet (fixed)"), ("katana", "Katana")],
)  # fmt: skip
def test_plain_words_name_a_weapon(game, typed, name):
    game.run(f"set cy weapon={typed}", f"weapon sentry {typed}")
    assert game["cy"].weapons[0].name == game["sentry"].weapons[-1].name == name


def test_an_unclear_name_is_refused_with_its_choices(game):
    assert "Heavy Mace or Light Mace" in game.refuses("weapon cy mace")
    assert "Laspistol" in game.refuses("weapon cy lazpistol")
    assert "Invulnasuit or Invulnaflex" in game.refuses("armour cy invuln covers=head")


def test_part_of_a_stock_name_with_its_own_numbers_is_a_new_thing(game):
    game.run("weapon cy Needler dc=5", "armour cy Suit impact=2")
    assert (game["cy"].weapons[0].name, game["cy"].armour[0].name) == ("Needler", "Suit")


def test_a_short_word_means_what_they_carry(game):
    game.run('set cy weapon="stun pistol;longbow"', "weapon cy pistol ammo=3")
    assert [each.ammo for each in game["cy"].weapons] == [3, 1]
    for typed, name in (("pistol", "Stun Pistol"), ("bow", "Longbow"), ("ml pistol", "ML Pistol")):
        assert name in game.run(f"odds attack cy vs bo {typed}")["text"]


def test_dc_overrules_a_melee_weapon_at_every_range(game):
    assert "DC 7 " in game.run("weapon ada spear dc=5", "odds attack cy spear reach")["text"]


def test_beams_meet_beam_armour_and_stunners_impact_armour(game):
    game.run("armour cy Suit melee=9 impact=2 beam=4")
    assert game.run("attack cy laspistol =1 location=5 pain=1")["wounds"] == 2  # DC 8 − 4
    game.run("attack cy stun pistol =1 location=5")
    assert game["cy"].stunned_until - game.campaign.scene.clock == 2 * 3600  # DC 6 − 2


@pytest.mark.parametrize(
    ("shot", "points", "rounds"),
    [("revolver", 2, 1), ("shotgun", 2, 1), ("submachinegun", 2, 6), ("laspistol", 1, 1),
     ("auto rifle", 1, 1), ("auto rifle burst", 2, 10), ("stun cannon", 1, 1)],
)  # fmt: skip
def test_a_bracketed_rof_is_a_fire_burst(game, shot, points, rounds):
    game.run(f"attack cy {shot} =100")
    assert (spent(game), game["ada"].weapons[-1].fired) == (points, rounds)


@pytest.mark.parametrize(("weapon", "dc"), [("submachinegun", 9 - 2), ("auto rifle", 9)])
def test_area_fire_has_the_single_shots_dc_or_2_less_than_the_bursts(game, weapon, dc):
    assert f"DC {dc} " in game.run(f"odds attack cy {weapon} area=2")["text"]


def test_ranges_in_kilometres(game):
    assert "long range" not in lines_of(game, "cy autolasercannon 1199m")
    assert "long range" in lines_of(game, "cy autolasercannon 1500m")
    assert outcomes(game, "cy gp machinegun 1201m +20") == {"miss": 100}


# With ST 10 and UCDC 2.
@pytest.mark.parametrize(
    ("shot", "band", "dc"),
    [
        ("longbow 20m", "short range", 7),
        ("longbow 21m", "", 6),
        ("longbow 49m", "", 6),
        ("longbow 50m", "long range", 5),
        ("longbow 101m", "out of range", 6),
        ("sling 5m", "short range", 5),
        ("sling 40m", "long range", 3),
        ("crossbow 15m", "short range", 7),
        ("battleaxe thrown 7m", "long range", 4),
        ("battleaxe thrown 8m", "out of range", 5),
        ("spear thrown 0m", "", 6),
    ],
)
def test_strength_sets_the_range_and_dc_of_bows_and_throws(game, shot, band, dc):
    odds = game.run(f"odds attack cy {shot}")
    assert "".join(name for name in modifiers(odds) if "range" in name) == band
    assert f"DC {dc} " in odds["text"]


def test_a_bow_takes_an_ap_to_reload_after_each_arrow(game):
    assert "Longbow is empty" in game.run("attack cy longbow =100")["text"]
    game.run("do reload")
    assert (spent(game), game["ada"].weapons[-1].fired) == (2, 0)


@pytest.mark.parametrize(
    ("sheet", "score", "bef"),
    [("", 13, 4), ("Throwing=25x9", 20, 4), ("Throwing=12x9 Melee_Weapons=none", 8, 2)],
)
def test_a_throw_has_the_melee_bef_and_the_lower_pcs(game, sheet, score, bef):
    odds = game.run(f"set ada ST=10 {sheet}", "odds attack cy dagger thrown aimed")
    assert (odds["ef"], odds["sc"]) == (bef, score * bef)


def test_a_throw_says_what_is_left_to_the_gm(game):
    text = game.run("attack cy rapier thrown 3m =99")["text"]
    assert "no ranges of its own" in text
    assert "has left Ada's hand" in text


def test_a_sword_cannot_parry_at_close_range_but_a_dagger_can(game):
    game.run("set bo weapon=none weapon=rapier", "hold bo parry parry")
    assert "lacks the Defensive field" in game.run("attack bo dagger close =1 defence=1")["text"]
    game.run("weapon bo dagger", "attack bo dagger close =1 defence=1")
    assert game.rolls[-1].sc == 10 * (1 + 1)


@pytest.fixture
def grenadier(game):
    game.run("set ada Throwing=10x5 weapon=grenade", "weapon ada grenade dc=12", "do prepare gren")
    game.run("next", "next", "next")
    return game


# Against SC 50. At a random QR1, the wounds are half the DC.
@pytest.mark.parametrize(
    ("throw", "metres", "wounds"),
    [
        ("=25", 0, 6),
        ("=26", 1, 6),
        ("=51 scatter=3", 4, 4),
        ("=51 scatter=3 fragmentation", 4, 5),
        ("=51 scatter=6 indoors", 7, 4),
        ("=25 prone", 0, 4),
        ("=26 kneeling", 1, 5),
        ("=60", None, 0),
    ],
)
def test_where_a_grenade_lands_and_what_it_does(grenadier, throw, metres, wounds):
    reply = grenadier.run(f"attack cy grenade 10m {throw} random=1 location=5")
    assert (reply["sc"], reply["metres_off"], reply["wounds"]) == (50, metres, wounds)
    assert "prepare" not in reply["text"]
    assert spent(grenadier) == 4


def test_each_victim_has_their_own_qr_and_posture(grenadier):
    grenadier.run("do bo drop", "attack cy grenade also=bo =1 random=3,6 location=5,5 pain=1")
    assert (grenadier["cy"].wounds, grenadier["bo"].wounds) == (4, 2)  # DC 12 at QR3, 8 at QR4


def test_a_grenade_that_jams_is_a_dud_and_is_gone(grenadier):
    assert "is a dud" in grenadier.run("attack cy grenade =98")["text"]
    assert grenadier["cy"].wounds == 0
    assert "no Grenade left" in grenadier.run("odds attack cy grenade")["text"]


def test_a_grenade_with_no_dc_leaves_the_blast_to_the_gm(game):
    reply = game.run("attack cy grenade thrown 10m =1")
    assert reply["wounds"] == 0
    for words in ("lands beside Cy", "no DC", "a pulse to prepare"):
        assert words in reply["text"]


def test_the_odds_of_a_grenade(grenadier):
    # DC 1 harms only on target, 25 times in 100, and 1 m off at DC 0, another 25 times. At DC 1
    # a random QR1 wounds, and the rest graze. At DC 0, QR1–3 graze.
    odds = outcomes(grenadier, "cy grenade dc=1")
    assert odds == {
        "miss": 50,
        "no harm": Fraction(25, 2),
        "graze": Fraction(25 * 9, 10) + Fraction(25, 2),
        "1w": Fraction(25 * 9, 100),
        "2w": Fraction(25, 100),
    }
