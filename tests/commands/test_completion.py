"""What a half-typed line offers."""

import pytest

from foresight_tui.commands.completion import completions
from foresight_tui.commands.registry import find


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("task ines se", "Search"),
        ("task ines s", "Strength"),
        ("task s1 s2 sea", "Search"),
        ("task foes sea", "Search"),
        ("task ines te", "Teo Marlow"),
        ("task ines search fo", "fog −1"),
        ("hide fo", "foes"),
        ("count teo a", "Ammo"),
        ("effect teo d", "Drugged"),
    ],
)
def test_the_likeliest_word_comes_first(new_game, line, first):
    game = new_game("current", sample=True)
    game.run("task ines search -1 fog", "count ines ammo 3", "effect teo drugged 1h")
    assert completions(game.desk, *find(line, game.campaign.rules))[0].label == first
