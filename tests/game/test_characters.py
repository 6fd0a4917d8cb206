"""Sheets, condition and the clock in the current edition."""

import pytest

from foresight_tui.rules.durations import DAY, HOUR, MINUTE
from tests.tables import BACKSPACE, modifiers


def test_a_bare_name_has_ordinary_values(game):
    sheet = game.run("add Clerk", "show clerk")
    assert set(sheet["attributes"].values()) == {9}
    assert len(sheet["skills"]) == 20
    assert sheet["skills"]["Firearms"] == {"score": 9, "bef": 3}
    assert sheet["skills"]["Search"] == {"score": 9, "bef": 5}
    assert sheet["skills"]["Theory"] == {"score": 5, "bef": 3}
    assert (sheet["wounds"], sheet["conditions"]) == (0, [])


def test_a_level_follows_its_attributes_and_a_score_does_not(game):
    game.run("add Amy CO=10 PC=11 firearms=L6 stealth=15 lockpicking=12x4")
    skills = game.run("show amy")["skills"]
    assert [skills[n]["score"] for n in ("Firearms", "Stealth", "Archery")] == [17, 15, 5]
    skills = game.run("set amy CO=+2", "show amy")["skills"]
    assert [skills[n]["score"] for n in ("Firearms", "Stealth", "Archery")] == [18, 15, 6]
    assert game.run("odds amy lock")["sc"] == 48


def test_a_level_past_its_limit_only_warns(game):
    assert "limit" not in game.run("add Amy IN=10 theory=L15")["text"]
    assert "above its limit of 15" in game.run("set amy theory=L16")["text"]
    assert game.run("show amy")["skills"]["Theory"]["score"] == 21


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("set amy wonds=2", "Did you mean wounds"),
        ("set amy piloting=12", "piloting=12x5"),
        ("set amy ST=high", "whole number"),
        ("set amy wounds=9", "0 to 8"),
        ("set amy ST=10 wounds=-1", "0 to 8"),
        ("set amy piloting=L3", "piloting"),
        ("add AMY", "already"),
        ("add " + "x" * 81, "80"),
        ("spawn guard 501", "500"),
        ("clock +101y", "100 years"),
        ("rename amy", "to what"),
    ],
)
def test_mistakes(game, line, advice):
    game.run("add Amy")
    assert advice in game.refuses(line)


def test_editing_a_sheet_in_place(table):
    table.run("add Amy pc", "add Bo pc firearms=L2")
    table.type("1n\r\r12\rl++")
    assert table["bo"].attributes == {"ST": 12, "EN": 11}
    table.type("hj+")
    assert table["bo"].wounds == 1


def test_one_key_on_an_ability_starts_a_task(table):
    table.run("add Bo pc firearms=L2")
    assert "Bo · Firearms" in table.type("1ljj+r")
    assert "SC 60" in table.screen


def test_the_roster_filters_by_name_and_kind(table):
    table.run("add Amy pc", "add Bo pc absent", "add Zoë", "add Brute template")
    for query, shown in (("zoe", "Zoë"), ("absent", "Bo"), ("template", "Brute")):
        table.type(f"1/{query}\r")
        assert [row.id for row in table.board.tab.rows()] == [table[shown].id]
    assert "Amy" in table.type(f"/x{BACKSPACE}\r")


def test_copies_keep_their_labels_and_their_own_wounds(game):
    game.run('add "Dock Guard" template firearms=12')
    assert game.run("spawn guard 6")["names"] == ["G1", "G2", "G3", "G4", "G5", "G6"]
    game.run("damage g4 dc=8 qr=3 pain=1", "set g1 firearms=20")
    game.restart()
    assert [game[f"g{n}"].wounds for n in range(1, 7)] == [0, 0, 0, 2, 0, 0]
    assert (game["dock"].wounds, game["dock"].skills["Firearms"].score) == (0, 12)


def test_two_templates_do_not_share_labels(game):
    game.run("add Guard template", "add Goon template", "spawn guard 2")
    assert game.run("spawn goon 2")["names"] == ["Go1", "Go2"]


def test_a_starter_template_joins_the_campaign(game):
    assert game.run("spawn soldier")["names"] == ["S1"]
    assert game["soldier"].kind == "template"
    assert game["s1"].weapons[0].dc == 11


