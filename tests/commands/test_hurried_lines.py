"""Lines as a GM in a hurry types them. Each is read as it was meant, or refused."""

import pytest

from foresight_tui.campaign.effects import in_force
from foresight_tui.campaign.reminder import Reminder
from foresight_tui.rules.durations import DAY, HOUR, MINUTE, moment
from tests.tables import modifiers


@pytest.fixture
def game(new_game):
    game = new_game()
    game.run("add Amy pc", "add Bo pc", "clock 08:00")
    return game


@pytest.fixture
def fight(game):
    game.run("fight party vs guard 3")
    return game


@pytest.mark.parametrize(
    "line", ["effect g1-3 scared 10m", "init g1-3 =30", "exert g1-3", "task g1-3 search"]
)
def test_a_range_that_could_be_a_modifier_is_asked_about(fight, line):
    assert "Write g1-g3, or g1 -3." in fight.refuses(line)


def test_where_only_one_can_be_meant_it_is_a_modifier(fight):
    assert -3 in modifiers(fight.run("odds attack amy vs g1-3")).values()


@pytest.mark.parametrize("name", ["at range", "max range", "point blank range", "out of range"])
def test_a_remembered_word_that_ends_a_longer_name_counts_once(game, name):
    game.run("task amy search -2 range")
    assert modifiers(game.run(f"task amy search -3 {name}")) == {name: -3}


@pytest.mark.parametrize(
    "name",
    ["against the wind", "secret door", "time pressure", "no time", "push door", "easy target"],
)
def test_a_keyword_inside_a_modifiers_name_is_not_acted_on(game, name):
    game.run("task amy search =99")
    assert f'-2"{name}"' in game.refuses(f"task amy search -2 {name}")
    assert modifiers(game.run(f'task amy search -2"{name}"')) == {name: -2}


def test_a_keyword_after_a_number_or_its_name_is_still_a_keyword(game):
    for line in ("task amy search -2 secret", "task amy search -2 dark secret"):
        game.run(line)
        assert game.rolls[-1].task.secret and game.rolls[-1].sc == 9 * (5 - 2)


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        *(
            ("current", f"task amy search for {purpose}")
            for purpose in (
                *("the key –2", "the key - 2", "the key-2", "a way in -2", "her -2"),
                *("clues -2 very poor light", "the key impossible"),
            )
        ),
        ("decisive", "task amy 3/4 for the key adv"),
        ("decisive", "oppose 3/4 vs 2/5 for the door magic"),
        ("1986", "attack amy bo pistol for the key 30m"),
    ],
)
def test_a_word_of_the_roll_does_not_slip_into_its_purpose(new_game, rules, line):
    game = new_game(rules)
    game.run("add Amy pc", "add Bo")
    assert "before `for`" in game.refuses(line)


@pytest.mark.parametrize("purpose", ["the T-800", "signs of black magic", "room 2"])
def test_a_purpose_that_only_looks_like_one_is_kept(game, purpose):
    assert f"for {purpose} ·" in game.run(f"task amy search for {purpose}")["text"]


