"""What a player does from a seat besides tasks and attacks."""

import pytest

from tests.seated import Player
from tests.tables import modifiers
from tests.tui.test_seat import Seated


def table_of(new_table, rules):
    gm = new_table(rules)
    gm.run("add Amy pc weapon=pistol", "add Bo pc", "add Thug", "add Assassin hidden")
    return gm


class TestIn1986:
    @pytest.fixture
    def gm(self, new_table):
        gm = table_of(new_table, "1986")
        gm.run("set amy AG=12", "set bo AG=3", "set assassin AG=2")
        gm.run("prepare amy bo vs thug assassin", "init amy =1 thug =90")
        return gm

    def test_a_player_moves_aims_and_holds_in_their_own_pulse(self, gm):
        amy, bo = Player(gm, "amy"), Player(gm, "bo")
        assert "unaimed" in modifiers(gm.run("odds attack amy vs thug"))
        amy.run("do aim thug")
        assert "unaimed" not in modifiers(gm.run("odds attack amy vs thug"))
        assert amy.run("do move 5m")["text"] == bo.log[-1]
        assert "5" in bo.log[-1]
        assert amy.run("hold dodge")["text"] == "Amy: holds dodge"
        for line in ("do move", "hold dodge"):
            assert bo.refuses(line) == "It is not your turn."

    def test_the_gm_sees_all_that_a_shot_claims(self, gm):
        Player(gm, "amy").run("attack thug 2m aimed at=head =95")
        assert "claims at the head, 2 m, aimed" in gm.log[-1]

    @pytest.mark.parametrize("text", ["Bo and I run for the door", "party retreats"])
    def test_a_declaration_may_start_with_someone_else(self, gm, text):
        assert Player(gm, "amy").run(f"declare {text}")["text"] == f"Amy declares: {text}"
        assert gm.log[-1].startswith(f"Amy declares: {text}")

    def test_a_reload_takes_their_pulse_and_needs_none_after_the_fight(self, gm):
        amy = Player(gm, "amy")
        amy.run("attack thug =95")
        assert "reloads" in amy.run("reload")["text"]
        assert gm["amy"].weapons[0].fired == 0
        gm.run("attack amy vs thug =95", "next")
        assert amy.refuses("reload") == "It is not your turn."
        gm.run("end")
        amy.run("reload")
        assert gm["amy"].weapons[0].fired == 0

    def test_a_player_clears_a_jam(self, gm):
        gm.run("attack amy vs thug =99")
        assert gm["amy"].weapons[0].jammed
        Player(gm, "amy").run("unjam +9 =1")
        assert not gm["amy"].weapons[0].jammed
        assert "claims +9" in gm.log[-1]

    def test_a_player_declares_until_they_have_acted(self, gm):
        amy, bo = Player(gm, "amy"), Player(gm, "bo")
        bo.run("declare run for the Assassin's door")
        assert gm.run("declare")["declared"] == {"Bo": "run for the Assassin's door"}
        assert amy.log[-1] == "Bo declares: run for the Assassin's door"
        gm.run("declare thug stab Bo", "next")
        assert not any("stab" in line for line in bo.log)
        assert "You have acted" in amy.refuses("declare fire")
        assert "It goes" in bo.refuses("declare")

    @pytest.mark.parametrize("line", ["do aim {}", "aid {}", "hold {}", "reload {}", "unjam {}"])
    def test_someone_hidden_is_like_nobody(self, gm, line):
        amy = Player(gm, "amy")
        hidden, unknown = (amy.refuses(line.format(name)) for name in ("assassin", "mxyzptlk"))
        assert hidden.replace("assassin", "mxyzptlk") == unknown

    @pytest.mark.parametrize("line", ["do bo move", "hold bo dodge"])
    def test_nobody_acts_for_another(self, gm, line):
        Player(gm, "amy").refuses(line)

    def test_by_keys_on_a_phone(self, gm):
        amy = Seated(gm, "amy")
        assert "a attack  w do  p hold  s declare" in amy.type()
        assert "Amy: holds dodge" in amy.type("pdodge\r")
        assert "reloads" in amy.type("r\r")


@pytest.mark.parametrize("rules", ["current", "1986"])
def test_a_player_gives_first_aid(new_table, rules):
    gm = table_of(new_table, rules)
    gm.run("set amy Repair=12x5 field:Medicine=0", "set bo wounds=2")
    amy = Player(gm, "amy")
    assert amy.run("odds aid bo")["sc"] == 12 * 5
    for line in ("aid bo vs bo", "aid bo 20x9", "aid bo search", "aid bo no:wounds", "aid"):
        amy.refuses(line)
    amy.run("aid bo =1")
    assert (gm["bo"].wounds, gm["bo"].stable) == (1, True)