AWKWARD = ["Guard [/boss]", "O'Neil", "Zoë", "李", "=SUM(A1)", "*x*"]


@pytest.mark.parametrize("name", AWKWARD)
def test_names_are_literal_and_aligned_in_every_panel(table, name):
    """Reading the screen checks that every row is exactly its width."""
    table.run(f'add "{name}" pc', "add Other", f'fight "{name}" other', f'begin hack "{name}"')
    table.run(f'approach other "{name}"')
    for tab in "123456":
        assert name in table.type(tab)


def test_control_characters_never_get_in(game):
    game.run('add "Ev\x1b[2Jil\u202e"', "note a\x07b\nc")
    assert game["ev"].name == "Ev[2Jil"
    assert game.log[-1] == "ab c"


@pytest.mark.parametrize(
    ("hit", "wounds", "pain"),
    [
        ("dc=8 qr=1", 4, True),
        ("dc=8 qr=2", 3, True),
        ("dc=8 qr=3", 2, True),
        ("dc=8 qr=4", 1, True),
        ("dc=11 qr=1", 5, True),
        ("dc=4 qr=4", 0, True),
        ("dc=2 qr=4", 0, True),
        ("dc=1 qr=4", 0, False),
        ("dc=8 qr=7", 0, False),
        ("dc=8 qr=1 armour=2", 3, True),
        ("dc=8 qr=1 armour=2 pierce=5", 4, True),
        ("dc=8 qr=1 armour=2AA", 1, True),
        ("dc=8 qr=4 armour=0AA", 0, True),
        ("dc=8 qr=1 armour=9", 0, False),
        ("dc=24 qr=1 scale=4", 3, True),
    ],
)
def test_damage(game, hit, wounds, pain):
    assert game.run("add Amy", f"damage amy {hit}")["wounds"] == wounds
    assert (game["amy"].wounds, bool(game.rolls)) == (wounds, pain)


def test_armour_stops_by_type(game):
    game.run("add Amy", "armour amy Plate melee=6 beam=2")
    for kind, wounds in (("m", 1), ("impact", 4), ("B", 3)):
        assert game.run(f"damage amy dc=8 qr=1 type={kind}")["wounds"] == wounds
        game.run("undo")


@pytest.mark.parametrize(
    ("die", "conditions"), [(18, []), (19, ["shaken"]), (36, ["shaken"]), (37, ["stunned"])]
)
def test_the_pain_roll_counts_the_new_wound(game, die, conditions):
    """WP 12 at EF 5 − 2 is SC 36."""
    game.run("add Amy EN=9 WP=12", f"damage amy dc=8 qr=3 pain={die}")
    assert game.run("show amy")["conditions"] == conditions


def test_from_six_wounds_one_is_unconscious_and_at_eight_dead(game):
    assert game.run("add Amy wounds=6", "show amy")["conditions"] == ["unconscious"]
    game.run("damage amy dc=11 qr=1")
    assert (game["amy"].wounds, game.run("show amy")["conditions"]) == (8, ["dead"])


def test_a_stun_weapon_stuns_outright(game):
    assert game.run("add Amy", "damage amy dc=8 qr=4 stun")["wounds"] == 0
    assert (game["amy"].senses, game.rolls) == ("stunned", [])


def test_exhaustion_counts_in_full_in_its_own_domain(game):
    game.run("add Amy fatigue=3 mana=3 sorcery=15x5 pool:mana=sorcery")
    for ability, penalty in (
        ("athletics", -5),
        ("sorcery", -5),
        ("search", -3),
        ("search domain=mana", -5),
    ):
        assert modifiers(game.run(f"odds amy {ability}")) == {"exhaustion": penalty}


def test_exertion_and_its_price_at_depth_four(game):
    game.run("add Amy", "exert amy =45")
    assert game["amy"].tracks == {}
    game.run("exert amy =46")
    assert game["amy"].tracks == {"Fatigue": 1}
    # WP 9 at EF 5 − 2 is SC 27.
    game.run("set amy fatigue=3", "exert amy =99 toughness=27")
    assert (game["amy"].tracks, game["amy"].wounds) == ({"Fatigue": 4}, 0)
    game.run("amend toughness=28")
    assert game["amy"].wounds == 1


