"""Saves made by release 1.0.0, in format 1."""

import json
import shutil

import pytest

from foresight_tui.campaign.job import Job
from foresight_tui.storage.store import Store
from tests.tables import FIXTURES
from tests.wording.test_players import recap

# Log entries and characters.
FIGHTS = {"current": (534, 108), "1986": (27, 9), "decisive": (11, 8)}


def copied(table, name):
    return shutil.copytree(FIXTURES / "format-1" / name, table.saves.folder / name)


def opened(table, name):
    saved = json.loads((copied(table, name) / "campaign.json").read_bytes())
    table.run(f"open {name}")
    return saved


@pytest.mark.parametrize("name", FIGHTS)
def test_it_opens_whole_and_undoes_and_redoes(table, name):
    saved = opened(table, name)
    assert [entry["text"] for entry in saved["log"].values()] == table.log[-len(saved["log"]) :]
    assert (len(table.log), len(table.campaign.characters)) == FIGHTS[name]
    assert table.run("order")["round"] == 2
    upgraded = table.state
    table.run("note still playable", "undo", *["undo"] * len(saved["undo"]))
    assert table.run("order")["round"] == 0
    table.run(*["redo"] * len(saved["undo"]))
    assert table.state == upgraded


def test_it_is_backed_up_first_as_it_was(table):
    opened(table, "current")
    (backup,) = (table.saves.folder / "current/backups").glob("*before-upgrade*")
    for path in (FIXTURES / "format-1/current").iterdir():
        assert (backup / path.name).read_bytes() == path.read_bytes()


def test_reading_it_changes_no_file(table):
    folder = copied(table, "current")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert len(Store(folder, mends=False).campaign.characters) == FIGHTS["current"][1]
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_aliases_are_fixed_into_old_lines_on_sealed_pages_too(table):
    opened(table, "owed")
    table.run("alias marta none")
    told = recap(table) + table.run("recap story")["text"]
    assert told.count("the courier hands you a parcel.") == told.count("the courier is back.") == 2
    assert "Marta" not in told and "Velasco" not in told


def test_an_owed_defence_a_procedure_and_a_redo_carry_on(table):
    opened(table, "owed")
    assert "later" in table.run("redo")["text"]
    parry = table.run("answer =99")
    # Melee 9 at BEF 3, with -2 for a reaction and -1 for being dazzled, is at EF ½, rounded up.
    assert "99 against 5" in parry["text"] and "in the chest" in parry["text"]
    assert [job.stage for job in table.campaign.all(Job).values()] == [1]


def test_an_owed_pain_roll_carries_on_in_1986(table):
    opened(table, "owed-1986")
    table.run("answer =100")
    assert (table["amy"].wounds, table["amy"].senses) == (2, "unconscious")


def test_an_old_roll_says_why_it_cannot_be_amended(table):
    opened(table, "owed")
    assert "before this campaign was upgraded" in table.refuses("amend -1")


def test_an_old_backup_restores(table):
    opened(table, "owed")
    (manual,) = (table.saves.folder / "owed/backups").glob("*manual")
    table.run(f"restore {manual.name}")
    assert table.log[-1] == "Velasco leaves."
    assert recap(table).endswith("the courier leaves.\n")


def test_a_save_from_before_a_table_existed_opens_with_it_empty(game):
    game.run("add Amy pc")
    saved = json.loads(game.desk.store.path.read_bytes())
    saved["campaign"]["1"]["tables"].remove("reminders")
    del saved["reminders"]
    game.desk.store.path.write_text(json.dumps(saved))
    game.restart()
    game.run("thread who?")
    assert game["amy"] and len(game.state["Reminder"]) == 1
