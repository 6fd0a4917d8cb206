"""The 1986 turn, fire and melee."""

from fractions import Fraction

import pytest

from foresight_tui.campaign.abilities import fatigue_points
from foresight_tui.campaign.order import combatant_of
from foresight_tui.commands.combat.pulse import points_left
from tests.tables import modifiers

CAST = (
    # Speeds 4, 3 and 2. Everyone's Initiative is 10 × 5.
    "add Ada pc ST=10 AG=16 PC=16 Handguns=22 Longarms=20 Melee_Weapons=20 Initiative=10 "
    "Fatigue=20x4 weapon=pistol;carbine;dagger",
    "add Bo AG=14 PC=14 Melee_Weapons=10 Initiative=10 Pain_Resistance=20 weapon=dagger",
    "add Cy AG=12 PC=12 Initiative=10 Pain_Resistance=20",
    "add Sentry template Handguns=15 weapon=pistol",
)


@pytest.fixture
def game(new_game):
    game = new_game("1986")
    game.run(*CAST, "fight ada vs bo cy")
    return game


def part(game, name):
    return combatant_of(game.campaign, game[name].id)


def turn(game, *lines):
    order = game.run(*lines, "order")
    return order["round"], order["turn"]


def lines_of(game, attack):
    return modifiers(game.run(f"odds attack {attack}"))


def outcomes(game, attack):
    odds = game.run(f"odds attack {attack}")["outcomes"]
    return {name: Fraction(chance) * 100 for name, chance in odds.items()}


def spent_fatigue(game):
    return 20 - fatigue_points(game.campaign, game["ada"])


# The turn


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


# Fire


@pytest.mark.parametrize(("location", "wounds", "pain_ease"), [(5, 0, 4), (10, 3, 1)])
def test_the_constructed_shot(game, location, wounds, pain_ease):
    shot = game.run("set cy armour=vest", f"attack cy pistol 10m =40 location={location} pain=1")
    assert modifiers(shot) == {"SL Pistol": 1, "short range": 1, "unaimed": -2}
    assert (shot["ef"], shot["sc"], shot["qr"], shot["wounds"]) == (5, 110, 3, wounds)
    assert "DC 7" in shot["text"]
    assert game.rolls[-1].sc == 20 * pain_ease


def test_the_exact_odds_of_the_constructed_shot(game):
    # QR1–4 come up 11, 11, 33 and 44 times in 100. The vest has half the D10, the limbs 4 faces
    # and the head 1. By QR they take 1 1 S S, 4 3 2 1, and 5 4 3 2.
    game.run("set cy armour=vest")
    tenths = {
        "miss": 10,
        "graze": 77 * 5,
        "1w": 22 * 5 + 44 * 4,
        "2w": 33 * 4 + 44,
        "3w": 11 * 4 + 33,
        "4w": 11 * 4 + 11,
        "5w": 11,
    }
    assert outcomes(game, "cy pistol 10m") == {k: Fraction(n, 10) for k, n in tenths.items()}


def test_the_exact_odds_count_a_held_parry(game):
    # SC 100 gives QR1–4 10, 10, 30 and 49 times. At EF = QR + 1, a PCS of 10 parries
    # 10, 15, 20 and 25 times in 100.
    game.run("hold bo parry")
    odds = outcomes(game, "bo dagger close")
    assert odds["blocked"] == Fraction(10 * 10 + 10 * 15 + 30 * 20 + 49 * 25, 100)
    assert (odds["miss"], sum(odds.values())) == (1, 100)


