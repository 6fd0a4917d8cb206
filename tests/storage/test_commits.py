"""Saving an action: faults of the disk, and two copies at once."""

import errno
import fcntl
import os
import subprocess

import pytest

from foresight_tui.commands.desk import Desk
from foresight_tui.storage.store import Store
from tests.tables import FORESIGHT


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_full_disk(table, monkeypatch, failing):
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
    """With a write that really stops half way."""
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


def test_two_copies_see_each_other(table):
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
    command = [*FORESIGHT, "--saves", str(game.saves.folder), "run"]
    notes = {name: [f"{name}{n}" for n in range(400)] for name in "ab"}
    writers = [
        subprocess.Popen([*command, *(f"note {note}" for note in own)], stdout=subprocess.DEVNULL)
        for own in notes.values()
    ]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert {name: [note for note in game.log if note[0] == name] for name in "ab"} == notes


def test_on_macos_a_save_is_flushed_to_the_disk_before_it_replaces_the_old(game, monkeypatch):
    game.run("note first")
    calls, replace = [], os.replace
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda fd, call: calls.append((call, os.fstat(fd).st_ino)))
    monkeypatch.setattr(os, "replace", lambda *paths: (calls.append("rename"), replace(*paths)))
    game.run("note second")
    file, folder = game.desk.store.path.stat().st_ino, game.folder.stat().st_ino
    assert calls == [(51, file), "rename", (51, folder)]


def test_a_second_copy_finds_everyone_by_name_after_changes_to_a_sealed_roster(game):
    game.run("add Amy pc", "add Bo", "spawn guard 200")
    other = Store(game.folder)
    for lines in (["rename amy Bea", "rename bo Amy"], ["remove g7", "add Cy pc"], ["undo"] * 3):
        assert other.campaign.roster.with_word("g8")
        game.run(*lines)
        other.refresh()
        afresh = Store(game.folder).campaign.roster
        assert (other.campaign.roster.rows, other.campaign.roster.ids) == (afresh.rows, afresh.ids)
