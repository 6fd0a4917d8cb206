"""Writing characters out, and reading them back."""

import csv
import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.exchange.helpers import load, sheets
from tests.game.test_characters import AWKWARD


@pytest.mark.parametrize("rules", ["current", "1986", "decisive"])
def test_our_own_json_imports_back_whole(new_game, rules):
    first, second = new_game(rules, sample=True), new_game(rules)
    first.run(
        "init",
        'alias quill "the clerk"',
        "set teo kudos=3" if rules == "decisive" else "damage teo dc=9 qr=2",
    )
    first.run("export all.json")
    second.run("clock day 1 23:10", "import all.json")
    assert sorted(sheets(second), key=lambda c: c.name) == sorted(
        sheets(first), key=lambda c: c.name
    )


@pytest.mark.parametrize("rules", ["current", "1986", "decisive"])
def test_a_csv_export_gives_the_same_numbers_back(new_game, rules):
    first, second = new_game(rules, sample=True), new_game(rules)
    first.run("export all.csv")
    second.run("import all.csv", *["scene LT NL UR"] * (rules == "1986"))
    for name in ("ines", "teo", "noor", "quill"):
        assert second.run(f"show {name}")["skills"] == first.run(f"show {name}")["skills"]
        assert set(second[name].traits) == set(first[name].traits)


def test_names_stay_text_in_csv_and_markdown(new_game):
    first, second = new_game(), new_game()
    first.run(
        *(f'add "{name}" notes="@home | <b>"' for name in AWKWARD), "export a.csv", "export a.md"
    )
    with open("a.csv", encoding="utf-8-sig", newline="") as file:
        assert not any(
            cell.startswith(("=", "+", "-", "@")) for row in csv.reader(file) for cell in row
        )
    assert sorted(second.run("import a.csv")["names"]) == sorted(AWKWARD)
    assert second["zoe"].notes == "@home | <b>"
    markdown = Path("a.md").read_text("utf-8")
    for escaped in ("# \\*x\\*", "# Guard \\[/boss\\]", "@home \\| \\<b\\>"):
        assert escaped in markdown


def test_an_export_replaces_nothing_unless_told(game):
    game.run("add Amy")
    Path("a.md").write_text("mine")
    assert "replace" in game.refuses("export a.md")
    assert Path("a.md").read_text() == "mine"
    game.run("export a.md replace")
    assert Path("a.md").read_text().startswith("# Amy")
    assert "own files" in game.refuses(f"export {game.desk.store.path} replace")


def test_a_csv_export_keeps_who_is_hidden_and_every_other_detail(new_game):
    first, second = new_game(), new_game()
    first.run(
        "add Van hidden absent machine scale=4 demeanour=hostile alias=Nan notes=- background=old",
        "set van cars=12 talent:cars=+1 pool:mana=theory wounds=2 worst=3 skill:Will=11",
        'set van gear:debt=-200 "gear:oil; rags"=+1 design:winch=+2',
        "export a.csv",
    )
    second.run("import a.csv")
    was, now = first["van"], second["van"]
    assert set(now.traits) == set(was.traits)
    assert replace(now, id=was.id, attributes={}, traits=was.traits, imported={}) == was


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits_the_row(new_game, delimiter):
    first, second = new_game(), new_game()
    notes = "x;=1+1; @y;'=2\n-3"
    load(first, "name,notes\nEva,\"x;=1+1; @y;''=2\n-3\"\n")
    first.run("export a.csv")
    with open("a.csv", encoding="utf-8-sig", newline="") as file:
        cells = [cell.strip() for row in csv.reader(file, delimiter=delimiter) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    second.run("import a.csv")
    assert second["eva"].notes == notes


def test_the_exports_of_the_first_release_still_import(game):
    load(
        game,
        "\ufeffname,kind,ST,Firearms,track:Mana,weapons,gear,alias,about,notes\r\n"
        "Eva,pc,8,17x4,2,Pistol,rope +0; cash +200,,,'=tall\r\n",
    )
    eva = game["eva"]
    assert (eva.skills["Firearms"].bef, eva.tracks, eva.notes) == (4, {"Mana": 2}, "=tall")
    assert {t.name: t.value for t in eva.traits} == {"rope": 0, "cash": 200}
    export = {"format": "foresight-tui characters", "version": 1, "rules": "current", "clock": 0}
    ivo = {"id": 0, "name": "Ivo", "traits": [{"kind": "gear", "name": "net", "value": 1}]}
    load(game, json.dumps(export | {"characters": [ivo]}), "a.json")
    assert game["ivo"].traits[0].value == 1