@pytest.mark.parametrize(
    ("shot", "expected", "dc"),
    [
        ("pistol 3m", {"short range": 1, "within 3m": 1}, 7),
        ("pistol 12m", {"short range": 1}, 7),
        ("pistol 24m", {}, 6),
        ("pistol 25m", {"distance": -1}, 6),
        ("pistol 50m", {"long range": -1, "distance": -1}, 5),
        ("pistol 61m", {"long range": -1, "distance": -2}, 5),
        ("pistol 10m no:short", {}, 6),
        ("carbine 3m", {"short range": 1, "within 3m": -1}, 10),
        ("carbine 49m", {}, 9),
        ("carbine 100m", {"distance": -1}, 9),
        ("carbine 101m", {"distance": -2}, 9),
        ("carbine 201m", {"long range": -1, "distance": -3}, 8),
        ("carbine 60m one", {"one hand": -2, "distance": -2}, 9),
        ("dagger thrown 4m", {}, 4),
        ("dagger thrown 5m", {"long range": -1}, 3),
    ],
)
def test_range_from_a_typed_distance(game, shot, expected, dc):
    odds = game.run(f"odds attack cy {shot} aimed")
    assert {k: v for k, v in modifiers(odds).items() if k != "SL Pistol"} == expected
    assert f"DC {dc} " in odds["text"]


@pytest.mark.parametrize("shot", ["pistol 62m", "dagger thrown 11m"])
def test_nothing_hits_beyond_long_range(game, shot):
    assert outcomes(game, f"cy {shot} +20") == {"miss": 100}


def test_the_distance_is_remembered_for_that_target_only(game):
    assert "No distance" in game.run("odds attack cy")["text"]
    assert "At 40 m, as before" in game.run("attack cy 40m =100", "odds attack cy")["text"]
    game.run("do aim bo")
    assert "long range" not in lines_of(game, "bo")


FIRE = {
    "braced": 1, "off hand": -2, "unseen": 1, "moving": -1, "moved 5m": -2, "moved 10m": -3,
    "moved 20m": -4, "evading": -4, "immobile": 2, "tiny": -6, "very small": -4, "small": -2,
    "large": 1, "very large": 2, "prone": -3, "kneeling": -1, "half cover": -2,
    "three-quarter cover": -4,
}  # fmt: skip
MELEE = {
    "powerful": -2, "two weapons": -1, "three weapons": -2, "off hand": -2, "just moved": -2,
    "attacker kneeling": -2, "attacker prone": -4, "kneeling": 1, "prone": 2, "behind": 2,
    "defenceless": 2, "strange technique": -1, "tiny": -4, "very small": -2, "small": -1,
    "very large": 1, "lethal": -1,
}  # fmt: skip


@pytest.mark.parametrize(("weapon", "table"), [("carbine aimed", FIRE), ("fist", MELEE)])
def test_every_modifier_can_be_named(game, weapon, table):
    for name, value in table.items():
        assert lines_of(game, f"cy {weapon} {name}") == {name: value}


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        (["do aim cy"], {}),
        (["do aim"], {}),
        (["do aim bo"], {"unaimed": -2}),
        (["do aim cy turn"], {"unaimed": -2, "unsteady": -2}),
        (["do move aim"], {"unsteady": -2}),
        (["do move recover aim"], {}),
        (["do drop recover aim"], {"braced": 1}),
        (["do aim cy", "do bead"], {"bead": 3}),
        (["do aim bo", "do bead"], {"unaimed": -2}),
        (["attack cy carbine =100"], {"unaimed": -2, "recoil": -1}),
        (["attack cy carbine dc=0 =59"], {"recoil": -1}),
        (["do aim", "attack cy carbine =100"], {"recoil": -1}),
        (["do aim", "attack bo carbine =100"], {"unaimed": -2, "recoil": -1}),
        (["do aim", "attack cy carbine burst =100"], {"recoil": -2}),
        (["attack cy carbine =100", "do recover"], {"unaimed": -2}),
        (["do cy move 6m", "do aim"], {"moved 5m": -2}),
        (["next", "next", "do evade move", "next", "do aim"], {"evading": -4}),
        (["do cy drop kneeling", "do aim"], {"kneeling": -1}),
        (["set cy stunned=yes", "do aim"], {"immobile": 2}),
    ],
)
def test_what_carries_over_to_a_shot(game, before, expected):
    game.run(*before)
    assert lines_of(game, "ada vs cy carbine") == expected


def test_only_the_worst_motion_counts_and_nothing_counts_twice(game):
    game.run("do cy move")
    assert game.run("odds attack cy carbine evading unaimed")["ef"] == 0.25  # 5 − 4 − 2


