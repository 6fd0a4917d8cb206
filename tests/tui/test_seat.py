"""A seat's screen, by keys."""

import os
from types import SimpleNamespace

import pytest

from foresight_tui.commands import desk
from foresight_tui.commands.seat import Seat
from foresight_tui.tui import router
from foresight_tui.tui.seat.player import Player
from foresight_tui.tui.seat.screen import SeatScreen
from foresight_tui.tui.themes import opening_theme
from tests.displays import Display
from tests.tables import DOWN, UP, keys_of

PHONE = (40, 20)


class Seated:
    def __init__(self, table, who, size=PHONE):
        self.player = Player(Seat(table.saves, "game", who, 1))
        self.model, self.size, self.rings = SeatScreen(self.player, opening_theme("")[0]), size, 0

    def type(self, keys=""):
        self.model.poll()
        for event in keys_of(keys):
            self.model.press(event.character if event.is_printable else event.key)
        self.rings += self.model.take_bell()
        return Display.of(self.model, self.size).text


@pytest.fixture
def gm(new_table):
    return new_table(sample=True)


@pytest.fixture
def ines(gm):
    return Seated(gm, "ines")


def rolls(gm):
    gm.desk.store.refresh()
    return [(roll.task.ability, roll.die) for roll in gm.rolls]


def test_an_asked_roll_rings_once_and_enter_rolls_it(gm, ines):
    gm.run("ask ines search -1")
    # Search 16 at EF 5 - 1.
    assert "Roll: Search" in ines.type() and "SC 64" in ines.type()
    gm.run("note Still waiting.")
    assert "Roll: Search" not in ines.type("\r")
    assert (ines.rings, [ability for ability, _ in rolls(gm)]) == (1, ["Search"])


@pytest.mark.parametrize("keys", ["=37\r", "37\r"])
def test_a_real_die_is_typed(gm, ines, keys):
    gm.run("ask ines search")
    assert "37 against" in ines.type(keys)
    assert rolls(gm) == [("Search", 37)]


def test_a_die_that_comes_too_late_rolls_nothing(gm, ines):
    gm.run("ask ines search", "answer =5")
    assert "Nothing is asked" in ines.type("=37\r")
    assert rolls(gm) == [("Search", 5)]


def test_the_sheet_has_live_odds_and_rolls_the_ability_under_the_cursor(gm, ines):
    def chance():
        return next(row for row in ines.type().splitlines() if " EN " in row).split()[-2].strip("│")

    ines.type(f"\t{DOWN}")
    assert chance() == "45%"  # 9 at EF 5
    gm.run("set ines wounds=1")
    assert chance() == "36%"
    ines.type("=20\r")
    assert rolls(gm) == [("EN", 20)]


def test_their_turn_rings_and_they_attack_with_completion(gm, ines):
    gm.run("init ines =50 teo =1 noor =99 wren =99", "reveal s3")
    ines.type()
    assert ines.rings == 0
    while gm.run("order")["turn"] != "Ines Calder":
        gm.run("next")
    assert "Your turn" in ines.type() and ines.rings == 1
    assert "SC" in ines.type("as1 pi\t")
    assert "Pistol at S1" in ines.type(" =100\r")


def test_the_story_scrolls_back_through_sealed_pages(gm, ines):
    gm.run(*(f"tell Line {n}." for n in range(800)))
    assert "Line 799." in ines.type()
    assert "Line 799." not in ines.type(UP)
    assert "Saltmarket" in ines.type("\x1b[H")
    gm.run("note A secret must not move the screen.")
    assert "Saltmarket" in ines.type()


def test_a_seat_whose_character_is_gone_says_so_and_comes_back(gm, ines):
    gm.run("remove ines")
    assert "character is no" in ines.type("\t\rtsearch\r\x07")
    gm.run("undo")
    assert "Ines Calder" in ines.type()


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    for module in (desk, router):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: now[0]))
    return now


@pytest.mark.parametrize("polled", [False, True])
@pytest.mark.parametrize("keys", ["u", "e-2\r"])
def test_the_gms_key_does_not_land_on_a_roll_that_has_just_come(gm, ines, clock, keys, polled):
    gm.type("t17x4 =30\r")
    ines.type("tsearch =40\r")
    if polled:
        gm.board.poll()
    clock[0] += 0.5
    assert "A player has just acted" in gm.type(keys)
    assert [(roll.die, roll.sc) for roll in gm.rolls] == [(30, 17 * 4), (40, 16 * 5)]


def test_nor_on_one_that_came_while_the_amendment_was_being_typed(gm, ines, clock):
    gm.type("t17x4 =30\re-")
    clock[0] += 5
    ines.type("tsearch =40\r")
    gm.board.poll()
    clock[0] += 5
    assert "A player has just acted" in gm.type("2\r")


def test_once_it_has_been_seen_the_key_is_meant(gm, ines, clock):
    ines.type("tsearch =40\r")
    gm.board.poll()
    assert "die typed at Ines" in gm.screen
    clock[0] += 2
    gm.type("u")
    assert gm.rolls == []


@pytest.mark.parametrize("keys", ["\r", "=50\r"])
def test_the_gms_answer_does_not_go_on_to_the_next_players_roll(gm, ines, clock, keys):
    gm.run("damage ines teo dc=9 qr=3")
    ines.type("=40\r")
    assert "A player has just acted" in gm.type(keys)
    assert [roll.die for roll in gm.rolls] == [40]


def test_the_gm_sees_who_is_seated_and_who_is_awaited(gm, ines):
    held = ines.player.seat.seats.sit(gm["ines"].id)
    gm.run("ask ines teo search")
    gm.board.poll()
    assert "● Ines: Search ○ Teo: Search" in gm.screen
    os.close(held)
    assert gm.run("seats")["seated"] == []


def test_the_newest_line_shows_however_long_the_story_and_the_line(gm, ines):
    gm.run(*(f"tell {n}" for n in range(120)))
    for n in range(4):
        ines.type()
        gm.run(f"tell {'A line long enough to need several rows on a phone. ' * 2} Last{n}")
        assert f"Last{n}" in ines.type()


def test_on_a_phone_the_sheet_has_the_whole_width(ines):
    assert any(row.startswith("╭─ Sheet") and row[39] == "╮" for row in ines.type("\t").split("\n"))


def test_redrawing_is_no_key_to_a_seat(ines):
    assert ines.type(":help\r") == ines.type("\x0c")


def test_a_die_half_typed_does_not_go_to_a_roll_that_cuts_in(gm, ines):
    gm.run("ask ines stealth")
    ines.type("=2")
    gm.run("damage ines dc=8 qr=3 location=5")
    assert "Pain roll now comes first" in ines.type("5\r")
    assert rolls(gm) == []
    ines.type("\r")
    assert [die for _, die in rolls(gm)] == [25]


def test_a_long_reply_scrolls_both_ways(ines):
    top = ines.type("?")
    assert ines.type(DOWN * 3) != top
    assert ines.type(UP * 3) == top


def test_paging_back_passes_over_no_line(gm, ines):
    gm.run(*(f"tell Bell {n}. It rings out over the water and the roofs." for n in range(25)))
    seen = "".join(ines.type(key) for key in ["", *["\x1b[5~"] * 8])
    assert all(f"Bell {n}." in seen for n in range(25))
