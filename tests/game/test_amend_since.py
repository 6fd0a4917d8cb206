"""Amendments that reach for another person, skill or weapon, or for what came after the roll."""

import pytest

from foresight_tui.campaign.history import encoded
from foresight_tui.game.journal import ShareRoll
from foresight_tui.rules.durations import moment
from tests.seated import Player
from tests.tables import modifiers


def seated(game):
    game.run("add Amy pc", "add Bo", "add Cy", "add Di pc")
    return game


@pytest.fixture
def game(new_game):
    return seated(new_game())


@pytest.fixture
def table(new_table):
    return seated(new_table())


@pytest.mark.parametrize("since", ['alias cy "the cook"', "hide cy"])
def test_an_amendment_does_not_name_someone_who_has_since_become_a_secret(game, since):
    game.run("attack amy vs bo pistol =3", since)
    assert "would name Cy to the players" in game.refuses("retarget cy")


def test_a_purpose_does_not_name_someone_added_since_under_an_alias(game):
    game.run("task amy search =20", 'add Vasquez alias="the cook"')
    assert "would name Vasquez" in game.refuses("amend for tracking Vasquez")
    assert "for tracking the cook" in game.run("amend for tracking the cook")["text"]


def test_a_name_that_the_players_were_told_does_not_hold_up_an_amendment(game):
    game.run("attack amy vs bo pistol =99", "hide bo", "amend =3")
    assert game["bo"].wounds


def test_a_newcomer_under_an_alias_can_be_the_new_target(game):
    game.run("attack amy vs bo pistol =3", 'add Vasquez alias="the cook"', "retarget vasquez")
    told = game.run("recap players")["text"]
    assert "the cook" in told and "Vasquez" not in told


@pytest.mark.parametrize(
    ("since", "named"),
    [("set amy wounds=3", "wounds"), ("pin -3 dark", "dark"), ("clock +2d", "Day 3")],
)
def test_a_roll_at_a_newcomer_is_not_made_under_what_has_happened_since(game, since, named):
    game.run("attack amy vs bo pistol =98")
    entry = game.desk.last_rolled().id
    game.run(since, "add Ed")
    assert named in game.refuses(f"amend entry={entry} target=ed")


def test_a_skill_that_was_added_since_counts_in_full(game):
    game.run("task amy search =30", "set amy Cooking=15x4")
    assert game.run("amend ability=cooking")["sc"] == 15 * 4


def test_one_victim_of_several_is_swapped_and_the_rest_keep_their_wounds(game):
    game.run("damage bo cy dc=9 qr=2 pain=1,1")
    wounds = game["cy"].wounds
    assert "who=WHO target=WHO" in game.refuses("retarget di")
    assert "already" in game.refuses("amend who=bo target=cy")
    game.run("amend who=bo target=di")
    assert [game[name].wounds for name in ("bo", "cy", "di")] == [0, wounds, wounds]


@pytest.mark.parametrize(
    "line", ["area amy vs bo cy pistol =1", "cast amy mana theory vs bo cy dc=8 =10 =20"]
)
def test_an_attack_on_several_is_not_retargeted_by_guesswork(game, line):
    game.run(line)
    assert "several" in game.refuses("retarget di")


def test_a_new_target_does_not_get_the_old_ones_shield(game):
    game.run("set bo gear:shield=+3", "attack amy vs cy knife =3 parry =20 pain=1")
    (bare,) = (roll.sc for roll in game.rolls if roll.die == 20)
    game.run("attack amy vs bo knife =3 parry shield =20 pain=1", "retarget di")
    assert [roll.sc for roll in game.rolls if roll.die == 20] == [bare, bare]


def test_a_stage_changes_hands_without_the_first_rollers_gear(game):
    game.run("set amy gear:torch=+3", "begin hack amy", "step torch =20")
    assert "torch" not in modifiers(game.run("amend di"))