def test_ammunition_runs_out_and_is_reloaded(game):
    game.run("attack cy carbine =100", "attack cy burst =100", "attack cy burst =100")
    assert game["ada"].weapons[1].fired == 21
    text = game.run("attack cy burst =100")["text"]
    assert "9 rounds left" in text
    assert "is empty" in text
    game.run("end", "reload ada carbine")
    assert game["ada"].weapons[1].fired == 0


@pytest.mark.parametrize(
    ("shot", "jams"),
    [("=97", False), ("=98", True), ("=100", False), ("burst =94", False), ("burst =95", True)],
)
def test_a_roll_from_the_jam_number_to_99_jams(game, shot, jams):
    game.run(f"attack cy carbine {shot}")
    assert game["ada"].weapons[1].jammed == jams


def test_a_jamming_shot_can_hit_and_clearing_needs_an_unmodified_qr3(game):
    assert game.run("attack cy pistol 10m =99")["success"]
    game.run("set ada wounds=2", "end")
    assert "still jammed" in game.run("unjam ada =56")["text"]
    game.run("unjam ada =55")
    assert not game["ada"].weapons[0].jammed


def test_a_burst_is_one_hit_at_its_own_dc(game):
    assert game.run("attack cy carbine burst =30 location=5")["wounds"] == 4  # DC 11 at QR3


@pytest.mark.parametrize(("extra", "hits"), [(50, 3), (51, 2)])
def test_a_five_round_area_burst_on_qr4(game, extra, hits):
    game.run("weapon ada carbine burst=5/11/2/95", "do bo drop kneeling")
    dice = f"=30 extra={extra} random=6,6,6 location=5,5,5 pain=1,1,1"
    burst = game.run(f"attack cy carbine area=3 also=bo {dice}")
    assert modifiers(burst) == {"kneeling": -1, "area of 3": -2}
    assert (burst["qr"], burst["hits"]) == (4, hits)
    assert (game["cy"].wounds, game["bo"].wounds) == (2 * (hits - 1), 2)  # DC 9 at QR4 is 2


def test_a_double_dc_hits_again_at_a_random_qr(game):
    game.run("weapon ada pistol double=yes")
    assert game.run("attack cy =80 random=1 location=5,5 pain=1")["wounds"] == 1 + 3


# Melee


@pytest.mark.parametrize(
    ("blow", "ease", "dc"),
    [
        ("dagger", 3, 4),
        ("dagger close", 5, 4),
        ("dagger powerful", 1, 6),
        ("dagger both hands charging", 3, 6),
        ("dagger at=head", 1, 4),
        ("carbine club reach", 2, 2),
        ("pistol club", 3, 3),
    ],
)
def test_a_blow_adds_the_weapons_numbers_for_the_range(game, blow, ease, dc):
    odds = game.run(f"odds attack cy {blow}")
    assert odds["ef"] == ease
    assert f"DC {dc} " in odds["text"]


def test_posture_and_movement_carry_over_to_a_blow(game):
    game.run("do drop kneeling turn", "do cy drop")
    assert lines_of(game, "cy fist") == {"just moved": -2, "attacker kneeling": -2, "prone": 2}


@pytest.mark.parametrize(("die", "wounds"), [(20, 0), (21, 1), (41, 1)])
def test_a_parry_is_at_the_attacks_qr_and_needs_qr3(game, die, wounds):
    game.run("hold bo parry")
    blow = game.run(f"attack bo dagger close =50 defence={die} location=5")
    parry = next(roll for roll in game.rolls if roll.task.name == "Bo" and roll.die == die)
    assert (blow["qr"], parry.sc, blow["wounds"]) == (3, 40, wounds)


def test_a_botched_parry_adds_1_to_the_dc(game):
    game.run("hold bo parry")
    assert game.run("attack bo dagger close =1 defence=90 location=5")["wounds"] == 3


def test_a_defence_is_spent_even_on_a_miss(game):
    game.run("hold bo parry", "attack bo dagger =99")
    assert part(game, "bo").held == ()
    assert "blocked" not in outcomes(game, "bo dagger")


