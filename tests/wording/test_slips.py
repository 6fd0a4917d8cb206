"""Small ways in which the players could learn a secret, or be told what is not so."""

import pytest

from tests.seated import Player


def told(game):
    return game.run("recap players")["text"]


@pytest.fixture
def gm(new_table):
    gm = new_table("current")
    gm.run("add Amy pc weapon=pistol", "add Bo pc", 'add "Marta Velasco" alias="the courier"')
    return gm


@pytest.mark.parametrize("aside", ["whisper bo G1 follows you", "ask bo search for G1"])
def test_what_one_player_is_told_of_a_copy_changes_no_label_for_the_rest(gm, aside):
    gm.run("spawn guard 1 hidden", aside, "fight amy vs guard 1", "answer 50")
    assert "G1" in Player(gm, "amy").run("order")["text"]
    assert any("Guard" in line for line in Player(gm, "bo").log)


@pytest.mark.parametrize("change", ['rename marta "Lady Crane"', "remove marta"])
def test_a_purpose_keeps_a_name_secret_that_has_since_gone(gm, change):
    gm.run("task amy search for Marta's parcel", "ask bo search for the seal of Velasco", change)
    gm.run("repeat")
    bo = Player(gm, "bo")
    bo.run("answer 50")
    heard = " ".join((told(gm), gm.run("recap story")["text"], *bo.log))
    assert heard.count("Bo · Search · 50") == 2
    assert "Marta" not in heard
    assert "Velasco" not in heard


def test_inch_marks_are_not_quotes(gm):
    gm.run('tell A 6" blade lies by Marta, and a 9" one too.')
    assert "lies by the courier" in told(gm)


def test_the_plural_of_a_secret_name_is_refused_unless_quoted(gm):
    assert "Marta Velasco" in gm.refuses("tell The Velascos are rich.")
    gm.run('tell The "Velascos" are rich.')
    assert "Velascos" in told(gm)


@pytest.mark.parametrize("line", ["treat amy", "aid bo vs amy =1"])
def test_healing_a_wound_that_they_know_nothing_of_says_nothing_of_it(gm, line):
    gm.run("damage amy wounds=2 secret", line)
    story = gm.run("recap story")["text"]
    assert not any(word in told(gm) + story for word in ("wound", "healed", "well again"))


def test_those_who_share_an_alias_can_be_told_apart(gm):
    gm.run('add Assassin template alias="hooded figure"', "fight amy vs assassin 2", "answer 1")
    amy = Player(gm, "amy")
    assert amy.run("order")["text"].count("hooded figure") == 2
    assert "at hooded figure 2" in amy.run('attack "hooded figure 2" =99')["text"]
    before = amy.run("order")
    gm.run("damage a1 dc=1 qr=4 secret pain=1", "damage a2 dc=1 qr=4 pain=1")
    assert amy.run("order") == before


def test_a_name_does_not_run_on_into_the_next_sentence(gm):
    gm.run('add "Dr Voss" alias="the stranger"', "tell You see Marta. Velasco waves to Dr. Voss.")
    assert "You see the courier. the courier waves to the stranger.".lower() in told(gm).lower()


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("current", "oppose amy 15x5 =1 vs marta 10x5 =99"),
        ("decisive", "oppose amy 6/6 factor=skill fudge=0 vs marta 1/1 fudge=0"),
    ],
)
def test_sharing_a_contest_gives_its_verdict(new_game, rules, line):
    game = new_game(rules)
    game.run("add Amy pc", "add Marta", line)
    assert "Amy wins" not in told(game)
    game.run("share")
    assert "Amy wins" in told(game)


def test_the_gm_sees_a_rule_that_a_seat_bends(gm):
    gm.run("fight amy bo vs marta", "init amy =1 bo =90 marta =90")
    amy = Player(gm, "amy")
    amy.run("attack courier =99")
    amy.run("attack courier =99")
    assert "already taken a primary action" in gm.log[-1]


class TestInDecisiveFactor:
    @pytest.fixture
    def gm(self, new_table):
        gm = new_table("decisive", sample=True)
        gm.run("add Brute agility=4 melee=4", "fight ines vs brute")
        return gm

    def test_a_player_does_not_choose_a_weak_defence_for_their_target(self, gm):
        Player(gm, "ines").run("attack brute agility/ranged")
        assert gm.rolls[-1].attempt.skill.name == "Melee"
        assert gm["brute"].defence is None

    def test_a_player_cannot_make_up_a_rating_and_the_gm_sees_a_number_claimed(self, gm):
        ines = Player(gm, "ines")
        assert ines.refuses("task wits/9")
        ines.run("task notice")
        ines.run("task wits/notice gear=9")
        assert "claims +9" in gm.log[-1]