def test_gear_counts_in_the_roll_that_had_it_but_not_in_a_repeat_without_it(game):
    game.run("set amy gear:torch=+3", "task amy search torch =50", "set amy gear:torch=none")
    assert game.run("amend =40")["sc"] == 9 * (5 + 3)
    assert game.run("repeat")["sc"] == 9 * 5


def test_a_repeat_keeps_what_an_amendment_gave_the_second_side(game):
    game.run("oppose amy search =20 vs bo stealth =30", "amend who=bo -2", "repeat =20")
    assert game.rolls[-1].sc == game.rolls[1].sc == 9 * (3 - 2)


@pytest.mark.parametrize("rules", ["current", "1986"])
def test_a_new_attacker_keeps_a_weapon_that_was_named_and_otherwise_has_their_own(new_game, rules):
    game = seated(new_game(rules))
    game.run("weapon di rifle" if rules == "current" else "weapon di dagger")
    own = game["di"].weapons[0].name
    assert f"Di · {own} at Bo" in game.run("attack cy vs bo =98", "amend who=di")["text"]
    assert "Pistol at Bo" in game.run("attack amy vs bo pistol =98", "amend who=di")["text"]


def test_who_picks_the_targets_own_roll_and_does_not_make_them_the_attacker(game):
    game.run("attack amy vs bo pistol =20 location=5 pain=10", "amend who=bo =90")
    assert [(roll.task.name, roll.die) for roll in game.rolls] == [("Amy", 20), ("Bo", 90)]
    game.run("attack amy vs cy pistol =98")
    assert "made no roll" in game.refuses("amend who=cy =90")
    assert "Cy · Pistol at Amy" in game.run("amend who=cy target=amy")["text"]


def test_a_player_who_made_no_defence_is_asked_for_the_one_that_an_amendment_gives(table):
    table.run("attack bo vs amy knife =3", "answer none", "amend parry")
    assert [roll.task.name for roll in table.rolls] == ["Bo"]
    assert table.campaign.owed.pending.defence == "parry"


def test_an_amendment_adds_to_the_defence_that_the_player_answered_with(table):
    table.run("attack bo vs amy knife =3", "answer dodge +2 =20")
    ease = table.rolls[1].sc // 9
    table.run("amend dodge +1", "amend =4")
    assert (table.rolls[1].sc, table.rolls[1].die) == (9 * (ease + 1), 20)


def test_the_clock_follows_a_task_that_was_quicker_after_all(game):
    game.run("clock 08:00", "task amy search time=1h =95", "spend", "amend =1")
    assert moment(game.campaign.scene.clock) == "Day 1 08:30"


def test_a_spell_kept_by_its_casting_follows_the_amendment(game):
    game.run("cast amy mana theory vs bo dc=8 =10 =20 as=Bolt", "amend dc=3 -1 far")
    (spell,) = game["amy"].spells
    assert (spell.hit.dc, [each.name for each in spell.modifiers]) == (3, ["far"])


def test_a_retargeted_spell_keeps_its_dice(game):
    game.run("set amy Theory=14x5", "cast amy mana theory vs bo dc=8 =10 =20 pain=5 location=1")
    dice, wounds = [roll.die for roll in game.rolls], game["bo"].wounds
    game.run("retarget cy")
    assert [roll.die for roll in game.rolls] == dice
    assert (game["bo"].wounds, game["cy"].wounds) == (0, wounds)


@pytest.fixture
def archers(new_game):
    game = new_game("decisive")
    game.run("add Amy pc Strength=4 Melee=2 Agility=3 Ranged=3 gear:bow=5", "add Bo Strength=3")
    game.run("attack amy agility/ranged bow vs bo strength/melee")
    return game


def test_decisive_gear_goes_with_its_skill(archers):
    archers.run("attack amy agility/ranged vs bo", "amend strength/melee")
    assert archers.rolls[-2].attempt.assists == ()
    archers.run("amend agility/ranged")
    assert [each.name for each in archers.rolls[-2].attempt.assists] == ["bow"]


