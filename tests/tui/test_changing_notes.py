"""The Notes tab while its files change: Enter never plays what the GM did not pick."""

import time

import pytest

from tests.adventure.conftest import Vault


@pytest.fixture
def table(new_table):
    return new_table(sample=True)


@pytest.fixture
def vault(tmp_path, table):
    return Vault(tmp_path / "vault", table)


def later(table):
    for _ in range(2):
        table.board.poll()
        table.type("")
    return table.screen


def test_no_other_page_takes_the_place_of_one_that_has_gone(table, vault):
    vault.write("Answers", "> The killer is Quill.")
    path = vault.write("Store", "> The door is locked.")
    table.type(":page store\r")
    path.rename(path.with_name("Bonded.md"))
    assert "“Store” is no longer among the notes" in later(table)
    table.type("\r")
    assert "no longer" in table.refuses("play 1")
    assert "killer" not in table.run("recap players")["text"]
    assert "The door is locked" in table.type("hj\r")


def test_a_page_that_an_editor_saves_by_replacing_it_comes_back(table, vault):
    vault.write("Answers", "Nothing.")
    path = vault.write("Store", "> The door is locked.")
    table.type(":page store\r")
    path.unlink()
    later(table)
    vault.write("Store", "> The door is open.")
    assert "The door is open" in later(table)


def test_an_open_search_follows_the_pages(table, vault):
    vault.write("Pier", "The porter lies.")
    zed = vault.write("Zed", "Nobody.")
    assert "1 found" in table.type("8/porter\r")
    vault.write("Zed", "Another porter waits.")
    assert "porter waits" in later(table)
    zed.unlink()
    assert "porter waits" not in later(table)


def test_a_hit_on_a_page_that_has_just_changed_is_found_again(table, vault):
    vault.write("Pier", "> Rain.\n\nThe porter lies. `roll 2d6`")
    table.type("8/porter\r")
    vault.write("Pier", "> Rain.\n\n> The killer is Quill.\n\nThe porter lies. `roll 2d6`")
    assert "just changed" in table.type("\r")
    table.type("\r")
    assert table.board.tabs["notes"].browsing.reading.at.block == 2


def test_a_number_that_the_page_has_changed_under_is_not_played(table, vault):
    vault.write("Pier", "`task ines search`")
    table.type("8p=37")
    time.sleep(0.02)  # a file's clock ticks coarsely
    vault.write("Pier", "`task teo stealth`\n\n`task ines search`")
    before = table.log
    assert "has changed since" in table.type("\r")
    assert table.log == before


def test_what_takes_the_place_of_the_cursors_line_is_played_only_when_asked_again(table, vault):
    vault.write("Pier", "> Rain.")
    table.type("8")
    vault.write("Pier", "> The killer is Quill.\n\n> Heavy rain.")
    later(table)
    before = table.log
    assert "has changed" in table.type("\r")
    assert table.log == before
    table.type("\r")
    assert table.log[-1] == "The killer is Quill."
