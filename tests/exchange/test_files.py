"""Naming the files to import, and refusing bad ones."""

from pathlib import Path

import pytest

from tests.exchange.helpers import BUILDER, ROSTER


def test_a_bad_cell_stops_every_file(game):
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
        ("a.csv", "name,kind,damage,weight\nSpear,melee,5,2\n", "holds no characters"),
        ("a.md", "a|b\n\n" * 60_000, "100,000 lines"),
        ("a.csv", "name,ST\n", "holds no characters"),
        ("a.md", "# Notes\n\nNo table here.\n", "holds no characters"),
        ("a.csv", "name,Eva,Ivo\nST,8,high\nEN,9,9\n", "column C, ST"),
        ("a.csv", "name,ST\nBo,8\n\nname,ST\nBo,9\n", "Bo is also in a.csv, row 2"),
        ("a.csv", "name,hidden\nBo,sort of\n", "row 2, hidden"),
        ("a.csv", "name" + ",x" * 200, "200 columns"),
        ("a.csv", "name\0\0", "not text"),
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


@pytest.mark.parametrize(
    "typed",
    [
        r"Eva\ O\'Dea\ \(2\).csv",
        r"'Eva O'\''Dea (2).csv' ",
        "“Eva O'Dea (2).csv”",
        "Eva O'Dea (2).csv",
        "file://{here}/Eva%20O'Dea%20(2).csv",
    ],
)
def test_a_file_may_be_dragged_onto_the_line(game, typed):
    Path("Eva O'Dea (2).csv").write_text("name\nEva\n")
    assert game.run("import " + typed.format(here=Path.cwd()))["names"] == ["Eva"]


def test_a_folders_other_files_are_passed_over_and_listed(game):
    Path("cast").mkdir()
    game.run("add Amy", "export cast/sheets.md")
    assert "holds no characters" in game.refuses("import cast")
    Path("cast/a.csv").write_text("name\nEva\n")
    Path("cast/~$a.xlsx").write_bytes(b"\0lock")
    result = game.run("import cast")
    assert result["names"] == ["Eva"]
    assert "sheets.md holds no characters" in result["text"]
