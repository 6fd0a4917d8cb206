"""The Notes tab, by its keys."""

import os
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from foresight_tui import commands
from foresight_tui.adventure.page import Page
from foresight_tui.campaign.roster import Roster
from foresight_tui.rules.ruleset import RULE_SETS
from foresight_tui.tui.editor import editor_command
from foresight_tui.tui.tabs.notes.layout import Layout
from tests.adventure.conftest import Vault
from tests.tables import DOWN, LEFT, RIGHT, UP

ENTER, END, HOME, PAGE_DOWN, CANCEL = "\r", "\x1b[F", "\x1b[H", "\x1b[6~", "\x07"


@pytest.fixture
def table(new_table):
    return new_table(sample=True)


@pytest.fixture
def vault(tmp_path, table):
    return Vault(tmp_path / "vault", table)


def reading(table):
    return table.board.tabs["notes"].browsing.reading


def after_a_poll(table):
    table.board.poll()
    return table.type("")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_sample_adventure_is_played_with_enter_and_the_cursor_keys(new_table, rules):
    table = new_table(rules, sample=True)
    table.type("8")
    playables = reading(table).page.whole().playables
    for playable in playables:
        for _ in range(3):
            if reading(table).target is not playable:
                table.type(DOWN)
        assert reading(table).target is playable
        table.type(ENTER)
        assert table.board.message[1] != "bad", table.board.message
        if table.board.pager:
            table.type(ENTER)
        if playable.kind == "block":
            assert table.board.tab.name == "combat"
            table.type("8")
    assert "4 of 4 clues found" in table.screen
    assert set(reading(table).marks()) == set(playables)
    told = table.run("recap players")["text"]
    assert all(each.text[:20] in told for each in playables if each.kind == "quote")
    assert not any(each.text in told for each in playables if each.kind == "clue")
    table.type("u" * len(playables))
    assert reading(table).marks() == {} and "0 of 4 clues found" in table.screen


def test_a_line_shows_its_odds_and_takes_a_die(vault, table):
    vault.write("Page", "Try `task 17x4 -1 for the lock`.")
    assert "SC 51" in table.type("8")
    assert "SC 34" in table.type("p-1")
    table.type("=30\r")
    assert (table.rolls[-1].die, table.rolls[-1].success) == (30, True)
    assert "✓ task 17x4" in table.screen and table.board.tab.name == "notes"


def test_what_cannot_be_played_says_why_before_enter(vault, table):
    vault.write("Page", "`task zed search`\n\n```foresight\nexport all.csv\n```")
    assert "cannot be played" in table.type("8")
    assert "can only play the game" in table.type(DOWN)
    table.type(ENTER)
    assert not os.path.exists("all.csv") and table.board.message[1] == "bad"


def test_no_words_are_passed_unseen(vault, table):
    words = [f"word{n}x" for n in range(600)]
    vault.write("Page", f"`roll 2d6`\n\n{' '.join(words[:400])}\n\n" + "\n\n".join(words[400:]))
    screens = [table.type("8"), *(table.type(DOWN) for _ in range(90))]
    assert set(words) <= set(" ".join(screens).replace("▸", " ").replace("x", "x ").split())
    assert "roll 2d6" in table.type(UP * 90)
    assert "word599x" in table.type(END) and "roll 2d6" in table.type(HOME)


def test_links_back_and_forward(vault, table):
    vault.write("A", "To [[B#Cellar]] or [[Nowhere]].")
    vault.write("B", "Top.\n\n" * 40 + "## Cellar\n\nDamp.")
    assert "Damp." in table.type(f"8{RIGHT}{ENTER}")
    assert "or Nowhere" in table.type("<")
    assert "Damp." in table.type(">")
    assert "no page “Nowhere”" in table.type(f"<{RIGHT}{ENTER}")


def test_a_name_opens_a_sheet_which_shows_their_page(vault, table):
    vault.write("A", "Ask Noor Haddad about [[Quill|him]].")
    vault.write("cast/Quill", "Hums when lying.")
    table.type(f"8{RIGHT}{ENTER}")
    assert table.board.tab.subject() == table["noor"] and "Hums" not in table.screen
    assert "Hums when lying." in table.type(f"8{RIGHT}{ENTER}")
    assert table.board.tab.name == "characters"
    assert "Hums when lying." in table.type("4")
    vault.write("cast/Quill", "Blinks when lying.")
    assert table.board.poll() and not table.board.poll() and "Blinks" in table.screen
    table.type("N")
    assert (table.board.tab.name, reading(table).name) == ("notes", "cast/Quill")


def test_a_click_follows_a_link_but_only_points_at_what_can_be_played(vault, table):
    vault.write("A", "`roll 1d4` or `roll 1d6` or [[B]]")
    vault.write("B", "Damp.")
    before = table.type("8"), table.state
    table.frame.click("row:0:2")
    assert reading(table).target.text == "roll 1d6" and table.state == before[1]
    table.frame.click("row:0:3")
    assert "Damp." in table.screen


