"""The form, long text and the party side by side."""

import sys
from pathlib import Path

import pytest

from tests.tables import BACKSPACE, DOWN, UP

CANCEL = "\x07"


def down_to(table, label):
    """The keys from the form's first field to this one."""
    table.type("1a")
    labels = [field.label for field in table.board.prompt.fields]
    table.type(CANCEL)
    return DOWN * labels.index(label)


@pytest.mark.parametrize("slowly", [False, True])
def test_the_form_gives_what_the_line_would(new_table, slowly):
    form, line = new_table(), new_table()
    skills = "sleight of hand L3, cars 17x4 melee=12"
    keys = f'1aAmy Kwan\tp\tA "quiet" pilot\t12{DOWN * 7}{skills}\trifle; knife\tvest\ttorch +1\r'
    form.type(keys, slowly)
    line.run(
        'add "Amy Kwan" pc about="A ""quiet"" pilot" ST=12 sleight_of_hand=L3 cars=17x4 melee=12 '
        'weapon=rifle;knife armour=vest gear="torch +1"'
    )
    assert form["amy"] == line["amy"] and form["amy"].attributes["ST"] == 12
    form.type("u")
    assert not form.campaign.characters


def test_whole_lines_can_be_typed_ahead_into_the_form(table):
    table.type('1a"Amy Kwan" pc firearms=17x4\raBo\raCy pc firea\t12\r')
    assert [table[name].kind for name in ("amy", "bo", "cy")] == ["pc", "npc", "pc"]
    assert table["cy"].skills["Firearms"].score == 12


def test_the_sheet_is_previewed_and_nothing_is_saved(table):
    screen = table.type(f"{'1a'}Amy{down_to(table, 'CO')}14")
    assert "╭─ Amy ─" in screen and "CO 14" in screen
    assert not table.campaign.characters


def test_the_preview_keeps_what_can_be_read_and_names_the_rest(table):
    screen = table.type(f"1aAmy{down_to(table, 'skills')}cars 17x4, melee")
    assert "17 ×4" in screen and "“melee” needs a number" in screen
    assert "“melee” needs a number" in table.type("\r") and not table.campaign.characters
    table.type(" 12\r")
    assert table["amy"].skills["Melee"].score == 12


def test_a_form_without_a_name_keeps_its_fields(table):
    assert "Add whom?" in table.type(f"1a{down_to(table, 'ST')}15\r")
    table.type(f"{BACKSPACE}Bo\r")
    assert table["bo"].attributes["ST"] == 15


def test_a_cancelled_form_comes_back_from_history(table):
    table.type(f"1aBo{down_to(table, 'ST')}15{CANCEL}")
    assert not table.campaign.characters
    table.type(f"a{UP}\r")
    assert table["bo"].attributes["ST"] == 15


def test_the_decisive_form_tells_attributes_from_skills(new_table):
    table = new_table("decisive", sample=True)
    agility, others = down_to(table, "Agility"), down_to(table, "attributes")
    table.type(f"1aZed{agility}4{others[len(agility) :]}nerve 3\triver lore 2\tpole +1\r")
    zed = table["zed"]
    assert zed.attributes == {"Agility": 4, "Nerve": 3}
    assert {name: skill.score for name, skill in zed.skills.items()} == {"River lore": 2}
    assert [(trait.name, trait.value) for trait in zed.traits] == [("pole", 1)]


@pytest.fixture
def editor(tmp_path, monkeypatch):
    def writing(text, status=0):
        script = tmp_path / "editor.py"
        script.write_text(
            f"import sys; open(sys.argv[2], 'ab').write({text!r}); sys.exit({status})"
        )
        monkeypatch.setenv("VISUAL", f"'{sys.executable}' '{script}'")

    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    return writing


def test_notes_keep_their_lines_through_the_editor(table, editor, tmp_path):
    table.run('add Amy pc notes="Owes Marco"')
    editor("Hates Zoë\r\n".encode())
    table.type("1E")
    assert table["amy"].notes == "Owes Marco\nHates Zoë"
    table.board.size = (80, 40)
    assert "Marco" not in table.row("│       Hates Zoë")
    assert not list((tmp_path / "temporary").iterdir())
    table.type("u")
    assert table["amy"].notes == "Owes Marco"


def test_enter_never_flattens_text_of_several_lines(table, editor):
    table.run('add Amy pc notes="One"')
    editor(b"Two")
    table.type("1E\r")
    tab = table.board.tab
    tab.place(1, [value.key for value in tab.values()].index("notes"))
    table.type("\r")
    assert table["amy"].notes == "One\nTwo\nTwo" and not table.board.prompt


@pytest.mark.parametrize(("text", "status"), [(b"x" * 20_001, 0), (b"Second thoughts", 1)])
def test_text_that_is_not_taken_stays_in_its_file(table, editor, text, status):
    table.run("add Amy pc")
    editor(text, status)
    table.type("1E")
    kept = Path(table.board.message[0].partition("Your text is in ")[2])
    assert kept.read_bytes() == text and not table["amy"].notes


def test_the_interaction_tab_edits_the_npc_and_not_the_speaker(table, editor):
    table.run("add Amy pc", "add Porter")
    editor(b"Limps")
    table.type("4E")
    assert (table["porter"].notes, table["amy"].notes) == ("Limps", "")


def test_the_party_is_side_by_side_with_the_best_marked(table):
    table.run("add Amy pc ST=12 cars=17x3", "add Bo pc ST=7 cars=12x5", "add Porter ST=20")
    table.board.size = (80, 40)
    table.type("1v")
    assert table.row("ST ").strip("│ ▸").split() == ["ST", "12*", "7"]
    # 12 × 5 beats 17 × 3.
    assert table.row("Cars").strip("│ ").split() == ["Cars", "17", "×3", "12", "×5*"]


def test_side_by_side_the_cursor_changes_the_right_character(table):
    table.run("add Amy pc EN=12", "add Bo pc EN=7")
    table.type("1vjl++")
    assert (table["amy"].attributes["EN"], table["bo"].attributes["EN"]) == (12, 9)
    assert "╭─ Bo ─" in table.type("v") and "▸EN 9" in table.screen


def test_a_party_too_wide_for_the_screen_follows_the_cursor(table):
    table.run(*(f"add Hero{letter} pc" for letter in "abcdefghijklmno"))
    assert "Heroo" in table.type("1v" + "l" * 20) and "Heroa" not in table.screen


def test_plus_and_minus_step_a_counter_on_the_sheet(table):
    table.run("add Amy pc", "count amy ammo 3")
    table.type("1ljj++-")
    assert table["amy"].counters == {"Ammo": 4}
