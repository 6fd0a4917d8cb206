"""A chase by keys, from its start to the first aid after the fight that ends it."""

import pytest

from foresight_tui.wording.players_view import players_view
from tests.tables import modifiers


@pytest.fixture
def table(table):
    table.run("house reroll-initiative=off", "add Doc pc Repair=12 field:Medicine=0")
    table.run(
        "add Amy pc Cars=12 Firearms=14 weapon=pistol", "add Rook Cars=8 Melee=12 weapon=knife"
    )
    return table


def test_a_chase_ends_in_a_fight_and_first_aid_follows(table):
    table.type("3<amy doc in van vs rook in coupe\r=1 99\r:place rook after amy\r")
    assert "caught ·─·─·─[3]─·─·─· escaped" in table.row("Amy and Doc → Rook")
    assert "drives V1" in table.screen
    start = table.campaign.scene.clock

    # SC 60 against SC 40: see the odds test of the game's chases for the sum.
    assert "Amy gains 43.86%   holds 32.28%   loses 23.86%" in table.type("/amy\r>")
    assert "[2]" in table.type("=30 vs =40\r")

    # Rook doubles back, and Amy's player throws her own die.
    assert "Amy's Cars against QR3" in table.type("/rook\r>double back =20\r")
    assert "[3]" in table.type("=60\r")
    assert "[1]" in table.type(":range 1\r")
    while table.campaign.fight.round == 1:
        table.type("n")
    assert table.campaign.scene.clock == start + 30
    assert "CAUGHT" in table.type("/amy\r>flat out =6 vs =41\r")
    assert players_view(table.campaign).tracks[0].text == "Range 0, caught"

    # A QR1 at DC 4 is 2 wounds, and Amy's player answers the pain roll.
    table.type("/rook\raamy knife dc=4 undefended =1\r=1\r")
    assert table["amy"].wounds == 2
    table.type("/doc\rWdoc =1 vs rook =99\r")
    assert "held −1" in table.screen
    assert modifiers(table.run("odds rook melee")) == {"held": -1}
    while table.campaign.fight.round == 2:
        table.type("n")
    assert table.campaign.scene.clock == start + 34
    table.type("/rook\rxsurrendered\rE\r")
    assert table.campaign.fight is None

    table.type("1/amy\rH=1\r")
    assert table["amy"].wounds == 1
    assert "stable" in table.run("show amy")["conditions"]


@pytest.mark.parametrize("size", [(40, 12), (80, 23), (140, 40)])
def test_many_tracks_leave_room_for_the_order(table, size):
    table.board.size = size
    table.run("chase thug 9 on bike 9 vs guard 9")
    table.run(*(f"control t{n} vs g{n} 1" for n in range(1, 10)))
    screen = table.type("3")
    assert "more" in screen and "▶" in screen


def test_the_players_track_ignores_secret_moves(table):
    table.run("chase amy vs rook", "answer")
    before = players_view(table.campaign)
    table.run("range 5 secret", "grapple rook =1 vs amy =99 secret")
    assert players_view(table.campaign) == before
    assert "players: 3" in table.type("3")
