"""Importing and exporting characters."""

import csv
import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.tables import FIXTURES
from tests.test_characters import AWKWARD

BUILDER = FIXTURES / "builder.json"
ROSTER = """name,kind,ST,CO,Firearms,Charm,notes
Åsa Núñez,pc,8,11,17,,Ex-coastguard
Night Watch,template,10,9,12,,"Cold, bored"
Purser,npc,7,8,,13,
"""


def load(game, text, name="roster.csv", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return game.run(f"import {name}")


def sheets(game):
    return [replace(each, id=0) for each in game.campaign.characters.values()]


def test_a_builder_export(game):
    assert game.run(f"import {BUILDER}")["names"] == ["Ilse Brandão"]
    sheet = game.run("show ilse")
    assert sheet["attributes"] == {"ST": 8, "EN": 8, "CO": 10, "IN": 10, "PC": 11, "WP": 6, "AP": 5}
    expected = {
        "Boats": (18, 5),
        "Theory": (8, 5),
        "Athletics": (11, 5),
        "Melee": (9, 3),
        "Search": (11, 5),
    }
    assert {name: tuple(sheet["skills"][name].values()) for name in expected} == expected
    assert (sheet["kind"], sheet["wounds"], sheet["conditions"]) == ("pc", 2, ["shaken"])
    assert sheet["exhaustion"] == {"Fatigue": 1, "Piety": 2}
    assert [tuple(trait.values()) for trait in sheet["traits"]] == [
        ("field", "Tides", 0),
        ("field", "Customs law", 0),
        ("field", "Knots", 0),
        ("familiarity", "tugs", 1),
        ("quirk", "Never lies", 0),
        ("gear", "rope, 20 m", 0),
        ("gear", "sextant", 0),
    ]


def test_any_key_of_a_builder_export_may_be_missing(game):
    load(game, '{"wound": 1}', "Nameless.json")
    assert set(game.run("show nameless")["attributes"].values()) == {6}


def test_importing_again_after_levelling_up(game):
    """Scenario 27."""
    game.run(f"import {BUILDER}", "set ilse wounds=3 gear:sextant=+2 weapon=pistol")
    levelled = json.loads(BUILDER.read_bytes())
    levelled["skills"]["Boats"]["level"], levelled["buyBonus"]["PC"] = 8, 1
    text = load(game, json.dumps(levelled), "ilse.json")["text"]
    assert "PC 11 → 12, Boats 18 ×5 → 20 ×5" in text
    assert len(game.campaign.characters) == 1
    assert (game["ilse"].wounds, game["ilse"].traits[-1].value, len(game["ilse"].weapons)) == (
        3,
        2,
        1,
    )


def test_a_roster(game):
    assert load(game, ROSTER)["names"] == ["Åsa Núñez", "Night Watch", "Purser"]
    sheet = game.run("show asa")
    assert (sheet["kind"], sheet["attributes"]["CO"], sheet["notes"]) == ("pc", 11, "Ex-coastguard")
    assert sheet["skills"]["Firearms"] == {"score": 17, "bef": 5}
    assert sheet["skills"]["Charm"] == {"score": 9, "bef": 3}
    game.run("undo")
    assert not game.campaign.characters


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (ROSTER, "cp1252"),
        (ROSTER, "utf-16"),
        (ROSTER.replace("\n", "\r\n"), "utf-8-sig"),
        (ROSTER.replace(",", ";").replace("Cold;", "Cold,"), "utf-8"),
        (ROSTER.replace(",", "\t").replace("Cold\t", "Cold,"), "utf-8"),
        ("Our cast, by name\n\n" + ROSTER.replace("\n", "\n,,,\n\n"), "utf-8"),
        (
            ROSTER.replace("name,kind,ST", " NAME , Type,Strength").replace(",pc,", ", PC ,"),
            "utf-8",
        ),
        (ROSTER.replace(",17,", ",17.0,").replace(",13,", ",1.3E+01,"), "utf-8"),
        (ROSTER + "Total,,25,28,29,13,\n", "utf-8"),
    ],
)
def test_a_roster_as_people_save_it(new_game, text, encoding):
    clean, other = new_game(), new_game()
    load(clean, ROSTER)
    load(other, text, encoding=encoding)
    assert sheets(other) == sheets(clean)


def test_unknown_columns_are_listed(game):
    text = load(game, "name,Piloting,Player,Age\nAsa,14,Kim,31\n")["text"]
    assert "took Piloting as new skills" in text
    assert "ignored Player and Age" in text
    assert game.run("odds asa piloting")["sc"] == 70


def test_a_bad_cell_stops_every_file(game):
    """Scenario 28."""
    Path("good.csv").write_text(ROSTER)
    Path("worse.csv").write_text("name,ST\n" + "".join(f"N{n},9\n" for n in range(5)) + "Bo,high\n")
    assert game.refuses("import good.csv worse.csv").startswith("worse.csv, row 7, ST:")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "name,ST\nBo,9\nbo,8\n", "row 3, name: bo is also in a.csv, row 2"),
        ("a.csv", "name,ST,Strength\nBo,9,8\n", "two columns"),
        ("a.csv", "name,ST\nBo,9,8\n", "row 2"),
        ("a.csv", "name,ST\nBo,-3\n", "row 2, ST"),
        ("a.csv", 'name,notes\nBo,"open\nCy,x\n', "quotation mark"),
        ("a.csv", "who,ST\nBo,9\n", "column called name"),
        ("a.csv", "name\n" + "".join(f"N{n}\n" for n in range(20_001)), "20,000"),
        ("a.csv", "x" * (20 * 2**20 + 1), "20 MB"),
        ("a.json", '{"name": "Bo", "base": {"ST": "high"}}', "base.ST"),
        ("a.json", '{"name": "Bo", "wound": 40}', "wound"),
        ("a.json", '{"colour": "red"}', "not a builder export"),
        ("a.json", "[" * 100_000, "not valid JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_its_cause(game, name, text, cause):
    Path(name).write_text(text)
    assert cause in game.refuses(f"import {name}")


def test_many_files_are_one_undo(game):
    Path("cast").mkdir()
    Path("cast/a b.csv").write_text(ROSTER)
    Path("cast/ilse.json").write_bytes(BUILDER.read_bytes())
    for line in ("import cast", "import cast/*", 'import "cast/a b.csv" cast/ilse.json'):
        assert len(game.run(line)["names"]) == 4
        game.run("undo")
        assert not game.campaign.characters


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
    """Scenario 17."""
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
