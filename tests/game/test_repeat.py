"""Which roll `repeat` makes again."""

import pytest

from foresight_tui.campaign.entry import Entry


@pytest.mark.parametrize(
    ("opening", "line"),
    [
        ("meet bo amy =5", "persuade -1"),
        ("approach bo amy", "read -1"),
        ("approach bo amy", "meet -1"),
        ("begin hack amy", "step -1"),
    ],
)
def test_repeat_takes_a_roll_of_a_meeting_or_a_procedure(game, opening, line):
    game.run("add Amy pc", "add Bo", "task 17x4", opening, line, "repeat =2")
    first, again = [entry.roll for entry in game.campaign.all(Entry).values() if entry.main][-2:]
    assert (again.task, again.die) == (first.task, 2)


@pytest.mark.parametrize(
    "lines",
    [
        ("meet Bo amy", "approach Cy amy"),
        ("meet Bo amy", "encounter amy vs bo"),
        ("begin hack amy", "step", "park"),
        ("begin hack amy", "step =99", "skip"),
        ("begin hack amy", "step =1", "skip"),
    ],
)
def test_repeat_leaves_a_meeting_or_a_stage_once_the_game_has_moved_on(game, lines):
    game.run("add Amy pc", *lines)
    assert "has moved on" in game.refuses("repeat")


def test_repeat_follows_a_rename(game):
    game.run("add Amy pc", "task amy search", "rename amy Beth")
    assert game.run("repeat")["text"].startswith("Beth")