def test_a_dodge_uses_ag_and_a_botch_is_a_fall(game):
    game.run("hold bo dodge dodge")
    assert game.run("attack bo dagger close =50 defence=21")["wounds"] == 0
    assert game.rolls[-1].sc == 14 * 3
    game.run("attack bo dagger close =50 defence=50 location=5 pain=1")
    assert part(game, "bo").posture == "prone"


def test_from_behind_there_is_only_a_dodge_at_2_less(game):
    game.run("hold bo parry dodge", "attack bo dagger behind =90 defence=1")
    assert (game.rolls[-1].sc, part(game, "bo").held) == (14 * 2, ("parry",))


@pytest.mark.parametrize(
    ("die", "result"),
    [(40, "keeps hold"), (41, "attacker's choice"), (81, "defender's choice"), (90, "and breaks")],
)
def test_a_fumble_rolls_the_skill_unmodified(game, die, result):
    text = game.run("set ada wounds=1", f"attack cy dagger =90 fumble={die}")["text"]
    assert game.rolls[-1].sc == 80
    assert result in text


# Amendments, turn order and identity


def test_an_amendment_takes_back_the_wound_and_spends_nothing_twice(game):
    game.run("attack cy =80 location=5 pain=99")
    assert game.run("amend -1")["qr"] == 10
    assert (game["cy"].wounds, game["cy"].senses) == (0, "clear")
    assert (game["ada"].weapons[0].fired, part(game, "ada").spent) == (1, 1)


def test_retargeting_keeps_the_dice_and_uses_the_other_armour(game):
    game.run("set bo armour=vest", "attack cy =1 location=5 pain=1", "retarget bo")
    assert (game["cy"].wounds, game["bo"].wounds) == (0, 1)


@pytest.mark.parametrize(
    ("steps", "who", "after"), [(0, "ada", (1, "Bo")), (1, "bo", (1, "Cy")), (2, "cy", (2, "Ada"))]
)
def test_play_moves_on_when_the_one_acting_leaves(game, steps, who, after):
    assert turn(game, *["next"] * steps, f"leave {who}") == after
    assert game.log.count("Turn 2.") == after[0] - 1


def test_with_everyone_down_next_says_so(game):
    game.run("leave bo cy", "leave ada")
    assert "Everyone is down" in game.run("next")["text"]


def test_the_incapacitated_are_skipped_and_the_stunned_spend_their_pulse_recovering(game):
    assert turn(game, "set bo wounds=4", "set cy stunned=yes", "next =1") == (1, "Cy")
    assert (game["cy"].senses, points_left(game.campaign, part(game, "cy"))) == ("clear", 0)


def test_a_latecomer_or_new_initiative_leaves_the_pulse_where_it_is(game):
    game.run("next", "do move", "add Di AG=20 PC=20", "join di", "init")
    assert (turn(game), part(game, "bo").spent) == ((1, "Bo"), 1)
    assert turn(game, "next", "next") == (2, "Di")


def test_a_tie_is_drawn_once_and_the_gm_can_change_it(game):
    order = game.run("join sentry 3")["order"]
    game.restart()
    assert game.run(*["next"] * 6)["order"] == order
    moved = game.run(f"place {order[5]} before {order[3]}", f"declare {order[5]} fire")["order"]
    assert moved[3:] == [order[5], order[3], order[4]]


def test_an_effect_ends_in_its_place_though_its_setter_has_left(game):
    game.run("next", "effect cy smoke 1 -1", "leave bo", "next")
    assert modifiers(game.run("odds cy st")) == {"Smoke": -1}
    assert modifiers(game.run("next", "odds cy st")) == {}


def test_copies_keep_their_own_labels_wounds_and_ammunition(game):
    game.run("join sentry 6", "set s4 wounds=2", "attack s2 vs ada =100", "set s2 wounds=1")
    game.run("leave s2", "join sentry", "join s2")
    game.restart()
    copies = [game[f"s{n}"] for n in range(1, 8)]
    assert [each.wounds for each in copies] == [0, 1, 0, 2, 0, 0, 0]
    assert [each.weapons[0].fired for each in copies] == [0, 1, 0, 0, 0, 0, 0]
    assert (game["sentry"].wounds, game["sentry"].weapons[0].fired) == (0, 0)


