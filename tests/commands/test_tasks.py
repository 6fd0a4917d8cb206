"""Typing a task: names, modifiers, amending, repeating, and mistakes."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foresight_tui.commands.words import Words, plain_words, roll_words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.text import clean
from tests.tables import BACKSPACE, ESC, LEFT, UP, modifiers


@pytest.fixture
def table(table):
    table.run('add "Amy Kwan" pc firearms=17x4 search=16 gear:scope=+2', "add Bo pc search=12")
    return table


@pytest.mark.parametrize(
    "line",
    [
        "amy fir -2 =37",
        "amy fir-2=37",
        "AMY Firearms −2range =37",
        '"Amy Kwan" firearms =37 -1 -1',
        "kwan fi hard -1 =37",
        "amy kwan fir very hard +1 =37",
        'amy fir -4"long range" scope =37',
        "17x4-2=37",
        "17×4 -2 =037",
    ],
)
def test_spellings_of_one_task(game, line):
    game.run('add "Amy Kwan" pc firearms=17x4 gear:scope=+2')
    result = game.run(f"task {line}")
    assert (result["sc"], result["roll"], result["qr"]) == (34, 37, 7)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("task amy fir 2", "+2 or -2"),
        ("task amy s", "Search"),
        ("task amy firarms", "Did you mean Firearms"),
        ("task ammy fir", "Did you mean Amy Kwan"),
        ("task amy fir hrad", "Did you mean hard"),
        ("task amy fir =101", "1 to 100"),
        ("task amy fir =0", "1 to 100"),
        ("task amy fir =3 =4", "more than one die"),
        ("task amy fir +1000", "999"),
        ("task 1000x4", "999"),
        ("task 17", "17x4"),
        ('task "amy fir', "not closed"),
        ("task amy fir no:wounds", "no modifier"),
        ("task amy fir time=soon", "20m"),
        ("task amy fir build", "no earlier roll"),
        ("tsak amy fir", "Did you mean task"),
        ("task", "17x4"),
        ("roll 1001d6", "1000"),
        ("roll 600d6+600d6", "1,000"),
        ("note " + "x" * 4000, "4,000"),
    ],
)
def test_a_mistake_says_what_would_work(table, line, advice):
    assert advice in table.refuses(line)


def test_a_mistyped_line_keeps_its_text(table):
    assert "Did you mean hard?" in table.type("tamy fir hrad\r")
    assert "task› amy fir hrad" in table.screen
    table.type(BACKSPACE * 3 + "ard =1\r")
    assert table.rolls[-1].sc == 51


def test_live_odds_follow_each_key(table):
    for keys, shown in (("t17x4", "SC 68"), ("-", "SC 68"), ("2", "SC 34"), ("+1", "SC 51")):
        assert shown in table.type(keys)
    assert (
        "QR1 1–5    QR2 6–12   QR3 13–25  QR4 26–51  QR7 52+    QR10 60 70 80 90 00" in table.screen
    )
    assert not table.rolls


def test_the_same_task_by_hotkeys_alone(table):
    table.type("2n17x4\ra-2\ra-2\ra+1\ra+2\ra+1\r")
    assert "Score 17 × EF 4 = SC 68" in table.screen
    table.type("c--")
    assert "SC 34" in table.screen
    table.type("d")
    assert "SC 17" in table.screen
    table.type("=17\r")
    assert "17 against 17 → QR4" in table.screen


def test_picking_who_and_what_with_the_cursor(table):
    assert "Amy Kwan · Search" in table.type("2lj")
    assert "Bo · Search" in table.type("hj")
    assert "Amy Kwan · Firearms" in table.type("klk")
    assert "SC 102" in table.type("l\x1b[F ")
    assert "SC 68" in table.type("x")


def test_one_off_modifiers_go_and_pinned_ones_stay(table):
    table.type("2a-1darkness\rpa-2range\r=5\r")
    assert table.rolls[-1].sc == 17
    assert "pinned" in table.row("darkness")
    table.type("lj=5\r")
    assert [(m.name, m.value) for m in table.rolls[-1].task.modifiers] == [("darkness", -1)]
    table.run("damage amy dc=8 qr=4 pain=1", "clock +1d =1")
    assert [roll.sc for roll in table.rolls[-2:]] == [36, 36]


def test_every_penalty_is_a_line_that_can_be_switched_off(game):
    game.run("add Amy firearms=24 wounds=2 fatigue=1 mana=1 shaken")
    odds = game.run("odds amy fir +3")
    lines = {"Score 24": 1, "wounds": -2, "Shaken": -2, "exhaustion": -2, "modifier": 3}
    assert modifiers(odds) == lines
    assert (odds["ef"], odds["sc"]) == (5 + sum(lines.values()), 60)
    assert "capped from 24" in odds["text"]
    assert game.run("odds amy fir +3 no:wounds no:score")["ef"] == 4
    assert "EF 15 (capped from 20)" in game.run("odds amy fir +20")["text"]


def test_a_forgotten_penalty_turns_a_hit_into_a_botch(table):
    table.type("t17x4 =60\n")
    table.type("e-1\n")
    assert "60 against 51 → QR10" in table.screen


def test_amendments_add_up_and_keep_the_die_across_a_restart(game):
    die = game.run("task 17x4")["roll"]
    game.run("amend -1", "note in between")
    game.restart()
    result = game.run("amend -1")
    assert (result["roll"], result["sc"]) == (die, 34)
    assert sum("against" in line for line in game.log) == 1
    game.run("undo")
    assert game.rolls[-1].sc == 51


def test_amending_can_change_the_die(game):
    assert game.run("task 17x4 =60", "amend =6")["qr"] == 1


def test_repeat_rolls_afresh_with_the_amendments(game):
    game.run("task 17x4 =60 secret", "amend -1")
    rolls = [game.run("repeat") for _ in range(5)]
    assert {roll["sc"] for roll in rolls} == {51}
    assert len({roll["roll"] for roll in rolls}) > 1
    assert all(roll.task.secret for roll in game.rolls)


def test_opposing_the_last_roll(table):
    table.type("t17x4 =20\ro12x5")
    # Against a QR3, SC 60 wins on 1–15 and ties on 16–30.
    assert "First wins 70.00%   tie 15.00%   Second wins 15.00%" in table.screen
    assert "Second wins by 1 step" in table.type(" =15\r")


def test_a_party_roll(table):
    table.run("add Cy pc absent", "add Guard")
    rolls = table.run("party search -1 secret =6 =7")["rolls"]
    assert [(r["name"], r["sc"], r["qr"]) for r in rolls] == [("Amy Kwan", 64, 1), ("Bo", 48, 2)]
    assert "Search" not in table.run("recap players")["text"]


def test_with_no_name_it_is_the_last_to_roll(game):
    game.run("add Amy search=16", "add Bo search=12", "task bo search")
    game.restart()
    assert game.run("task search")["sc"] == 60


def test_a_saved_task_outlasts_a_rename(table):
    table.run("save snipe amy fir scope -3range", "rename amy Amelia")
    assert table.run("task snipe -1")["sc"] == 34
    table.run("forget snipe")
    table.refuses("task snipe")


def test_a_bare_score_becomes_an_npc(game):
    game.run("task 14x4 =10", "name Porter search")
    assert game.run("odds porter search")["sc"] == 56
    assert game.log[0].startswith("Porter · Search · 10 against 56")


def test_an_older_bare_score_is_named_from_the_log(table):
    table.type("t14x4\rt11x3\r6knPorter search\r")
    assert table.run("odds porter search")["sc"] == 56


def test_plain_dice(game):
    assert game.run("roll 2d6+1 =3,5")["total"] == 9
    assert game.run("amend -2")["total"] == 7
    assert game.run("roll 1d8-1d4 =8 =3")["total"] == 5
    assert set(game.run("roll 1000d6")["dice"]) == {1, 2, 3, 4, 5, 6}


def test_the_line_has_history_completion_and_editing(table):
    table.type("tam\tfir\t-1 =5\r")
    assert table.rolls[-1].sc == 51
    table.type(f"t{UP}{LEFT * 3}-1\r")
    assert table.rolls[-1].sc == 34
    assert "task› amy " in table.type("tamy fir\x17")


@pytest.mark.parametrize("cancel", [ESC, "\x07", "\x03", BACKSPACE * 2])
def test_ways_to_cancel(table, cancel):
    table.type(f"mx{cancel}6")
    assert (table.board.prompt, table.board.view.tab) == (None, "log")


def test_keys_per_job(table):
    for keys, most, sc in (("tfir-2-2+1\r", 12, 17), ("e-1\r", 4, 9)):
        table.type(keys)
        assert len(keys) <= most
        assert table.rolls[-1].sc == sc
    assert "Undid" in table.type("u")


@given(st.text(min_size=1, max_size=30).map(clean).filter(bool))
def test_any_name_can_be_typed(name):
    for words in (plain_words(spelled(name)), roll_words(spelled(name), ("pain",))):
        assert [(word.kind, word.text) for word in words] == [("word", name)]


@given(st.lists(st.integers(-999, 999), max_size=8), st.sampled_from(["", " "]))
def test_modifiers_read_the_same_glued_or_apart(values, gap):
    words = Words(roll_words(gap.join(["fir", *(f"{n:+}" for n in values), "=37"]), ()))
    assert ([m.value for m in words.modifiers()], words.die(), words.rest()) == (values, 37, "fir")


def test_a_party_takes_as_long_as_its_slowest(table):
    start = table.campaign.scene.clock
    table.run("party search time=10m =1 =60", "spend")
    assert table.campaign.scene.clock - start == 20 * 60
    table.refuses("spend")


def test_a_hyphenated_name_is_no_modifier(game):
    game.run("add Unit", "add Unit-7 search=12", "task unit-7 search-1=30")
    assert game.run("amend -1")["sc"] == 36


def test_amending_keeps_spent_time_spent_and_a_shared_roll_shared(game):
    game.run("add Gus", "task gus search time=10m =40", "spend", "share", "amend +1")
    game.refuses("spend")
    assert "40 against 54" in game.run("recap players")["text"]


def test_amending_who_and_what(table):
    table.run("task amy fir =30")
    assert table.run("amend ability=search")["sc"] == 80
    assert table.run("amend who=bo")["sc"] == 60


def test_a_repeat_builds_on_the_same_result(game):
    game.run("task 10x5 =20", "task 10x5 build =1")
    assert [game.run("repeat")["ef"] for _ in range(3)] == [7, 7, 7]


def test_opposing_a_party_answers_each_of_them(table):
    result = table.run("party search =8 =70", "oppose 10x5 =20")
    assert result["winner"] == "second"
    assert "Winning: Amy Kwan · Losing: Bo" in result["text"]


def test_vs_on_the_task_line(table):
    assert "Amy Kwan wins" in table.type("tamy fir =1 vs bo search =50\r")


@pytest.mark.parametrize("text", ['"' * 3990, '"a"' * 1300, "-1" * 1990, "a=" * 1990])
def test_an_awkward_line_at_the_limit_is_split(text):
    assert plain_words(text)
    with suppress(Refusal):
        assert roll_words(text, ())


def test_a_skill_with_a_field(game):
    game.run("add Amy repair=10 field:Electronics=-2")
    assert game.run("odds amy repair/elec")["sc"] == 30
    assert "lacks locks" in game.run("task amy repair/locks")["text"]
