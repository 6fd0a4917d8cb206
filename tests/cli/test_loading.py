"""A short run loads only what its line needs, which the tests that share a process would hide."""

import subprocess

import pytest

from tests.tables import FORESIGHT


@pytest.mark.parametrize(
    ("rules", "lines", "changes"),
    [
        ("current", ["task ines search =30"], "ability=stealth"),
        ("current", ["attack ines vs quill pistol =99"], "=3 location=5 pain=1"),
        ("current", ["meet quill ines =40"], "=2"),
        ("current", ["begin hack ines", "step stage=1 =40"], "=2"),
        ("current", ["roll 2d6 =1,2"], "=3,4"),
        ("1986", ["attack ines vs teo pistol 9m =98"], "=97"),
        ("decisive", ["task ines wits/notice factor=skill fudge=-1"], "fudge=1"),
    ],
)
def test_a_new_process_amends_as_the_one_that_rolled_would(new_game, rules, lines, changes):
    here, there = (new_game(rules, sample=True) for _ in range(2))
    for game in (here, there):
        game.run(*lines, "thread who paid?", "pin -1 fog" if rules != "decisive" else "note fog")
    line = f"amend {changes}"
    command = [*FORESIGHT, "run", "--saves", str(there.saves.folder), "--seed", "1", line]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    here.restart()
    assert (result.stderr, result.stdout.strip()) == ("", here.run(line)["text"])
    there.restart()
    assert there.state == here.state
    assert there.run("recap players") == here.run("recap players")
