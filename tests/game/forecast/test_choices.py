"""Which weapon a fighter takes, and whose death counts."""

import pytest


@pytest.mark.parametrize(
    ("rules", "al", "foe", "spare"),
    [
        ("current", "firearms=16x5", "firearms=12x5 armour=vest", "Stunner dc=8 stun"),
        ("1986", "handguns=18 longarms=18", "handguns=14", "Musket"),
    ],
)
def test_a_spare_that_only_stuns_or_is_slow_to_load_stays_unused(new_game, rules, al, foe, spare):
    game = new_game(rules)
    game.run(f"add Al pc {al} weapon=pistol", f"add Foe {foe} weapon=pistol", f"weapon al {spare}")
    assert game.run("forecast al vs foe runs=1")["fighters"]["Al"]["weapon"].endswith("Pistol")


def test_a_pc_who_is_dead_already_is_not_a_death_to_expect(game):
    game.run("add Al pc", "add Bo pc wounds=8", "add Foe", "fight al bo vs foe")
    assert game.run("forecast runs=50")["pc_death"] == 0


def test_a_misspelt_stock_template_is_not_forecast_as_a_stranger(game):
    game.run("add Al pc")
    assert "Did you mean Guard?" in game.refuses("forecast party vs gaurd 3")
