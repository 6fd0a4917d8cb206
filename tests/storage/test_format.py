"""The files of a save, as other programs and later releases read them."""

import json
import shutil
import stat

import pytest
from tinydb import TinyDB

from tests.tables import FIXTURES


def test_every_file_opens_with_stock_tinydb(grown):
    found = {}
    for path in grown.folder.glob("*.json"):
        with TinyDB(path, access_mode="r") as db:
            for name in db.tables():
                found.setdefault(name, []).extend(db.table(name).all())
    assert sorted(entry["text"] for entry in found["log"]) == sorted(grown.log)
    assert "Amy" in [character["name"] for character in found["characters"]]
    assert found["campaign"][0]["format"] == 2


def test_stock_tinydb_reads_names_whatever_the_locale(game):
    game.run("add Zoë", "add 李")
    with TinyDB(game.desk.store.path, access_mode="r", encoding="utf-8") as db:
        assert [each["name"] for each in db.table("characters")] == ["Zoë", "李"]


def test_only_the_owner_can_read_a_save(grown):
    grown.run("backup")
    for path in (grown.saves.folder, *grown.saves.folder.rglob("*")):
        assert not stat.S_IMODE(path.stat().st_mode) & 0o077, path


@pytest.mark.parametrize("rules", ["current", "1986", "decisive"])
def test_a_format_2_save_opens_whole_and_its_rolls_can_be_amended(game, rules):
    folder = shutil.copytree(FIXTURES / "format-2" / rules, game.saves.folder / rules)
    saved = json.loads((folder / "campaign.json").read_bytes())
    game.run(f"open {rules}")
    assert game.log == [entry["text"] for entry in saved["log"].values()]
    opened = game.state
    assert "amended" in game.run("amend adv" if rules == "decisive" else "amend +1")["text"]
    game.run(*["undo"] * (len(saved["undo"]) + 1), *["redo"] * len(saved["undo"]))
    assert game.state == opened
    rewritten = json.loads(game.desk.store.path.read_bytes())
    assert all(
        rewritten[name] == saved[name] for name in saved.keys() - {"campaign", "undo", "redo"}
    )
