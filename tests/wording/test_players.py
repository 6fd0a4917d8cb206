"""What reaches the players: on their screen, in their recap and through `copy players`."""

from functools import lru_cache

import pytest
from rich.cells import cell_len

from foresight_tui.tui.watcher import Watcher
from tests.displays import shown

FORESIGHT_RULES = ["current", "1986"]
every_game = pytest.mark.parametrize("rules", [*FORESIGHT_RULES, "decisive"])
both_editions = pytest.mark.parametrize("rules", FORESIGHT_RULES)


@pytest.fixture
def rules():
    return "current"


@pytest.fixture
def seat(new_table, rules):
    def seat():
        table = new_table(rules)
        table.asks = table.desk.asks = False
        sheet = "Wits=3 Climb=2" if rules == "decisive" else "Climb=17x4 weapon=pistol"
        table.run(f'add "Amy Kwan" pc {sheet}', f'add "Marta Voss" {sheet}', "tell It rains.")
        return table

    return seat


@pytest.fixture
def table(seat):
    return seat()


@pytest.fixture
def climb(rules):
    return "wits/climb" if rules == "decisive" else "climb"


@pytest.fixture
def attack(rules):
    """A line in which the first is sure to hit the second."""
    if rules == "decisive":
        return "attack {} 9/9 factor=skill vs {} 1/1 factor=skill".format
    return "attack {} vs {} =1".format


@lru_cache(maxsize=2)
def watcher_of(table):
    return Watcher(table.saves, "game", None)


def screen(table):
    watcher_of(table).poll()
    return shown(watcher_of(table), (200, 60))


def recap(table):
    return table.run("recap players")["text"]


def seen(table):
    table.type(":copy players\r")
    return "\n".join((screen(table), recap(table), table.board.clipboard))


def order(table):
    return [row[1:35].rstrip() for row in screen(table).split("\n╰")[0].splitlines()[2:]]


@every_game
def test_secrets_leave_no_trace_at_all(seat, rules, climb):
    innocent, scheming = seat(), seat()
    secrets = [
        "note Voss is the killer",
        "thread who paid Voss?",
        "remind the bomb goes off in 2h",
        f"task amy {climb} secret",
        f"party {climb} secret",
        f"oppose amy {climb} secret vs voss {climb}",
        "roll 2d6 secret",
        "add Assassin",
        "prepare party vs assassin name=Trap",
        "previously",
    ]
    if rules != "decisive":
        secrets += ["meet voss amy hostile =99", "begin hack amy secret", "step =1 counter=1"]
    scheming.run(*secrets)
    assert seen(scheming) == seen(innocent)
    for table in (innocent, scheming):
        table.run("roll 1d6 =4", "tell A bell rings.")
    assert seen(scheming) == seen(innocent)
    assert seen(scheming).count("A bell rings.") == 3
    assert "Voss is the killer" in scheming.run("recap gm")["text"]


@both_editions
def test_a_detected_hack_looks_like_an_undetected_one(seat):
    caught, unseen = seat(), seat()
    for table, die in ((caught, 1), (unseen, 98)):
        table.run("begin hack amy", f"step =1 counter={die}")
        assert table.run("step =1 counter=98")["detected"] is (table is caught)
    assert seen(caught) == seen(unseen)
    assert "link" in recap(caught)


@both_editions
def test_persuasion_does_not_give_the_charisma_roll_away(seat):
    views, results = set(), set()
    for die in (1, 12, 20, 60, 98, 100):
        table = seat()
        results.add(table.run(f"meet voss amy unfriendly 16x5 ={die}")["result"])
        table.run("attitude favour=no", "persuade =100 resist=1")
        views.add(seen(table))
    assert len(results) > 2
    assert len(views) == 1
    assert "will not do it" in views.pop()


@both_editions
def test_a_roll_built_on_a_secret_one_shows_no_numbers(seat):
    lucky, unlucky = seat(), seat()
    for table, die in ((lucky, 1), (unlucky, 60)):
        table.run(f"task amy climb ={die} secret", "task amy climb build =2")
    assert seen(lucky) == seen(unlucky)
    assert recap(lucky).endswith(" · rolled 2\n")


@every_game
@pytest.mark.parametrize("line", ["amend {change}", "repeat", "oppose amy {climb}", "undo;redo"])
def test_a_secret_roll_stays_secret(table, rules, climb, line):
    before = seen(table)
    change = "diff=2" if rules == "decisive" else "-1"
    table.run(f"task amy {climb} secret", *line.format(change=change, climb=climb).split(";"))
    assert seen(table) == before


