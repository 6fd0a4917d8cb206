"""A folder that cannot be read gets a message, and stops nothing else."""

import pytest

from tests.storage.helpers import foresight, shut


def test_play_goes_on_without_backups_and_says_that_it_does(game):
    game.run("backup")
    folder = game.folder / "backups"
    with shut(folder):
        played = foresight(game, "run", "note saved")
        refused = [foresight(game, "run", line) for line in ("backup", "backups", "restore")]
        refused.append(foresight(game, "restore", "--list"))
    assert (played.returncode, game.log) == (0, ["saved"])
    assert "has no new backup" in played.stderr
    assert {result.returncode for result in refused} == {1}
    for result in (played, *refused):
        assert f"Could not read {folder}: Permission denied." in result.stderr


def test_a_damaged_save_is_still_explained_when_its_backups_cannot_be_read(game):
    game.run("backup")
    game.desk.store.path.write_text("")
    with shut(game.folder / "backups"):
        result = foresight(game, "run", "note lost")
    assert "is empty" in result.stderr
    assert "Permission denied" in result.stderr


def test_an_unreadable_backup_is_passed_over(game):
    good, bad = (game.run(f"note {n}", "backup")["name"] for n in (1, 2))
    with shut(game.folder / "backups" / bad):
        assert foresight(game, "run", "backups").returncode == 0
        assert f"from {good}" in foresight(game, "restore").stdout
        assert "Permission denied" in foresight(game, "restore", bad).stderr


def test_a_file_in_place_of_the_backups_folder_is_named_and_kept(game):
    (game.folder / "backups").write_text("mine")
    assert str(game.folder / "backups") in game.refuses("backup")
    assert (game.folder / "backups").read_text() == "mine"


def test_lost_and_found_among_the_saves_is_ignored(game):
    (folder := game.saves.folder / "lost+found").mkdir()
    with shut(folder):
        listed, played = foresight(game, "list"), foresight(game, "run", "note fine")
    assert listed.stdout.splitlines()[1:] == ["* game  (current, 0 characters)"]
    assert (played.returncode, game.log) == (0, ["fine"])


def test_an_unreadable_campaign_says_why_and_the_others_work(game):
    game.run("new other")
    with shut(game.saves.folder / "other"):
        listed, opened = foresight(game, "list"), foresight(game, "run", "note where")
        assert foresight(game, "run", "-c", "game", "note fine").returncode == 0
    assert "other  (cannot be opened)" in listed.stdout
    assert "Permission denied" in listed.stdout
    assert (opened.returncode, "Permission denied" in opened.stderr) == (1, True)


@pytest.mark.parametrize("command", ["list", "run order", "new other", "restore"])
def test_a_saves_folder_out_of_reach_gets_one_line(new_game, tmp_path, command):
    game = new_game()
    for folder in (game.saves.folder, tmp_path):
        with shut(folder):
            result = foresight(game, *command.split())
        (line,) = result.stderr.splitlines()
        assert str(game.saves.folder) in line
        assert "Permission denied" in line


def test_a_file_out_of_reach_is_not_called_missing(game, tmp_path):
    (folder := tmp_path / "private").mkdir()
    (folder / "cast.csv").write_text("name\nAmy\n")
    with shut(folder):
        for line in ("import", "export"):
            assert "Permission denied" in foresight(game, "run", f"{line} {folder}/cast.csv").stderr
