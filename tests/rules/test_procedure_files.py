"""The GM's own procedures, from TOML files."""

import pytest

FORGERY = """
[settings.scrutiny]
default = 10

[procedures.forgery]
title = "Forgery"
settings = ["scrutiny"]
counters = [{ effect = "detects", rating = "scrutiny" }]
stages = [
  { name = "study", ability = "Search", time = "1h" },
  { name = "copy", ability = "CO", carry = "product", outcomes = { 1 = "It is flawless." } },
]
"""
STAGE = 'title = "Bad"\nstages = [{{ name = "a", ability = "IN", {} }}]'


@pytest.fixture
def write(tmp_path):
    folder = tmp_path / "config" / "procedures"
    folder.mkdir(parents=True)

    def write_file(text, name="mine.toml", encoding="utf-8"):
        (folder / name).write_text(text, encoding=encoding)

    return write_file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_gms_procedure_runs_like_a_shipped_one(write, game, encoding):
    write(FORGERY, encoding=encoding)
    game.run("begin forgery 10x5 scrutiny=20", "step =12 counter=41")
    last = game.run("step =7 counter=20")
    assert (last["sc"], last["over"], last["detected"]) == (70, True, True)
    assert "It is flawless." in last["text"]


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ('title = "Bad"', "procedures.bad: Object missing required field `stages`"),
        ('title = " "\nstages = [{ name = "a", ability = "IN" }]', "procedures.bad.title"),
        (STAGE.format("needs = 5"), "procedures.bad.stages[0].needs"),
        (STAGE.format("colour = 1"), "procedures.bad.stages[0]: Object contains unknown field"),
        (STAGE.format('time = "soon"'), "procedures.bad.stages[0].time"),
        (STAGE.format('modifiers = ["luck"]'), "procedures.bad.stages[0].modifiers: luck"),
        (STAGE.format('when = "=x"'), "procedures.bad.stages[0].when"),
        (
            'settings = ["size"]\n' + STAGE.format('when = "size=vast"'),
            "procedures.bad.stages[0].when: vast is not an option of size",
        ),
        ('settings = ["luck"]\n' + STAGE.format("needs = 4"), "procedures.bad.settings"),
        (
            'counters = [{ effect = "detects" }]\n' + STAGE.format("needs = 4"),
            "procedures.bad.counters[0]: give either",
        ),
    ],
)
def test_a_bad_one_is_reported_by_file_and_key_and_the_rest_load(write, game, body, problem):
    write(f"{FORGERY}\n[procedures.bad]\n{body}")
    listed = game.run("begin")["text"]
    assert f"mine.toml: {problem}" in listed
    assert "forgery: Forgery" in listed
    assert f"mine.toml: {problem}" in game.refuses("begin bad")


@pytest.mark.parametrize(("text", "encoding"), [("[procedures", "utf-8"), ("é = 1", "cp1252")])
def test_an_unreadable_file_is_named_on_the_tab_and_others_load(write, table, text, encoding):
    write(text, "broken.toml", encoding)
    write(FORGERY)
    assert "broken.toml" in table.type("5")
    assert table.run("begin forgery")["stage"] == 1


def test_one_under_way_is_untouched_by_edits_to_its_file(write, game):
    write(FORGERY)
    game.run("begin forgery 10x5", "step =12")
    write("")
    game.restart()
    assert game.run("step")["sc"] == 70


def test_a_misspelt_ability_earns_a_warning(write, game):
    write(FORGERY.replace("Search", "Serch"))
    assert "no skill called Serch" in game.run("add Amy", "begin forgery amy", "step")["text"]
