"""Blows, parries, dodges and fumbles."""

import pytest

from tests.game.combat.first.helpers import lines_of, outcomes, part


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


def test_a_technique_takes_its_fields_modifier(game):
    game.run("set cy field:Defensive=-1", "hold cy parry")
    game.run("attack cy dagger =20 defence=1")
    assert game.rolls[-1].sc == 6 * (3 - 1)  # Unarmed Combat is (12 + 12)/4


@pytest.mark.parametrize(("dc", "posture"), [(1, "standing"), (4, "prone")])
def test_only_a_wound_to_a_leg_fells_and_an_s_does_not(game, dc, posture):
    game.run(f"damage cy dc={dc} qr=3 location=1 pain=99")
    assert (game["cy"].senses, part(game, "cy").posture) == ("stunned", posture)


def test_the_lethal_field_adds_its_own_modifier(game):
    game.run("set ada field:Lethal=-2")
    assert lines_of(game, "cy fist lethal") == {"lethal": -1, "Lethal field": -2}
