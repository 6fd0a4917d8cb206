"""A damaged or missing sealed file is mended from any backup that holds it."""

import json

import pytest

from foresight_tui.tui.watcher import Watcher
from tests.displays import shown
from tests.storage.helpers import SPOILERS, backups_of, files_in, foresight, sealed


@pytest.mark.parametrize("kind", ["log", "roster", "step"])
def test_a_sealed_file_is_mended_however_it_was_spoilt(grown, kind):
    name, path = grown.run("backup")["name"], sealed(grown, kind)
    data, state, log = path.read_bytes(), grown.state, grown.log
    for how, spoil in SPOILERS.items():
        spoil(path)
        grown.restart()
        assert (grown.state, grown.log) == (state, log), how
        grown.run("undo")
        assert len(grown.campaign.characters) == 452
        (news,) = grown.desk.store.news()
        assert news.startswith(path.name), how
        assert "mended from the backup" in news
        # A step's file goes once it is undone.
        assert kind == "step" or path.read_bytes() == data
        grown.run(f"restore {name}")


def test_a_backup_mends_a_page_first_and_so_can_be_restored(grown):
    log, page = grown.log, sealed(grown, "log")
    grown.run("backup")
    page.write_text("")
    reply = grown.run("add Hero", "backup")
    assert f"{page.name} was damaged, and has been mended" in reply["text"]
    for path in (*grown.folder.glob("*.json"), *backups_of(grown, "*/*")):
        if path.parent.name != reply["name"]:
            path.unlink()
    assert reply["name"] in foresight(grown, "restore").stdout
    assert grown.log[: len(log)] == log
    assert grown["Hero"].name == "Hero"


def test_an_automatic_backup_mends_from_an_older_one_if_the_last_is_damaged(grown, monkeypatch):
    page = sealed(grown, "log")
    data, last = page.read_bytes(), grown.run("backup", "backup")["name"]
    for path in (page, grown.folder / "backups" / last / page.name):
        path.unlink()
        path.write_text("")
    monkeypatch.setattr("time.time", lambda: 4_000_000_000)
    grown.run("note later")
    assert page.read_bytes() == (backups_of(grown)[-1] / page.name).read_bytes() == data


def test_thinning_out_never_takes_the_last_good_copy_of_a_page(grown, monkeypatch):
    def play(minutes):
        monkeypatch.setattr("time.time", lambda: 4_000_000_000 + 60 * minutes)
        grown.run(f"note {minutes}")

    page = sealed(grown, "log")
    data = page.read_bytes()
    play(0)
    play(11)
    good, last = backups_of(grown, f"*/{page.name}")
    for path in (page, last):
        path.unlink()
        path.write_bytes(data[:100] + bytes(100) + data[200:])
    for minutes in range(22, 220, 11):
        play(minutes)
    assert not good.exists()
    assert page.read_bytes() == data


def test_mending_keeps_what_the_damaged_file_held(grown):
    grown.run("backup")
    sealed(grown, "log").write_text("my corrections")
    text = grown.run("backup")["text"]
    (kept,) = grown.folder.glob("*.damaged")
    assert kept.name in text
    assert kept.read_text() == "my corrections"


def test_a_roster_in_no_backup_is_mended_from_the_open_game(game):
    game.run("note first", "spawn thug 200")
    state = game.state
    sealed(game, "roster").unlink()
    assert "mended from the open game" in game.run("backup")["text"]
    game.restart()
    assert game.state == state


def test_run_tells_of_a_mended_page_outside_the_players_recap(grown):
    recap, page = grown.run("backup", "recap players")["text"], sealed(grown, "log")
    page.unlink()
    result = foresight(grown, "run", "--json", "recap players")
    assert json.loads(result.stdout)["text"] == recap
    assert f"{page.name} was missing, and has been mended" in result.stderr


def test_the_app_tells_of_a_mended_file_once(table):
    table.run("spawn thug 200", "backup")
    sealed(table, "roster").unlink()
    table.restart()
    assert table.board.poll()
    assert "has been mended" in table.screen
    assert not table.board.poll()


def test_the_players_screen_reads_from_a_backup_and_mends_nothing(grown):
    grown.run("backup")
    before = shown(Watcher(grown.saves, "game", None))
    for kind in ("log", "roster"):
        sealed(grown, kind).write_text("")
    files = files_in(grown.folder)
    assert shown(Watcher(grown.saves, "game", None)) == before
    assert files_in(grown.folder) == files


def test_a_page_that_cannot_be_mended_is_read_from_the_backup(grown):
    grown.run("backup")
    expected = grown.run("log all")["text"]
    sealed(grown, "log").unlink()
    grown.folder.chmod(0o500)
    result = foresight(grown, "run", "log all")
    grown.folder.chmod(0o700)
    assert result.stdout.strip() == expected
    assert "cannot be mended (Permission denied)" in result.stderr
