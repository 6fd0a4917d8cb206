"""Lines whose words could be taken for something that the GM did not mean."""

import pytest

from foresight_tui.rules.durations import moment
from tests.tables import modifiers


@pytest.fixture
def game(new_game):
    game = new_game("current")
    game.run("add Amy pc weapon=pistol", "add Bo", "count amy xp 5", "count amy money 50")
    return game


@pytest.mark.parametrize(
    ("typed", "name"),
    [("-2 cover", "cover"), ("-2 half cover", "half cover"), ("-2 in hard cover", "in hard cover")],
)
def test_cover_after_a_number_is_its_name_and_leaves_the_die_to_the_attack(game, typed, name):
    reply = game.run(f"attack amy vs bo pistol {typed} =99")
    assert (reply["roll"], modifiers(reply)[name]) == (99, -2)


@pytest.mark.parametrize("typed", ["-2, cover", "-2 range cover"])
def test_cover_is_otherwise_the_defence(game, typed):
    game.run(f"attack amy vs bo pistol =1 {typed} =77")
    assert [roll.die for roll in game.rolls][:2] == [1, 77]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("count amy xp +3 for the heist", "for"),
        ("count amy money -5 bribe", "bribe"),
        ("count amy xp +3 money +10", "+3"),
        ("count amy money 1 000", "1"),
        ("fight party except amy vs thug", "except"),
        ("fight party without amy vs thug", "without"),
        ("fight party vs thug 2 with knives", "knives"),
        ("count party except amy xp +1", "except"),
        ("effect party but amy scared 3m -1", "but"),
        ("count amy xp minus 3", "minus"),
        ("fight party vs thug 2 in the alley", "in"),
        ("task amy search for clues very hard =70", "hard"),
        ("task amy search for clues in secret", "secret"),
        ("remind boat in 3 days time at 9", "days time"),
        ("remind boat two days later at 9", "days later"),
        ("damage bo 8 3", "3"),
        ("damage bo dc=8 3", "3"),
        ("treat amy 1 2", "2"),
        ("task amy search =90+10", "90+10"),
        ("remind the ship sails 2 days after day 3", "days after"),
        ("remind dinner in the evening at 7", "in the evening"),
    ],
)
def test_a_word_with_no_sure_place_is_refused_by_name(game, line, named):
    assert f"“{named}”" in game.refuses(line)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("roll 3 d6", "3d6 or 3+d6"),
        ("clock +2 d6 hours", "2d6 or 2+d6"),
        ("pin -1 dark for amy", "`effect`"),
        ("whisper amy and noor You see it", "commas"),
        ("weapon amy no pistol", "“no pistol”"),
        ("damage bo wounds=1 dc=20", "one or other"),
        ("join guard 2 with party", "side=Party"),
        ("leave t1 fled t2 surrendered", "“fled” or “surrendered”"),
    ],
)
def test_a_line_that_could_mean_two_things_says_how_to_write_each(game, line, advice):
    game.run("add Noor pc", "fight party vs thug 2")
    assert advice in game.refuses(line)


def test_little_words_are_no_part_of_a_name(game):
    game.run("add hidden Flo", "alias bo as the clerk", "rename amy as Bird")
    assert (game["flo"].hidden, game["flo"].name) == (True, "Flo")
    assert (game["bo"].alias, game["bird"].name) == ("the clerk", "Bird")
    game.run("chase party vs thug 2 on foot")
    assert not game.campaign.roster.matching("foot")


def test_a_counter_may_still_follow_its_amount_or_hold_a_number(game):
    game.run("count amy +3 xp", "count amy 9mm 12", 'count amy "slot 1" 2', "count amy slot 1 -1")
    assert game["amy"].counters == {"Xp": 8, "Money": 50, "9mm": 12, "Slot 1": 1}


def test_someone_new_may_still_come_with_a_side(game):
    game.run("fight party vs bo with Cy")
    assert game["cy"].kind == "npc"


@pytest.mark.parametrize("typed", ["day after tomorrow at 9", "the day after tomorrow at 9"])
def test_the_day_after_tomorrow(game, typed):
    assert "Day 3 09:00: ship" in game.run(f"remind ship {typed}", "remind")["text"].splitlines()
    assert moment(game.run(f"clock {typed}")["clock"]) == "Day 3 09:00"


def test_very_easy_is_no_kind_of_very_difficult_in_1986(new_game):
    assert "“very”" in new_game("1986").refuses("task 10x5 very easy")
