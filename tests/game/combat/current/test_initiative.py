"""Initiative is rolled as each round opens, unless the campaign says that the order stands."""

import shutil

from tests.tables import FIXTURES


def initiatives(game, name):
    return [r for r in game.rolls if (r.task.name, r.task.ability) == (name, "Initiative")]


def test_awareness_counts_in_the_first_round_only(new_game):
    game = new_game()
    game.run("add Amy pc", "prepare amy surprised vs thug", "init")
    while game.run("next")["round"] < 3:
        pass
    assert [roll.sc for roll in initiatives(game, "Amy")] == [9 * (5 - 4), 9 * 5, 9 * 5]


def test_one_enter_rolls_every_players_die(table):
    table.run("add Amy pc", "add Bo pc", "prepare party vs thug", "init amy=1 bo=10 t1=20")
    table.type("3nnn")
    assert (table.run("order")["turn"], len(table.campaign.owed.awaited)) == (None, 2)
    table.type("\r")
    assert table.campaign.owed is None
    assert [len(initiatives(table, name)) for name in ("Amy", "Bo", "T1")] == [2, 2, 2]
    assert table.run("order")["turn"] == table.run("order")["order"][0]


def test_the_players_dice_make_the_new_order(table):
    table.run("add Amy pc", "add Bo pc", "prepare party", "init amy=1 bo=40")
    table.type("3nn=40 1\r")
    result = table.run("order")
    assert (result["round"], result["turn"], result["order"]) == (2, "Bo", ["Bo", "Amy"])


def test_those_who_are_down_roll_nothing_and_go_last(table):
    table.run("add Amy pc", "add Bo pc", "prepare party", "init amy=1 bo=40")
    table.run("set amy wounds=6", "next", "next")
    assert table.campaign.owed.whom == [table["bo"].id]
    assert table.run("answer 99", "order")["order"] == ["Bo", "Amy"]


def test_a_wait_outlasts_the_new_roll(table):
    table.run("add Amy pc", "add Bo pc", "prepare party", "init amy=1 bo=40")
    table.run("wait", "next", "answer 40 1")
    assert table.run("preempt amy =1")["sc"] == 9 * (5 + 5 - 4)


def test_names_in_a_row_share_one_die(new_game):
    game = new_game()
    game.run("add Amy pc", "prepare amy vs guard 3", "init amy =5 g1 g2 g3 -1 =30")
    assert sorted((r.task.name, r.die, r.sc) for r in game.rolls) == [
        ("Amy", 5, 45),
        *((name, 30, 36) for name in ("G1", "G2", "G3")),
    ]


def test_a_campaign_from_format_1_keeps_its_standing_order(new_game):
    game = new_game()
    assert "reroll-initiative=on" in game.run("house")["text"]
    shutil.rmtree(game.folder)
    shutil.copytree(FIXTURES / "format-1/current", game.folder)
    game.restart()
    while "death=7" in (rules := game.run("house")["text"]):
        assert "reroll-initiative=off" in rules
        game.run("undo")
    assert "reroll-initiative=off" in rules
