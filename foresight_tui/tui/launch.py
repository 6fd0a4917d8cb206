"""Starts the GM's app, the players' screen or a seat."""

from foresight_tui.errors import Refusal
from foresight_tui.storage.saves import Saves
lazy from foresight_tui.commands.campaigns import open_store
lazy from foresight_tui.commands.desk import Desk
lazy from foresight_tui.commands.seat import Seat, discreetly
lazy from foresight_tui.tui.app import ForeSightApp
lazy from foresight_tui.tui.board import Board
lazy from foresight_tui.tui.frame import Frame
lazy from foresight_tui.tui.seat.player import Player
lazy from foresight_tui.tui.seat.screen import SeatScreen
lazy from foresight_tui.tui.themes import opening_theme
lazy from foresight_tui.tui.watcher import Watcher
lazy from foresight_tui.tui.welcome import welcome


def play(saves: Saves, campaign: str | None, seed: int | None, theme: str | None) -> int:
    first_start = not saves.last()
    store = open_store(saves, campaign)
    saves.memo.update(campaign=store.folder.name)
    board = Board(Desk(saves, store, seed, asks=True), theme)
    if first_start:
        welcome(board)
    app = ForeSightApp(Frame(board))
    app.run()
    return app.return_code or 0


def watch(saves: Saves, campaign: str | None, theme: str | None) -> int:
    try:
        watcher = Watcher(saves, campaign, theme)
    except Refusal as refusal:
        # The full reason names other campaigns and folders, which are not the players' to know.
        raise Refusal(
            "That campaign cannot be shown. `foresight list` tells its GM why."
        ) from refusal
    app = ForeSightApp(watcher)
    app.run()
    return app.return_code or 0


def seat(saves: Saves, campaign: str | None, who: str, seed: int | None, theme: str | None) -> int:
    place = Seat(saves, campaign, who, seed)
    with discreetly():
        place.seats.sit(place.who)
    app = ForeSightApp(SeatScreen(Player(place), opening_theme(theme or "")[0]))
    app.run()
    return app.return_code or 0
