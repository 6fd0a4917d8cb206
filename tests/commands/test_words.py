"""Every word is understood, or the line is refused with what would work."""

import pytest

from tests.tables import modifiers


@pytest.fixture
def game(new_game):
    game = new_game("current")
    game.run("add Amy pc firearms=12 search=10x5 field:Medicine=0 gear:torch=+1")
    return game


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("-2 range", {"range": -2}),
        ("–2 range, −1 poor light, hard", {"range": -2, "poor light": -1, "hard": -1}),
        ("-2\u00a0range +1 “high ground”", {"range": -2, "high ground": 1}),
        ("-2 torch", {"modifier": -2, "torch": 1}),
        ("near-impossible", {"near impossible": -7}),
        ("extremely difficult", {"extreme": -5}),
    ],
)
def test_modifiers_as_the_books_write_them(game, typed, lines):
    assert modifiers(game.run(f"task amy search {typed}")) == lines


@pytest.mark.parametrize(
    ("word", "value"), [("routine", 1), ("simple", 1), ("good", 1), ("extremely difficult", -5)]
)
def test_the_words_of_1986(new_game, word, value):
    assert new_game("1986").run(f"odds 10x6 {word}")["ef"] == 6 + value


def test_a_dash_is_a_minus(game):
    assert game.run("odds 17x4-2–1")["sc"] == 17


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("task amy search -2 secert", "secret?"),
        ("task amy search -2 range secert", "secret?"),
        ("task amy search -2secret", "space"),
        ("task amy search -2 torhc", "torch?"),
        ("task 17x4 -1.5", "whole number"),
        ("task 17x4 +10%", "percentage"),
        ("task 17x4 +1d4", "dice"),
        ("attack amy amy -2 rifle", "rifle"),
        ("add Bob pcc", "pc?"),
        ("add bob pcc", "pc?"),
        ("add Vasquez pc athlete", "athlete"),
        ("add Vasquez athlete pc", "athlete"),
        ("add Cy add Di", "add"),
        ("add Cy 17x4", "KEY=VALUE"),
        ("rename amy Amelia pc", "pc"),
        ("fight party vs thug 2 suprised", "surprised?"),
        ("fight party vs thug 2 in Alley", "“in”"),
        ("task amy lockpicking", "`task amy sleight of hand`"),
        ("task amy medicine", "`task amy theory/medicine`"),
        ("task amy drive", "`task amy cars`"),
        ("set amy money=300", "count"),
    ],
)
def test_a_refusal_says_what_would_work(game, line, advice):
    assert advice in game.refuses(line)


def test_a_skill_that_is_offered_is_of_that_edition(new_game):
    game = new_game("1986", sample=True)
    assert "Groundcraft" in game.refuses("task ines driving")


@pytest.mark.parametrize(
    ("typed", "die"),
    [("=30+7", 37), ("=60,0", 60), ("=3,7", 37), ("=000", 100), ("=00+0", 100), ("=00,7", 7)],
)
def test_a_percentile_die_as_its_two_faces(game, typed, die):
    result = game.run(f"task 17x4 {typed}")
    assert (result["roll"], result["ef"]) == (die, 4)
    assert game.run(f"roll d100 {typed}")["total"] == die


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("“Big Jo” pc", "Big Jo"),
        ("pc Bo", "Bo"),
        ("Anna van der Berg pc", "Anna van der Berg"),
        ("bo chen pc", "bo chen"),
    ],
)
def test_a_name_of_several_words(game, typed, name):
    assert game.run(f"add {typed}")["name"] == name
    assert game[name].kind == "pc"


@pytest.mark.parametrize(
    "sides", ["party vs. thug 2", "party versus 2 thugs", "the party v a thug and thug"]
)
def test_little_words_make_nobody(game, sides):
    assert sorted(game.run(f"fight {sides}")["order"]) == ["Amy", "T1", "T2"]


