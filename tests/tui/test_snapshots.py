"""Every tab, reached by keys. `--snapshot-update` renews them: then look at each."""

from pathlib import Path

import pytest

from foresight_tui.commands.seat import Seat
from foresight_tui.tui.app import ForeSightApp
from foresight_tui.tui.seat.player import Player
from foresight_tui.tui.seat.screen import SeatScreen
from foresight_tui.tui.themes import opening_theme
from foresight_tui.tui.watcher import Watcher
from tests.tables import Table, keys_of
from tests.tui.scenes import AMBUSH, SCENES

sizes = pytest.mark.parametrize("size", [(80, 23), (140, 40)], ids=["80x23", "140x40"])


async def settle(pilot):
    await pilot.pause()
    while pilot.app.model.work():
        pass
    pilot.app.schedule()
    await pilot.pause()


@pytest.fixture
def looks_the_same(snap_compare):
    def compare(scene, size):
        rules, keys = SCENES[scene]

        async def press(pilot):
            await settle(pilot)
            for event in keys_of(keys):
                pilot.app.post_message(event)
            await settle(pilot)

        table = Table("saves", rules, sample=True)
        # Some screens say where the saves are, which must be the same on any machine.
        table.saves.folder, table.folder = Path("saves"), Path("saves/game")
        table.restart()
        return snap_compare(ForeSightApp(table.frame), terminal_size=size, run_before=press)

    return compare


@sizes
@pytest.mark.parametrize("scene", SCENES)
def test_screen(looks_the_same, scene, size):
    assert looks_the_same(scene, size)


@pytest.mark.parametrize("scene", ["characters", "task", "combat", "interaction", "procedures"])
def test_small_screen(looks_the_same, scene):
    assert looks_the_same(scene, (60, 16))


@sizes
def test_players_screen(snap_compare, new_table, size):
    table = new_table(sample=True)
    table.type(AMBUSH)
    assert snap_compare(ForeSightApp(Watcher(table.saves, None, None)), terminal_size=size)


@pytest.mark.parametrize("size", [(40, 20), (80, 23)], ids=["40x20", "80x23"])
def test_seat(snap_compare, new_table, size):
    table = new_table(sample=True)
    table.type(AMBUSH)
    table.run("whisper ines You know that voice.", "ask ines search -1")
    model = SeatScreen(Player(Seat(table.saves, None, "ines")), opening_theme("")[0])
    assert snap_compare(ForeSightApp(model), terminal_size=size)
