"""Backups, and restoring them."""

import pytest

from tests.storage.helpers import backups_of, foresight, lose, sealed


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: data.replace(b'"format":2', b'"format":3'), "newer version"),
        (lambda data: b"{}", "is damaged"),
        (lambda data: b"\xff\xfe", "is damaged"),
    ],
)
def test_a_damaged_save_is_never_overwritten(game, spoil, reason):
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


def test_a_damaged_backup_does_not_spoil_the_next(game):
    first = game.run("spawn thug 200", "backup")["name"]
    roster = next((game.folder / "backups" / first).glob("roster-*"))
    roster.write_bytes(b"XXXX" + roster.read_bytes()[4:])
    assert game.run("backup")["name"] == game.desk.store.backups.newest_good()


def test_a_damaged_backup_is_restored_with_sound_files_from_elsewhere(grown):
    state, log, name = grown.state, grown.log, grown.run("backup")["name"]
    for path in backups_of(grown, f"{name}/*-*.json"):
        path.unlink()
    assert "gap" not in grown.run("note later", f"restore {name}")["text"]
    assert (grown.state, grown.log) == (state, log)


def test_a_backup_that_has_lost_its_characters_is_not_the_newest_good_one(game):
    whole = game.run("spawn thug 200", "backup")["name"]
    game.run("spawn guard 200", "backup")
    lose(game, sealed(game, "roster"))
    assert whole in game.run("restore")["text"]
    assert len(game.campaign.characters) == 201


def test_a_renamed_backup_is_restored_by_name_but_never_taken_for_the_newest(game):
    name = game.run("note one", "backup")["name"]
    (game.folder / "backups" / name).rename(game.folder / "backups" / "the heist")
    game.run("note two", "backup", "note three", "restore")
    assert game.log == ["one", "two"]
    game.run("restore the heist")
    assert game.log == ["one"]
