"""The players see what an NPC does, and not the GM's names for what it is done with."""

import pytest

from tests.wording.test_players import seen


@pytest.mark.parametrize(
    ("lines", "told", "kept"),
    [
        (["spell thug Hex mana theory", "cast thug hex =1 =1 public"], "a spell", "Hex"),
        (["area thug vs amy pistol =100 public"], "area fire", "Pistol"),
        (["add Zeppelin machine hidden", "drive thug in zeppelin"], "A fight begins", "Aboard"),
    ],
    ids=["spell", "weapon", "vehicle"],
)
def test_it_is_kept_from_them(table, lines, told, kept):
    table.desk.asks = False
    table.run("add Amy pc", "add Thug weapon=pistol", "fight amy vs thug", *lines)
    assert told in seen(table)
    assert kept not in seen(table)
