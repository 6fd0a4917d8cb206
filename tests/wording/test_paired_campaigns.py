"""Campaigns that differ only in their secrets give the players the same, byte for byte."""

import os
from random import Random

import pytest

from foresight_tui.commands import seat
from tests.seated import Player
from tests.tui.test_seat import Seated
from tests.wording.paired import Pair, seat_line
from tests.wording.test_players import seen


@pytest.mark.parametrize("seed", range(int(os.environ.get("FORESIGHT_FUZZ", "2"))))
@pytest.mark.parametrize("rules", ["current", "1986", "decisive"])
def test_secrets_change_nothing_that_the_players_get(new_table, monkeypatch, rules, seed):
    pair = Pair(new_table, monkeypatch, rules, seed)
    for _ in range(60):
        pair.play_on()
        first, second = (seen(t) + t.run("recap story")["text"] for t in pair.tables)
        assert first.splitlines() == second.splitlines(), pair.lines[-8:]
    assert pair.tables[0].log != pair.tables[1].log
    assert "the courier" in first


@pytest.mark.parametrize("seed", range(int(os.environ.get("FORESIGHT_FUZZ", "1"))))
@pytest.mark.parametrize("rules", ["current", "1986", "decisive"])
def test_secrets_change_nothing_at_a_seat(new_table, monkeypatch, rules, seed):
    monkeypatch.setattr(seat, "MOST_CHANGES", 1000)
    pair, random = Pair(new_table, monkeypatch, rules, seed), Random(seed)
    players = [Player(table, "amy") for table in pair.tables]
    screens = [Seated(table, "amy", (100, 40)) for table in pair.tables]
    for _ in range(40):
        pair.play_on()
        for line in (*(seat_line(random) for _ in range(6)), "show", "order", "log all"):
            first, second = (player.tries(line) for player in players)
            assert first == second, (line, pair.lines[-8:])
        keys = random.choice(["", "\x07t\t\t", "\x07a\t\t\t", "\x07:attack \x1b[Z"])
        first, second = (screen.type(keys).splitlines() for screen in screens)
        assert first == second, pair.lines[-8:]
    assert screens[0].rings == screens[1].rings
