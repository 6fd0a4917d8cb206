"""The clock, reminders, effects and counters. A campaign starts on day 1 at 08:00."""

import pytest

from foresight_tui.rules.durations import moment
from tests.tables import modifiers


@pytest.fixture
def game(new_game):
    game = new_game("current")
    game.run("add Amy pc weapon=pistol", "add Bo pc")
    return game


@pytest.mark.parametrize(
    ("typed", "then"),
    [
        ("2pm", "1 14:00"),
        ("2:30 p.m.", "1 14:30"),
        ("12am", "2 00:00"),
        ("noon", "1 12:00"),
        ("midnight", "2 00:00"),
        ("0600", "2 06:00"),
        ("+1:40", "1 09:40"),
        ("+1h30", "1 09:30"),
        ("+20 rounds", "1 08:01"),
        ("+1d6h", "2 14:00"),
        ("+1d6 hours =4", "1 12:00"),
        ("+2d6x10 minutes =1,2", "1 08:30"),
        ("half an hour", "1 08:30"),
        ("–5m", "1 07:55"),
        ("tomorrow", "2 08:00"),
        ("9pm tomorrow", "2 21:00"),
        ("day 3 at 6", "3 06:00"),
        ("tonight at 9", "1 21:00"),
    ],
)
def test_the_clock_goes_where_it_is_told(game, typed, then):
    assert moment(game.run(f"clock {typed}")["clock"]) == f"Day {then}"


@pytest.mark.parametrize("typed", ["20", "+1d6", "13pm", "25:00", "+2h soon", "day 2 dawn", "=4"])
def test_what_is_no_time_is_refused(game, typed):
    assert game.refuses(f"clock {typed}")


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("ship sails in 3 days at 23:00", "Day 4 23:00: ship sails"),
        ("ship sails tomorrow at 9", "Day 2 09:00: ship sails"),
        ("ship sails at day 2 00:00", "Day 2 00:00: ship sails"),
        ("tomorrow at 9 ship sails", "Day 2 09:00: ship sails"),
        ("the boat at noon tomorrow", "Day 2 12:00: the boat"),
        ("20m guards in room 3", "Day 1 08:20: guards in room 3"),
        ("meet at Gate 5 in 20m", "Day 1 08:20: meet at Gate 5"),
        ("poison in 2d6 minutes =3,4", "Day 1 08:07: poison"),
        ("rations daily at 09:00", "Day 1 09:00, then every 1d: rations"),
        ("patrol every 2 hours", "Day 1 10:00, then every 2h: patrol"),
    ],
)
def test_a_reminder_is_due_as_said(game, typed, listed):
    assert game.run(f"remind {typed}", "remind")["text"] == listed


@pytest.mark.parametrize(
    "typed",
    [
        "ship in 3 dyas at 23:00",
        "tomorrow ship sails at 9",
        "bell at day 1 07:00",
        "bell at 25:00 tomorrow",
        "bell",
    ],
)
def test_half_a_time_is_refused(game, typed):
    assert game.refuses(f"remind {typed}")


def test_a_reminder_repeats_until_it_is_done(game):
    game.run("remind rations daily at 09:00", "clock +3d")
    assert game.log.count("Reminder: rations") == 3
    assert "36,500 times" in game.run("clock +100y")["text"]
    game.run("done rations")
    assert "rations" not in game.run("clock +2d")["text"]


def test_an_effect_on_the_clock_outlasts_the_fight_and_says_when_it_ends(game):
    game.run("fight party vs thug", "effect amy drugged 10m -1", "end", "clock +9m")
    game.restart()
    assert modifiers(game.run("odds amy search")) == {"Drugged": -1}
    assert "1m left" in game.run("show amy")["text"]
    assert "Drugged ends for Amy" in game.run("clock +1m")["text"]
    assert modifiers(game.run("odds amy search")) == {}
    assert modifiers(game.run("undo", "odds amy search")) == {"Drugged": -1}


