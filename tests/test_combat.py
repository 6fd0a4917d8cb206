"""The current edition's combat round."""

import pytest

from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.order import members, turn_state
from tests.tables import modifiers


def states(game):
    campaign = game.campaign
    return {
        who.name: turn_state(campaign, campaign.fight, c)
        for c, who in members(campaign, campaign.fight)
    }


@pytest.fixture
def game(game):
    """Everyone's Initiative is SC 45, so the order is Amy QR1, Bo QR2, Cy QR3, Di QR4."""
    game.run("add Amy pc firearms=17x4 weapon=pistol", "add Bo pc", "add Cy pc", "add Di pc")
    game.run("add Guard template melee=12", "prepare party", "init amy=1 bo=10 cy=20 di=40")
    return game


@pytest.fixture
def guarded(game):
    game.run("join guard 3", "init g1=46 g2=50 g3=47", "place g3 after g1", "set g3 armour=vest")
    return game


def test_awareness_and_its_exceptions(new_game):
    game = new_game()
    game.run("add Amy pc", "add Bo pc", "prepare party surprised vs thug ambush", "aware bo ready")
    game.run("aware foes -1", "init amy=1 bo=50 t1=30")
    assert [roll.sc for roll in game.rolls] == [9, 63, 72]

    turns = [game.run("order")["turn"], *(game.run("next")["turn"] for _ in range(4))]
    assert turns == ["T1", "Bo", "Amy", "T1", "Bo"]


def test_equal_qrs_go_by_score(game):
    assert game.run("set di initiative=10", "init di=10")["order"] == ["Amy", "Di", "Bo", "Cy"]


def test_an_amended_hit_takes_its_wound_and_pain_back(guarded):
    """Scenario 3."""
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
    """Scenario 4."""
    guarded.run("attack amy g2 =6", "next")
    pain = guarded.rolls[-1].die
    assert guarded.run("retarget g3")["roll"] == 6
    assert (guarded["g2"].wounds, guarded["g3"].wounds, guarded.rolls[-1].die) == (0, 3, pain)
    assert guarded.run("order")["turn"] == "Bo"


def test_an_amendment_will_not_trample_a_later_change(guarded):
    guarded.run("attack amy g2 =60", "set g2 wounds=3")
    assert "G2 has changed since" in guarded.refuses("amend -1")


def test_reactions_cost_more_each_time(game):
    """Scenario 5."""
    penalties = [modifiers(game.run("react di"))["reaction"] for _ in range(3)]
    game.run("undo", "next", "next", "next")
    penalties.append(modifiers(game.run("react di"))["reaction"])
    penalties.append(modifiers(game.run("next", "react di"))["reaction"])
    assert penalties == [-2, -4, -6, -6, -2]


@pytest.mark.parametrize("how", ["leave", "remove"])
@pytest.mark.parametrize(
    ("steps", "who", "after"), [(0, "amy", (1, "Bo")), (1, "bo", (1, "Cy")), (3, "di", (2, "Amy"))]
)
def test_removing_the_one_acting(game, how, steps, who, after):
    """Scenario 6."""
    result = game.run(*["next"] * steps, f"{how} {who}", "order")
    assert (result["round"], result["turn"]) == after


def test_removing_the_only_one(game):
    """Scenario 6."""
    assert game.run("leave bo cy di", "leave amy") | {"text": ""} == {
        "text": "",
        "round": 1,
        "turn": None,
        "order": [],
    }
    assert game.run("join bo")["turn"] == "Bo"


def test_the_unconscious_are_skipped_and_the_stunned_roll(table):
    """Scenario 7."""
    table.run("add Amy pc unconscious", "add Bo pc stunned", "prepare party", "init amy=1 bo=10")
    assert "now" in table.type("3").split("Bo ")[1].splitlines()[0]
    assert "Bo's roll to recover from stun" in table.screen
    table.type("=50\r")
    assert table["bo"].senses == "unconscious"
    assert "Everyone is down" in table.type("n")


@pytest.mark.parametrize(
    ("die", "senses"),
    [(4, "clear"), (5, "shaken"), (45, "shaken"), (46, "stunned"), (50, "unconscious")],
)
def test_recovering_from_stun(game, die, senses):
    game.run("set bo stunned", f"next ={die}", "next")
    assert game["bo"].senses == senses


def test_shaken_clears_at_the_end_of_the_turn(game):
    game.run("set amy shaken", "next =28")
    assert game["amy"].senses == "shaken"
    game.run("next", "next", "next", "next =27")
    assert game["amy"].senses == "clear"


def test_the_rolls_at_wounds_four_and_five(game):
    game.run("set bo wounds=4", "set cy wounds=5")
    assert "cannot act" in game.run("next =11")["text"]
    assert "passes out" in game.run("next =6")["text"]
    assert [roll.sc for roll in game.rolls[-2:]] == [9, 5]


