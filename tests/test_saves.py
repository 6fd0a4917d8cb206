"""Never lose anything: undo, faults of the disk, damaged files, and two copies at once."""

import errno
import json
import os
import shutil
import stat
import subprocess

import pytest
from tinydb import TinyDB

from foresight_tui.commands.core.desk import Desk
from foresight_tui.errors import Refusal
from foresight_tui.storage.store import Store
from tests.tables import FIXTURES, FORESIGHT


def foresight(game, *arguments):
    command = [*FORESIGHT, "--saves", str(game.saves.folder), *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def grown(game):
    """With a sealed log, a sealed roster and a sealed undo step."""
    game.run("add Amy pc", *(f"roll 1d{n}" for n in range(2, 8)), "spawn thug 450")
    game.run("damage " + " ".join(f"t{n}" for n in range(1, 301)) + " dc=6")
    game.run(
        *(f"note {n}" for n in range(200)), "remove " + " ".join(f"t{n}" for n in range(2, 99))
    )
    assert {path.name[:4] for path in game.folder.glob("*-*.json")} == {"log-", "rost", "step"}
    return game


def test_two_hundred_actions_undo_and_redo_across_restarts(game):
    states = [game.state]
    for n in range(200):
        game.run(f"add N{n}" if n % 3 else "task 17x4")
        states.append(game.state)
    for expected, line in (
        *((s, "undo") for s in states[-2::-1]),
        *((s, "redo") for s in states[1:]),
    ):
        game.run(line)
        game.restart()
        assert game.state == expected


def test_undo_says_what_it_reversed_and_leaves_it_out_of_the_log(game):
    game.run("note kept", "task 17x4 =37")
    assert "37 against 68" in game.run("undo")["text"]
    assert game.log == ["kept"]
    game.run("note other")
    assert "nothing to redo" in game.refuses("redo")


def test_looking_is_no_undo_step(table):
    table.type("mfirst\r1jk3:show\r" + "\x07" + "2+d6:odds 17x4\r")
    assert "Undid: Noted: first" in table.type("u")


def test_every_file_opens_with_stock_tinydb(grown):
    found = {}
    for path in grown.folder.glob("*.json"):
        with TinyDB(path, access_mode="r") as db:
            for name in db.tables():
                found.setdefault(name, []).extend(db.table(name).all())
    assert sorted(entry["text"] for entry in found["log"]) == sorted(grown.log)
    assert "Amy" in [character["name"] for character in found["characters"]]
    assert found["campaign"][0]["format"] == 1


def test_stock_tinydb_reads_names_whatever_the_locale(game):
    game.run("add Zoë", "add 李")
    with TinyDB(game.desk.store.path, access_mode="r", encoding="utf-8") as db:
        assert [each["name"] for each in db.table("characters")] == ["Zoë", "李"]


def test_a_grown_campaign_reopens_the_same_and_undoes_through_its_sealed_files(grown):
    state, log = grown.state, grown.log
    grown.restart()
    assert (grown.state, grown.log) == (state, log)
    assert grown.desk.store.path.stat().st_size < 300_000
    grown.run("undo")
    grown.restart()
    assert len(grown.campaign.characters) == 452
    grown.run("redo")
    assert grown.state == state


def test_only_the_owner_can_read_a_save(grown):
    grown.run("backup")
    for path in (grown.saves.folder, *grown.saves.folder.rglob("*")):
        assert not stat.S_IMODE(path.stat().st_mode) & 0o077, path


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_full_disk(table, monkeypatch, failing):
    """Scenario 21."""
    table.run("note safe")

    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, failing, full)
        assert "No space left on device" in table.refuses("add Amy")
        assert "No space left on device" in table.type("mnot lost\r")
        assert not list(table.folder.glob(".*tmp"))
    table.type("\r")
    table.restart()
    assert table.log == ["safe", "not lost"]


def test_a_file_size_limit_leaves_the_old_save_whole(game):
    """Scenario 21, with a write that really stops half way."""
    game.run("note safe")
    before = game.desk.store.path.read_bytes()
    line = "note " + "x" * 3000
    command = [
        "sh",
        "-c",
        'ulimit -f 2; exec "$@"',
        "sh",
        *FORESIGHT,
        "--saves",
        str(game.saves.folder),
    ]
    result = subprocess.run([*command, "run", line], capture_output=True, text=True)
    assert (result.returncode, game.desk.store.path.read_bytes()) == (1, before)
    assert "File too large" in result.stderr


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: data.replace(b'"format":1', b'"format":2'), "newer version"),
        (lambda data: b"{}", "is damaged"),
        (lambda data: b"\xff\xfe", "is damaged"),
    ],
)
def test_a_damaged_save_is_never_overwritten(game, spoil, reason):
    """Scenario 22."""
    game.run("note kept")
    backup, path = game.run("backup")["name"], game.desk.store.path
    path.write_bytes(damaged := spoil(path.read_bytes()))
    result = foresight(game, "run", "note lost")
    for message in (result.stderr, game.refuses("note lost")):
        assert all(part in message for part in (str(path), reason, backup, "foresight restore"))
    assert (result.returncode, path.read_bytes()) == (1, damaged)
    assert foresight(game, "new", "game").returncode == 1
    assert foresight(game, "restore").returncode == 0
    assert game.log == ["kept"]
    assert damaged in [p.read_bytes() for p in game.folder.glob("backups/*restore/campaign.json")]


