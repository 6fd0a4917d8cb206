"""Several names, ranges and sides, wherever one name goes."""

import pytest


@pytest.fixture
def game(new_game):
    game = new_game("current")
    game.run("add Amy pc", "add Andy pc", "fight party vs guard 4", "join thug side=Locals")
    return game


def rollers(result):
    return [roll["name"] for roll in result["rolls"]]


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("g1 g2", "G1 G2"),
        ("g1, g3 and amy", "G1 G3 Amy"),
        ("g1,g2", "G1 G2"),
        ("g1-g3", "G1 G2 G3"),
        ("G4-G3 g3", "G3 G4"),
        ("g1–g2", "G1 G2"),
        ("foes", "G1 G2 G3 G4"),
        ("locals", "T1"),
        ("party t1", "Amy Andy T1"),
    ],
)
def test_each_of_several_rolls(game, who, names):
    assert rollers(game.run(f"task {who} search -1")) == names.split()


def test_typed_dice_go_in_the_order_named(game):
    assert [roll["roll"] for roll in game.run("task g2 g1 12x5 =7 =90")["rolls"]] == [7, 90]


def test_an_ability_is_not_taken_for_a_second_name(game):
    game.run("add Stan")
    assert "rolls" not in game.run("task amy st")
    assert rollers(game.run("task amy st search")) == ["Amy", "Stan"]


def test_a_side_rolls_and_flees_without_its_fallen(game):
    game.run("leave g2 down")
    assert rollers(game.run("task foes search")) == ["G1", "G3", "G4"]
    assert "G2" not in game.run("leave foes fled")["text"]
    assert "left in the fight" in game.refuses("task foes search")


def test_other_commands_take_groups(game):
    game.run("damage g1-g3 wounds=1", "hide foes")
    guards = [game[f"g{n}"] for n in range(1, 5)]
    assert [(each.wounds, each.hidden) for each in guards] == [(1, True)] * 3 + [(0, True)]


def test_a_range_passes_over_gaps_but_needs_both_ends(game):
    game.run("remove g2")
    assert rollers(game.run("task g1-g3 search")) == ["G1", "G3"]
    assert "g9" in game.refuses("task g1-g9 search")


def test_there_are_no_foes_outside_a_fight(game):
    game.run("end")
    assert "no fight" in game.refuses("hide foes")
    assert "no fight" in game.refuses("fight party vs foes")


def test_decisive_rolls_take_groups(new_game):
    game = new_game("decisive", sample=True)
    assert rollers(game.run("task s1-s2 wits/notice")) == ["S1", "S2"]


def test_commands_for_one_are_run_for_each(game):
    game.run("weapon g1-g2 rifle", "exert party =1 =2 for the march")
    assert [any(w.name == "Rifle" for w in game[f"g{n}"].weapons) for n in (2, 3)] == [True, False]
    assert [(roll.task.name, roll.die) for roll in game.rolls[-2:]] == [("Amy", 1), ("Andy", 2)]
    assert sum("for the march" in line for line in game.log) == 2


def test_a_party_roll_can_be_opposed_on_its_own_line(game):
    assert game.run("party stealth =1 =1 vs g1 pc =99")["winner"] == "first"
