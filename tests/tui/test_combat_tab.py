"""The Combat tab: the card, the likely target, the fallen and several results at once."""

import pytest

from tests.tables import ESC

SET_UP = (
    'add Amy pc firearms=17x5 melee=10x5 athletics=12x5 weapon=pistol armour=vest notes="Limps."',
    "add Thug template firearms=12x5 weapon=knife",
    "fight amy vs thug 8",
)


@pytest.fixture
def fight(table):
    table.run(*SET_UP)
    table.type("3=1\r/amy\r")
    return table


def test_at_80x23_the_table_and_a_two_line_card_both_show(fight):
    rows = fight.screen.splitlines()
    at = next(y for y, row in enumerate(rows) if row.startswith("╭─ Amy"))
    assert all(f"T{n} " in "\n".join(rows[:at]) for n in range(1, 9))
    # 17 × 5 to shoot, and a first reaction is at −2: 12 × 3 to dodge and 10 × 3 to parry.
    assert "Pistol 85% DC 8I" in rows[at + 1]
    assert all(part in rows[at + 2] for part in ("Vest", "dodge 36%", "parry 30%", "Limps."))
    assert "miss 15%" in rows[at + 3]


def test_a_wide_screen_shows_the_whole_card_and_the_last_target(fight):
    fight.board.size = (140, 40)
    assert "likely target" in fight.screen
    screen = fight.type(":attack amy t5 =99\r/amy\r")
    assert "T5, last target" in screen
    assert all(part in screen for part in ("17×5", "4 beats", "Limps.", "Knife DC 4M"))
    assert "15%" in fight.row("│ miss")


def test_the_card_has_rounds_left_counters_and_effects(fight):
    fight.run("count amy pistol 12", "count amy money 300", "effect amy drugged 10m -1")
    screen = fight.type(":attack amy t5 =99\r/amy\r")
    assert "Pistol 68% DC 8I  11 left" in screen and "money 300" in screen.lower()
    assert "drugged −1 (10m left)" in fight.row("Amy  ").lower()
    fight.board.size = (140, 40)
    assert all(
        part in fight.screen.lower() for part in ("11 left", "money 300", "drugged −1 (10m left)")
    )


def test_a_fallen_target_gives_way_to_a_foe_who_is_after_them(fight):
    fight.board.size = (140, 40)
    fight.run("attack amy t5 =99", "attack t7 amy =99", "damage t5 wounds=9")
    assert "T7, likely target" in fight.type("/amy\r")


def test_the_fallen_fold_into_one_row_until_the_cursor_reaches_them(fight):
    fight.run("damage t2 t3 wounds=9", "leave t4 fled")
    table = fight.type("/amy\r").split("╰")[0]
    assert "2 down" in table and "1 fled" in table and "Dead" not in table
    table = fight.type("\x1b[F").split("╰")[0]
    assert table.count("Dead") == 2 and "2 down" not in table


def test_a_fallen_pc_keeps_a_row(fight):
    fight.run("damage amy wounds=9", "next")
    assert "Dead" in fight.row("Amy  ")


@pytest.mark.parametrize("size", [(80, 23), (140, 40)])
def test_several_results_show_with_the_table_and_never_in_its_place(fight, size):
    fight.board.size = size
    screen = fight.type(":damage t1 t2 t3 t4 t5 dc=5 qr=4\r")
    assert fight.board.pager is None
    assert "What happened" in screen and "T1 is hit" in screen and "Init" in screen
    assert "T5 is hit" in fight.type("\x1b[6~" * 3)
    assert "What happened" not in fight.type(ESC)
    assert "What happened" not in fight.type(":damage t1 t2 t3 t4 t5 dc=5 qr=4\ru")