def test_a_template_edit_reaches_only_fights_not_yet_begun(game):
    game.run("join sentry", "prepare ada vs sentry 1 name=Later", "set sentry ST=15")
    assert [game[name].attributes.get("ST") for name in ("s1", "s2")] == [None, 15]


def test_wounds_follow_a_character_into_the_next_fight(game):
    game.run("set ada wounds=3", "leave ada", "end", "fight ada vs cy")
    assert (lines_of(game, "ada vs cy")["wounds"], part(game, "ada").speed) == (-3, 1)


def test_a_target_may_be_renamed_or_deleted_mid_fight(game):
    game.run("do aim cy", "rename cy Cyrus")
    assert "Cyrus" in game.run("odds attack")["text"]
    game.run("remove cyrus")
    assert "Name a target" in game.refuses("attack")
    assert turn(game, "next", "next") == (2, "Ada")


def test_undo_goes_back_over_the_end_of_a_turn(game):
    game.run("hold parry", "next", "next")
    before = part(game, "ada"), game.campaign.fight, game.campaign.scene.clock
    game.run("next", "undo")
    assert (part(game, "ada"), game.campaign.fight, game.campaign.scene.clock) == before


def test_players_do_not_learn_what_a_foe_holds_or_declares(game):
    game.run("declare bo stab the captain", "next", "hold parry")
    recap = game.run("recap players")["text"]
    assert "parry" not in recap
    assert "captain" not in recap


# By keys


def test_odd_names_stay_literal_on_the_combat_tab(new_table):
    table = new_table("1986")
    table.run('fight "Guard [/boss]" vs "李" "O\'Neil"')
    screen = table.type("3")
    assert all(name in screen for name in ("Guard [/boss]", "李", "O'Neil"))


def test_a_warning_shows_with_the_odds_before_the_shot(new_table):
    table = new_table("1986", sample=True)
    screen = table.type("3i12\nwturn turn turn\nas1 10m")
    assert "miss" in screen
    assert "overspending" in screen


@pytest.mark.parametrize("slowly", [False, True])
def test_two_turns_of_the_sample_fight_by_keys(new_table, slowly):
    table = new_table("1986", sample=True)

    def press(keys):
        return table.type(keys, slowly)

    assert "Party QR1" in press("3i12\n")
    press("sshoot the nearest\nwaim s1\n")
    assert "aiming" in table.row("Ines Calder  ")
    # Handguns 22 × (5 + 1 PM + 1 short − 2 cover). DC 7 − 1 leather at QR3 is 2 wounds.
    assert "miss 1%" in press("as1 10m half cover =40 location=5 pain=1")
    assert "40 against 110 → QR3" in press("\n")
    assert "■■····" in table.row(" S1  ")
    assert " 17 " in table.row("Ines Calder  ")
    press("npparry dodge\n")
    assert "holds parry, dodge" in table.row("Teo Marlow  ")
    press("nwdrop\nn")
    # A smuggler stabs at 15 × (4 + 1) for QR4, and the app waits for Teo's own parry.
    assert "Teo Marlow's parry against QR4" in press("ateo dagger close =70\n")
    assert "blocked" in press("=5\n")
    press("nnnn")
    assert "turn 2" in table.screen
    press("n")
    assert table.run("order")["order"][-1] == "S1"
    # Her aim has held, and so has the recoil: 22 × (5 + 1 + 1 − 1). The head takes 2 + 1.
    assert "60 against 132 → QR3" in press("a=60 location=10\n")
    assert "Incapacitated" in table.row(" S1  ")
    press("n")
    assert "holds" not in table.row("Teo Marlow  ")
    assert "turn 3" in press("nnnnn")
    assert (table["s1"].wounds, table["teo"].wounds) == (5, 0)
