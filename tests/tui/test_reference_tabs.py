"""What the Procedures, Log and Rules tabs add on a large terminal."""

import pytest


@pytest.fixture
def large(table):
    table.board.size = (140, 40)
    return table


def figures(screen, label):
    """What follows this label in its pane."""
    return screen.rpartition(f"│ {label} ")[2].partition("│")[0].split()


def test_each_pc_has_their_own_chance_at_a_stage(large):
    large.run(
        "add Amy pc Theory=10x5 field:Programming=0", "add Bo pc Theory=6x5 field:Programming=0"
    )
    screen = large.type("5\x07")
    # The link is at +2, and the privileges at −2.
    assert figures(screen, "link") == ["70%", "42%"]
    assert figures(screen, "privileges") == ["30%", "18%"]
    assert "…" not in figures(screen, "To finish")


def test_the_log_counts_each_pcs_results(large):
    large.run("add Amy pc Search=10x5", "add Bo pc", "task 10x5 =50")
    large.run(*(f"task amy search ={die}" for die in (5, 4, 51)))
    screen = large.type("6")
    assert figures(screen, "Everyone else") == ["1", "1", "·", "·", "·", "1", "·", "·"]
    tally = screen.partition("How the dice have run")[2]
    assert figures(tally.partition("Everyone else")[0], "Amy") == [*"32", "2", *"···1·"]


def test_the_contents_follow_the_rules_and_take_a_click(large):
    assert "▸Difficulty" in large.type("7nn")
    large.frame.click("row:1:1")
    assert "Quality Ratings ─" in large.screen.splitlines()[2]
