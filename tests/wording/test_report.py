"""Wording is loaded only when its part of the game is played, which one process would hide."""

import pkgutil
from importlib import import_module

from foresight_tui import wording
from foresight_tui.wording import report


def test_each_event_leads_to_the_module_that_words_it():
    for module in pkgutil.iter_modules(wording.__path__, "foresight_tui.wording."):
        import_module(module.name)
    for event, function in report._WORDING.items():
        if event.__module__.startswith("foresight_tui"):
            assert report.module_for(event) == function.__module__, event
