"""The files of a save, as other programs and later releases read them."""

import stat

from tinydb import TinyDB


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