@pytest.mark.parametrize(
    ("length", "left"),
    [
        ("ten minutes -1", "10m"),
        ("an hour -1", "1h"),
        ("half an hour -1", "30m"),
        ("two rounds -1", "2 rounds"),
        ("d4 -1 =3", "3 rounds"),
        ("1d4 + 1 rounds -1 =2", "3 rounds"),
        ("1d6 + 1 hours -1 =2", "3h"),
    ],
)
def test_an_effects_length_is_no_part_of_its_name_or_modifier(fight, length, left):
    assert f"Scared −1 on G1 for {left}" in fight.run(f"effect g1 scared {length}")["text"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("effect g1 scared permanently", "For how long?"),
        ("effect g1 scared rest of fight", "For how long?"),
        ("effect g1 scared several rounds", "For how long?"),
        ("effect g1 scared a few rounds", "not a length of time"),
        ("effect g1 stunned 3-2 rounds", "not one length"),
        ("effect amy scared -1 bo scared -2", "one effect"),
        ("effect g1 to g3 scared 3 -1", "g1-g3"),
        ("count g1 to g3 ammo 6", "g1-g3"),
        ("pin amy -2 darkness", "for everyone"),
        ("pin -2 darkness for foes", "for everyone"),
        ("pin -2 darkness 10m", "until `unpin`"),
        ("pin -2 darkness 3 rounds", "until `unpin`"),
        ("whisper amy, bo you hear a click", "amy,bo"),
        ("task amy first aid", "`aid WHO vs PATIENT`"),
        ("roll 2d6 =3+4", "=3,4"),
        ("roll 2d20 take higher", "2d20kl1"),
        ("roll 2d6 halved", "not dice or a plain label"),
        ("remind pills twice daily", "“twice”"),
        ("remind poison in 2d6min", "2d6 min"),
        ("clock +1d4hours", "1d4 hours"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused_with_advice(fight, line, advice):
    assert advice in fight.refuses(line)


def test_an_effect_may_be_named_with_a_word_of_time(fight):
    fight.run('effect g1 "dark as night"', "effect g2 second wind 2")
    assert {each.name for each in in_force(fight.campaign)} == {"Dark as night", "Second wind"}


@pytest.mark.parametrize("who", ["g1 g2", "g1 and g2", "g1, g2"])
def test_a_list_of_names_acts_together(fight, who):
    assert fight.run(f"act {who} reload")["text"].count("primary action: reload") == 2


def test_a_trigger_may_start_with_a_name(fight):
    assert "Amy waits: bo fires" in fight.run("wait amy bo fires")["text"]


@pytest.mark.parametrize(
    ("side", "foes"),
    [
        ("a thug, 2 guards", {"T1", "G1", "G2"}),
        ("Rex, 2 guards", {"Rex", "G1", "G2"}),
        ("guard d4 =2", {"G1", "G2"}),
        ("d4 =2 guards", {"G1", "G2"}),
        ("two dozen guards", {f"G{n + 1}" for n in range(24)}),
    ],
)
def test_a_count_goes_to_the_name_that_it_was_meant_for(game, side, foes):
    assert set(game.run(f"fight amy vs {side}")["order"]) == {"Amy", *foes}


@pytest.mark.parametrize(
    ("side", "stray"), [("3 big guards", "big"), ("3 guards hiding", "hiding")]
)
def test_a_description_does_not_become_an_npc(game, side, stray):
    assert f"“{stray}” means nothing here" in game.refuses(f"fight amy vs {side}")


@pytest.mark.parametrize(
    ("time", "due", "every"),
    [
        ("every 4 hours starting at 6pm", "Day 1 18:00", 4 * HOUR),
        ("every 30m, beginning tomorrow at 9", "Day 2 09:00", 30 * MINUTE),
        ("each day at 9", "Day 1 09:00", DAY),
        ("nightly at 9", "Day 1 21:00", DAY),
        ("nightly at 2", "Day 2 02:00", DAY),
    ],
)
def test_a_reminder_repeats_as_it_was_said(game, time, due, every):
    game.run(f"remind the watch changes {time}")
    (set_,) = game.campaign.all(Reminder).values()
    assert (set_.text, moment(set_.due), set_.every) == ("the watch changes", due, every)


@pytest.mark.parametrize(
    ("time", "then"),
    [
        ("0600 hours", "Day 2 06:00"),
        ("1800 hrs", "Day 1 18:00"),
        ("+1200 hours", "Day 51 08:00"),
        ("tonight at 12:30", "Day 2 00:30"),
        ("+1d6h", "Day 2 14:00"),
    ],
)
def test_a_time_of_day_is_not_read_as_a_length(game, time, then):
    assert moment(game.run(f"clock {time}")["clock"]) == then


@pytest.mark.parametrize("time", ["2 hours", "for 120 min", "1d6 hours =2"])
def test_exercise_takes_any_length_of_time(new_game, time):
    game = new_game("1986")
    game.run("add Amy pc", "add Bo pc", "exercise amy stroll 2h", f"exercise bo stroll {time}")
    assert game["bo"].fatigue_spent == game["amy"].fatigue_spent > 0


@pytest.mark.parametrize(
    ("line", "earlier", "later"),
    [
        ("task amy search", "secret", "public"),
        ("task amy search", "qr2", "qr3"),
        ("task amy search", "time=1m", "time=2m"),
        ("damage amy", "dc=3", "dc=8"),
        ("amend", "yield", "product"),
        ("repeat", "public", "secret"),
    ],
)
def test_a_word_that_a_later_one_overrules_is_named(game, line, earlier, later):
    game.run("task bo search")
    said = game.run(f"{line} {earlier} {later}")["text"]
    assert f"Took “{later}” in place of “{earlier}”." in said


def test_a_word_said_twice_overrules_nothing(game):
    assert "in place of" not in game.run("task amy search secret Secret")["text"]


def test_a_second_distance_is_named_too(new_game):
    game = new_game("1986", sample=True)
    assert "Took “30m” in place of “10m”." in game.run("attack ines s1 pistol 10m 30m")["text"]
