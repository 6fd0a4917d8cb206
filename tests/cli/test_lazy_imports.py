"""The command loads a module only when it is used. The tests' own process has them all."""

import re
import subprocess

import pytest

from foresight_tui.errors import Refusal
from tests.tables import FORESIGHT
from tests.test_docs import BLOCKS

SECOND_THOUGHTS = ("amend +1", "repeat", "undo", "recap players")
SCRIPTS = [
    pytest.param("current", ["task ines search", "clock +1d6 hours"], id="amount"),
    *(
        pytest.param(block.values[1], block.values[2].splitlines(), id=block.id)
        for block in BLOCKS
        if block.values[0] == "foresight"
    ),
]


def plain(text):
    """Without folders, or the time in a backup's name."""
    return re.sub(r"/\S*/game[01]|[0-9]{6}\.[0-9]{3}Z", "", text).strip()


@pytest.mark.parametrize(("rules", "lines"), SCRIPTS)
def test_a_line_in_a_process_of_its_own_does_the_same(new_game, monkeypatch, rules, lines):
    here, there = (new_game(rules, sample=True) for _ in range(2))
    command = [*FORESIGHT, "run", "--saves", there.saves.folder, "--seed", str(there.seed)]
    monkeypatch.chdir(here.saves.folder)
    for line in (*lines, *SECOND_THOUGHTS):
        here.restart()
        try:
            expected = here.run(line)["text"]
        except Refusal as refusal:
            expected = str(refusal)
        done = subprocess.run(
            [*command, line], capture_output=True, text=True, cwd=there.saves.folder
        )
        assert plain(done.stdout or done.stderr) == plain(expected), line
    there.restart()
    assert there.log == here.log
