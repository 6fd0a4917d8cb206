"""The Log tab: a search stays true as the game goes on, and `e` is for the row under the cursor."""

from foresight_tui.storage.format import PAGE


def rows(table):
    return [entry.text for entry in table.board.tab.found]


def test_it_follows_an_amendment_an_undo_and_a_new_roll(table):
    table.type(":add Amy pc\rtamy search =37\r6/search\r")
    assert "37 against 45" in rows(table)[0]
    screen = table.type("e-3\r")
    assert "37 against 18" in rows(table)[0] and "against 45" not in screen
    table.type("u")
    assert "37 against 45" in rows(table)[0]
    assert "2 of 2" in table.type("tamy search =11\r")


def test_nothing_is_lost_or_doubled_when_a_page_is_sealed(table):
    table.type(":note bell 0\r6/bell\r")
    number = 0
    while not table.desk.store.sealed:
        number += 1
        table.board.desk.run(f"note bell {number}")
    assert number >= PAGE
    table.type("j")
    table.board.tab.total()
    while table.board.jobs:
        table.board.work()
    assert rows(table) == [f"bell {n}" for n in range(number, -1, -1)]


def test_an_old_note_is_not_called_a_roll(new_table):
    table = new_table(sample=True)
    first = table.run("log all")["entries"][0]["id"]
    assert "is not a roll" in table.refuses(f"amend entry={first} -1")


def test_e_on_a_note_in_the_last_row_leaves_the_roll_before_it_alone(table):
    table.type(":add Amy pc\rtamy search =37\rmthe porter lies\r6e-1\r")
    assert "is not a roll" in table.board.prompt.error
    assert table.rolls[-1].sc == 9 * 5
