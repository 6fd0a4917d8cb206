"""Every tab as Textual draws it. `pytest --snapshot-update` renews them: then look at each."""

import pytest

from foresight_tui.tui.app import ForeSightApp
from foresight_tui.tui.watcher import Watcher
from tests.tui.scenes import AMBUSH, SCENES

sizes = pytest.mark.parametrize("size", [(80, 23), (120, 40)], ids=["80x23", "120x40"])


def staged(new_table, scene, size):
    rules, keys = SCENES[scene]
    table = new_table(rules, sample=True)
    table.board.size = size
    table.type(keys)
    return table.board


@sizes
@pytest.mark.parametrize("scene", SCENES)
def test_screen(snap_compare, new_table, scene, size):
    assert snap_compare(ForeSightApp(staged(new_table, scene, size)), terminal_size=size)


@pytest.mark.parametrize("scene", ["characters", "task", "combat", "interaction", "procedures"])
def test_small_screen(snap_compare, new_table, scene):
    assert snap_compare(ForeSightApp(staged(new_table, scene, (60, 16))), terminal_size=(60, 16))


@sizes
def test_players_screen(snap_compare, new_table, size):
    table = new_table(sample=True)
    table.type(AMBUSH)
    assert snap_compare(ForeSightApp(Watcher(table.saves, None, None)), terminal_size=size)
