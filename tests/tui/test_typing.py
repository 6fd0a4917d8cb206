"""Editing the line, and keys from keypads, consoles and other alphabets."""

import pytest

from tests.tables import BACKSPACE, DOWN, ESC, LEFT

WORD_KEYS = {
    "option": (f"{ESC}b", f"{ESC}f"),
    "xterm": ("\x1b[1;3D", "\x1b[1;3C"),
    "iterm": ("\x1b[1;9D", "\x1b[1;9C"),
    "rxvt": ("\x1b\x1b[D", "\x1b\x1b[C"),
    "ctrl": ("\x1b[1;5D", "\x1b[1;5C"),
    "rxvt-ctrl": ("\x1bOd", "\x1bOc"),
}


def rebind(table, tmp_path, line):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "config.toml").write_text(f"[keys.anywhere]\n{line}")
    table.restart()


@pytest.mark.parametrize("backspace", [BACKSPACE, "\x08"])
def test_alt_backspace_deletes_a_word_and_undoes_nothing(table, backspace):
    table.type(f"mkept\rmthe gard{ESC}{backspace}guard\r")
    assert table.log == ["kept", "the guard"]


def test_alt_backspace_held_past_the_start_leaves_the_line_open(table):
    table.type("mone two" + f"{ESC}{BACKSPACE}" * 5 + "undo\r")
    assert table.log == ["undo"]


@pytest.mark.parametrize(("left", "right"), WORD_KEYS.values(), ids=WORD_KEYS)
def test_the_cursor_moves_by_words(table, left, right):
    table.type(f"mthe guard sleep{left}{left}old {right}s\r")
    assert table.log == ["the old guards sleep"]


@pytest.mark.parametrize("key", [f"{ESC}d", "\x1b[3;3~", "\x1b[3;5~", "\x1b\x1b[3~"])
def test_the_next_word_is_deleted(table, key):
    table.type(f"mthe old guard{ESC}b{ESC}b{LEFT}{key}\r")
    assert table.log == ["the guard"]


@pytest.mark.parametrize(
    ("typed", "key", "left"),
    [
        ("a 17x4-2", f"{ESC}{BACKSPACE}", "a 17x4-"),
        ("a 17x4-2 ", "\x17", "a "),
        ("a हिन्दी", f"{ESC}{BACKSPACE}", "a "),
    ],
)
def test_a_word_ends_where_it_does_in_a_shell(table, typed, key, left):
    table.type(f"m{typed}{key}")
    assert table.board.prompt.text == left


@pytest.mark.parametrize("keys", ["b", "f", "d", BACKSPACE, "\t", LEFT, DOWN])
def test_with_no_line_open_esc_and_a_key_are_two_keys_even_in_one_read(new_table, keys):
    slow, fast = new_table(sample=True), new_table(sample=True)
    for table in (slow, fast):
        table.type("t17x4 =30\r3?")
    slow.type(ESC)
    assert slow.type(keys) == fast.type(ESC + keys)


def test_esc_and_any_other_key_in_one_read_cancel_the_line_and_act(table):
    table.type(f"mnever{ESC}mone\rmmind{ESC}{ESC}mtwo\rmthree\rmno{ESC}u")
    assert table.log == ["one", "two"]


def test_the_keypad_in_application_mode_types_and_enters(table):
    table.type("t\x1bOq\x1bOwx\x1bOu\x1bOm\x1bOq \x1bOX\x1bOs\x1bOp\x1bOM")
    assert "30 against 68" in table.log[0]


def test_the_linux_consoles_f2_is_f2(table, tmp_path):
    rebind(table, tmp_path, 'note = "f2"')
    table.type("\x1b[[Bhello\r")
    assert table.log == ["hello"]


def test_ctrl_l_can_still_be_given_a_command(table, tmp_path):
    rebind(table, tmp_path, 'note = "ctrl+l"')
    table.type("\x0chel\x0clo\r")
    assert table.log == ["hello"]


@pytest.mark.parametrize(
    "text",
    [
        "10\xa0km",
        "山田\u3000太郎",
        "👩\u200d🚀",
        "می\u200cروم",
        "oui\u202f!",
        "\ue0a0 \U0001fae8",
    ],
)
def test_typed_spaces_joiners_and_new_characters_are_kept(table, text):
    table.type(f"m{text}\r")
    assert table.log == [text]


def test_the_cursor_steps_over_a_whole_emoji(table):
    table.type(f"ma👩\u200d🚀❤\ufe0f{LEFT}{LEFT}b\x1b[3~\r")
    assert table.log == ["ab❤\ufe0f"]


@pytest.mark.parametrize(
    ("key", "cause"),
    [("г", "Cyrillic layout"), ("θ", "Greek layout"), ("ו", "Hebrew layout"), ("é", "layout")],
)
def test_a_hotkey_on_another_layout_names_the_cause_and_changes_nothing(table, key, cause):
    assert cause in table.type(f"mkept\r{key}")
    assert table.log == ["kept"]