def test_joining_or_rerolling_during_a_turn(game):
    """Scenario 8."""
    game.run("next", "effect bo dazzled 1", "join guard", "init g1=1", "init bo=50 di=1")
    assert game.run("order")["turn"] == "Bo"
    turns = []
    while (result := game.run("next"))["round"] == 1:
        turns.append(result["turn"])
    assert [name for name in turns if name != "G1"] == ["Di", "Cy"]
    assert game.campaign.scene.clock == 8 * 3600 + 4


def test_a_tie_is_drawn_once(new_game):
    """Scenario 9."""
    orders = set()
    for seed in range(8):
        game = new_game(seed=seed)
        order = game.run("add Amy", "add Bo", "prepare amy vs bo", "init amy=20 bo=20")["order"]
        game.restart()
        assert game.run("init amy=21 bo=19")["order"] == order
        orders.add(tuple(order))
    assert len(orders) == 2
    assert (
        game.run(f"place {order[1]} before {order[0]}", "join thug", "leave t1")["order"]
        == order[::-1]
    )


def test_a_preemption_of_a_preemption(guarded):
    """Scenario 10."""
    guarded.run("next", "next", "next", "wait di anyone aims", "wait")
    assert guarded.run("preempt di =54")["sc"] == 54  # CO 9 at 5 + (5 − QR4)
    assert guarded.run("preempt g1 =1")["turn"] == "G1"
    shown = states(guarded)
    assert [shown[name] for name in ("Cy", "Di", "G3", "G2")] == [
        "acted",
        "cut in on",
        "cut in on",
        "to act",
    ]
    assert [guarded.run("next")["turn"] for _ in range(3)] == ["Di", "G3", "G2"]
    assert {states(guarded)[name] for name in ("Di", "G1", "G3")} == {"acted"}


def test_a_failed_preemption_goes_just_after(game):
    assert game.run("wait", "wait", "preempt amy =99", "after bo")["turn"] == "Cy"
    assert [game.run("next")["turn"] for _ in range(3)] == ["Amy", "Bo", "Di"]


def test_rival_preemptions_go_by_qr(game):
    assert game.run("wait", "wait", "preempt amy =70 bo =7")["turn"] == "Bo"
    assert [game.run("next")["turn"] for _ in range(2)] == ["Amy", "Cy"]


def test_a_wait_lasts_until_the_next_declaration(game):
    game.run("next", "next", "wait cy the door opens", "next")
    assert (game.run("order")["round"], states(game)["Cy"]) == (2, "waiting")
    game.run("next", "next", "next")
    assert states(game)["Cy"] == "acted"


def test_an_effect_outlasts_the_one_whose_turn_it_was(game):
    """Scenario 11."""
    game.run("next", "effect di dazzled 1 -2", "leave bo", "next", "next")
    assert modifiers(game.run("odds di search")) == {"Dazzled": -2}
    assert "Dazzled ends" in game.run("next")["text"]
    assert modifiers(game.run("odds di search")) == {}


def test_labels_are_never_reused(game):
    """Scenario 13."""
    game.run("join guard 6", "set g2 wounds=2", "leave g2")
    assert "G7" in game.run("join guard")["order"]
    assert "G2" in game.run("join g2", "join guard 3")["order"]
    assert game["g2"].wounds == 2
    game.run("remove g1")
    assert "nobody called" in game.refuses("show g1")


def test_a_template_reaches_only_fights_not_yet_begun(guarded):
    """Scenario 14."""
    guarded.run("prepare party vs guard 2 name=Later", "set g5 melee=8", "set guard melee=18")
    assert [guarded[n].skills["Melee"].score for n in ("g1", "g4", "g5")] == [12, 18, 8]
    guarded.run("init", "set guard melee=20")
    assert guarded["g4"].skills["Melee"].score == 18


def test_wounds_follow_someone_out_of_a_fight(game):
    """Scenario 15."""
    game.run("set cy wounds=3", "leave cy", "end", "add Voss")
    assert modifiers(game.run("meet voss cy")) == {"wounds": -3}
    game.run("fight cy vs voss")
    assert game.rolls[-2].sc == 18


def test_renaming_and_removing_mid_fight(table):
    """Scenario 16."""
    table.run(
        "add Amy pc", "fight amy vs thug 2", "answer 1", "attack amy t1 =1", "effect t1 Lit 2"
    )
    table.run("rename amy Amelia", "remove t1")
    table.restart()
    assert "Amelia" in table.type("3")
    assert "Fists at T1" in table.type("6")
    assert "T1" not in table.run("next", "next", "next", "next", "next", "order")["order"]


def test_undo_across_the_end_of_a_round(game):
    """Scenario 18."""
    game.run(
        "wait", "react cy", "effect cy lit 1", "next", "next", "set di shaken", "remind bell in 4s"
    )
    before = game.state
    assert game.run("next =1")["round"] == 2
    assert game.state != before
    game.run("undo")
    assert game.state == before


