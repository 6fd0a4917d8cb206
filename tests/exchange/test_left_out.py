"""An export says what it could not hold."""

import pytest


def test_a_csv_names_spells_and_gear_that_is_not_as_stocked(new_table, tmp_path):
    gm = new_table("current")
    gm.run("add Amy pc Incantation=14x5 weapon=pistol;knife armour=vest", "weapon amy Pistol dc=12")
    gm.run("spell amy Light mana incantation +2")
    assert "Amy's Pistol and Amy's Light." in gm.run(f"export {tmp_path}/cast.csv")["text"]
    assert "no room" not in gm.run(f"export {tmp_path}/cast.json")["text"]


@pytest.mark.parametrize("rules", ["current", "1986"])
def test_a_stock_weapon_that_has_been_fired_is_not_left_out(new_table, tmp_path, rules):
    gm = new_table(rules)
    gm.run("add Amy pc weapon=pistol armour=vest", "add Bo", "attack amy vs bo =50")
    assert "no room" not in gm.run(f"export {tmp_path}/cast.csv")["text"]
