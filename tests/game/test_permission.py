"""Each objection where nothing else would have refused the line."""

import pytest

from foresight_tui.commands.desk import perform
from foresight_tui.commands.registry import find
from foresight_tui.game.permission import objection
from tests.seated import Player


@pytest.fixture
def gm(new_table):
    gm = new_table()
    gm.run("add Amy pc weapon=pistol;knife", "add Bo pc", "add Thug", "add Spy hidden")
    gm.desk.asks = False
    gm.run("prepare amy bo vs thug spy", "init amy=1 bo=20 thug=40 spy=44")
    gm.desk.asks = True
    return gm


def read_at_seat(gm, line):
    """The action, which the seat has allowed so far."""
    command, text = find(line, gm.campaign.rules)
    (action,) = Player(gm, "amy").seat.read(lambda play: perform(play, command, text))
    return action


def test_an_attack_is_refused_if_its_target_has_been_hidden_since_it_was_read(gm):
    attack = read_at_seat(gm, "attack amy vs thug")
    gm.run("hide thug")
    assert objection(gm.campaign, attack) == "not in sight"


def test_a_player_waits_only_on_their_own_turn(gm):
    assert "not your turn" in Player(gm, "bo").refuses("wait")


def test_the_turn_of_someone_hidden_does_not_show_as_a_refusal(gm):
    gm.desk.asks = False
    gm.run("place spy after amy", "next")
    assert gm.run("order")["turn"] == "Spy"
    assert Player(gm, "amy").run("attack thug =100")["roll"] == 100


def test_a_player_cannot_switch_off_their_wounds(gm):
    gm.run("set amy wounds=1")
    assert "GM" in Player(gm, "amy").refuses("task search no:wounds")


def test_nor_in_a_roll_that_they_owe(gm):
    gm.run("set amy wounds=1", "attack thug vs amy fists =1")
    amy = Player(gm, "amy")
    assert "GM" in amy.refuses("answer dodge no:wounds")
    assert amy.run("answer dodge =5")["roll"] == 5


def test_first_aid_is_refused_if_its_patient_has_been_hidden_since_it_was_read(gm):
    gm.run("set bo wounds=2")
    aid = read_at_seat(gm, "aid amy vs bo")
    gm.run("hide bo")
    assert objection(gm.campaign, aid) == "not in sight"


def test_a_manoeuvre_is_refused_if_its_chase_has_ended_since_it_was_read(gm):
    gm.run("chase amy vs thug")
    manoeuvre = read_at_seat(gm, "manoeuvre amy")
    gm.run("range none")
    assert objection(gm.campaign, manoeuvre) == "the GM's"
