"""Forecasting a fight. Nothing here is committed, so the campaign never changes."""

from copy import copy

from foresight_tui.commands.desk import Desk, Work
from foresight_tui.commands.parsing.sides import AWARENESS_WORDS
from foresight_tui.commands.registry import command
from foresight_tui.commands.words import Words
from foresight_tui.rules.ruleset import Feature
from foresight_tui.wording.reply import Reply
lazy from foresight_tui.commands.parsing.what_if import WhatIf, take_runs
lazy from foresight_tui.game.forecast.forecast import Forecast, exchanges_for
lazy from foresight_tui.wording.forecast import forecast_reply, numbers_reply

RUNS = 10_000
RUNS_FOR_EACH_NUMBER = 2_000
MOST_RUNS = 1_000_000
MOST_NUMBERS = 12
HOPELESS = 0.05


def runs_by_itself(desk: Desk) -> bool:
    """On the Combat tab."""
    return desk.saves.memo.read().get("forecast") != "off"


@command(
    "forecast [NAMES vs NAMES | TEMPLATE] [+NAME] [-NAME] [SIDE AWARENESS] [focused] [range=30m] "
    "[flee=50%] [runs=N] | on | off",
    "Play the fight many times, changing nothing, and give the chances of winning, falling and "
    "dying. For a template, it tries 1, 2, 3 … of them. `off` stops the one in the fight's border.",
    "forecast runs=200",
    "forecast +guard 2 -teo party surprised runs=50",
    "forecast focused range=20m foes flee=50% runs=50",
    "forecast soldier runs=20",
    needs=Feature.QUALITY,
    scope="desk",
    options=("runs", "range", "flee"),
    keywords=("party", "vs", "focused", "spread", "on", "off", *AWARENESS_WORDS),
    found_by="balance simulate deadly",
)
def forecast(desk: Desk, words: Words) -> Work:
    if len(words.left) == 1 and (setting := words.flag("on", "off")):
        desk.saves.memo.update(forecast=setting)
        return Reply(f"The forecast in the fight's border is now {setting}.")
    work = _played(desk, words)
    try:
        while not desk.is_closing:
            yield next(work)
    except StopIteration as end:
        reply: Reply = end.value
        return reply
    return Reply("The forecast was stopped.")


def _played(desk: Desk, words: Words) -> Work:
    desk.store.refresh()
    # Drawn from a copy, so that the game's own dice fall as they would have.
    seed = copy(desk.random).getrandbits(64)
    campaign, runs = desk.campaign, take_runs(words, MOST_RUNS)
    what_if = WhatIf(campaign, words, seed, desk.catalogue)
    if not what_if.template:
        played, runs = Forecast(what_if.campaign, what_if.options, seed), runs or RUNS
        for _ in played.play(runs):
            yield played.runs / runs
        return forecast_reply(played, what_if.notes)
    rows: list[Forecast] = []
    exchanges, runs = exchanges_for(what_if.campaign, what_if.options), runs or RUNS_FOR_EACH_NUMBER
    for number in range(1, MOST_NUMBERS + 1):
        what_if = WhatIf(campaign, words, seed, desk.catalogue, number)
        rows.append(played := Forecast(what_if.campaign, what_if.options, seed, exchanges))
        for _ in played.play(runs):
            yield (number - 1 + played.runs / runs) / MOST_NUMBERS
        if number > 2 and played.wins(played.ours) < HOPELESS:
            break
    return numbers_reply(rows, what_if.template, what_if.notes)
