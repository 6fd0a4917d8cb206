"""Themes, rebound keys, help and the Rules tab."""

import re

import pytest
from rich.color import ColorSystem

from docs.generate import DOCS
from foresight_tui.commands.registry import every_command
from foresight_tui.rules.ruleset import RULE_SETS
from foresight_tui.tui.keymap import TAKEN, UNSAFE
from foresight_tui.tui.themes import contrast, load_theme, styles_of
from tests.tables import DOWN, ESC

BUILT_IN = ["dark", "high-contrast", "light", "terminal"]


@pytest.fixture
def config(tmp_path):
    def write(name, text):
        path = tmp_path / "config" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    return write


@pytest.mark.parametrize(
    "system", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT, ColorSystem.STANDARD]
)
@pytest.mark.parametrize("name", BUILT_IN[:3])
def test_every_ink_stands_out_from_its_background(name, system):
    styles = styles_of(load_theme(name), system)
    for role, style in styles.items():
        assert contrast(style.color, style.bgcolor) >= (1.5 if "border" in role else 3), role
    assert styles["text*"] != styles["text"]


def test_the_terminal_theme_keeps_to_the_terminals_sixteen():
    assert all(
        colour.is_default or colour.number < 16 for colour in load_theme("terminal").values()
    )


@pytest.mark.parametrize("name", BUILT_IN)
def test_with_no_colour_the_cursor_and_tab_still_show(name):
    styles = styles_of(load_theme(name), None)
    assert not any(style.color or style.bgcolor for style in styles.values())
    assert all(styles[role].reverse for role in ("text*", "tab", "caret"))


def test_the_picker_previews_and_remembers(table):
    assert all(name in table.type(":theme\r" if name == "dark" else "") for name in BUILT_IN)
    table.type(DOWN * 3)
    assert table.board.theme == load_theme("light")
    table.type(ESC)
    assert table.board.theme == load_theme("dark")
    table.type(f":theme\r{DOWN * 3}\r")
    table.restart()
    assert table.board.theme == load_theme("light")


def test_a_users_theme_may_change_just_one_colour(table, config):
    config("themes/rose.toml", 'accent = "#ff87af"')
    table.type(":theme rose\r")
    assert table.board.theme["accent"].triplet == (255, 135, 175)
    assert table.board.theme["text"] == load_theme("dark")["text"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('accent = "pinkish"', "accent is not a colour"),
        ('acent = "red"', "Did you mean accent"),
        ("accent = ", "Invalid value"),
    ],
)
def test_a_bad_theme_is_reported_and_the_app_starts(table, config, text, cause):
    config("themes/rose.toml", text)
    table.saves.memo.update(theme="rose")
    table.restart()
    assert "rose.toml: " in table.screen
    assert cause in table.screen
    assert table.board.theme == load_theme("dark")


def test_keys_can_be_rebound_and_swapped(table, config):
    config(
        "config.toml",
        '[keys.anywhere]\nnote = "f2"\nundo = "U"\nredo = "u"\n[keys.task]\nroll = "R"',
    )
    table.restart()
    table.type("m\x1bOQhello\r")
    assert table.log == ["hello"]
    assert "Undid" in table.type("U")
    assert "R roll" in table.screen


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[keys.combat]\nnext = "u"', "keys.combat.next: u clashes with “undo”"),
        ('[keys.anywhere]\nundo = "n"', "clashes with"),
        ('[keys.anywhere]\nundo = "ctrl+b"', "tmux"),
        ('[keys.anywhere]\nundo = "3"', "fixed keys"),
        ('[keys.anywhere]\nundoo = "Z"', "Did you mean undo"),
        ("[keys.anywhere]\nundo = 5", "one character"),
        ("keys = 5", "expected a table"),
        ("[keys", "config.toml"),
    ],
)
def test_a_bad_binding_is_reported_and_the_usual_key_stays(table, config, text, cause):
    config("config.toml", text)
    table.restart()
    assert cause in table.screen
    assert "Undid" in table.type("mx\ru")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_our_own_keys_are_safe_and_never_clash(new_table, rules):
    table = new_table(rules)
    offered = [
        key for each in every_command() if table.campaign.offers(each.needs) for key in each.keys
    ]
    for tab in table.board.tabs:
        pressed = [key.key for key in offered if key.tab in ("", tab)]
        assert len(pressed) == len(set(pressed))
        assert not set(pressed) & (UNSAFE | TAKEN) - {"="}


def test_help_can_be_searched(table):
    assert "On the Task tab" in table.type("?")
    assert "preempt WHO" in table.type("/coordination\r")
    assert "Nothing yet" in table.type("6")


def test_the_palette_says_why_a_command_cannot_run(table):
    assert "There is no fight on" in table.row(table.type(":nex") and "next")
    assert ":next" in table.type("\t")


def test_the_rules_tab_follows_the_rule_set_and_can_be_searched(new_table):
    today, first = new_table(), new_table("1986")
    assert "SC/4" in today.type("7")
    assert "SC/5" in first.type("7")
    assert "† from the 1986 book" in today.type("/charisma\r")
    assert "†" not in first.type("/charisma\r").split("╰")[0]
    assert "‡ An attribute's BEF is 5." in today.run("rules rulings")["text"]


def test_the_log_tab_reaches_and_searches_sealed_pages(table):
    table.run("spawn thug 300", "damage " + " ".join(f"t{n}" for n in range(1, 301)) + " dc=9 qr=3")
    table.run(*(f"note number {n}" for n in range(201)))
    assert table.desk.store.sealed
    assert "From Thug" in table.type("6\x1b[H")
    assert "T7 is hit" in table.type("/t7 hit\r")
    assert "T8 is hit" not in table.screen


def test_a_fault_of_ours_shows_no_traceback(table):
    table.board.apologise(KeyError("x"))
    assert "fault in ForeSight TUI itself" in table.screen
    assert "Nothing yet" in table.type("6")


def test_the_manuals_own_bindings_clash_with_nothing(config, new_table):
    page = (DOCS / "settings.md").read_text("utf-8")
    config("config.toml", re.search(r"```toml\n(\[keys.*?)```", page, re.DOTALL)[1])
    table = new_table(sample=True)
    assert table.board.keymap.problems == []
    assert table.board.keymap.key_for(table.campaign.rules, "combat", "go after") == "G"
