"""Attacks and damage: their odds, their results and amending them."""


def test_an_amended_hit_takes_its_wound_and_pain_back(guarded):
    guarded.run("attack amy g2 =60 pain=99")
    assert (guarded["g2"].wounds, guarded["g2"].senses) == (1, "stunned")
    result = guarded.run("amend -1")
    assert (result["roll"], result["sc"], result["qr"]) == (60, 51, 10)
    assert (guarded["g2"].wounds, guarded["g2"].senses) == (0, "clear")
    assert "amended -1" in guarded.log[-1]
    assert not any("pain" in line for line in guarded.log)
    guarded.run("amend +1")
    assert (guarded["g2"].wounds, guarded["g2"].senses) == (1, "stunned")


def test_retargeting(guarded):
    guarded.run("attack amy g2 =6", "next")
    pain = guarded.rolls[-1].die
    assert guarded.run("retarget g3")["roll"] == 6
    assert (guarded["g2"].wounds, guarded["g3"].wounds, guarded.rolls[-1].die) == (0, 3, pain)
    assert guarded.run("order")["turn"] == "Bo"


def test_an_amendment_will_not_trample_a_later_change(guarded):
    guarded.run("attack amy g2 =60", "set g2 wounds=3")
    assert "G2 has changed since" in guarded.refuses("amend -1")


def test_the_odds_of_each_wound_before_the_die(guarded):
    """SC 51 is 5, 7, 13 and 26 rolls, and DC 6 gives 3, 2, 1 and 0 wounds."""
    text = guarded.run("odds attack amy g3 -1")["text"]
    assert "miss 49%  graze 26%  1w 13%  2w 7%  3w 5%" in text


def test_the_odds_of_a_blow_count_the_block(guarded):
    """SC 60 against a parry at SC 36, whose QRs are 3, 6, 9, 18, 57 and 7 rolls."""
    outcomes = guarded.run("odds attack g1 g2 sword")["outcomes"]
    blocked = 6 * 3 + 9 * 9 + 15 * 18 + 30 * 36
    assert outcomes["miss"] == "2/5"
    assert outcomes["blocked"] == f"{blocked}/10000"


def test_it_remembers_each_attackers_weapon_and_target(guarded):
    guarded.run("attack g1 bo rifle =99", "attack amy g2 =99")
    assert "Rifle at Bo" in guarded.run("attack g1 vs =99")["text"]
    assert "Pistol at G2" in guarded.run("attack =99")["text"]


def test_a_called_shot_pays_up_front(guarded):
    result = guarded.run("attack amy g1 at=head =30 location=1")
    assert (result["sc"], "in the head" in result["text"]) == (34, True)


def test_a_second_primary_action_only_warns(guarded):
    guarded.run("attack g1 =99")
    assert "already taken a primary" in guarded.run("attack g1 =99")["text"]
    assert guarded.run("attack g1 secondary both =99")["sc"] == 34


def test_area_damage_gives_each_a_random_qr(guarded):
    assert guarded.run("damage g1 g2 g3 dc=8 random=1,6,2")["dealt"] == {"G1": 4, "G2": 1, "G3": 2}


def test_a_vehicle_divides_damage_and_feels_no_pain(game):
    rolls = len(game.run("spawn van") and game.rolls)
    assert game.run("attack amy v1 launcher 20x5 =1")["wounds"] == 3
    assert len(game.rolls) == rolls + 1


def test_a_later_wound_is_not_mistaken_for_the_amended_one(guarded):
    guarded.run("attack amy g2 =20 pain=1", "set g2 wounds=+1")
    assert "G2 has changed since" in guarded.refuses("amend +1")


def test_a_repeated_attack_is_the_same_attackers(guarded):
    assert "Amy · Pistol at G1" in guarded.run("attack g1 =99", "next", "repeat")["text"]


def test_a_template_cannot_be_wounded_by_a_slip(guarded):
    for line in ("attack amy guard", "damage guard dc=8"):
        assert "is a template" in guarded.refuses(line)
