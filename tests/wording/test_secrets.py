"""Secrets that a GM would give away by playing as usual, were they not kept by default."""

import pytest

from foresight_tui.campaign.knowledge import as_known
from tests.wording.test_players import recap, screen, seen


@pytest.fixture
def sample(new_table):
    table = new_table(sample=True)
    table.desk.asks = False
    return table


def last_told(table):
    return recap(table).splitlines()[-1].split(" ", 2)[2]


@pytest.mark.parametrize(
    "lines",
    [
        ["task quill stealth"],
        ["begin seduction quill vs noor", "step =5"],
        ["set wren track:lycanthropy=1"],
        ["attack quill vs teo =1 dc=9 secret location=5 pain=99"],
        ["oppose quill stealth vs s1 search"],
    ],
)
def test_the_players_get_nothing(sample, lines):
    before = seen(sample)
    sample.run(*lines)
    assert seen(sample) == before


def test_a_counter_is_the_gms_own(new_table):
    table = new_table("decisive", sample=True)
    before = seen(table)
    table.run("count noor traitor 1")
    assert seen(table) == before


@pytest.mark.parametrize("their_die", [1, 100])
def test_against_an_npc_a_player_sees_only_their_own_die(sample, their_die):
    sample.run(f"oppose ines pc =30 vs quill confidence ={their_die}")
    assert last_told(sample) == "Ines Calder · PC · rolled 30"
    assert "Quill" not in seen(sample)


@pytest.mark.parametrize("lines", [["task quill stealth public"], ["task quill stealth", "share"]])
def test_the_gm_can_show_an_npcs_roll(sample, lines):
    sample.run(*lines)
    assert last_told(sample).startswith("Harbourmaster Quill · Stealth")


def test_sharing_a_partys_roll_shows_all_of_it(sample):
    sample.run("party search secret", "share")
    assert recap(sample).count("Search") == 4


@pytest.mark.parametrize(
    ("name", "typed", "sent"),
    [
        ("Marta Velasco", "Marta hands you a parcel.", "The courier hands you a parcel."),
        ("Marta Velasco", "You thank Velasco.", "You thank the courier."),
        ("Marta Velasco", "It is Marta's bag.", "It is the courier's bag."),
        ("Marta Velasco", "you see MARTA VELASCO", "you see the courier"),
        ("Baron Voss", "You bow to Baron Voss.", "You bow to the courier."),
        ("Baron Voss", "The Baron waits.", "The courier waits."),
        ("Rose Adler", "The tide rose.", "The tide rose."),
        ("Marta Velasco", 'The tag says "Marta".', "The tag says Marta."),
    ],
)
def test_any_part_of_a_true_name_is_sent_as_the_alias(table, name, typed, sent):
    table.run(f'add "{name}" alias="the courier"')
    (previewed,) = table.desk.preview(f"tell {typed}").lines
    table.run(f"tell {typed}")
    assert previewed == last_told(table)
    assert previewed.lower() == sent.lower()


def test_a_surname_that_two_share_is_refused(table):
    table.run('add "Marta Voss" alias="the courier"', 'add "Jan Voss" alias="the clerk"')
    assert all(each in table.refuses("tell Voss waves.") for each in ("Marta Voss", "Jan Voss"))
    table.run("tell Jan Voss waves.")
    assert last_told(table).lower() == "the clerk waves."


@pytest.mark.parametrize(
    "later",
    [
        'add Tide hidden alias="the widow"',
        'alias quill "the masked killer"',
        "alias marta none",
        "remove marta",
        "rename marta Beth",
        "hide quill",
    ],
)
def test_a_line_once_told_never_changes(sample, later):
    sample.run('add Marta alias="the courier"', "tell The Tide rose as Quill poured tea for Marta.")
    sample.run("attack marta vs teo =100")
    before = recap(sample)
    sample.run(later)
    sample.restart()
    assert recap(sample) == before
    assert "Marta" not in before


def test_copies_are_numbered_as_they_come_into_sight(sample):
    sample.run("init", "reveal s3", "reveal s5")
    assert recap(sample).splitlines()[-2:] == [f"- 23:10 Now in sight: S{n}." for n in (1, 2)]
    assert not any(label in seen(sample) for label in ("S3", "S5"))
    assert "S1" in sample.type("3") and "S1" in sample.row("S3")


def test_an_npcs_weapon_is_not_named(sample):
    sample.run('weapon quill "Poisoned blade" dc=3 skill=melee', "attack quill vs teo poisoned =1")
    assert "Poisoned" not in seen(sample)
    assert "Harbourmaster Quill attacks Teo Marlow: hit" in recap(sample)


def test_an_npc_has_no_place_in_the_order_until_they_act(new_table):
    def fight(npc_die, *lines):
        table = new_table()
        table.run("add Amy pc", "add Bo pc", "add Cy", "prepare amy bo vs cy", *lines)
        table.run(f"init amy =1 bo =30 cy ={npc_die}")
        return table

    quick, slow = fight(15), fight(90)
    assert screen(quick) == screen(slow)
    quick.run("next")
    assert screen(quick).index("Cy") < screen(quick).index("Bo")
    assert screen(fight(15, "house open-order=yes")) != screen(fight(90, "house open-order=yes"))


def test_an_npcs_attack_is_seen_but_not_what_it_is_for(sample):
    sample.run("attack quill vs teo =100 for the poison", "task teo search =5 for the hatch")
    told = recap(sample) + sample.run("recap story")["text"]
    assert "poison" not in told and told.count("for the hatch") == 2


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("current", "oppose bo stealth vs amy pc"),
        ("current", "oppose bo stealth vs party pc"),
        ("current", "oppose 12x5 vs amy pc"),
        ("current", "oppose amy pc vs spy stealth"),
        ("1986", "oppose bo stealth vs amy pc"),
        ("decisive", "oppose bo 2/3 vs amy 2/2"),
        ("decisive", "attack bo 2/3 vs amy 2/2"),
    ],
)
def test_an_npcs_purpose_is_not_told_on_the_roll_that_answers_it(new_game, rules, line):
    game = new_game(rules)
    game.run("add Amy pc", "add Cy pc", "add Bo", "add Spy hidden", f"{line} for the ambush")
    players, story = (game.run(f"recap {whose}")["text"] for whose in ("players", "story"))
    assert "Amy" in players
    assert "ambush" not in players + story
    assert "ambush" in game.run("recap gm")["text"]


def test_first_aid_for_a_secret_wound_leaves_the_sheet_as_they_know_it(new_game):
    game = new_game("current")
    game.run("add Amy pc", "add Doc pc Repair=18", "damage amy wounds=3 secret pain=1")
    before = as_known(game.campaign, game["amy"])
    game.run("aid doc vs amy =2")
    assert game["amy"].stable
    after = as_known(game.campaign, game["amy"])
    assert (after.stable, after.wounds) == (before.stable, before.wounds) == (False, 0)


def test_a_purpose_that_names_someone_hidden_is_not_told(game):
    game.run("add Amy pc", "add hidden Ghost", "task amy search for signs of the Ghost")
    assert "Ghost" not in game.run("recap players")["text"] + game.run("recap story")["text"]
    game.run("reveal ghost", "task amy search for signs of the Ghost")
    assert "for signs of the Ghost" in game.run("recap players")["text"]
