"""What a task yields, and how long it takes."""

import pytest


@pytest.mark.parametrize("die", [68, 71, 80])
def test_today_a_failure_yields_as_a_qr4_does(game, die):
    assert "yield 25%" in game.run(f"task 17x4 ={die} yield")["text"]


@pytest.mark.parametrize(
    ("words", "minutes"),
    [("-2haste =34", 5), ("-2haste =35", 20), ("-2dark =34", 20), ("-2haste no:haste =68", 20)],
)
def test_a_success_under_a_penalty_for_haste_is_fast(game, words, minutes):
    start = game.campaign.scene.clock
    game.run(f"task 17x4 time=10m {words}", "spend")
    assert game.campaign.scene.clock - start == 60 * minutes


def test_so_is_a_lock_picked_in_haste(game):
    game.run("begin lock 15x5 haste=-2")
    assert game.run("step =40")["elapsed"] == 30
    assert game.run("amend =46")["elapsed"] == 120
