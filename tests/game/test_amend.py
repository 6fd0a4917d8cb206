"""Amending reaches the roll that is meant, and takes back all that came of it."""

import pytest

from foresight_tui.campaign.entry import Entry
from foresight_tui.commands.desk import Desk
from foresight_tui.rules.durations import DAY
from foresight_tui.storage.store import Store
from tests.tables import ESC, UP, dice_of

both_editions = pytest.mark.parametrize("rules", ["current", "1986"])


def entry_of(game, text):
    return next(each["id"] for each in game.run("log all")["entries"] if text in each["text"])


@pytest.fixture
def duel(table):
    """Amy is a PC, so her pain roll is waited for."""
    table.run("add Amy pc weapon=pistol", "add Bo Firearms=20 weapon=pistol")
    return table


def test_a_miss_leaves_no_wound_though_the_target_was_edited_between_the_answers(new_table):
    table = new_table(sample=True)
    table.run("attack s1 vs teo knife =30 location=5", "set teo armour=none")
    table.run("answer =99", "answer =1")
    assert table["teo"].wounds
    table.run("amend -3")
    assert (table["teo"].wounds, table["teo"].armour) == (0, ())


def test_amending_to_a_miss_leaves_no_pain_roll_owed(duel):
    duel.run("attack bo vs amy =20 location=5")
    assert duel.campaign.owed
    duel.run("amend =90 -2")
    assert (duel.campaign.owed, duel["amy"].wounds) == (None, 0)


def test_a_pain_roll_owed_by_someone_who_has_since_died_says_that_it_is_not_needed(duel):
    duel.run("attack bo vs amy =20 location=5", "set amy wounds=8")
    rolls = len(duel.rolls)
    assert "no longer needed" in duel.run("answer =50")["text"]
    assert (duel.campaign.owed, len(duel.rolls)) == (None, rolls)


def test_amending_to_a_hit_asks_for_the_pain_roll(duel):
    duel.run("attack bo vs amy -2 =90 location=5")
    assert duel.campaign.owed is None
    duel.run("amend =10")
    assert duel.campaign.owed.whom == [duel["amy"].id]


def test_the_recovery_roll_just_shown_is_the_one_amended(new_game):
    game = new_game(sample=True)
    game.run("fight teo vs guard 1", "init teo =1 g1 =80", "set g1 stunned")
    game.run("attack teo vs g1 pistol =99", "next =98")
    assert game["g1"].senses == "stunned"
    game.run("amend =3")
    assert dice_of(game)[-2:] == [99, 3]
    assert (game["g1"].senses, game["g1"].wounds) == ("clear", 0)


def test_an_initiative_roll_is_amended_and_the_order_follows(game):
    game.run("add Amy pc", "add Bo", "prepare amy vs bo", "init amy =40 bo =20")
    assert game.run("order")["text"].index("Bo") < game.run("order")["text"].index("Amy")
    assert all(name in game.refuses("amend =2") for name in ("who=", "Amy", "Bo"))
    game.run("amend who=amy =2")
    assert game.run("order")["text"].index("Amy") < game.run("order")["text"].index("Bo")


@both_editions
def test_a_convalescence_roll_is_amended(new_table, rules):
    wrong, right = new_table(rules), new_table(rules)
    for table, die in ((wrong, 100), (right, 1)):
        table.run("add Amy pc wounds=2")
        days = (table["amy"].next_due - table.campaign.scene.clock) // DAY
        table.run(f"clock +{days}d ask", f"answer ={die}")
    assert wrong["amy"] != right["amy"]
    wrong.run("amend =1")
    assert wrong["amy"] == right["amy"]
    assert wrong.campaign.scene.clock == right.campaign.scene.clock


@pytest.mark.parametrize("tab", "123")
def test_equals_corrects_the_die_that_was_just_typed(duel, tab):
    duel.type(f"{tab}:attack bo vs amy =20 location=5\r=19\r")
    assert dice_of(duel) == [20, 19]
    duel.type("=91\r")
    assert dice_of(duel) == [20, 91]


def test_e_on_a_row_of_the_log_amends_that_roll(table):
    table.run("add Amy pc", "task amy search =10", "task amy stealth =20")
    table.type(f"{ESC}6{UP}e-2\r")
    assert [roll.sc for roll in table.rolls] == [9 * (5 - 2), 9 * 3]
    assert ["amended" in text for text in table.log[-2:]] == [True, False]


def test_an_amended_entry_keeps_its_place_and_its_time(game):
    game.run("add Amy pc", "task amy search =10", "clock +1d", "tell Dawn.", "clock +1d", "note x")
    before = [(entry.id, entry.clock) for entry in game.campaign.all(Entry).values()]
    game.run(f"amend entry={entry_of(game, 'Search')} =90")
    game.restart()
    assert [(entry.id, entry.clock) for entry in game.campaign.all(Entry).values()] == before
    assert game.run("recap gm")["text"].count("Day 1") == 1


def test_retarget_reads_a_name_as_it_stands_now(game):
    game.run("add Amy pc Firearms=20 weapon=pistol", "add Samantha", "add Bo")
    game.run("attack amy vs bo =20 pain=1", "add Sam", "retarget sam")
    assert [bool(game[name].wounds) for name in ("Sam", "Samantha", "Bo")] == [True, False, False]


