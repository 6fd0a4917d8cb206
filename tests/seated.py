"""A player at a seat, by lines."""

import pytest

from foresight_tui.commands import seat_lines
from foresight_tui.commands.seat import Seat
from foresight_tui.errors import Refusal


class Player:
    def __init__(self, game, who, seed=1):
        self.game = game
        self.seat = Seat(game.saves, game.folder.name, who, seed)

    def run(self, *lines):
        """Returns the last line's JSON object. The GM's screen has shown it by then."""
        for line in lines:
            reply = seat_lines.run(self.seat, line)
        self.game.desk.store.refresh()
        return {"text": reply.text, **reply.data}

    def refuses(self, line):
        before = self.seat.desk.store.path.read_bytes()
        with pytest.raises(Refusal) as refusal:
            seat_lines.run(self.seat, line)
        assert self.seat.desk.store.path.read_bytes() == before
        return str(refusal.value)

    def tries(self, line):
        try:
            return self.run(line)
        except Refusal as refusal:
            return str(refusal)

    @property
    def log(self):
        return [entry["text"] for entry in self.run("log all")["entries"]]
