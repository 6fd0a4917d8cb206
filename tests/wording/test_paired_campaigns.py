"""Campaigns that differ only in their secrets give the players the same, byte for byte."""

from random import Random

import pytest

from foresight_tui.commands import seat
from tests.fuzzing import seeds
from tests.seated import Player
from tests.tui.test_seat import Seated
from tests.wording.paired import Pair, seat_line
from tests.wording.test_players import seen


@seeds(2)
@pytest.mark.parametrize("rules", ["current", "1986", "decisive"])
def test_secrets_change_nothing_that_the_players_get(new_table, monkeypatch, rules, seed):
    pair = Pair(new_table, monkeypatch, rules, seed)
    for _ in range(60):
        pair.play_on()
        first, second = (seen(t) + t.run("recap story")["text"] for t in pair.tables)
        assert first.splitlines() == second.splitlines(), pair.lines[-8:]
    assert pair.tables[0].log != pair.tables[1].log
    assert "the courier" in first


@seeds(1)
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


def test_a_chase_begun_again_does_not_tell_that_a_secret_had_ended_it(new_table):
    tables = [new_table(), new_table()]
    for table, secret in zip(tables, ("range 0 secret", "note Nothing."), strict=True):
        table.run("add Amy pc", "add Bo", "chase amy vs bo range=1", "init amy=1 bo=99")
        table.run(secret, "chase amy vs bo")
    assert [table.run("range")["range"] for table in tables] == [3, 1]
    assert seen(tables[0]) == seen(tables[1])