@pytest.mark.parametrize(
    ("die", "word", "level"),
    [(25, "works", 0), (26, "works", 1), (51, "works", 1), (60, "fizzles", 1)],
)
def test_gathering(game, die, word, level):
    assert word in game.run("add Amy sorcery=10x5", f"gather amy mana sorc ={die}")["text"]
    assert game["amy"].tracks.get("Mana", 0) == level


def test_a_push_counts_from_the_next_roll(game):
    game.run("add Amy sorcery=10x5 pool:mana=sorcery")
    assert game.run("task amy sorc push")["sc"] == 90
    assert game.run("odds amy sorc")["sc"] == 40


@pytest.mark.parametrize(
    ("depth", "seconds"), [(1, 15 * MINUTE), (2, HOUR), (3, 8 * HOUR), (4, DAY)]
)
def test_rest_clears_one_level(game, depth, seconds):
    start = game.campaign.scene.clock
    game.run(f"add Amy fatigue={depth}", "rest amy", "spend")
    assert game["amy"].tracks.get("Fatigue", 0) == depth - 1
    assert game.campaign.scene.clock - start == seconds


def test_depth_five_needs_help(game):
    assert "outside help" in game.run("add Amy fatigue=5", "rest amy")["text"]
    game.run("rest amy helped")
    assert game["amy"].tracks == {"Fatigue": 4}


def test_two_weeks_for_the_wounded(game):
    """Amy rolls on days 5, 10 and 11 at her worst level; Bo on days 1 and 2."""
    game.run("add Amy pc EN=10 wounds=2", "add Bo pc wounds=1")
    before = game.state
    game.run("clock +14d =37 =36 =31 =30 =30")
    assert [(r.task.name, r.sc) for r in game.rolls] == [("Bo", 36)] * 2 + [("Amy", 30)] * 3
    days = [entry["time"] for entry in game.run("log convalescence")["entries"]]
    assert days == [f"Day {n} 08:00" for n in (2, 3, 6, 11, 12)]
    assert (game["amy"].wounds, game["bo"].wounds) == (0, 0)
    game.run("undo")
    assert game.state == before


def test_the_clock_stops_for_anyone_critical(game):
    game.run("add Amy pc wounds=4")
    result = game.run("clock +14d =10")
    assert (game["amy"].wounds, result["clock"]) == (5, DAY + 8 * HOUR)
    assert "stopped for Amy" in result["text"]


def test_the_clock_can_wait_for_each_players_die(table):
    table.run("add Amy pc wounds=1")
    assert "Amy's recovery roll on Day 2" in table.type("@+14d ask\r")
    table.restart()
    table.type("=37\r=36\r")
    assert (table["amy"].wounds, "Day 15 08:00" in table.screen) == (0, True)


def test_treatment_lowers_the_worst_level_or_the_wound(game):
    game.run("add Amy wounds=3", "treat amy 2", "treat amy worst", "clock +1d =99")
    assert (game["amy"].wounds, game.rolls[-1].sc) == (1, 27)


def test_reminders_fire_as_the_clock_passes(table):
    table.run("remind guards arrive in 20m", "remind 1h dawn")
    assert "guards" not in table.type("@+19m\r")
    assert "Reminder: guards arrive" in table.type("@8:30\r")
    assert "Reminder: dawn" in table.type("t10x5 time=1h =20\rT")


def test_toughness_is_the_one_with_the_better_chance(game):
    """EN 10 is at 5 − 4, and WP 9 at 5 − 2."""
    game.run("add Cy EN=10 WP=9 fatigue=4", "damage cy dc=4 qr=4")
    assert game.rolls[-1].sc == 27


def test_a_knock_out_passes_with_time(game):
    game.run("add Amy unconscious", "add Bo unconscious wounds=5", "clock +10m")
    assert (game["amy"].senses, game["bo"].senses) == ("clear", "unconscious")


def test_one_jump_makes_only_so_many_rolls(game):
    game.run("add Hurt template wounds=3", "spawn hurt 500")
    assert "after 2,000 rolls" in game.run("clock +100y through")["text"]