def test_a_paused_fight_is_intact(game):
    """Scenario 19."""
    game.run(*["next"] * 9, "wait bo a noise", "react di")
    fight, combatants = game.campaign.fight, dict(game.campaign.all(Combatant))
    game.run("prepare thug 2 name=Later", "fight amy vs hound name=Kennel", "next", "next", "end")
    game.restart()
    assert game.run("resume fight")["round"] == 3
    assert game.campaign.fight == fight
    assert combatants.items() <= game.campaign.all(Combatant).items()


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


def test_ending_clears_the_extras_that_are_not_kept(guarded):
    guarded.run("set g1 wounds=6", "rename g2 Sergeant", "join guard", "end keep g3")
    names = {character.name for character in guarded.campaign.characters.values()}
    assert names == {"Amy", "Bo", "Cy", "Di", "Guard", "Sergeant", "G3"}
    assert "G1: wound 6 Dying" in guarded.log[-1]


def test_house_rules(game):
    game.run("house free-reaction=on reroll-initiative=on pain=2/7 death=3")
    assert [game.run("react di")["ef"] for _ in range(2)] == [3, 1]
    game.run("damage bo dc=8 qr=4 pain=37", "damage cy dc=8 qr=2")
    assert [game.run(f"show {who}")["conditions"] for who in ("bo", "cy")] == [["shaken"], ["dead"]]
    assert "Initiative" in game.run("set bo clear", "next", "next", "next")["text"]


def test_a_players_roll_waits_through_other_rolls_and_a_restart(table):
    table.run("add Amy pc", "fight amy vs thug", "answer 1", "attack t1 amy sword =6")
    table.type("t17x4\r")
    table.restart()
    assert "Amy's parry against QR1" in table.screen
    table.type("=99\r")
    assert (table["amy"].wounds, "Amy's pain roll" in table.screen) == (3, True)
    table.type("\r")
    assert table.campaign.owed is None


def test_amending_keeps_the_dice_that_a_player_gave(table):
    table.run("add Amy pc", "fight amy vs thug", "answer 1", "attack t1 amy sword =6")
    table.type("=dodge 99\r=1\re-1\r")
    assert [(r.task.ability, r.die) for r in table.rolls[-3:]] == [
        ("Melee", 6),
        ("Athletics", 99),
        ("WP", 1),
    ]
    assert (table["amy"].wounds, table.campaign.owed) == (2, None)


def test_keys_per_job(table):
    table.run(
        "add Amy pc", "add Guard template firearms=20x15 weapon=pistol", "fight amy", "answer 50"
    )
    table.type("3")
    table.type(keys := "+gu 5\r")
    assert (len(keys) <= 8, len(table.run("order")["order"])) == (True, 6)
    table.type("n")
    table.type(keys := "aamy\r\r")
    assert len(keys) <= 8
    assert table["amy"].wounds
    assert "pain roll" in table.log[-1]


def test_ten_fit_with_the_attack_preview(new_table):
    screen = new_table(sample=True).type("3i\rateo baton -1 -1 +1")
    names = ["Ines", "Teo", "Noor", "Wren", *(f"S{n} " for n in range(1, 7))]
    assert all(name in screen.split("╰")[0] for name in names)
    assert "miss" in screen


def test_a_later_wound_is_not_mistaken_for_the_amended_one(guarded):
    guarded.run("attack amy g2 =20 pain=1", "set g2 wounds=+1")
    assert "G2 has changed since" in guarded.refuses("amend +1")


def test_a_new_name_is_not_taken_for_a_plural(game):
    assert {"G1", "G2"} <= set(game.run("join 2 guards")["order"])
    assert "Gus" in game.run("join Gus")["order"]


def test_an_effect_set_out_of_turn_ends_at_the_place_reached(game):
    game.run("wait", "next", "after amy", "next", "effect amy haste 1 +1", "next", "next", "next")
    assert game.campaign.fight.effects
    assert "Haste ends" in game.run("next")["text"]


def test_a_repeated_attack_is_the_same_attackers(guarded):
    assert "Amy · Pistol at G1" in guarded.run("attack g1 =99", "next", "repeat")["text"]


def test_what_is_typed_overrules_a_hotkeys_default(table):
    table.run("add Amy pc", "add Bo pc")
    table.type("3fparty surprised vs thug 2\r\r")
    assert [side.awareness for side in table.campaign.fight.sides] == ["surprised", "alert"]
    table.type("/amy\rdbo wounds=1\r\r")
    assert (table["amy"].wounds, table["bo"].wounds) == (0, 1)


def test_the_cursor_goes_back_with_an_undone_turn(table):
    table.run("add Amy pc", "add Bo pc", "prepare party", "init amy=1 bo=40")
    assert "attack› amy vs" in table.type("3nua")


def test_a_stray_die_changes_no_older_roll(table):
    table.run("add Amy pc", "fight amy vs thug", "answer 1", "attack amy t1 =99", "next")
    assert "No roll is being waited for" in table.type("3=1\r")
    assert table["t1"].wounds == 0


def test_a_template_cannot_be_wounded_by_a_slip(guarded):
    """Scenario 14."""
    for line in ("attack amy guard", "damage guard dc=8"):
        assert "is a template" in guarded.refuses(line)