def test_an_undefended_attack_can_be_parried_after_all(game):
    game.run("add Amy pc Melee=15 weapon=knife", "add Bo Melee=15 weapon=knife")
    game.run("attack amy vs bo =25 undefended")
    assert game["bo"].wounds
    game.run("amend parry defence=1")
    assert not game["bo"].wounds


def test_one_who_was_never_killed_does_not_silently_lose_their_turn(game):
    game.run("add Amy pc Firearms=20 weapon=pistol", "add Bo wounds=3", "add Cy")
    game.run("prepare amy vs bo cy", "init amy =1 bo =1 cy =90", "place bo after amy")
    game.run("attack amy vs bo =1 location=5", "next")
    assert "Undo back to it" in game.refuses("amend =98")


def test_damage_remembers_the_qr_that_it_was(game):
    game.run("add Bob", "damage bob dc=9 qr=4 pain=99")
    assert "was QR4" in game.run("amend qr=2")["text"]


def test_the_time_that_an_amendment_adds_can_be_spent(game):
    start = game.campaign.scene.clock
    game.run("add Amy pc", "task amy search time=1h =5", "spend")
    assert game.campaign.scene.clock - start < 3600
    game.run("amend =95", "spend")
    assert game.campaign.scene.clock - start >= 3600


def test_amend_follows_a_bare_score_that_was_named(game):
    game.run("task 17x4 =30", "name Porter")
    assert game.run("amend -1")["text"].startswith("Porter")
    assert (game.rolls[-1].task.who, game.rolls[-1].sc) == (game["porter"].id, 17 * 3)


@pytest.mark.parametrize("keys", ["u", "e-1\r", "."])
def test_a_key_never_acts_on_what_another_copy_did_unseen(table, keys):
    table.type(":task 17x4 =30\r")
    Desk(table.saves, Store(table.folder), 1).run("task 9x3 =50")
    assert "nother copy" in table.type(keys)
    assert [(roll.die, roll.sc) for roll in table.rolls] == [(30, 17 * 4), (50, 9 * 3)]


def test_a_later_change_to_the_same_thing_is_named(game):
    game.run("add Amy pc Firearms=20 weapon=pistol", "add Bo", "attack amy vs bo =20 pain=1")
    attack = entry_of(game, "Pistol at")
    game.run("damage bo dc=9 qr=4 pain=1")
    assert "Bo has changed since that roll" in game.refuses(f"amend entry={attack} =98")


def test_an_entry_that_is_no_roll_is_refused(game):
    game.run("task 17x4", "note Rain.")
    assert "not a roll" in game.refuses(f"amend entry={entry_of(game, 'Rain')} -1")
    assert "No entry" in game.refuses("amend entry=99999 -1")


def test_awareness_counts_in_the_first_round_alone(game):
    game.run("house reroll-initiative=yes", "add Amy pc", "add Bo", "prepare amy startled vs bo")
    game.run("init amy =50 bo =50", "next", "next")
    first, second = (r.sc for r in game.rolls if r.task.name == "Amy")
    assert first < second == 9 * 5


def test_a_retargeted_hit_keeps_the_players_die_and_owes_nothing(duel):
    duel.run("add Cy", "attack bo vs amy =20 location=5", "answer =97", "retarget cy")
    assert (duel["amy"].wounds, duel["cy"].senses, duel.campaign.owed) == (0, "stunned", None)


def test_an_amendment_that_changes_nothing_does_not_stand_in_the_way_of_another(game):
    game.run("task 17x4 =30", "amend =30", "amend =30")
    assert game.run("amend -1")["sc"] == 51
    assert game.log[-1].count("amended") == 1


@pytest.mark.parametrize("changes", [["no:range -3 range"], ["no:range", "-3 range"]])
def test_a_named_modifier_is_corrected_by_switching_off_the_old_one(game, changes):
    reply = game.run("task 17x4 -2 range =30", *(f"amend {each}" for each in changes))
    assert (reply["sc"], [each["value"] for each in reply["modifiers"]]) == (17, [-3])


def test_a_roll_changes_hands_without_the_first_rollers_gear(game):
    game.run("add Amy gear:torch=+1", "add Bo", "task amy search torch -1 dark =30")
    assert game.run("amend who=bo")["sc"] == game.run("odds bo search -1 dark")["sc"]


def test_a_dc_takes_the_place_of_wounds_that_were_given_outright(game):
    game.run("add Amy", "add Bo", "damage bo dc=8 qr=1 pain=1")
    game.run("damage amy wounds=1 pain=1", "amend dc=8 qr=1")
    assert game["amy"].wounds == game["bo"].wounds > 1


@pytest.mark.parametrize("line", ["amend", "repeat"])
def test_a_roll_that_was_secret_by_its_skill_stays_so_with_another(new_game, line):
    game = new_game("1986", sample=True)
    before = game.run("recap players")["text"]
    game.run("task ines search =5", f"{line} ability=stealth")
    assert game.rolls[-1].task.ability == "Stealth"
    assert game.run("recap players")["text"] == before
    game.run("amend public")
    assert "Stealth" in game.run("recap players")["text"]


def test_undoing_an_amendment_names_the_amendment(game):
    game.run("add Amy pc weapon=pistol", "add Bo", "attack amy vs bo =5 location=5 pain=99")
    game.run("amend who=bo =1")
    assert "amended who=bo =1" in game.run("undo")["text"]