def test_the_outline_opens_headings_and_pages(table):
    assert "▸» Read aloud" in table.type(f"8{LEFT}{DOWN}{DOWN}{ENTER}")
    assert "winds his watch" in table.type(f"{LEFT}{END}{RIGHT}")


def test_search_goes_to_a_line_and_back_to_its_hits(table):
    assert "1 found" in table.type("8/DAUGHTER")
    assert "winds his watch" in table.type(ENTER * 2)
    assert "1 found" in table.type(LEFT)
    assert "Outline" in table.type(CANCEL)


def test_search_sees_a_page_changed_since_it_was_indexed(vault, table):
    vault.write("A", "One.")
    vault.write("B", "Two.")
    table.type("8")
    vault.write("B", "Three.")
    assert "1 found" in table.type("/three\r") and "Nothing matches" in table.type("/two\r")


def test_the_place_is_kept_across_restarts(table):
    before = table.type(f"8gquill\r{DOWN}").splitlines()[:18]
    table.restart()
    commands.playables._notebook.cache_clear()
    assert table.type("").splitlines()[13:18] == before[13:]
    assert "Low Water ━" in table.type("<")


def test_changes_on_disk_show_and_the_cursor_stays_on_its_line(vault, table):
    vault.write("Page", "`roll 1d4`\n\n`roll 1d6`\n")
    table.type(f"8{DOWN}")
    vault.write("Page", "New words.\n\n`roll 1d8`\n\n`roll 1d4`\n\n`roll 1d6`\n")
    assert "New words." in after_a_poll(table) and reading(table).target.text == "roll 1d6"
    vault.write("more/Second", "Other words.")
    assert "Second" in after_a_poll(table)
    (vault.folder / "Page.md").unlink()
    assert "no longer among the notes" in after_a_poll(table)


def test_enter_plays_what_is_on_the_screen(vault, table):
    vault.write("Page", "> Seen.")
    table.type("8")
    vault.write("Page", "> Unseen.\n\n> Seen.")
    table.type(ENTER)
    assert table.log[-1] == "Seen."


def test_a_wide_screen_shows_the_open_section_on_other_tabs(table):
    table.board.size = (140, 40)
    screen = table.type(f"8{LEFT}{DOWN}{ENTER}6")
    assert "Notes · The harbour office" in screen and "One lamp is lit" in screen
    assert "Rain ticks" not in screen


def test_a_burst_of_keys_does_what_slow_ones_do(new_table):
    keys = f"8{DOWN * 6}{ENTER}{PAGE_DOWN}{UP}{RIGHT}{LEFT}{DOWN}{ENTER}{ENTER}/quill\r{DOWN * 5}\r"
    burst, slow = new_table(sample=True), new_table(sample=True)
    burst.type(keys)
    slow.type(keys, slowly=True)
    assert burst.state == slow.state and reading(burst).at == reading(slow).at


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """It adds to the file the line that it was sent to."""
    script = tmp_path / "editor.py"
    script.write_text("import sys; open(sys.argv[2], 'a').write(f'Sent to {sys.argv[1]}.')")
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", f"'{sys.executable}' '{script}'")


def test_the_editor_opens_at_the_cursor(vault, table, editor):
    vault.write("Page", "`roll 1d4`\n\n`roll 1d6`\n\n")
    assert "Sent to +3." in table.type(f"8{DOWN}E")


def test_a_new_page_is_made_only_inside_the_folder_and_replaces_none(vault, table, editor):
    assert "Sent to +2." in table.type("8acast/Zed\r")
    table.type("acast/zed\r")
    assert (vault.folder / "cast/Zed.md").read_text() == "# Zed\n\nSent to +2.Sent to +1."
    for name in ("../Out", "/tmp/Out", ".hidden"):
        assert "cannot name a page" in table.type(f"a{name}\r")
        table.type(CANCEL)
    assert table.run("pages")["pages"] == ["cast/Zed"]


def test_an_editor_that_is_missing_is_named(table, monkeypatch):
    monkeypatch.setenv("VISUAL", "no-such-editor --wait")
    assert "no editor “no-such-editor --wait”" in table.type("8E")


def test_some_editors_take_the_line_after_a_colon(tmp_path, monkeypatch):
    (code := tmp_path / "code").touch(0o755)
    monkeypatch.setenv("VISUAL", f"{code} --wait")
    assert editor_command("/n/a.md", 7) == [str(code), "--wait", "-g", "/n/a.md:7"]


PARTS = [
    *"ab 李é\n\n#>-*`|",
    "word ",
    "- [ ] ",
    "`roll 2d6`",
    "[[a|b c]]",
    "\n| d6 | x |\n|-|-:|\n",
]


@given(st.lists(st.sampled_from(PARTS), max_size=60), st.integers(30, 60))
def test_rows_fit_and_lose_no_letter(parts, width):
    page = Page("Page", "".join(parts), lambda line: line).whole()
    for index, block in enumerate(page.blocks):
        rows = [
            "".join(s.text for s in row) for row in Layout(page, index, width, Roster([], {})).rows
        ]
        assert max(map(cell_len, rows)) <= width
        assert sorted(filter(str.isalpha, "".join(rows))) == sorted(filter(str.isalpha, block.text))
