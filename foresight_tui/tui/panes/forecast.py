"""The forecast in the fight's border, which is worked out between keys."""

import time
from collections.abc import Iterator

from msgspec.structs import replace

from foresight_tui.campaign.chases import tracks_in_play
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.combat.forecast import RUNS, runs_by_itself
from foresight_tui.commands.desk import Desk
from foresight_tui.rules.ruleset import Feature
lazy from foresight_tui.game.forecast import forecast as forecasts
lazy from foresight_tui.game.forecast.exchanges import Exchanges
lazy from foresight_tui.wording.forecast import brief

SLICE_SECONDS = 0.0008
MOST_KEPT = 20_000  # about 10 MB
# The border changes only at these numbers of fights, so little is sent.
SHOWN_AT = (20, 200, 1000, RUNS)
MOST_FIGHTERS_PLAYED = 12 * RUNS  # over all its fights, so a crowd gets fewer
MOST_STEPS = 200_000  # some 20 seconds, after which a rough figure has to do


def _state_of(campaign: Campaign) -> list[object]:
    """A table that has not changed is the same object, so these compare at once."""
    return [table for kind, table in campaign.tables.items() if kind is not Entry]


class RunningForecast:
    """It has dice of its own, so the same fight always shows the same figures."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._state: list[object] = []
        self._note = ""
        self._work: Iterator[None] | None = None
        self._is_on: bool | None = None
        self._counted: tuple[object, Exchanges] | None = None  # with what it holds for

    @property
    def note(self) -> str:
        return self._note if self._state == _state_of(self._desk.campaign) else ""

    def recheck_setting(self) -> None:
        self._is_on = None

    def work(self) -> bool:
        """Returns whether there was any."""
        campaign, shown = self._desk.campaign, self._note
        if self._is_on is None:
            self._is_on = runs_by_itself(self._desk)
        if not (self._is_on and campaign.fight and campaign.offers(Feature.QUALITY)):
            self._state, self._note, self._work, self._counted = [], "", None, None
            return bool(shown)
        if self._state != (state := _state_of(campaign)):
            self._state, self._note, self._work = state, "", self._refine(campaign)
        # It is put back only if it goes on, so that a fault in it comes once.
        work, self._work = self._work, None
        deadline = time.perf_counter() + SLICE_SECONDS
        for _ in work or ():
            if time.perf_counter() > deadline:
                self._work = work
                break
        return work is not None

    def _refine(self, campaign: Campaign) -> Iterator[None]:
        yield
        if len(forecasts.sides_in(campaign)) < 2 or tracks_in_play(campaign, "chase"):
            return
        options = forecasts.Options(forecasts.usual_range(campaign))
        setting = replace(campaign.scene, last_roller=0), options.range
        if not self._counted or self._counted[0] != setting:
            if self._counted:
                yield from self._counted[1].forget()
            self._counted = setting, forecasts.exchanges_for(campaign, options, MOST_KEPT)
        forecast = forecasts.Forecast(campaign, options, 0, self._counted[1])
        most = MOST_FIGHTERS_PLAYED // len(forecast.fight.order)
        stops = [runs for runs in SHOWN_AT if runs <= most]
        steps = iter(range(MOST_STEPS))
        for runs in stops:
            for _ in zip(forecast.play(runs), steps, strict=False):
                yield
            if forecast.runs >= SHOWN_AT[0]:
                self._note = brief(forecast, rough=forecast.runs < stops[-1])
