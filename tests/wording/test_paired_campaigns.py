"""Campaigns that differ only in their secrets give the players the same, byte for byte."""

import os

import pytest

from tests.wording.paired import Pair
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
