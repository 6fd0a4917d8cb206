"""Casting. Mara gathers with WP 10x5, so SC 50, and weaves with Incantation 12x5, so SC 60."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.tables import modifiers

FIREBALL = "cast mara mana incantation vs g1-g3 dc=8 type=beam"


@pytest.fixture
def game(game):
    game.run("add Mara pc WP=10 Incantation=12x5", "spawn guard 3", "set g1-g3 armour=none")
    return game


def wounds(game):
    return [game[name].wounds for name in ("g1", "g2", "g3")]


def test_one_line_gathers_weaves_and_hits_each_at_the_weaves_qr(game):
    result = game.run("set g3 armour=2", f"{FIREBALL} =25 =15")
    assert (result["sc"], result["qr"], result["wounds"]) == (60, 2, 8)
    assert (wounds(game), game["mara"].tracks) == ([3, 3, 2], {})


@pytest.mark.parametrize("die", [26, 51])
def test_a_poor_gather_costs_a_level_which_counts_in_full_on_the_weave(game, die):
    result = game.run("set mara mana=2", f"{FIREBALL} gather={die} =1")
    assert (modifiers(result), game["mara"].tracks) == ({"exhaustion": -3}, {"Mana": 3})
    assert modifiers(game.run("odds mara incantation")) == {"exhaustion": -3}
    assert modifiers(game.run("odds mara search")) == {"exhaustion": -2}


def test_a_fizzle_has_no_weave_and_a_failed_weave_no_damage(game):
    assert game.run(f"{FIREBALL} =60 =1")["fizzled"]
    assert (len(game.rolls), game["mara"].tracks, wounds(game)) == (1, {"Mana": 1}, [0, 0, 0])
    assert not game.run(f"{FIREBALL} =1 =99")["success"]
    assert wounds(game) == [0, 0, 0]


def test_a_push_is_on_the_weave_and_costs_a_level_of_the_pool(game):
    assert game.run(f"{FIREBALL} push =1 =1")["sc"] == 12 * 9
    assert game["mara"].tracks == {"Mana": 1}


def test_either_die_can_be_amended(game):
    game.run(f"{FIREBALL} =1 =60")
    assert (game.run("amend =6")["qr"], wounds(game)) == (1, [4, 4, 4])
    game.run("amend gather=60")
    assert (wounds(game), game["mara"].tracks) == ([0, 0, 0], {"Mana": 1})
    game.run("amend gather=1")
    assert (wounds(game), game["mara"].tracks) == ([4, 4, 4], {})
    game.run("amend vs g2")
    assert wounds(game) == [0, 4, 0]


def test_after_a_fizzle_the_die_to_amend_is_the_gathers(game):
    assert not game.run(f"{FIREBALL} gather=60", "amend =1")["fizzled"]
    assert game["mara"].tracks == {}


def test_it_is_saved_under_its_name(game):
    game.run(f"{FIREBALL} -1 =1 =99 as=Fireball", "rename mara Zed", "task g1 search")
    game.restart()
    result = game.run("cast fireball vs g2 +2 =1 =1")
    assert (result["sc"], wounds(game)) == (12 * 6, [0, 4, 0])
    assert "Zed · Fireball at G2" in result["text"]
    game.run("spell zed fireball none")
    assert "knows no spells" in game.run("spell zed")["text"]


@pytest.mark.parametrize(
    "line",
    ["spell mara Bolt piety incantation dc=4", "save Bolt cast mara piety incantation vs g2 dc=4"],
)
def test_it_can_be_saved_without_being_cast(game, line):
    game.run(line)
    assert game.rolls == []
    game.run("cast bolt vs g1 =26 =1")
    assert (game["mara"].tracks, wounds(game)) == ({"Piety": 1}, [2, 0, 0])


def test_a_templates_copies_know_its_spells(game):
    game.run("add Witch template Hex=10x5", "spell witch Curse hex dc=2", "spawn witch 2")
    assert "Who casts it?" in game.refuses("cast curse vs mara")
    assert "Those who do: W1 and W2" in game.refuses("cast mara curse")
    game.run("cast w2 curse vs mara =1 =1")
    assert game["mara"].wounds == 1
    assert "Curse" not in game.run("recap players")["text"]


def test_the_odds_count_what_the_gather_costs(game):
    """The gather is free on 25, costs a level on 70, and fizzles on 5. A level makes the SC 48."""
    odds = game.run(f"odds {FIREBALL}")
    assert Fraction(odds["works"]) == Fraction(25 * 60 + 70 * 48, 100 * 100)
    assert Fraction(odds["targets"]["G1"]["4w"]) == Fraction(25 * 6 + 70 * 4, 100 * 100)


def test_the_odds_agree_with_the_real_rolls_where_a_level_may_wound(game):
    """At Mana 3 the gather has SC 20, and at Mana 4 the toughness roll is WP at EF 3."""
    game.run("set mara mana=3")
    gathers, toughness, works = {10: 10, 20: 82, 100: 8}, {30: 30, 31: 70}, Counter()
    for gather, n in gathers.items():
        for die, m in toughness.items():
            result = game.run(f"{FIREBALL} gather={gather} toughness={die} =1")
            works[result.get("sc", 0)] += Fraction(n * m, 100 * 100)
            game.run("undo")
    assert sorted(works) == [0, 6, 12, 24]
    expected = sum(chance * Fraction(sc, 100) for sc, chance in works.items())
    assert Fraction(game.run(f"odds {FIREBALL}")["works"]) == expected


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("cast mara", "Cast what?"),
        ("cast mara incantaton", "Did you mean Incantation?"),
        ("cast mara incantation vs g1 stun", "How much damage"),
        ("cast mara incantation =1 =2 =3", "two dice"),
        ("cast mara incantation vs nobody", "nobody called"),
        ("spell mara Bolt incantation secret", "goes on the `cast` line"),
    ],
)
def test_refusals(game, line, reason):
    assert reason in game.refuses(line)


def test_a_saved_spell_by_keys(table):
    table.run("add Mara pc Incantation=12x5", "spell mara Fireball incantation dc=8")
    table.run("prepare mara vs thug 3", "init mara=1 foes=50")
    assert "the spell works" in table.type("3Sfi vs foes")
    table.type(" =1 =1\r")
    assert all(table[name].wounds for name in ("t1", "t2", "t3"))


def test_every_pool_that_a_skill_was_cast_with_counts_in_full(new_game):
    game = new_game("current")
    game.run("add Mo pc Incantation=14x5", "cast mo mana incantation =1 =1")
    game.run("cast mo piety incantation =1 =1", "set mo mana=4 piety=0")
    assert game.run("odds mo incantation")["ef"] == 5 - 4
