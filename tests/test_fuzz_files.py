"""Seeded damage to notes, spreadsheets and old saves. FORESIGHT_FUZZ sets how many seeds."""

import csv
import json
import shutil
import zipfile
from contextlib import suppress
from random import Random

import pytest

from foresight_tui.errors import Refusal
from foresight_tui.storage.store import Store
from tests.exchange.helpers import ROSTER
from tests.exchange.test_spreadsheets import ods_row, save_ods, workbook
from tests.fuzzing import garbled, mutated, random_keys, random_line, seeds
from tests.tables import DOWN, FIXTURES, LEFT, RIGHT, UP

MARKDOWN = [
    *"# ## ###### > >> - 1. * ** ~~ ` ``` ~~~ | --- === %% <!-- --> <b> </b> \\ ![ ]( ) ^".split(),
    *"[[A]] [[B#x|y]] [[#]] [[../x]] ![[A]] [a](B.md#x) [a](%ff) [a](/) [^1] &#27; &#0;".split(),
    *"Quill Ines 李 😀 e\u0301 \x1b[2J \x07 \u202e [bold] [/] {0} word".split(),
    *("\n", "\n", "\n\n", "\n\n", "\r", "\t", "    ", "- [ ] ", "- [x] ", "> [!quote] ", "x" * 90),
]
TABLE_DICE = "d6 2d6+1 d% d66 d0 0d6 d1000 11d6 dF d6-9 x".split()
TABLE_ROWS = ["", *"1 2-6 6–1 5+ ≤2 96–00 1,2 -1 0 ٣ ² 99999999999999999999".split()]
NOTE_KEYS = [DOWN] * 4 + [
    UP,
    LEFT,
    RIGHT,
    "\r",
    "\r",
    "\x078",
    "\x078",
    "<",
    ">",
    "y",
    "/qu",
    "p1\r",
]
CELLS = [None, True, -1, 0, 1.5, 1e300, 10**15, "", " ", "=1/0", "#N/A", "pc", "Name", "17x4", "李"]


def random_page(random, rules):
    def piece():
        kind, line = random.random(), random_line(random, rules)
        if kind < 0.1:
            return f"`{line}`"
        if kind < 0.13:
            return f"\n```foresight\n{line}\n{random_line(random, rules)}\n```\n"
        if kind < 0.17:
            rows = "".join(f"| {row} | {piece()} |\n" for row in random.sample(TABLE_ROWS, 3))
            return f"\n\n| {random.choice(TABLE_DICE)} | x |\n|---|---|\n{rows}"
        return random.choice(MARKDOWN)

    return "".join(piece() + random.choice(["", " "]) for _ in range(random.randint(0, 80)))


@seeds(1)
@pytest.mark.parametrize("rules", ["current", "decisive"])
def test_any_page_is_shown_and_played_and_never_changed(new_table, tmp_path, rules, seed):
    table, random = new_table(rules, sample=True), Random(seed)
    table.board.size = random.choice([(80, 23), (40, 12), (140, 40)])
    (folder := tmp_path / "vault").mkdir()
    table.run(f"adventure {folder}")
    for name in "ABCDEFGH":
        data = random_page(random, table.campaign.rules).encode() + b"\n"
        (path := folder / f"{name}.md").write_bytes(data := garbled(random, data))
        before, steps = table.state, len(table.desk.store.undo)
        table.desk.asks = False  # as in `run`, which gives the whole page
        page = table.run(f"page {name}")
        table.desk.asks = True
        assert table.state == before and "\x1b" not in page["text"]
        for number in range(len(page["playables"]) + 2):
            with suppress(Refusal):
                json.dumps(table.run(f"play {number} {random.choice(['', '', '-1', '=3'])}"))
        table.type("\x078")
        for keys in random.choices(NOTE_KEYS, k=15):
            assert "\x1b" not in table.type(keys)
        table.run("pages quill", "previously", *["undo"] * (len(table.desk.store.undo) - steps))
        assert (table.state, path.read_bytes()) == (before, data)


def garble_inside(random, name, part):
    with zipfile.ZipFile(name) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    with zipfile.ZipFile(name, "w") as archive:
        for each, data in (parts | {part: garbled(random, parts[part])}).items():
            archive.writestr(each, data)


@seeds(1)
def test_any_spreadsheet_is_refused_or_imported_as_one_step(game, seed):
    random, before = Random(seed), game.state
    for damaged in (False, True):
        rows = [
            [random.choice(CELLS) if random.random() < 0.1 else cell for cell in row]
            for row in csv.reader(ROSTER.splitlines())
        ]
        workbook(Cast=rows).save("a.xlsx")
        save_ods(*(ods_row(*row) for row in rows))
        for name, part in (("a.xlsx", "xl/worksheets/sheet1.xml"), ("a.ods", "content.xml")):
            if damaged:
                garble_inside(random, name, part)
            try:
                game.run(f"import {name}")
            except Refusal as refusal:
                assert name in str(refusal)
            else:
                game.restart()
                game.run("export out.csv replace", "undo")
            assert game.state == before


OLD_SAVES = pytest.mark.parametrize("name", ["current", "1986", "decisive", "owed", "owed-1986"])


@seeds(1)
@OLD_SAVES
def test_any_play_on_an_upgraded_save_reopens_and_undoes(table, name, seed):
    random = Random(seed)
    folder = shutil.copytree(FIXTURES / "format-1" / name, table.saves.folder / name)
    table.type(f":open {name}\r")
    for _ in range(60):
        before = table.state
        line = random.choice([random_line(random, table.campaign.rules), "undo", "answer", "next"])
        try:
            table.run(line)
        except Refusal:
            assert table.state == before, line
    for _ in range(20):
        table.type(random_keys(random, table.campaign.rules))
    assert Store(folder).campaign.tables == table.campaign.tables


@seeds(1)
@OLD_SAVES
def test_any_damaged_old_save_is_refused_untouched_or_playable(game, name, seed):
    random = Random(seed)
    for number in range(8):
        folder = shutil.copytree(FIXTURES / "format-1" / name, game.saves.folder / f"old{number}")
        path = folder / "campaign.json"
        path.write_text(text := json.dumps(mutated(random, json.loads(path.read_bytes()))))
        try:
            game.run(f"open {folder.name}")
        except Refusal as refusal:
            assert "campaign.json" in str(refusal)
            assert path.read_text() == text
            continue
        for line in ("order", "recap players", "answer", "next", *["undo"] * 4, "redo"):
            with suppress(Refusal):
                game.run(line)
        assert Store(folder).campaign.tables == game.campaign.tables
