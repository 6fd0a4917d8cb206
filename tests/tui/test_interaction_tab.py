"""Who the NPC is, and what has passed."""

import pytest


@pytest.fixture
def meeting(table):
    table.run(
        "add Amy pc Charm=16x5 Confidence=16x5",
        "add Bo pc",
        'add Porter about="Night porter" notes="Sells keys"',
    )
    return table


@pytest.mark.parametrize("size", [(80, 23), (140, 40)])
def test_the_description_and_notes_are_on_show(meeting, size):
    meeting.board.size = size
    screen = meeting.type("4")
    assert "Night porter" in screen and "Sells keys" in screen


def test_the_two_chances_say_what_they_are(meeting):
    meeting.run("meet porter amy =5")
    screen = meeting.type("4")
    assert "favour, before rolls" in screen and "Chance of a favour from here" in screen


@pytest.mark.parametrize(("size", "keys"), [((80, 23), "4\r"), ((140, 40), "4")])
def test_the_history_has_each_pc(meeting, size, keys):
    # A neutral NPC gives +2 for a QR1, and H for a QR10.
    meeting.run("add Cy pc", "meet porter amy =5", "meet porter bo =00")
    meeting.board.size = size
    screen = meeting.type(keys)
    assert "Amy" in meeting.row("QR1 → +2") and "Bo" in meeting.row("QR10 → H")
    assert "Not yet met: Cy" in screen


def test_a_machine_is_not_offered(meeting):
    meeting.run("add Forklift machine")
    meeting.type("4")
    assert [row.name for row in meeting.board.tab.npcs()] == ["porter"]
