"""Making, naming and opening campaigns."""

import json
import subprocess

import pytest

from foresight_tui.errors import Refusal
from tests.tables import FORESIGHT


@pytest.mark.parametrize(
    "name", ["../out", "/tmp/out", "a/b", "..", ".", ".hidden", "", "a\\b", "x" * 61, "a\x00/.."]
)
def test_a_campaign_name_stays_inside_the_saves_folder(game, name):
    before = sorted(game.saves.folder.parent.rglob("*"))
    assert "cannot name a campaign" in game.refuses(f'new "{name}"')
    with pytest.raises(Refusal):
        game.saves.find(name)
    assert sorted(game.saves.folder.parent.rglob("*")) == before


def test_new_refuses_a_name_in_use_unless_told_to_replace(game):
    game.run("note old")
    assert "already" in game.refuses("new GAME")
    game.run("new game replace")
    assert game.log == []
    game.run("restore")
    assert game.log == ["old"]


def test_switching_campaigns_in_the_app(table):
    table.type("mhere\r6:new Other rules=decisive\r")
    assert "Interaction" not in table.screen
    assert "here" in table.type(":open game\r").split("Opened")[0]
    assert table.saves.last() == "game"


def test_a_first_start_opens_the_sample(tmp_path):
    result = subprocess.run(
        [*FORESIGHT, "run", "--json", "task ines firearms =1"], capture_output=True
    )
    assert json.loads(result.stdout)["qr"] == 1
    assert (tmp_path / "saves" / "sample" / "campaign.json").exists()


def test_the_screen_resumes_where_it_was(table):
    table.run("add Amy pc", "add Bo pc")
    table.type("2j--s6")
    table.restart()
    assert "the players see it" in table.screen
    assert "Bo · ST · secret" in table.type("2")
    assert "SC 27" in table.screen
