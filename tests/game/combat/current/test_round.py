"""Initiative, turns, waiting, reactions and timed effects."""

import pytest

from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.order import members, turn_state
from tests.tables import modifiers


def states(game):
    campaign = game.campaign
    return {
        who.name: turn_state(campaign, campaign.fight, c)
        for c, who in members(campaign, campaign.fight)
    }


def test_awareness_and_its_exceptions(new_game):
    game = new_game()
    game.run("house reroll-initiative=off")
    game.run("add Amy pc", "add Bo pc", "prepare party surprised vs thug ambush", "aware bo ready")
    game.run("aware foes -1", "init amy=1 bo=50 t1=30")
    assert [roll.sc for roll in game.rolls] == [9, 63, 72]

    turns = [game.run("order")["turn"], *(game.run("next")["turn"] for _ in range(4))]
    assert turns == ["T1", "Bo", "Amy", "T1", "Bo"]


def test_equal_qrs_go_by_score(game):
    assert game.run("set di initiative=10", "init di=10")["order"] == ["Amy", "Di", "Bo", "Cy"]


def test_reactions_cost_more_each_time(game):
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
    result = game.run(*["next"] * steps, f"{how} {who}", "order")
    assert (result["round"], result["turn"]) == after


def test_removing_the_only_one(game):
    assert game.run("leave bo cy di", "leave amy") | {"text": ""} == {
        "text": "",
        "round": 1,
        "turn": None,
        "order": [],
    }
    assert game.run("join bo")["turn"] == "Bo"


def test_the_unconscious_are_skipped_and_the_stunned_roll(table):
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
    game.run("next", "effect bo dazzled 1", "join guard", "init g1=1", "init bo=50 di=1")
    assert game.run("order")["turn"] == "Bo"
    turns = []
    while (result := game.run("next"))["round"] == 1:
        turns.append(result["turn"])
    assert [name for name in turns if name != "G1"] == ["Di", "Cy"]
    assert game.campaign.scene.clock == 8 * 3600 + 4


def test_a_tie_is_drawn_once(new_game):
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
    game.run("next", "effect di dazzled 1 -2", "leave bo", "next", "next")
    assert modifiers(game.run("odds di search")) == {"Dazzled": -2}
    assert "Dazzled ends" in game.run("next")["text"]
    assert modifiers(game.run("odds di search")) == {}


def test_undo_across_the_end_of_a_round(game):
    game.run(
        "wait", "react cy", "effect cy lit 1", "next", "next", "set di shaken", "remind bell in 4s"
    )
    before = game.state
    assert game.run("next =1")["round"] == 2
    assert game.state != before
    game.run("undo")
    assert game.state == before


def test_a_paused_fight_is_intact(game):
    game.run(*["next"] * 9, "wait bo a noise", "react di")
    fight, combatants = game.campaign.fight, dict(game.campaign.all(Combatant))
    game.run("prepare thug 2 name=Later", "fight amy vs hound name=Kennel", "next", "next", "end")
    game.restart()
    assert game.run("resume fight")["round"] == 3
    assert game.campaign.fight == fight
    assert combatants.items() <= game.campaign.all(Combatant).items()


def test_house_rules(game):
    game.run("house free-reaction=on reroll-initiative=on pain=2/7 death=3")
    assert [game.run("react di")["ef"] for _ in range(2)] == [3, 1]
    game.run("damage bo dc=8 qr=4 pain=37", "damage cy dc=8 qr=2")
    assert [game.run(f"show {who}")["conditions"] for who in ("bo", "cy")] == [["shaken"], ["dead"]]
    assert "Initiative" in game.run("set bo clear", "next", "next", "next")["text"]


def test_an_effect_set_out_of_turn_ends_at_the_place_reached(game):
    game.run("wait", "next", "after amy", "next", "effect amy haste 1 +1", "next", "next", "next")
    assert game.campaign.fight.effects
    assert "Haste ends" in game.run("next")["text"]
