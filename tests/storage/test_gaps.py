"""With no good copy of a sealed file, all goes on around the gap and says where it is."""

import pytest

from foresight_tui.campaign.entry import Entry
from foresight_tui.tui.watcher import Watcher
from tests.displays import shown
from tests.storage.helpers import foresight, lose, sealed

GAP = "Entries 501–1,000 of the log are missing"


@pytest.fixture
def gappy(table):
    """Sessions 1 to 4, with a page lost from the end of the first to the start of the third."""
    with table.desk.store.transaction():
        play = table.desk.new_play()
        for number in range(1, 1151):
            session = 1 + sum(number > last for last in (600, 700, 1050))
            play.game.change(play.campaign.scene, session=session)
            text = f"line {number}."
            public = text if number % 10 == 0 else ""
            play.game.put(Entry(play.game.new_id(), 8 * 3600, text, public, session=session))
        table.desk.store.commit(play.game, (), ())
    lose(table, table.folder / table.desk.store.sealed[1])
    return table


def test_the_log_and_its_searches_go_around_a_lost_page(gappy):
    assert gappy.log == [f"line {n}." for n in (*range(1, 501), *range(1001, 1151))]
    for line in ("log all", "log 200", "log line 77"):
        reply = gappy.run(line)
        assert GAP in reply["text"]
        assert len(reply["gaps"]) == 1
    assert gappy.run("log 20")["gaps"] == []


def test_a_recap_marks_a_lost_page_in_its_place(gappy):
    lines = gappy.run("recap gm")["text"].splitlines()
    at = next(number for number, line in enumerate(lines) if GAP in line)
    assert lines[at - 1].endswith("line 500.")
    marked = [GAP in gappy.run(f"recap gm {session}")["text"] for session in (1, 2, 3, 4)]
    assert marked == [True, True, True, False]


def test_the_players_see_a_gap_but_not_its_file_or_its_size(gappy):
    watcher = Watcher(gappy.saves, "game", None)
    gappy.run("tell Still here.")
    assert watcher.poll()
    for seen in (shown(watcher), gappy.run("recap players")["text"]):
        assert "Part of the log is missing here." in seen
        assert "Still here." in seen
        assert ".json" not in seen
        assert "501" not in seen


def test_the_log_tab_gives_a_lost_page_one_row(gappy):
    gappy.type("6" + "k" * 152, slowly=True)
    gappy.board.poll()
    rows = [row for row in gappy.screen.splitlines() if row.startswith("│")]
    (at,) = (number for number, row in enumerate(rows) if GAP in row)
    assert "line 500." in rows[at - 1]
    assert "line 1001." in rows[at + 1]
    found = gappy.type("/line 499\r")
    assert "line 499." in found
    assert GAP in found


def test_a_backup_around_a_gap_says_so_and_restores_what_came_after(gappy):
    reply = gappy.run("add Hero", "backup")
    assert GAP in reply["text"]
    assert GAP in gappy.run("backup")["text"]
    gappy.desk.store.path.write_text("")
    assert "It has a gap" in foresight(gappy, "restore").stdout
    gappy.restart()
    assert gappy["Hero"].name == "Hero"


def test_undo_stops_at_a_lost_step_and_play_goes_on(game):
    game.run("spawn guard 60", "undo", "redo", "remove " + " ".join(f"g{n}" for n in range(1, 61)))
    lose(game, sealed(game, "step"))
    game.run("note later", "undo")
    assert "Undo stops at “Removed G1" in game.refuses("undo")
    assert "Undo stops at" in game.run("add Hero", "backup")["text"]


def test_a_lost_roster_is_named_with_the_backup_from_before_the_loss(game):
    whole = game.run("add Amy pc", "backup")["name"]
    game.run("spawn thug 200", "add Bo")
    lose(game, sealed(game, "roster"))
    result = foresight(game, "run", "add Hero", "backup")
    assert result.returncode == 0
    assert f"`restore {whole}` goes back" in result.stderr
    game.run("restore")
    assert [each.name for each in game.campaign.characters.values()] == ["Bo", "Hero"]


def test_the_characters_of_a_lost_roster_return_with_its_file(game):
    game.run("spawn thug 200")
    roster = sealed(game, "roster")
    data = roster.read_bytes()
    lose(game, roster)
    game.run("spawn guard 200", "backup")
    roster.write_bytes(data)
    game.run("backup", "add Hero")
    game.restart()
    assert len(game.campaign.characters) == 403


@pytest.mark.parametrize("rules", ["current", "1986", "decisive"])
def test_a_fight_goes_on_with_stand_ins_whom_the_players_do_not_see(new_table, rules):
    table = new_table(rules, sample=True)
    table.run("init", "spawn thug 200")
    order = table.run("order")["order"]
    lose(table, sealed(table, "roster"))
    assert [name[:4] for name in table.run("order")["order"]] == ["Lost"] * len(order)
    table.type("1234567:next\r:add Hero pc\r:previously\r\x07:end\r", slowly=True)
    table.restart()
    assert table["Hero"].kind == "pc"
    assert "Lost" not in table.run("recap players")["text"]
