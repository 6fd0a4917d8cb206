"""Spending and gaining kudos."""

import pytest

from tests.game.decisive.helpers import faces


@pytest.mark.parametrize(
    ("reroll", "expected"),
    [
        ("fudge=+1", ("luck", 1, 4, True)),
        ("ines fu =-", ("luck", -1, 2, False)),
        ("luck=6", ("luck", 0, 6, True)),
        ("fa=skill", ("skill", 0, 4, True)),
    ],
)
def test_a_kudo_rerolls_one_die_and_the_new_face_stands(game, reroll, expected):
    game.run("task ines agi/ran factor=luck fudge=0 luck=3")
    assert faces(game.run(f"kudo {reroll}")) == expected
    assert faces(game.run("amend diff=4")) == expected
    assert (game["ines"].kudos, len(game.rolls)) == (1, 1)


def test_a_second_kudo_on_one_roll_is_refused_even_after_an_amendment_and_a_restart(game):
    game.run("task ines agi/ran", "kudo fudge", "amend adv")
    game.restart()
    assert "already been spent" in game.refuses("kudo factor")
    game.run("repeat", "kudo factor")
    assert game["ines"].kudos == 0


@pytest.mark.parametrize(
    ("roll", "line", "reason"),
    [
        ("note nothing", "kudo fudge", "no roll"),
        ("task quill wits/notice", "kudo fudge", "Harbourmaster Quill has no kudos"),
        ("task 3/4", "kudo fudge", "nobody's"),
        ("task ines agi/ran", "kudo teo fudge", "not Teo Marlow's"),
        ("task ines agi/ran", "kudo", "which die"),
        ("task ines agi/ran", "kudo fudge=3", "+1, 0 or −1"),
        ("task ines agi/ran factor=skill", "kudo luck", "not thrown"),
        ("task ines agi/ran fixed=skill", "kudo factor", "not thrown"),
        ("party wits/notice", "kudo fudge", "Whose kudo?"),
    ],
)
def test_a_kudo_is_refused_with_the_reason(game, roll, line, reason):
    game.run(roll)
    assert reason in game.refuses(line)


def test_undo_gives_back_the_kudo_and_the_old_face(game):
    game.run("task ines agi/ran fudge=-1", "kudo fudge=1", "undo")
    assert (game["ines"].kudos, game.rolls[-1].fudge) == (2, -1)


def test_each_side_of_an_opposed_roll_has_its_own_kudo(game):
    game.run("oppose ines agi/ran fixed=skill fudge=0 vs teo str/mel fixed=skill fudge=-1")
    assert game.run("kudo teo fudge=1")["winner"] == "second"
    assert game.run("kudo ines fudge=1")["winner"] == "tie"
    assert "already" in game.refuses("kudo teo fudge")


def test_a_pc_spends_a_kudo_on_their_defence(game):
    game.run("init", "attack s1 agi/mel vs teo str/mel", "attack s1")
    attack = game.rolls[-2]
    assert game.run("kudo fudge=1")["second"]["fudge"] == 1
    assert (game.rolls[-2], game["teo"].kudos) == (attack, 1)


def test_a_kudo_in_a_party_roll_leaves_the_others_dice_alone(game):
    before = game.run("party wits/notice")["rolls"]
    after = game.run("kudo ines factor=luck")["rolls"]
    assert (after[0]["name"], after[0]["factor"]) == ("Ines Calder", "luck")
    assert after[1:] == before[1:]


def test_only_starting_a_session_tops_kudos_up(game):
    game.run("set ines kudos=0", "award teo 3")
    game.restart()
    assert game["ines"].kudos == 0
    game.run("session start")
    assert [game[who].kudos for who in ("ines", "noor", "teo")] == [2, 2, 5]


def test_a_kudo_is_as_secret_as_its_roll_once_that_is_amended(game):
    game.run("task ines agi/ran", "kudo fudge", "amend secret")
    assert "kudo" not in game.run("recap players")["text"]
    game.run("amend public")
    assert "spends a kudo" in game.run("recap players")["text"]


@pytest.mark.parametrize(("die", "change"), [("factor", "fixed=skill"), ("luck", "factor=skill")])
def test_an_amendment_cannot_take_away_the_die_that_a_kudo_rerolled(game, die, change):
    game.run("task ines agi/ran factor=luck", f"kudo {die}")
    assert "A kudo that was spent depends on that roll" in game.refuses(f"amend {change}")
