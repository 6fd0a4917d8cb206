"""Lines in which a word is close to a modifier, counter or effect that the campaign already has."""

import pytest

from tests.tables import modifiers


@pytest.fixture
def game(new_game):
    game = new_game("current")
    game.run("add Amy pc Search=10x5 weapon=pistol gear:torch=+1", "add Teo pc", "add Bo")
    game.run("task amy search -2 range -2 dark -2 cover")
    return game


def counters(game, who):
    return game.run(f"show {who}")["counters"]


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("-2 no torch", -2),
        ("-2 without torch", -2),
        ("-1 broken torch", -1),
        ("-1 improvised hard", -1 - 1),
        ("-1 damaged very hard", -1 - 3),
        ("-1 too hard", -1),
        ("-1 too dark", -1),
        ("-1 slightly dark", -1),
        ("-1 mid range", -1),
        ("-2 torch", -2 + 1),
        ("-1 smoke torch", -1 + 1),
        ("range, -1", -2 - 1),
        ("range -1 smoke", -2 - 1),
        ("-1 range dark", -1 - 2),
        ("-1, hard range", -1 - 1 - 2),
        ("range hard -1", -2 - 1 - 1),
    ],
)
def test_each_modifier_counts_once(game, typed, total):
    assert game.run(f"odds amy search {typed}")["sc"] == 10 * (5 + total)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("range -3", "-3 range, or range, -3"),
        ("range-3", "-3 range"),
        ("range -3 dark -1", "-3 range"),
        ("-4 extreme range", '-4"extreme range"'),
        ("-3 hard cover", '-3"hard cover"'),
        ("+1 taking time", '+1"taking time"'),
    ],
)
def test_a_modifier_that_could_be_one_or_two_is_refused(game, typed, advice):
    assert advice in game.refuses(f"task amy search {typed}")


def test_a_saved_task_that_ends_in_a_remembered_name_takes_one_more(game):
    game.run("save look amy search range")
    assert game.run("task look -1")["sc"] == 10 * (5 - 2 - 1)


def test_cover_that_is_remembered_does_not_take_the_attackers_die(game):
    assert "Write -2 cover" in game.refuses("attack amy vs bo pistol range cover =90")
    assert modifiers(game.run("attack amy vs bo pistol -2 cover =90"))["cover"] == -2


@pytest.mark.parametrize("typed", ["pistol =1, cover", "=1 pistol, cover", "=1 range, cover"])
def test_cover_that_is_remembered_is_the_defence_after_a_comma(game, typed):
    game.run(f"attack amy vs bo {typed} =77")
    assert [roll.die for roll in game.rolls][1:3] == [1, 77]


def test_1986_reads_range_and_cover_beside_its_own_words(new_game):
    game = new_game("1986", sample=True)
    game.run("task ines search -2 range")
    plain = game.run("attack ines vs s1 30m =99")["sc"]
    game.run("undo")
    assert game.run("attack ines vs s1 range 30m =99")["sc"] == plain
    assert modifiers(game.run("attack ines vs s1 -2 cover =99"))["cover"] == -2
    assert "Handguns covers it" in game.refuses("task ines firearms")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (("amy pistol mags 3", "amy pistol 12"), {"Pistol mags": 3, "Pistol": 12}),
        (("amy gold bars 3", "amy gold 50"), {"Gold bars": 3, "Gold": 50}),
        (("amy ammo 8", "amy rifle ammo 5"), {"Ammo": 8, "Rifle ammo": 5}),
        (("teo shotgun ammo 8", "amy ammo 12"), {"Ammo": 12}),
        (("amy pistol ammo 8", "amy ammo -1", "amy pistol -2"), {"Pistol ammo": 5}),
        (("teo rations 8", "amy rat 2"), {"Rations": 2}),
        (("amy pistol ammo 8", "teo sling ammo 5", "party ammo -1"), {"Pistol ammo": 7}),
    ],
)
def test_a_counter_is_not_taken_for_one_with_a_longer_name(game, lines, expected):
    game.run(*(f"count {line}" for line in lines))
    assert counters(game, "amy") == expected


def test_a_change_to_a_counter_that_they_lack_offers_the_one_that_they_have(game):
    game.run("count amy gold bars 3")
    assert "Did you mean Gold bars?" in game.refuses("count amy gold -1")


def test_an_effect_that_is_given_a_new_length_keeps_each_ones_modifier(game):
    game.run("effect amy drugged 10m -2", "effect teo drugged 10m -1", "effect party drugged 1h")
    game.run("clock +30m")
    assert modifiers(game.run("task amy search"))["Drugged"] == -2
    assert modifiers(game.run("task teo st"))["Drugged"] == -1
    game.run("effect amy drugged 1h +0", "effect teo drugged clear")
    assert game.run("task amy search")["sc"] == 50
    assert not game.run("show teo")["effects"]


def test_an_effect_named_for_a_state_says_how_to_set_that(game):
    assert "`set WHO stunned`" in game.run("effect bo stunned 1m")["text"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("count amy fatigue +1", "set WHO fatigue"),
        ("count amy toe xp +2", "“toe”"),
        ("effect amy toe scared 2m -1", "“toe”"),
        ("effect amy sick overnight -1", "For how long?"),
        ("effect amy focus +2 firearms 10m", "“firearms”"),
        ("effect amy drugged +10m", "no sign"),
        ("count everyone xp +1", "Try party"),
        ("remind ship sails friday at 9am", "“friday”"),
        ("remind tea evening at 8", "“evening”"),
        ("remind ship sails at dawn", "“dawn” is not a time"),
        ("whisper amy teo the porter is lying", "commas"),
        ("attack g1-g3 vs amy", "one at a time"),
    ],
)
def test_a_word_that_would_go_astray_is_refused(game, line, advice):
    assert advice in game.refuses(line)


def test_1986_says_that_an_action_is_for_one_at_a_time(new_game):
    game = new_game("1986", sample=True)
    game.run("init")
    for line in ("do foes drop", "hold s1-s3 dodge"):
        assert "one at a time" in game.refuses(line)


def test_a_decisive_effect_does_not_take_disadvantage_into_its_name(new_game):
    game = new_game("decisive", sample=True)
    assert "each roll" in game.refuses("effect teo blinded dis 10m")


def test_a_pin_that_is_typed_as_well_is_pointed_out(game):
    assert "times" not in game.run("pin dark", "attack amy vs bo -1 -1 =99")["text"]
    assert "“dark” counts 2 times." in game.run("attack amy vs bo dark =99")["text"]
