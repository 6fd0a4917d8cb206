"""Several lines pasted at once."""

import pytest

from tests.tables import BACKSPACE, ESC, PASTE_END, PASTE_START


@pytest.fixture
def table(new_table):
    return new_table("current")


def pasted(*lines, end="\r\n"):
    return PASTE_START + end.join(lines) + end + PASTE_END


def names(table):
    return [each.name for each in table.campaign.characters.values()]


@pytest.mark.parametrize("opening", ["", ":", "1a"])
@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_they_are_shown_and_run_only_on_enter(table, opening, end):
    screen = table.type(
        opening + pasted("add Amy pc", "", "# foes", "add Bo # hi", "add Cy", end=end)
    )
    assert ("3 lines to run" in screen, "add Cy" in screen, names(table)) == (True, True, [])
    assert "Added Amy" in table.type("\r")
    assert names(table) == ["Amy", "Bo", "Cy"]


def test_they_stop_at_a_refusal_which_can_be_put_right(table):
    screen = table.type(pasted("add Amy pc", "add Bo pcc", "add Cy") + "\r")
    assert (names(table), "Did you mean pc?" in screen) == (["Amy"], True)
    table.type(BACKSPACE + "\r")
    assert (names(table), table["bo"].kind) == (["Amy", "Bo", "Cy"], "pc")


def test_escape_drops_them(table):
    table.type(pasted("add Amy", "add Bo") + ESC)
    assert (names(table), table.board.prompt) == ([], None)


def test_free_text_stays_in_one_piece(table):
    table.type(":note " + pasted("the key", "is lost") + "\r")
    assert table.log[-1].endswith("the key is lost")