def test_a_decisive_amendment_may_name_one_rating_or_make_a_pair_of_one(archers):
    archers.run("task amy strength", "amend agility")
    assert archers.rolls[-1].attempt.attribute.value == 3
    assert archers.rolls[-1].attempt.fixed == "attribute"
    archers.run("amend agility/ranged", "amend melee")
    attempt = archers.rolls[-1].attempt
    assert (attempt.fixed, attempt.attribute.name, attempt.skill.name) == (None, "Agility", "Melee")


@pytest.mark.parametrize("since", ["range public", "range +1", "range 4"])
def test_a_manoeuvre_is_not_amended_under_a_range_that_was_set_since(game, since):
    game.run("chase amy vs bo", "manoeuvre amy =99 secret vs bo =99", since)
    assert "depends on that roll" in game.refuses("amend =1")


def test_a_grapple_is_not_amended_once_its_control_has_been_told(game):
    game.run("grapple amy =99 secret vs bo =99", "control public")
    assert "depends on that roll" in game.refuses("amend =1")


@pytest.mark.parametrize("since", ["step =98 counter=99", "skip"])
def test_a_failed_stage_is_not_amended_to_a_success_under_the_next_try(game, since):
    game.run("begin hack amy", "step =99 counter=99")
    entry = game.desk.last_rolled().id
    game.run(since)
    assert "depends on that roll" in game.refuses(f"amend entry={entry} =1")


def test_amending_the_stakes_changes_what_the_manoeuvre_is_called(game):
    game.run("chase amy vs bo", "manoeuvre amy stakes=2 =10 vs bo =90")
    assert "Amy races Bo" in game.run("amend stakes=0")["text"]
    assert "Amy raises the stakes on Bo" in game.run("amend stakes=1")["text"]


def test_a_roll_that_is_owed_stays_the_players_when_a_script_amends(table):
    table.run("attack bo vs amy =3 location=5")
    table.desk.asks = False
    table.run("amend =2")
    assert table.campaign.owed.whom == [table["amy"].id]


def test_either_side_of_a_contest_takes_another_roller_or_ability(game):
    game.run("oppose amy stealth =12 vs bo search =30")
    game.run("amend who=di", "amend vs who=cy ability=pc")
    rolled = [(roll.task.name, roll.task.ability, roll.die) for roll in game.rolls]
    assert rolled == [("Di", "Stealth", 12), ("Cy", "PC", 30)]
    assert "both sides" in game.refuses("amend vs -1 who=di")


def test_a_roll_that_was_shared_does_not_become_anothers(game):
    game.run("hide bo", "task amy stealth =20", "share")
    assert "depends on that roll" in game.refuses("amend who=bo")


def test_a_share_that_was_stored_without_its_roller_holds_up_an_amendment(game, monkeypatch):
    def as_it_was(value):
        is_a_share = isinstance(value, ShareRoll)
        return encoded({"type": "ShareRoll", "entry": value.entry} if is_a_share else value)

    monkeypatch.setattr("foresight_tui.game.game.encoded", as_it_was)
    game.run("task amy stealth =20", "share")
    assert "depends on that roll" in game.refuses("amend secret")


def test_a_pc_who_is_hit_in_anothers_place_throws_their_own_pain_die(table):
    table.run("attack bo vs amy =3 location=5", "answer =95", "retarget di")
    assert table.campaign.owed.whom == [table["di"].id]
    assert table["di"].senses == "clear"


def test_an_amended_encounter_does_not_offer_a_fight_that_has_ended(game):
    assert "`init`" in game.run("encounter amy vs bo", "amend terrain=3")["text"]
    assert "`init`" not in game.run("end", "amend terrain=4")["text"]


def test_what_the_gm_adds_is_not_logged_as_the_players_claim(game):
    Player(game, "amy").run("task search +1luck =30")
    assert "claims +1 luck" in game.log[-1]
    assert "claims" not in game.run("amend -2")["text"]