class TestAChase:
    @pytest.fixture
    def gm(self, new_table):
        gm = table_of(new_table, "current")
        gm.run("set amy Cars=12x5", "set thug Bikes=15x5")
        gm.run("chase amy bo in van vs assassin thug on bike", "init amy =1 bo =90 foes =90")
        return gm

    def test_the_driver_manoeuvres_and_each_side_rolls_its_vehicles_skill(self, gm):
        amy = Player(gm, "amy")
        reply = amy.run("maneuver double back -1traffic =1")
        assert reply.keys() == {"text", "roll"}
        own, theirs = (roll.task for roll in gm.rolls[-2:])
        assert (own.ability, theirs.name, theirs.ability) == ("Cars", "Thug", "Bikes")
        assert any(line.endswith("claims −1 traffic") for line in gm.log)
        assert not any("Assassin" in line or "Bikes" in line for line in amy.log)

    @pytest.mark.parametrize(
        "rest", ["vs thug =99", "vs thug -5", "vs thug 1x1", "20x9", "secret", "vs assassin"]
    )
    def test_the_rivals_roll_is_not_theirs_to_change(self, gm, rest):
        Player(gm, "amy").refuses(f"manoeuvre {rest}")

    def test_the_story_calls_it_a_chase(self, gm):
        assert "- A chase with Thug lasted 1 round." in gm.run("end", "recap story")["text"]

    def test_it_waits_for_their_turn(self, gm):
        assert Player(gm, "bo").refuses("manoeuvre") == "It is not your turn."

    def test_the_same_line_carries_on_a_grapple(self, gm):
        gm.run("range none", "grapple thug melee =1 vs amy =99")
        Player(gm, "amy").run("manoeuvre =1")
        assert [roll.task.ability for roll in gm.rolls[-2:]] == ["ST", "Melee"]


@pytest.mark.parametrize(("fixed", "dice"), [("", "skill -"), ("", "3 -1"), ("fixed=skill", "-")])
def test_decisive_factor_dice_are_answered_in_order(new_table, fixed, dice):
    gm = new_table("decisive")
    gm.run("add Amy pc Wits=2 Notice=4", f"ask amy wits/notice {fixed}")
    assert Player(gm, "amy").run(f"answer {dice}")["total"] == 4 - 1


@pytest.mark.parametrize(
    ("rules", "roll", "dice", "before"),
    [
        ("current", "search", "12", "Amy QR3 success"),
        ("decisive", "wits/notice", "skill -", "Amy 3 failure"),
    ],
)
def test_the_gm_still_sees_the_first_answer_when_the_second_comes(
    new_table, rules, roll, dice, before
):
    gm, sheet = new_table(rules), "Wits=2 Notice=4" if rules == "decisive" else "Search=9x5"
    gm.run(f"add Amy pc {sheet}", f"add Bo pc {sheet}", f"ask party {roll}")
    Player(gm, "amy").run(f"answer {dice}")
    assert "Before that" not in gm.desk.catch_up()
    Player(gm, "bo").run("answer")
    assert gm.desk.catch_up().endswith(f"\nBefore that: {before}.")
    gm.run(f"ask bo {roll}")
    Player(gm, "bo").run("answer")
    assert "Before that" not in gm.desk.catch_up()


@pytest.mark.parametrize(("die", "nerves"), [(45, ""), (46, " · panics"), (50, " · freezes")])
def test_a_player_is_told_that_they_panic_or_freeze(new_table, die, nerves):
    gm = table_of(new_table, "current")
    gm.desk.asks = True
    gm.run("fight amy vs thug")
    assert (
        f"Initiative · rolled {die}{nerves}"
        in Player(gm, "amy").run(f"answer {die}")["text"].splitlines()
    )


def test_a_player_is_not_told_that_a_wounded_stranger_is_well(new_table):
    gm = table_of(new_table, "current")
    gm.run("prepare amy vs thug", "init amy =1 thug =90", "set thug wounds=2")
    assert "no wound that you know of" in Player(gm, "amy").refuses("aid thug")


class TestInDecisiveFactor:
    @pytest.fixture
    def gm(self, new_table):
        gm = new_table("decisive")
        gm.run("add Amy pc agility=3 ranged=4", "add Bo pc", "add Cy melee=1", "add Di melee=1")
        gm.run('alias di "tall man"', "award amy", "fight amy bo vs cy di", "place amy before bo")
        return gm

    @pytest.mark.parametrize("target", ['"tall man"', "tall man", "tall"])
    def test_an_attack_goes_to_whom_it_names_whatever_follows(self, gm, target):
        amy = Player(gm, "amy")
        amy.run("attack cy agility/ranged", f"attack {target} agility/ranged for the ferry")
        assert [roll.attempt.name for roll in gm.rolls[-2:]] == ["Amy", "Di"]
        assert "for the ferry" in amy.log[-1] + amy.log[-2] and " vs " not in amy.log[-1]

    def test_a_secret_roll_shows_its_roller_their_dice_and_its_kudo_to_nobody(self, gm):
        amy, bo = Player(gm, "amy"), Player(gm, "bo")
        before = bo.log
        gm.run("ask amy agility/ranged secret")
        assert "fudge −1" in amy.run("answer skill -")["text"]
        assert "fudge +1" in amy.run("kudo fudge=+1")["text"]
        assert bo.log == before
