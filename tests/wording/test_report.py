"""Wording is loaded only when its part of the game is played, which one process would hide."""

import pkgutil
from importlib import import_module

from foresight_tui import wording
from foresight_tui.wording import players, report
from foresight_tui.wording.players import allowed


def test_each_event_leads_to_the_module_that_words_it():
    for module in pkgutil.iter_modules(wording.__path__, "foresight_tui.wording."):
        import_module(module.name)
    for event, function in report._WORDING.items():
        if event.__module__.startswith("foresight_tui"):
            assert report.module_for(event) == function.__module__, event


def test_each_event_leads_to_the_module_that_tells_the_players():
    for module in pkgutil.iter_modules(players.__path__, "foresight_tui.wording.players."):
        import_module(module.name)
    for each in (allowed.tells, allowed.glimpses, allowed.narrates, allowed.introduces):
        assert each.wording
        for event, function in each.wording.items():
            assert report.module_for(event, "wording.players") == function.__module__, event
