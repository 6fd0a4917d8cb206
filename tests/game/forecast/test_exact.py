"""Forecasts whose answers can be worked out without playing."""

import gc
from fractions import Fraction
from itertools import islice
from math import sqrt

import pytest

from foresight_tui.game.forecast.exchanges import State
from foresight_tui.game.forecast.forecast import Forecast, Options, exchanges_for


def near(chance, runs):
    return pytest.approx(float(chance), abs=4 * sqrt(chance * (1 - chance) / runs))


def test_a_duel_in_which_any_hit_kills(game):
    """Each round is a fresh toss for who shoots first, since their Initiative is the same.

    Amy hits on 10×5 = 50 and Bob on 6×5 = 30. A round decides it 1 − 0.5×0.7 = 0.65 of the time,
    and Amy takes it ½×0.5 + ½×0.7×0.5 = 0.425 of the time.
    """
    game.run("add Amy pc Firearms=10x5", "add Bob Firearms=6x5")
    game.run(*(f"weapon {who} Cannon skill=firearms dc=200" for who in ("amy", "bob")))
    result = game.run("prepare amy vs bob", "forecast runs=20000")
    amy = Fraction(425, 650)
    assert result["wins"]["Party"] == near(amy, 20000)
    assert result["pc_death"] == result["fighters"]["Amy"]["dead"] == result["wins"]["Foes"]
    assert result["spread"]["1"] == near(0.65, 20000)
    assert result["spread"]["2"] == near(0.35 * 0.65, 20000)
    assert result["rounds"] == 1
    # Surprised, she must first live through a shot.
    assert game.run("forecast party surprised")["wins"]["Party"] == near(0.7 * amy, 10000)
    assert game.run("forecast range=-2")["wins"]["Party"] == near(
        0.3 * (1 + 0.82) / 2 / (1 - 0.7 * 0.82), 10000
    )


@pytest.mark.parametrize("rules", ["current", "1986"])
@pytest.mark.parametrize("fire", ["spread", "focused"])
def test_a_mirror_match_is_even(new_game, rules, fire):
    result = new_game(rules).run(f"forecast guard 2 vs guard 2 {fire} runs=2500")
    first, second = result["wins"].values()
    assert first / (first + second) == near(0.5, 2500 * (first + second))


def test_a_fight_that_nobody_can_win_is_undecided(game):
    game.run("add Amy pc armour=hardsuit", "add Bob armour=hardsuit", "prepare amy vs bob")
    result = game.run("forecast runs=20")
    assert (result["undecided"], result["rounds"]) == (1, 100)
    assert result["wins"] == {"Party": 0, "Foes": 0}


def test_a_fight_that_is_over_is_already_won(game):
    game.run("add Amy pc", "fight amy vs guard 2", "set g1 wounds=5", "leave g2 fled")
    result = game.run("forecast runs=10")
    assert result["wins"] == {"Party": 1, "Foes": 0}
    assert [result["fighters"][name]["down"] for name in ("Amy", "G1", "G2")] == [0, 1, 0]
    assert result["fighters"]["G1"] == {
        "side": "Foes",
        "weapon": "Pistol",
        "down": 1,
        "dying": 1,
        "dead": 0,
        "wounds": 5,
    }


def test_a_side_flees_at_its_losses(game):
    game.run("add Amy pc Firearms=20x10 armour=hardsuit", "weapon amy Cannon skill=firearms dc=200")
    game.run("prepare amy vs thug 4")
    for words, lost in (("", 4), ("flee=50%", 2), ("foes flee=3", 3), ("party flee=1", 4)):
        fates = game.run(f"forecast runs=50 {words}")["fighters"].values()
        assert sum(fate["down"] for fate in fates) == pytest.approx(lost)


def test_focused_fire_leaves_the_others_unhurt(game):
    game.run("add Amy pc Firearms=20 weapon=pistol armour=hardsuit", "prepare amy vs thug 4")

    def wounds(fire):
        fates = game.run(f"forecast runs=1 flee=1 {fire}")["fighters"].values()
        return sum(fate["wounds"] > 0 for fate in fates)

    assert wounds("focused") == 1 < wounds("spread")


def test_the_best_weapon_is_used_wherever_it_is_on_the_sheet(game):
    game.run("add Amy pc Firearms=15 Melee=15 weapon=knife;rifle", "prepare amy vs guard")
    both = game.run("forecast runs=300")
    game.run("add Bea pc Firearms=15 Melee=15 weapon=rifle")
    assert game.run("forecast bea vs g1 runs=300")["wins"] == both["wins"]


@pytest.mark.parametrize(("rules", "arrives"), [("current", 3), ("1986", 6)])
def test_those_out_of_reach_must_run_in(new_game, rules, arrives):
    """Both run: two turns each at 15 m, or in 1986 nineteen 3 m Moves at four a pulse in all."""
    game = new_game(rules)
    game.run("add Amy pc", "weapon amy Axe skill=melee dc=200 type=melee", "add Bob")
    spread = game.run("forecast amy vs bob range=60m runs=300")["spread"]
    assert min(map(int, spread)) in (arrives - 1, arrives)


def test_forgetting_what_was_counted_changes_no_figure(new_game):
    campaign = new_game(sample=True).campaign

    def figures(most_kept):
        exchanges = exchanges_for(campaign, Options(), most_kept)
        forecast = Forecast(campaign, Options(), 1, exchanges)
        sizes = [exchanges.size for _ in forecast.play(25)]
        return (list(forecast.fates()), forecast.rounds), max(sizes)

    whole, most = figures(10**6)
    forgetful, fewer = figures(600)
    assert forgetful == whole
    assert fewer < most


@pytest.mark.parametrize("pauses", [None, 3, 0], ids=["forgotten", "left off", "dropped"])
def test_what_was_counted_is_freed_without_the_collector(new_game, pauses):
    """On the screen, a full collection waits for a pause that a busy fight may not give."""
    campaign = new_game(sample=True).campaign

    def states():
        return sum(type(each) is State for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before, exchanges = states(), exchanges_for(campaign, Options())
        list(Forecast(campaign, Options(), 1, exchanges).play(5))
        assert states() > before + 50
        list(islice(exchanges.forget(), pauses))
        del exchanges
        assert states() == before
    finally:
        gc.enable()


def test_a_gun_with_a_counter_runs_dry(game):
    """She needs a hit for each, and her fists cannot harm them."""
    game.run("add Amy pc Firearms=20x10 armour=hardsuit", "weapon amy Cannon skill=firearms dc=900")
    game.run("add Foe template armour=hardsuit", "prepare amy vs foe 6", "count amy cannon 4")
    fates = game.run("forecast runs=100")["fighters"].values()
    assert 3.8 < sum(fate["down"] for fate in fates) <= 4.001


def test_a_distance_that_was_given_for_a_shot_is_the_range(new_game):
    game = new_game("1986", sample=True)
    game.run("init", "attack ines vs s1 40m half cover =90")
    assert game.run("forecast runs=20") == game.run("forecast runs=20 range=40m")
