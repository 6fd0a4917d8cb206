"""What a game handler is given: the campaign to read, a way to act on it, and the reply."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.editions import game_on
from foresight_tui.game.game import Action
from foresight_tui.rules.procedures.catalogue import Catalogue
from foresight_tui.wording.report import Report


class Play:
    def __init__(
        self,
        campaign: Campaign,
        random: Random,
        catalogue: Callable[[], Catalogue],
        selected: int = 0,
        asks: bool = False,
    ) -> None:
        self.game = game_on(campaign, random)
        self.game.asks = asks
        self.campaign: Campaign = self.game  # as it stands after each action
        self.report = Report(self.game)
        self.reply = self.report.reply
        self.catalogue = catalogue
        self.selected = selected or campaign.scene.last_roller
        # From the line, for the action that rolls.
        self.typed: dict[str, Sequence[int]] = {}
        self.purpose = ""
        self.picked: int | None = None  # which throw or victim an amendment is about

    @property
    def data(self) -> dict[str, Any]:
        return self.reply.data

    def say(self, *lines: str) -> None:
        self.report.say(*lines)

    def type_die(self, face: int | None, name: str = "main") -> None:
        if face is not None:
            self.typed[name] = [face]

    def with_typed[A: Action](self, action: A) -> A:
        typed, purpose, self.typed, self.purpose = self.typed, self.purpose, {}, ""
        return replace(action, dice=action.dice.retyped(typed), purpose=purpose or action.purpose)

    def do(self, action: Action) -> None:
        self.game.do(self.with_typed(action) if action.rolls else action)

    def bring(self, action: Action) -> list[Character]:
        """Do it, and return the characters that it made."""
        self.do(action)
        made = self.game.replaced.get(Character, {})
        return [self.campaign.characters[id_] for id_, old in made.items() if old is None]
