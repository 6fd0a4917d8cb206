"""The Task tab: what its modifiers pane offers, and how a result shows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foresight_tui.rules.foresight.circumstances import circumstances
from foresight_tui.rules.foresight.edition import CURRENT
from foresight_tui.rules.foresight.task import Modifier, spread_of
from foresight_tui.tui.lines import plain
from foresight_tui.tui.panes.hundred import SHADES, bar, cell_of


@pytest.fixture
def amy(table):
    table.run("add Amy pc firearms=17x4 search=12x5")
    table.type("2ll")
    return table


def offered(table):
    return [item.modifier.name for item in table.board.tab.items(table.board.tab.outlook())][1:]


def test_a_shot_is_offered_its_circumstances_and_a_search_others(amy):
    assert offered(amy) == ["range", "moving", "cover", "braced", "bead", "darkness"]
    amy.type("hj")
    assert "darkness" in offered(amy) and "braced" not in offered(amy)


def test_the_rulebooks_example_by_space_alone(amy):
    """Range −2, moving −2, braced +1 and a bead +2, then +1 for the pistol: 17 × 4."""
    before = offered(amy)
    assert "EF 3 = SC 51" in amy.type("j j jj j ")
    assert offered(amy) == before
    assert "● bead" in amy.screen and "○ cover" in amy.screen
    assert "EF 4 = SC 68" in amy.type("h+")


def test_plus_and_minus_adjust_the_one_under_the_cursor(amy):
    assert "SC 17" in amy.type("j-")
    assert "−3" in amy.row("● range")
    assert "SC 51" in amy.type("++")
    assert "SC 68" in amy.type(" ")


def test_those_used_before_follow_and_come_back_at_their_last_value(amy):
    amy.run("task amy search -3range -1fog +2lantern")
    assert offered(amy)[6:] == ["lantern", "fog"]
    # 17 × (4 − 3 − 1 + 2).
    assert "against 34" in amy.type("j \x1b[F k r")


@pytest.mark.parametrize("rules", ["current", "1986"])
def test_every_circumstance_can_be_switched_on(new_table, rules):
    table = new_table(rules)
    table.run("add Amy pc")
    tab = table.board.tab
    for ability in tab.abilities():
        usual = circumstances(table.campaign.edition, ability)
        tab.composer.ability = ability
        tab.composer.modifiers = [Modifier(*each) for each in usual.items()]
        assert usual.items() <= {(m.name, m.value) for m in tab.outlook().task.modifiers}


def test_a_tall_screen_compares_the_party_at_the_same_task(amy):
    amy.run("add Bo pc firearms=10x4")
    amy.board.size = (140, 40)
    amy.type("j ")
    assert "20%" in amy.row("Score 10 × EF 2")


def test_a_result_shows_its_die_on_the_bar_and_what_is_at_stake(amy):
    rows = amy.type("w=20\r").splitlines()
    y = next(y for y, row in enumerate(rows) if "▲" in row)
    assert "▲ 20 → QR3 success · yield 50%" in rows[y]
    assert rows[y - 1][rows[y].index("▲")] in "▒QR3"
    assert "▲" not in amy.type("u")


def test_with_no_stake_a_result_gives_every_column(amy):
    assert "yield 25% · time 200%" in amy.type("=60\r")


@given(st.integers(0, 300), st.integers(1, 100), st.integers(30, 200))
def test_the_bar_under_a_die_has_that_dies_quality(chance, die, width):
    spans, at = bar(chance, CURRENT, width, die), cell_of(die, width)
    roles = [role for text, role in spans for _ in text]
    quality = spread_of(chance, CURRENT).faces[die - 1]
    assert len(roles) == min(width, 100)
    assert roles[at] == f"qr{quality}"
    assert plain([spans])[at] in f"{SHADES[quality]}QR{quality}"
