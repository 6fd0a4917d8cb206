"""Words that could slip into a purpose, a name or a text, and do nothing there."""

import pytest

from foresight_tui.campaign.reminder import Reminder
from foresight_tui.rules.durations import moment


@pytest.fixture
def game(new_game):
    game = new_game("current")
    game.run("add Amy pc weapon=pistol", "add Bo")
    return game


@pytest.mark.parametrize(
    ("line", "stray"),
    [
        ("task amy search for the traitor's letter secret", "secret"),
        ("task amy search for the key =37 secret", "=37"),
        ("task amy search for the key, secret.", "secret"),
        ("task amy search for the key secret hard", "secret"),
        ("task amy search for the key -2 dark =30", "-2"),
        ("attack amy vs bo pistol for the key -2 =60", "-2"),
        ("task amy search for the key time=10m", "time=10m"),
        ("oppose amy stealth for the gate vs bo pc", "vs"),
        ("amend for the letter secret", "secret"),
    ],
)
def test_an_afterthought_at_the_end_of_a_purpose_is_refused(game, line, stray):
    game.run("task 17x4")
    assert f"Put “{stray}” before `for`" in game.refuses(line)


@pytest.mark.parametrize(
    "purpose",
    ["the secret", "Bo's secret", "the old secret door", "the +1 sword", "Smith vs Jones"],
)
def test_the_same_words_are_text_where_they_read_as_text(game, purpose):
    game.run(f"task amy search for {purpose} =37")
    assert f"37 against 45 → QR4 success · for {purpose}\n" in game.run("recap players")["text"]


def test_a_purpose_in_quotes_may_end_in_anything(game):
    assert "· for the dark secret ·" in game.run('task amy search for "the dark secret"')["text"]


def test_a_remembered_name_does_not_split_a_longer_one(game):
    game.run("task 10x5 -2 range")
    assert game.run("odds 10x5 -3 long range")["sc"] == 10 * (5 - 3)
    assert game.run("odds 10x5 -1 smoke range")["sc"] == 10 * (5 - 1 - 2)


def test_dice_are_not_read_as_days_in_a_repeating_reminder(game):
    assert "fixed interval" in game.refuses("remind patrol every 2d6 minutes")


@pytest.mark.parametrize(("time", "due"), [("noon", "Day 3 12:00"), ("9", "Day 3 09:00")])
def test_a_time_of_day_may_come_before_the_days(game, time, due):
    game.run(f"remind ship sails at {time} in 2 days")
    (reminder,) = game.campaign.all(Reminder).values()
    assert (reminder.text, moment(reminder.due)) == ("ship sails", due)


def test_a_group_waits_or_acts_together(game):
    game.run("fight amy vs guard 3")
    assert game.run("act foes take cover")["text"].count("primary action: take cover") == 3
    text = game.run("wait g1-g3 she moves")["text"]
    assert all(f"G{n} waits: she moves" in text for n in (1, 2, 3))


@pytest.mark.parametrize(
    ("typed", "copies"), [("three guards", 3), ("a dozen guards", 12), ("another guard", 1)]
)
def test_a_number_in_words_is_a_count_and_not_a_name(game, typed, copies):
    order = game.run(f"fight amy vs {typed}")["order"]
    assert set(order) == {"Amy", *(f"G{n + 1}" for n in range(copies))}


def test_a_misspelt_keyword_with_a_capital_is_not_a_name(game):
    assert "Did you mean surprised?" in game.refuses("fight amy vs thug 2 Suprised")


def test_wounds_are_not_a_counter(game):
    assert "not a counter" in game.refuses("count amy wounds +1")


def test_on_the_task_tab_equals_corrects_the_die_just_typed_on_the_line(new_table):
    table = new_table(sample=True)
    table.type("2tteo stealth =19\r=91\r")
    assert [(roll.task.name, roll.die) for roll in table.rolls] == [("Teo Marlow", 91)]
    table.type("j=20\r=30\r")
    assert [roll.die for roll in table.rolls] == [91, 20, 30]
