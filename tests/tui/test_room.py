"""A bigger terminal shows more, and never just more blank space."""

import pytest

from foresight_tui.tui.tabs.lineup import NUMBERS
from foresight_tui.tui.widgets.boxes import Box
from tests.displays import Display
from tests.tui.scenes import HACK, MID_FIGHT

SIZE = (140, 40)
MID_GAME = f"4r=20\rc=30\rr=20\r{HACK}{MID_FIGHT}"


def blank_share(table):
    """Of the tab and its side column: the panes' rows with nothing on them, and any gaps."""
    rows = table.screen.splitlines()
    shown = Display.of(table.frame, SIZE).app.screen.query(Box)
    boxes = [box.region for box in shown if box.region]
    top, bottom = min(box.y for box in boxes), max(box.bottom for box in boxes)
    whole = SIZE[0] * (bottom - top)
    empty = sum(
        box.width
        for box in boxes
        for y in range(box.y + 1, box.bottom - 1)
        if not rows[y][box.x + 1 : box.right - 2].strip()
    )
    return (empty + whole - sum(box.area for box in boxes)) / whole


def test_no_tab_of_the_sample_is_more_than_a_third_blank_in_mid_game(new_table):
    table = new_table(sample=True)
    table.board.size = SIZE
    table.type(MID_GAME)
    shares = {}
    for tab in table.board.tabs.values():
        table.type(f"{NUMBERS[tab.name]}\x07")
        shares[tab.name] = round(blank_share(table), 2)
    assert max(shares.values()) <= 1 / 3, shares


def test_an_empty_tab_counts_as_blank(table):
    table.board.size = SIZE
    table.type("3\x07")
    assert blank_share(table) > 0.7


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        ("1986", f"4r=20\rc=30\r{HACK}3i20\r"),
        (
            "decisive",
            "tines agility/ranged\r3i:attack ines agility/ranged vs s1 agility/melee\r"
            "n:attack teo strength/melee vs s2 strength/melee\r",
        ),
    ],
    ids=["1986", "decisive"],
)
def test_sheets_meetings_and_references_fill_the_screen_in_other_rule_sets(new_table, rules, keys):
    table = new_table(rules, sample=True)
    table.board.size = SIZE
    table.type(keys)
    assert not table.board.prompt
    for name in {"characters", "interaction", "procedures", "log", "rules"} & {*table.board.tabs}:
        table.type(f"\x07{NUMBERS[name]}")
        assert blank_share(table) <= 1 / 3, name