@every_game
def test_amending_a_roll_to_secret_takes_it_back(table, climb):
    before = seen(table)
    table.run(f"task amy {climb}")
    assert "Climb" in recap(table)
    table.run("amend secret")
    assert seen(table) == before


@pytest.mark.parametrize("rules", ["1986"])
def test_the_1986_secret_skills_start_secret(table):
    before = seen(table)
    table.run("task amy search", "party scan")
    assert seen(table) == before
    table.run("task amy search public")
    assert "Search" in recap(table)


@every_game
def test_an_npcs_numbers_make_no_difference_to_what_is_seen(seat, rules, climb):
    weak, strong = seat(), seat()
    dice = "factor=skill fudge=0 diff=1" if rules == "decisive" else "=5"
    for table, score in ((weak, 12), (strong, 19)):
        table.run(f"set voss Climb={score}", f"task voss {climb} {dice}")
    assert "Marta Voss" not in seen(weak)
    for table in (weak, strong):
        table.run(f"task voss {climb} {dice} public")
    assert seen(weak) == seen(strong)
    assert "Marta Voss" in recap(weak)


@both_editions
def test_a_wounded_npc_shows_no_damage_or_armour(table):
    table.run("fight amy voss", "damage voss dc=6 qr=3 pain=1 location=5")
    assert table["voss"].wounds
    assert "Marta Voss is hit" in recap(table)
    assert not [word for word in ("wound", "DC", "Light") if word in seen(table)]


@both_editions
def test_initiative_qrs_are_kept_back(table):
    """Beside the order, a PC's QR would bracket those of the NPCs."""
    table.run("fight amy voss vs guard 2")
    assert "QR" not in seen(table)


@every_game
def test_an_alias_is_in_every_line(table, rules, climb, attack):
    table.run(f"task voss {climb}", 'alias voss "the courier"', "tell Voss and MARTA VOSS, or voss")
    table.run(f"oppose voss {climb} vs amy {climb}", "share", "fight amy vs voss")
    assert "the courier" in "".join(order(table))
    table.run(attack("voss", "amy"), attack("amy", "voss"), "next", "next")
    if rules != "decisive":
        table.run("read voss amy", "meet", "persuade")
    table.run("leave voss fled", "end")
    assert "the courier and the courier, or the courier" in recap(table)
    assert "the courier flees" in recap(table)
    assert not [name for name in ("marta", "voss") if name in seen(table).lower()]


@every_game
@pytest.mark.parametrize("line", ["remove voss", "rename voss Agent"])
def test_a_true_name_stays_secret_after_its_owner_has_gone(table, rules, climb, line):
    sides = f"voss {climb} =1 vs amy {climb} =98"
    if rules == "decisive":
        sides = "voss 9/9 factor=skill vs amy 1/1 factor=skill"
    table.run('alias voss "the courier"', f"oppose {sides}", "share", "tell Voss nods.", line)
    assert "the courier · " in recap(table).lower()
    assert "Voss" not in seen(table)


def test_an_alias_may_hold_part_of_the_name_and_can_be_dropped(table):
    table.run('alias marta voss "Mrs Voss"', "tell Marta Voss is Mrs Voss.")
    assert "Mrs Voss is Mrs Voss." in recap(table)
    table.run("alias voss none", "tell She is Marta Voss.")
    assert "She is Marta Voss." in recap(table)
    assert "What do the players call Marta Voss" in table.refuses("alias voss")


def test_an_alias_covers_a_name_typed_without_its_accents(table):
    table.run('add "Zoë Brontë"', "alias zoe Nobody", "tell Zoe Bronte, or Brontë.")
    assert "Nobody, or Nobody." in recap(table)


@every_game
def test_hidden_guards_are_never_seen_until_revealed(table, attack):
    table.run("add Bo pc", "add Grunt template", "fight amy bo vs grunt 2 hidden")
    turns = set()
    for _ in range(8):
        table.restart()
        table.desk.asks = False
        rows = order(table)
        assert sorted(row[2:].split()[0] for row in rows) == ["Amy", "Bo"]
        assert sum(row.startswith("▶") for row in rows) == 1
        turns.add(table.run("next")["turn"])
    assert {"G1", "G2"} <= turns
    table.run(attack("g1", "amy"), attack("bo", "g2"), "leave g2 fled", "join grunt hidden")
    assert not [name for name in ("G1", "G2", "G3", "Grunt") if name in seen(table)]
    table.run("reveal g1")
    assert "G1" in "".join(order(table))
    table.run("end")
    assert not [name for name in ("G2", "G3") if name in seen(table)]


