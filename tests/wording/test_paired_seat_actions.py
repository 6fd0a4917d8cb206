"""Secrets change nothing when a player moves, declares, drives or gives first aid."""

import os
from random import Random

import pytest

from foresight_tui.commands import seat
from tests.seated import Player
from tests.wording.paired import Pair

LINES = {
    "current": ["manoeuvre", "manoeuvre turn", "manoeuvre vs {}", "aid {}", "odds aid {}"],
    "1986": ["do move", "do aim {}", "hold dodge", "declare get {}", "reload", "unjam", "aid {}"],
}
NAMES = "amy bo bo porter courier marta kade spy g1 killer1".split()


@pytest.mark.parametrize("seed", range(int(os.environ.get("FORESIGHT_FUZZ", "1"))))
@pytest.mark.parametrize("rules", LINES)
def test_secrets_change_no_reply(new_table, monkeypatch, rules, seed):
    monkeypatch.setattr(seat, "MOST_CHANGES", 1000)
    pair, random = Pair(new_table, monkeypatch, rules, seed), Random(seed)
    players = [Player(table, "amy") for table in pair.tables]
    for _ in range(80):
        pair.play_on()
        for line in (*random.choices(LINES[rules], k=2), "order"):
            line = line.format(random.choice(NAMES))
            first, second = (player.tries(line) for player in players)
            assert first == second, (line, pair.lines[-8:])
    assert players[0].log == players[1].log
