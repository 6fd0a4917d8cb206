"""What a distance does to a throw, and how long it is kept."""

import pytest


@pytest.fixture
def game(new_game):
    game = new_game("1986")
    game.run("add Al pc handguns=20 throwing=14 ST=12 weapon=pistol", "add Bo", "add Cy")
    return game


def test_a_grenade_thrown_at_someone_out_of_range_falls_short(game):
    game.run("weapon al grenade dc=12")
    assert game.run("odds attack al vs bo grenade 500m")["outcomes"] == {"miss": "1"}
    thrown = game.run("attack al vs bo grenade 500m =41 scatter=1")
    # The longest throw is 4 × ST, and a QR7 scatters D6 + 1 m more.
    assert (thrown["metres_off"], game["bo"].wounds) == (500 - 4 * 12 + 2, 0)


def test_distance_and_cover_are_kept_through_a_shot_at_someone_else(game):
    game.run("fight al vs bo cy", "attack al vs bo pistol 40m half cover =95")
    game.run("attack al vs cy pistol 5m =95")
    said = game.run("odds attack al vs bo pistol 40m half cover")["sc"]
    assert game.run("odds attack al vs bo pistol")["sc"] == said
    assert "At 40 m, half cover, as before" in game.run("attack al vs bo pistol =95")["text"]
    assert "At 5 m, as before" in game.run("attack al vs cy pistol =95")["text"]
