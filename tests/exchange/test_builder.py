"""Exports of the official character builder."""

import json
from pathlib import Path

import pytest

from tests.exchange.helpers import BUILDER, load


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


MAGE = {
    "name": "Oda",
    "arch": "Scholar",
    "field": [{"name": "Surgery", "years": 5}],
    "ltf": ["Surgery", "+1 darts"],
    "bfs": [
        {"name": "Wood Elf", "cat": "Species", "attrs": {"CO": 1}, "note": "keen ears"},
        {"name": "Gifted", "fields": [{"name": "Runes", "years": 2}]},
    ],
    "awards": [{"label": "downtime", "amt": 15}],
    "player": "Kim",
}


def test_all_that_the_builder_saves_is_on_the_sheet(game):
    load(game, json.dumps(MAGE), "oda.json")
    assert game["oda"].background.splitlines() == [
        "Archetype: Scholar",
        "Wood Elf (Species): CO +1 · keen ears",
        "Gifted: Runes",
        "Years in fields: Surgery 5, Runes 2",
        "Awards: downtime 15",
        "player: Kim",
    ]
    assert "Wood Elf" in game.run("show oda")["text"]
    assert [(t.kind, t.name, t.value) for t in game["oda"].traits] == [
        ("field", "Surgery", 0),
        ("field", "Runes", 0),
        ("familiarity", "Surgery", 0),
        ("familiarity", "darts", 1),
    ]


def test_prose_in_the_gear_box_is_never_a_modifier(game):
    story = "She hates the pilot, who sank her boat."
    gear = f"Owes Pia -300\nowes the cook -5\narrows +40\nscope +2\n{story}"
    load(game, json.dumps({"name": "Oda", "gear": gear}), "oda.json")
    assert {t.name: t.value for t in game["oda"].traits} == {
        "Owes Pia -300": 0,
        "owes the cook -5": 0,
        "arrows +40": 0,
        "scope": 2,
    }
    assert game["oda"].background == story


@pytest.mark.parametrize(
    "document",
    [
        [{"name": "Spear", "damage": "5 M"}, {"name": "Net", "weight": 2}],
        {"name": "my-package", "version": "1.0"},
        {"colour": "red"},
        [],
        [1, 2],
        {},
    ],
)
def test_json_about_something_else_holds_no_characters(game, document):
    Path("a.json").write_text(json.dumps(document))
    assert "holds no characters" in game.refuses("import a.json")