def test_the_backup_offered_is_a_good_one(game):
    good = game.run("note one", "backup")["name"]
    bad = game.run("note two", "backup")["name"]
    (game.folder / "backups" / bad / "campaign.json").write_text("{")
    game.desk.store.path.write_text("")
    assert good in game.refuses("note three")


def test_a_backup_is_the_whole_campaign(grown):
    state, log, name = grown.state, grown.log, grown.run("backup")["name"]
    next(grown.folder.glob("log-*")).write_text("")
    assert "foresight restore" in grown.refuses("log all")
    grown.run("spawn thug 200", f"restore {name}")
    assert (grown.state, grown.log) == (state, log)
    grown.run("undo")
    assert len(grown.campaign.characters) == 452


def test_a_restore_can_be_taken_back(game):
    game.run("note one", "backup", "note two", "restore")
    assert game.log == ["one"]
    game.run("restore")
    assert game.log == ["one", "two"]


def test_play_makes_dated_backups_and_thins_them_out(game, monkeypatch):
    start = 1_800_000_000
    for hour in range(72):
        monkeypatch.setattr("time.time", lambda hour=hour: start + 3600 * hour)
        game.run(f"note {hour}")
    names = game.run("backups")["names"]
    assert 12 < len(names) <= 16
    assert len({name[:10] for name in names}) >= 3


def test_two_copies_see_each_other(table):
    """Scenario 23."""
    other = Desk(table.saves, Store(table.folder), seed=2)
    table.type("mone\r6")
    other.run("note two")
    assert table.board.poll()
    assert "two" in table.screen
    other.run("note three")
    table.type("mfour\r")
    assert table.log == ["one", "two", "three", "four"]
    assert "four" in other.run("undo").text


def test_two_writers_at_once_lose_nothing(game):
    """Scenario 23."""
    command = [*FORESIGHT, "--saves", str(game.saves.folder), "run"]
    notes = {name: [f"{name}{n}" for n in range(400)] for name in "ab"}
    writers = [
        subprocess.Popen([*command, *(f"note {note}" for note in own)], stdout=subprocess.DEVNULL)
        for own in notes.values()
    ]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert {name: [note for note in game.log if note[0] == name] for name in "ab"} == notes


@pytest.mark.parametrize(
    "name", ["../out", "/tmp/out", "a/b", "..", ".", ".hidden", "", "a\\b", "x" * 61, "a\x00/.."]
)
def test_a_campaign_name_stays_inside_the_saves_folder(game, name):
    before = sorted(game.saves.folder.parent.rglob("*"))
    assert "cannot name a campaign" in game.refuses(f'new "{name}"')
    with pytest.raises(Refusal):
        game.saves.find(name)
    assert sorted(game.saves.folder.parent.rglob("*")) == before


def test_new_refuses_a_name_in_use_unless_told_to_replace(game):
    game.run("note old")
    assert "already" in game.refuses("new GAME")
    game.run("new game replace")
    assert game.log == []
    game.run("restore")
    assert game.log == ["old"]


def test_switching_campaigns_in_the_app(table):
    table.type("mhere\r6:new Other rules=decisive\r")
    assert "Interaction" not in table.screen
    assert "here" in table.type(":open game\r").split("Opened")[0]
    assert table.saves.last() == "game"


def test_a_first_start_opens_the_sample(tmp_path):
    result = subprocess.run(
        [*FORESIGHT, "run", "--json", "task ines firearms =1"], capture_output=True
    )
    assert json.loads(result.stdout)["qr"] == 1
    assert (tmp_path / "saves" / "sample" / "campaign.json").exists()


def test_the_screen_resumes_where_it_was(table):
    table.run("add Amy pc", "add Bo pc")
    table.type("2j--s6")
    table.restart()
    assert "the players see it" in table.screen
    assert "Bo · ST · secret" in table.type("2")
    assert "SC 27" in table.screen


# The log entries and characters that each was saved with.
FORMAT_1 = {"current": (534, 108), "1986": (27, 9), "decisive": (11, 8)}


@pytest.mark.parametrize("rules", FORMAT_1)
def test_format_1_opens_whole(game, rules):
    shutil.copytree(FIXTURES / "format-1" / rules, game.saves.folder / rules)
    saved = json.loads((game.saves.folder / rules / "campaign.json").read_bytes())
    game.run(f"open {rules}")
    assert [entry["text"] for entry in saved["log"].values()] == game.log[-len(saved["log"]) :]
    assert (len(game.log), len(game.campaign.characters)) == FORMAT_1[rules]
    assert game.run("order")["round"] == 2
    game.run("note still playable", "undo")
    rewritten = json.loads(game.desk.store.path.read_bytes())
    assert all(rewritten[name] == saved[name] for name in saved.keys() - {"campaign", "redo"})
    game.run(*["undo"] * len(saved["undo"]))
    assert game.run("order")["round"] == 0


def test_a_damaged_backup_does_not_spoil_the_next(game):
    first = game.run("spawn thug 200", "backup")["name"]
    roster = next((game.folder / "backups" / first).glob("roster-*"))
    roster.write_bytes(b"XXXX" + roster.read_bytes()[4:])
    assert game.run("backup")["name"] == game.desk.store.backups.newest_good()