@every_game
@pytest.mark.parametrize("line", ["spawn grunt 1", "fight amy vs grunt 1"])
def test_copies_of_a_hidden_template_start_hidden(table, line):
    table.run("add Grunt template", "hide grunt", line, "fight amy vs g1")
    assert "G1" not in seen(table)


@every_game
def test_copies_in_sight_leave_no_gap_for_hidden_ones(table):
    table.run("add Grunt template", "fight amy vs grunt 2 hidden", "join grunt 2", "join grunt 1")
    assert "G5" in table.run("order")["order"]
    assert all(label in seen(table) for label in ("G1", "G2", "G3"))
    assert not any(label in seen(table) for label in ("G4", "G5"))


@both_editions
def test_share_shows_the_last_roll_and_undo_takes_it_back(table):
    table.run("task voss climb =37 secret", "share")
    assert recap(table).endswith(" · 37 against 68 → QR4 success\n")
    table.run("undo")
    assert "37" not in seen(table)


@every_game
def test_share_never_reaches_back_to_an_older_secret(table, climb):
    assert "no recent roll" in table.refuses("share")
    table.run(f"task voss {climb} secret", "roll 1d6 =4", "share")
    assert "Voss" not in seen(table)


@both_editions
def test_share_after_an_attack_shows_the_attack_and_not_the_armour(table):
    table.run("attack amy vs voss =1 secret", "share")
    assert "1 against" in recap(table)
    assert "DC" not in seen(table)


@both_editions
def test_sharing_an_npc_lasts_until_it_is_switched_off(table):
    table.run("task voss climb =31", "share voss", "task voss climb =32")
    table.run("share voss off", "task voss climb =33")
    assert [f"{die} against 68" in recap(table) for die in (31, 32, 33)] == [False, True, False]


@every_game
def test_a_recap_can_cover_one_session(table):
    table.run("session start", "tell First night.", "note hush", "session end")
    table.run("session start", "tell Second night.")
    first, latest = (table.run(f"recap players session {n}")["text"] for n in ("1", ""))
    assert ("First night" in first, "Second night" in first) == (True, False)
    assert ("First night" in latest, "Second night" in latest) == (False, True)
    assert "hush" not in first
    assert "Note: hush" in table.run("recap gm session 1")["text"]
    assert "session" in table.refuses("recap players session 3")


def test_a_session_ends_with_a_backup_and_only_once(table):
    assert "No session" in table.refuses("session end")
    table.run("session start")
    name = table.run("session end")["text"].partition("Backed up as ")[2].rstrip(".")
    assert name
    assert name in table.run("backups")["text"]
    assert "No session" in table.refuses("session end")


@pytest.mark.parametrize("line", ["previously", "session start"])
def test_the_summary_is_for_the_gm_alone(table, line):
    table.run("set voss wounds=2", "thread who paid?", "remind the bomb in 2h")
    text = table.run(line)["text"]
    for fact in ("Hurt: Marta Voss (wound 2", "Due: the bomb on Day 1", "Open: who paid?"):
        assert fact in text
    assert not [word for word in ("Voss", "bomb", "paid") if word in seen(table)]


def test_a_recap_is_plain_text_and_replaces_no_file_unasked(table, tmp_path):
    table.run("tell *x* [a](b) <i>", "recap players night.md")
    assert r"\*x\* \[a\](b) \<i\>" in (tmp_path / "night.md").read_text()
    assert "replace" in table.refuses("recap gm night.md")
    assert "for whom" in table.refuses("recap gm players")


@pytest.mark.parametrize("size", [(120, 40), (80, 23), (60, 16), (20, 5), (3, 1)])
def test_the_players_screen_fills_any_terminal(table, size):
    table.run('add "李小龍" pc wounds=3', "fight party vs guard 30", "tell " + "long " * 200)
    rows = shown(Watcher(table.saves, "game", None), size).split("\n")
    assert (*set(map(cell_len, rows)), len(rows)) == size


def test_the_players_keep_their_last_view_of_a_damaged_save(table):
    watcher = Watcher(table.saves, "game", None)
    before = shown(watcher)
    table.desk.store.path.write_text("{")
    assert not watcher.poll()
    assert shown(watcher) == before
