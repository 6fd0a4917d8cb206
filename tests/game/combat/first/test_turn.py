"""Declarations, speed, AP and what each action costs."""

import pytest

from foresight_tui.campaign.abilities import fatigue_points
from foresight_tui.game.combat.first.action_points import points_left
from tests.game.combat.first.helpers import part, turn


def spent_fatigue(game):
    return 20 - fatigue_points(game.campaign, game["ada"])


def test_the_worst_initiative_declares_first_but_speed_acts_first(game):
    reply = game.run("init ada=99 cy=1")
    assert "Party (QR7), then Foes (QR1)" in reply["text"]
    assert (reply["order"], reply["turn"]) == (["Ada", "Bo", "Cy"], "Ada")


def test_on_equal_qrs_the_lower_pcs_declares_first(game):
    text = game.run("set bo Initiative=9", "init ada=1 bo=1")["text"]
    assert "Foes (QR1), then Party (QR1)" in text


def test_the_hampered_get_qr10(game):
    assert "Party (QR10), then Foes (QR7)" in game.run("init ada hampered =1 bo=99")["text"]


def test_each_turn_is_3_seconds_and_has_new_initiative_and_a_new_order(game):
    start, rolled = game.campaign.scene.clock, len(game.rolls)
    reply = game.run("set ada wounds=3", "next", "next", "next")
    assert (reply["round"], reply["order"]) == (2, ["Bo", "Cy", "Ada"])
    assert (game.campaign.scene.clock - start, len(game.rolls) - rolled) == (3, 2)


def test_ag_settles_equal_speeds(game):
    assert game.run("add Di AG=15 PC=13", "join di")["order"] == ["Ada", "Di", "Bo", "Cy"]


@pytest.mark.parametrize(("choice", "speed", "points"), [("speed", 3, 2), ("ap", 2, 3)])
def test_half_a_point_rounds_up_the_order_or_the_ap(game, choice, speed, points):
    reply = game.run("set bo armour=kevlar EVA=L4", f"fraction bo {choice}")
    assert (reply["speed"], reply["ap"]) == (speed, points)


def test_a_pulse_action_rounds_to_the_nearest(game):
    game.run("set bo armour=kevlar EVA=L4", "next", "next", "next")
    assert part(game, "bo").speed == 2
    game.run("declare bo evade")
    assert part(game, "bo").speed == 3


def test_speed_4_drawing_a_2s_weapon_acts_at_2_with_2_ap(game):
    assert turn(game, "weapon ada pistol draw=2S", "declare ada draw pistol") == (1, "Bo")
    assert (part(game, "ada").speed, turn(game, "next")) == (2, (1, "Ada"))
    assert game.run("do draw pistol")["ap"] == 2


def test_a_draw_that_is_taken_back_gives_the_pulse_back(game):
    game.run("weapon ada pistol draw=2S", "declare ada draw pistol")
    assert turn(game, "declare ada fire") == (1, "Ada")


def test_a_whole_side_can_declare(game):
    game.run("declare foes run for it")
    assert [part(game, n).intent for n in ("ada", "bo", "cy")] == ["", "run for it", "run for it"]


@pytest.mark.parametrize(
    ("line", "points", "fatigue"),
    [
        ("do move", 1, 0.5),
        ("do move 7m", 3, 1.5),
        ("do turn", 1, 0),
        ("do combat move combat turn", 2, 0),
        ("do aim", 1, 0),
        ("do drop", 1, 0),
        ("do discard recover", 2, 0),
        ("do draw dagger cache", 2, 0),
        ("do reload pistol", 4, 0),
        ("do bead", 4, 0),
        ("do evade", 2, 0.5),
        ("do emplace", 4, 0),
        ("do rise", 4, 0),
        ("hold aim", 2, 0),
        ("hold fire burst", 3, 0),
        ("hold attack parry dodge", 3, 1.5),
        ("attack cy pistol =100", 1, 0),
        ("attack cy carbine burst =100", 2, 0),
        ("attack cy dagger =99", 1, 0.5),
        ("attack cy dagger powerful =99", 1, 1.5),
    ],
)
def test_what_actions_cost(game, line, points, fatigue):
    game.run(line)
    assert 4 - points_left(game.campaign, part(game, "ada")) == points
    assert spent_fatigue(game) == fatigue


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (["do turn turn turn turn", "do turn"], "5 AP of 4"),
        (["do aim", "do bead"], "takes a whole pulse"),
        (["do evade move move", "do move"], "5 AP of 4"),
        (["do evade", "do aim"], "only move and turn"),
        (["hold dodge dodge", "hold dodge"], "only 2 times"),
        (["do drop", "do combat move"], "is prone"),
        (["do bead cy"], "already aimed at"),
        (["do bo move"], "not Bo's pulse"),
        (["hold bo parry"], "not Bo's pulse"),
        (["attack cy dagger =99", "attack cy =99"], "no further blow with Dagger"),
        (["attack cy fist =99", "attack cy kick =99", "attack cy =99"], "no further blow"),
        (["attack cy fist lethal =99"], "lacks the Lethal field"),
        (["attack bo dagger =99 parry"], "no parry held"),
        (["attack bo pistol =100 dodge"], "no dodge against a shot"),
        (["set ada wounds=4", "attack ada vs cy =100"], "Ada is incapacitated"),
    ],
)
def test_breaking_a_rule_is_warned_of_and_allowed(game, lines, warning):
    for line in lines[:-1]:
        assert warning not in game.run(line)["text"]
    assert warning in game.run(lines[-1])["text"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("do fire", "`attack` shoots"),
        ("do juggle", "juggle"),
        ("do move 0m", "metres"),
        ("do reload dagger", "no ammunition"),
        ("hold discard", "The actions are"),
        ("unjam", "no jammed weapon"),
        ("attack cy pistol burst", "cannot fire bursts"),
        ("attack cy carbine area=11", "at most 10"),
        ("attack cy carbine also=bo", "area=N"),
        ("attack cy dagger 30m", "cannot reach 30 m"),
        ("attack cy dagger reach", "no numbers for reach"),
        ("attack cy pistol close", "club"),
        ("attack cy pistol thrown", "melee weapon"),
    ],
)
def test_a_line_that_makes_no_sense_changes_nothing(game, line, reason):
    assert reason in game.refuses(line)


def test_one_action_fits_a_pulse_whatever_it_costs(game):
    assert "overspending" not in game.run("weapon ada pistol draw=6S", "do draw pistol")["text"]


def test_a_reload_of_two_pulses_takes_the_next_one_too(game):
    game.run("do reload carbine", "next", "next", "next")
    assert "reloading until turn 3" in game.run("do aim")["text"]
    assert "reloading" not in game.run("next", "next", "next", "do aim")["text"]


def test_what_is_held_is_used_once_or_lapses_at_the_next_pulse(game):
    game.run("hold fire fire", "next")
    assert "pulse" not in game.run("attack ada vs bo =100")["text"]
    assert part(game, "ada").held == ("fire",)
    game.run("next", "next")
    assert part(game, "ada").held == ()
