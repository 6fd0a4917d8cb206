"""What a fight keeps through amendments, arrivals, departures and undo."""

import pytest

from foresight_tui.game.combat.first.action_points import points_left
from tests.game.combat.first.helpers import lines_of, part, turn
from tests.tables import modifiers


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
