"""Rosters in .xlsx and .ods."""

import csv
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tests.exchange.helpers import ROSTER, load, sheets


def workbook(**pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in pages.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    return book


def ods_row(*texts, across=1, down=1):
    cells = "".join(
        f'<table:table-cell table:number-columns-repeated="{across}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell>"
        for text in texts
    )
    return f'<table:table-row table:number-rows-repeated="{down}">{cells}</table:table-row>'


def save_ods(*rows):
    with zipfile.ZipFile("a.ods", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="Cast">{"".join(rows)}</table:table>'
            "</office:spreadsheet>",
        )


def test_a_spreadsheet_gives_what_its_csv_gives(new_game):
    rows = list(csv.reader(ROSTER.splitlines()))
    workbook(Cast=[[int(c) if c.isdigit() else c for c in row] for row in rows]).save("a.xlsx")
    save_ods(*(ods_row(*row) for row in rows))
    plain, xlsx, ods = new_game(), new_game(), new_game()
    load(plain, ROSTER)
    xlsx.run("import a.xlsx")
    ods.run("import a.ods")
    assert sheets(xlsx) == sheets(ods) == sheets(plain)


def test_every_page_is_read_or_listed(game):
    workbook(
        Party=[["Name", "ST"], ["Eva", 8]], Loot=[["Gold", 30]], Empty=[], Foes=[["Name"], ["Ivo"]]
    ).save("a.xlsx")
    result = game.run("import a.xlsx")
    assert result["names"] == ["Eva", "Ivo"]
    assert "a.xlsx, Loot: ignored row 1 “Gold”" in result["text"]


def test_a_table_away_from_the_corner_with_merged_cells_and_a_stray_one(game):
    book = workbook(Cast=[[], [], [None, "Name", "Type"], [None, "Eva", "pc"], [None, "Ivo"]])
    book["Cast"].merge_cells("C4:C5")
    book["Cast"]["H900"] = "doodle"
    book.save("a.xlsx")
    assert "“doodle” in row 900" in game.run("import a.xlsx")["text"]
    assert [(each.name, each.kind) for each in sheets(game)] == [("Eva", "pc"), ("Ivo", "pc")]


def test_a_formulas_error_is_no_blank(game):
    workbook(Cast=[["Name", "ST"], ["Eva", "#DIV/0!"]]).save("a.xlsx")
    assert game.refuses("import a.xlsx").startswith("a.xlsx, row 2, ST:")


def test_a_cell_in_the_far_corner_is_refused(game):
    book = workbook(Cast=[["Name"], ["Eva"]])
    book["Cast"]["XFD1048576"] = "x"
    book.save("a.xlsx")
    assert "far from the rest" in game.refuses("import a.xlsx")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (ods_row("x", down=30_000), "20,000 rows"),
        (ods_row("x", across=300), "200 columns"),
        (ods_row("x", across=150, down=8000), "1,000,000 cells"),
        (ods_row("x" * 10_000, down=3000), "20 MB"),
    ],
    ids=["rows", "columns", "cells", "text"],
)
def test_the_limits_are_measured_after_unpacking(game, row, cause):
    save_ods(ods_row("name"), row)
    assert cause in game.refuses("import a.ods")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a limit on memory.")
def test_a_small_file_that_asks_for_gigabytes_is_refused(game):
    save_ods(ods_row("name"), ods_row("x" * 20_000, across=150, down=1000))
    assert "too large once unpacked" in game.refuses("import a.ods")


def test_a_spreadsheet_cut_short_is_refused(game):
    workbook(Cast=[["Name"], ["Eva"]]).save("a.xlsx")
    Path("a.xlsx").write_bytes(Path("a.xlsx").read_bytes()[:900])
    assert "damaged" in game.refuses("import a.xlsx")
