"""Importing someone who is in the campaign already."""

import json

import pytest

from tests.exchange.helpers import BUILDER, load


def test_importing_again_after_levelling_up(game):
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


def test_what_the_player_deleted_goes_and_what_the_gm_added_stays(game):
    before = {"name": "Oda", "gear": "net\nlamp", "quirk": ["Snores"], "concept": "Pilot"}
    before["skills"] = {"Melee": {"level": 3}, "Boats": {"level": 2}, "Charm": {"level": 0}}
    load(game, json.dumps(before), "oda.json")
    game.run("set oda gear:amulet=+1 gear:lamp=+2 quirks=Cursed charm=L4 notes=spy")
    game.restart()
    after = {
        "name": "Oda",
        "gear": "lamp",
        "skills": {"Melee": {"level": 0}, "Charm": {"level": 0}},
    }
    assert "no net" in load(game, json.dumps(after), "oda.json")["text"]
    oda = game["oda"]
    assert {t.name: t.value for t in oda.traits} == {"lamp": 2, "amulet": 1, "Cursed": 0}
    assert (list(oda.skills), oda.about, oda.notes) == (["Charm"], "", "spy")


def test_a_roster_takes_back_only_from_the_columns_that_it_has(game):
    load(game, "name,gear,quirks,weapons\nOda,net; lamp,Snores,knife; pistol\n")
    game.run("set oda gear=amulet weapon=rifle")
    load(game, "name,gear,weapons\nOda,,pistol\n")
    assert [t.name for t in game["oda"].traits] == ["Snores", "amulet"]
    assert [w.name for w in game["oda"].weapons] == ["Pistol", "Rifle"]


@pytest.mark.parametrize("text", [BUILDER.read_text("utf-8"), "name,type,gear\nOda,Smuggler,net\n"])
def test_the_same_file_twice_changes_nothing(game, text):
    load(game, text, "cast.txt")
    before = game.state
    assert "1 unchanged" in load(game, text, "cast.txt")["text"]
    assert game.state == before


def test_a_campaigns_own_csv_changes_nobody(new_game):
    game = new_game(sample=True)
    assert "12 unchanged" in game.run("export a.csv", "import a.csv")["text"]
