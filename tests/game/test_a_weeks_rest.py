"""Time alone lifts no exhaustion, and the clock says which line does."""

import re

import pytest


@pytest.mark.parametrize(
    ("rules", "tired"), [("current", "fatigue=3 mana=2"), ("1986", "fatigue=1")]
)
def test_the_line_that_the_clock_offers_leaves_nobody_tired(new_table, rules, tired):
    gm = new_table(rules)
    gm.run("add Amy pc", f"set amy {tired}")
    gm.run(re.search("Still tired.*`(.*)`: Amy", gm.run("clock +7d")["text"])[1])
    assert "Still tired" not in gm.run("clock +1d")["text"]


def test_resting_fully_takes_as_long_as_resting_level_by_level(new_table):
    at_once, by_levels = new_table(), new_table()
    for gm in (at_once, by_levels):
        gm.run("add Amy pc fatigue=4")
    at_once.run("rest amy fully", "spend")
    by_levels.run(*["rest amy", "spend"] * 4)
    assert at_once.run("clock")["clock"] == by_levels.run("clock")["clock"]
    assert at_once["amy"].tracks == {}


def test_it_leaves_the_collapsed_and_the_gms_own_tracks(new_table):
    gm = new_table()
    gm.run("add Amy pc fatigue=5 track:Curse=2", "rest amy fully")
    assert gm["amy"].tracks == {"Fatigue": 5, "Curse": 2}
