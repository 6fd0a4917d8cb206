"""The Combat tab and the players' own dice, by keys."""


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


def test_ten_fit_with_the_attack_preview(new_table):
    screen = new_table(sample=True).type("3i\rateo baton -1 -1 +1")
    names = ["Ines", "Teo", "Noor", "Wren", *(f"S{n} " for n in range(1, 7))]
    assert all(name in screen.split("╰")[0] for name in names)
    assert "miss" in screen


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
