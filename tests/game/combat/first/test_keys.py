"""The Combat tab, by keys."""

import pytest


def test_odd_names_stay_literal_on_the_combat_tab(new_table):
    table = new_table("1986")
    table.run('fight "Guard [/boss]" vs "李" "O\'Neil"')
    screen = table.type("3")
    assert all(name in screen for name in ("Guard [/boss]", "李", "O'Neil"))


def test_a_warning_shows_with_the_odds_before_the_shot(new_table):
    table = new_table("1986", sample=True)
    screen = table.type("3i12\nwturn turn turn\nas1 10m")
    assert "miss" in screen
    assert "overspending" in screen


@pytest.mark.parametrize("slowly", [False, True])
def test_two_turns_of_the_sample_fight_by_keys(new_table, slowly):
    table = new_table("1986", sample=True)

    def press(keys):
        return table.type(keys, slowly)

    assert "Party QR1" in press("3i12\n")
    press("sshoot the nearest\nwaim s1\n")
    assert "aiming" in table.row("Ines Calder  ")
    # Handguns 22 × (5 + 1 PM + 1 short − 2 cover). DC 7 − 1 leather at QR3 is 2 wounds.
    assert "miss 1%" in press("as1 10m half cover =40 location=5 pain=1")
    assert "40 against 110 → QR3" in press("\n")
    assert "■■····" in table.row(" S1  ")
    assert " 17 " in table.row("Ines Calder  ")
    press("npparry dodge\n")
    assert "holds parry, dodge" in table.row("Teo Marlow  ")
    press("nwdrop\nn")
    # A smuggler stabs at 15 × (4 + 1) for QR4, and the app waits for Teo's own parry.
    assert "Teo Marlow's parry against QR4" in press("ateo dagger close =70\n")
    assert "blocked" in press("=5\n")
    press("nnnn")
    assert "turn 2" in table.screen
    press("n")
    assert table.run("order")["order"][-1] == "S1"
    # Her aim has held, as have the recoil and the cover: 22 × (5 + 1 + 1 − 1 − 2). The head
    # takes 2 + 1.
    assert "40 against 88 → QR3" in press("a=40 location=10\n")
    assert "Incapacitated" in table.row(" S1  ")
    press("n")
    assert "holds" not in table.row("Teo Marlow  ")
    assert "turn 3" in press("nnnnn")
    assert (table["s1"].wounds, table["teo"].wounds) == (5, 0)