def test_an_effect_is_on_each_of_a_side_or_on_everyone(game):
    game.run("fight party vs thug 2", "effect foes scared 3 -1", "effect smoke 1d4+1 rounds -2 =1")
    assert modifiers(game.run("odds t2 search")) == {"Scared": -1, "Smoke": -2}
    assert modifiers(game.run("odds amy search")) == {"Smoke": -2}
    assert "Smoke −2 on everyone: 2 rounds left" in game.run("effect")["text"]
    assert modifiers(game.run("effect t2 scared off", "odds t2 search")) == {"Smoke": -2}


@pytest.mark.parametrize(
    "typed",
    ["fooes scared 3 -1", "amy boo scared 3", "amy 3", "amy drugged", "amy drugged 10 mnis"],
)
def test_an_effect_that_would_miss_its_mark_is_refused(game, typed):
    assert game.refuses(f"effect {typed}")


@pytest.mark.parametrize("rules", ["current", "1986", "decisive"])
def test_counters_in_every_rule_set(new_game, rules):
    game = new_game(rules, sample=True)
    game.run("count ines teo money 1,200", "count ines money -250", "set teo money=+1")
    game.run("count ines ammo 3", "count ines ammo -3", "count teo loot +2d6 =3,4")
    assert game.run("show ines")["counters"] == {"Money": 950, "Ammo": 0}
    assert game.run("show teo")["counters"] == {"Money": 1201, "Loot": 7}
    assert "Money?" in game.refuses("count ines moeny -1")
    assert game.run("count ines ammo none", "count ines")["text"] == "Ines Calder: Money 950"


@pytest.mark.parametrize("file", ["party.csv", "party.json"])
def test_counters_come_back_from_an_export(game, new_game, tmp_path, file):
    game.run("count amy money 1200", "count amy ammo 0", f'export "{tmp_path / file}"')
    other = new_game("current")
    other.run(f'import "{tmp_path / file}"')
    assert other["amy"].counters == {"Money": 1200, "Ammo": 0}


def test_the_fights_table_adds_effects_to_the_ease_factor(new_table):
    table = new_table("current")
    table.run("fight Al vs Bo", "effect al drugged 1h -1", "effect smoke 3 -2")
    table.type("3")
    assert "−3" in next(row for row in table.screen.splitlines() if " Al " in row and "QR" in row)


def test_plus_and_minus_step_a_counter_on_the_sheet(new_table):
    table = new_table("current")
    table.run("add Amy pc", "count amy ammo 12", "effect amy drugged 10m -1")
    assert "10m left" in table.type("1\r")
    for _ in range(10):
        table.type("" if table.board.tab.value().key == "counter:Ammo" else "j")
    table.type("--+")
    assert table["amy"].counters == {"Ammo": 11}


def test_a_counter_named_for_a_weapon_goes_down_as_it_fires(game):
    game.run("count amy pistol ammo 2", "attack amy bo pistol =99", "amend -1")
    assert game["amy"].counters == {"Pistol ammo": 1}
    assert "none left" in game.run("attack amy bo pistol =99")["text"]
    assert "was at 0" in game.run("attack amy bo pistol =99")["text"]
    assert game["amy"].counters == {"Pistol ammo": 0}


def test_an_amendment_quotes_a_counter_only_while_it_stands_so(game):
    game.run("count amy pistol 10", "attack amy bo pistol =99")
    assert "9 left" in game.run("amend =98")["text"]
    game.run("count amy pistol 30")
    assert "left" not in game.run("amend =97")["text"]
    assert game["amy"].counters == {"Pistol": 30}


def test_a_burst_takes_its_rounds_from_a_counter_with_part_of_the_guns_name(new_game):
    game = new_game("1986", sample=True)
    game.run('weapon ines "Heavy Carbine" dc=8 burst=5/9/2/99', "count ines carbine 30")
    game.run("attack ines teo carbine 10m burst =90")
    assert game["ines"].counters == {"Carbine": 25}


def test_the_players_hear_nothing_of_counters_and_effects(new_game):
    recaps = []
    for secrets in ([], ["count ines pistol 1", "effect ines cursed 5m -1", "remind x every 1m"]):
        game = new_game("current", sample=True)
        game.run(*secrets, "attack ines teo pistol =99", "task ines search =1", "clock +1h")
        recaps.append([game.run(f"recap {kind}")["text"] for kind in ("players", "story")])
    assert recaps[0] == recaps[1]
