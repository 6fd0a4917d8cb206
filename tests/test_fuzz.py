"""Seeded random play. FORESIGHT_FUZZ sets how many seeds each test tries."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from foresight_tui.campaign.history import DEPTH
from foresight_tui.errors import Refusal
from foresight_tui.rules.procedures import catalogue
from foresight_tui.storage.store import Store
from foresight_tui.tui import themes
from tests.fuzzing import garbled, mutated, random_keys, random_line, seeds
from tests.tables import FIXTURES

every_rule_set = pytest.mark.parametrize("rules", ["current", "1986", "decisive"])


@seeds(3)
@every_rule_set
def test_any_lines_leave_a_save_that_reopens_and_undoes(new_game, new_table, rules, seed):
    game, random = (new_game, new_table)[seed % 2](rules, sample=True, seed=seed), Random(seed)
    start = game.state
    game.run("init")
    while len(game.desk.store.undo) < DEPTH - 1:
        before, line = game.state, random_line(random, game.campaign.rules)
        with suppress(Refusal):
            game.desk.preview(line)
        assert game.state == before, line
        try:
            json.dumps(game.run(line))
        except Refusal:
            assert game.state == before, line
        if random.random() < 0.05:
            assert Store(game.folder).campaign.tables == game.campaign.tables, line
    end, steps = game.state, len(game.desk.store.undo)
    game.restart()
    game.run(*["undo"] * steps)
    assert game.state == start
    game.run(*["redo"] * steps)
    assert game.state == end


@seeds(3)
@every_rule_set
def test_any_keys_draw_a_whole_screen_and_a_burst_ends_the_same(new_table, rules, seed):
    random = Random(seed)
    slow, burst = (new_table(rules, sample=seed % 3 != 2, seed=seed) for _ in range(2))
    slow.board.size = burst.board.size = random.choice(
        [(80, 23), (60, 16), (120, 40), (40, 12), (71, 19)]
    )
    keys = [random_keys(random, slow.campaign.rules) for _ in range(500)]
    for each in keys:
        slow.type(each)
    burst.type("".join(keys))
    assert burst.state == slow.state


@seeds(3)
@every_rule_set
def test_any_import_is_refused_or_playable(new_table, rules, seed):
    table, random = new_table(rules, sample=True), Random(seed)
    table.run("export own.json", "export own.csv", "end", "remove party quill smuggler")
    documents = [
        json.loads(path.read_bytes()) for path in (Path("own.json"), FIXTURES / "builder.json")
    ]
    before = table.state
    for _ in range(60):
        Path("a.json").write_text(json.dumps(mutated(random, random.choice(documents))))
        Path("a.csv").write_bytes(garbled(random, Path("own.csv").read_bytes()))
        for name in ("a.json", "a.csv"):
            with suppress(Refusal):
                steps = len(table.desk.store.undo)
                table.run(f"import {name}")
                assert "\x1b" not in table.type("1jj2jj4")
                table.run("export out.csv replace", "export out.md replace", "clock +30d")
                table.restart()
            table.run("list", *["undo"] * (len(table.desk.store.undo) - steps))
            assert table.state == before


@seeds(3)
@every_rule_set
def test_any_save_is_refused_or_playable(new_table, rules, seed):
    table, random = new_table(rules, sample=True), Random(seed)
    table.run("init", "next", "next", "note x")
    good = json.loads(table.desk.store.path.read_bytes())
    for _ in range(80):
        table.desk.store.path.write_text(text := json.dumps(mutated(random, good)))
        try:
            table.restart()
        except Refusal as refusal:
            assert "campaign.json" in str(refusal)
            assert table.desk.store.path.read_text() == text
        else:
            table.type("1234567\x07:next\r\x07u\x07u", slowly=True)


@seeds(3)
def test_any_theme_or_procedure_file_is_reported_or_loaded(tmp_path, seed):
    random = Random(seed)
    (folder := tmp_path / "config" / "themes").mkdir(parents=True)
    theme = themes.theme_files()["light"].read_bytes()
    procedures = Path(catalogue.__file__).with_name("social.toml").read_bytes()
    for _ in range(60):
        (folder / "mine.toml").write_bytes(garbled(random, theme))
        colours, problem = themes.opening_theme("mine")
        assert set(colours) == set(themes.KEYS)
        assert problem == "" or problem.startswith("mine.toml")
        found = catalogue.Catalogue().extended("mine.toml", garbled(random, procedures))
        assert all(problem.startswith("mine.toml") for problem in found.problems)
        assert found.problems or found.procedures