def test_an_encounter_of_three_sides(game):
    result = game.run("encounter Al vs Bo vs Cy scan=1,1,100 stealth=1,1,100")
    assert (result["totals"], result["edge"]) == ([2, 2, 20], "none")
    assert [side.awareness for side in game.campaign.fight.sides] == ["alert", "alert", "surprised"]


def test_an_encounter_has_a_purpose(game):
    assert "for the ford" in game.run("encounter party vs thug 2 for the ford")["text"]


def test_a_signed_number_changes_a_skill(game):
    game.run("set amy firearms=+1 stealth=+2", "set amy stealth=-1")
    assert (game["amy"].skills["Firearms"].score, game["amy"].skills["Stealth"].level) == (13, 1)


def test_a_prepared_fight_has_the_party_as_it_is_when_it_begins(game):
    game.run("add Cy pc", "prepare party vs thug 2", "add Bo pc", "set cy absent")
    assert sorted(game.run("init")["order"]) == ["Amy", "Bo", "T1", "T2"]


def test_a_fight_prepared_by_name_takes_nobody_else(game):
    game.run("prepare amy vs thug", "add Bo pc")
    assert sorted(game.run("init")["order"]) == ["Amy", "T1"]


def test_a_machine_is_not_offered_to_talk_to(new_table):
    table = new_table("current")
    table.run("add Amy pc", "add Truck machine", "add Porter")
    screen = table.type("4")
    assert ("Porter" in screen, "Truck" in screen) == (True, False)
    assert "is a machine" in table.run("meet truck amy")["text"]


def test_a_prisoner_is_kept(game):
    game.run("fight party vs thug 2", "leave t1 surrendered")
    assert "Kept, having surrendered: T1" in game.run("end")["text"]
    assert [bool(game.campaign.roster.matching(each)) for each in ("t1", "t2")] == [True, False]


def test_a_group_is_opposed_by_each_of_another(game):
    game.run("add Bo pc", "spawn guard 2")
    game.run("oppose party stealth =1 =2 vs g1-g2 pc =3 =4")
    assert [(roll.task.name, roll.die) for roll in game.rolls] == [
        *(("Amy", 1), ("Bo", 2), ("G1", 3), ("G2", 4))
    ]


def test_a_named_modifier_is_remembered_until_it_is_forgotten(game):
    game.run("task amy search -2 range")
    game.restart()
    assert modifiers(game.run("task 12x5 ran")) == {"range": -2}
    assert modifiers(game.run("task amy search -3 range")) == {"range": -3}
    game.run("amend +1")
    assert modifiers(game.run("odds amy search range")) == {"range": -3}
    game.run("forget range")
    assert "not a modifier" in game.refuses("task amy search range")


def test_a_modifier_named_in_second_thoughts_is_remembered(game):
    game.run("task amy search =10", "amend -1 fog", "amend -2 rain", "repeat +1 map")
    assert modifiers(game.run("odds 12x5 fog rain map")) == {"fog": -1, "rain": -2, "map": 1}
    assert game.run("undo", "amend +1")["roll"] == 10


def test_odds_and_undone_rolls_leave_nothing_to_remember(game):
    game.run("odds amy search -1 fog", "task amy search -2 range", "undo")
    for name in ("fog", "range"):
        assert "not a modifier" in game.refuses(f"task amy search {name}")


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("current", "task ines search -2 range"),
        ("current", "task ines teo stealth"),
        ("current", "oppose ines stealth vs teo pc"),
        ("1986", "attack ines teo 10m"),
        ("decisive", "task ines wits/notice"),
        ("decisive", "roll 2d6"),
    ],
)
def test_a_purpose_is_in_search_and_recaps_unless_the_roll_is_secret(new_game, rules, line):
    game = new_game(rules, sample=True)
    game.run(f"{line} for the manifest", f"{line} secret for the traitor")
    for view in ("log manifest", "recap gm", "recap players"):
        assert "for the manifest" in game.run(view)["text"]
    assert "traitor" in game.run("recap gm")["text"]
    assert "traitor" not in game.run("recap players")["text"] + game.run("recap story")["text"]
