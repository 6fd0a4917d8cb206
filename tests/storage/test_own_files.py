"""Only files that we made are ever removed or written over."""

import shutil

import pytest

from foresight_tui.storage.saves import Memo
from tests.storage.helpers import backups_of, files_in

PAGE = "log-0123456789abcdef.json"


def test_the_gms_files_in_the_campaigns_folder_outlive_tidying_and_restoring(game):
    names = ("log-session1.md", "roster-ideas.csv", "step-1.json", "log-2027.json", f"{PAGE}.bak")
    paths = [game.folder / name for name in (*names, ".campaign.json.mine.tmp", ".plot.md.1.tmp")]
    paths.append(game.folder / "log-maps" / "pier.txt")
    for path in paths:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    game.run("spawn guard 60", "undo", "note hi", "backup", "restore", "new game replace")
    game.run("spawn guard 60", "undo", "note hi")
    assert {path.read_text() for path in paths} == {"mine"}
    assert not list(game.folder.glob("step-????????????????.json"))


def test_what_a_killed_writer_left_is_removed(game):
    left = [game.folder / f".{name}.4321.tmp" for name in ("campaign.json", "view.json", PAGE)]
    left.append(game.saves.folder / "..settings.json.4321.tmp")
    left.append(game.folder / "backups" / ".partial" / PAGE)
    for path in left:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("half")
    game.run("note hi", "new other")
    assert [path for path in left if path.exists()] == []
    assert backups_of(game, f"*/{PAGE}") == []


def test_thinning_out_backups_spares_whatever_the_gm_put_among_them(game, monkeypatch):
    def play(minutes):
        monkeypatch.setattr("time.time", lambda: 4_000_000_000 + 60 * minutes)
        game.run(f"note {minutes}")

    play(0)
    play(11)
    annotated, plain_one = backups_of(game)
    folder = game.folder / "backups"
    copies = [folder / name for name in ("2001-01-01 auto", "2001-01-01 semi-auto", "grand-auto")]
    for copy in copies:
        shutil.copytree(annotated, copy)
    (annotated / "why.txt").write_text("mine")
    (folder / "list.txt").write_text("mine")
    before = files_in(folder)
    for minutes in range(22, 220, 11):
        play(minutes)
    assert before.items() - files_in(folder).items() == {
        (path := plain_one / "campaign.json", before[path])
    }


def test_a_folder_of_the_gms_is_neither_a_backup_nor_a_campaign(game):
    name = game.run("backup")["name"]
    (game.folder / "backups" / "maps").mkdir()
    (game.saves.folder / "photos" / "backups").mkdir(parents=True)
    assert game.run("backups")["names"] == [name]
    assert game.run("list")["names"] == ["game"]


@pytest.mark.parametrize("text", ['{"from": "the tower"}', "The view from the tower"])
def test_a_file_of_the_gms_is_not_written_over_for_having_a_name_that_we_use(table, text):
    paths = (table.folder / "view.json", table.saves.folder / ".settings.json")
    for path in paths:
        path.write_text(text)
    table.restart()
    table.type("6:new other\r", slowly=True)
    assert [path.read_text() for path in paths] == [text, text]


@pytest.mark.parametrize("data", [b"", b'{"_def', bytes(64)])
def test_a_view_that_a_crash_spoilt_is_replaced(table, data):
    (table.folder / "view.json").write_bytes(data)
    table.restart()
    table.type("6")
    table.restart()
    assert table.board.view.tab == "log"


def test_a_memo_reads_back_as_it_grows_and_shrinks(tmp_path):
    memo = Memo(tmp_path / "view.json")
    for length in (10, 900, 3, 4060, 4070, 4080, 9000, 5000, 20, 0):
        memo.write({"history": "x" * length})
        assert Memo(memo.path).read() == {"history": "x" * length}
    assert [path.name for path in tmp_path.iterdir()] == ["view.json"]
    assert memo.path.stat().st_mode & 0o077 == 0
