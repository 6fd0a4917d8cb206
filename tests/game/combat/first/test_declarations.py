"""The sides declare in order, and what they declare is shown in full."""

import pytest

from tests.game.combat.first.helpers import part

LONG = "vault the crates, keep low along the north wall, and shoot whoever comes out of the shuttle"


@pytest.fixture
def game(new_game):
    game = new_game("1986")
    game.run("add Ada pc AG=16", "add Di pc AG=12", "add Takeo", "add Guard template")
    game.run("prepare party vs takeo guard 2", "init ada=1 takeo=99")
    return game


def intents(game):
    return game.run("declare")["declared"]


def test_bare_declarations_step_from_the_worst_side_to_each_pc(game):
    assert sorted(game.run("declare")["declares_next"]) == ["G1", "G2", "Takeo"]
    assert "Next to declare: Ada." in game.run("declare take cover")["text"]
    assert "Next to declare: Di." in game.run("declare aim, then fire")["text"]
    assert "Everyone has declared." in game.run("declare guard the door")["text"]
    assert intents(game) == {
        **dict.fromkeys(("Takeo", "G1", "G2"), "take cover"),
        "Ada": "aim, then fire",
        "Di": "guard the door",
    }


def test_the_rest_of_a_side_declare_after_one_of_them(game):
    game.run("declare g1 run", "set g2 stunned=yes", "declare fire")
    assert intents(game) == {"G1": "run", "Takeo": "fire"}


@pytest.mark.parametrize(
    ("line", "who", "intent"),
    [
        ("foes take cover", "G1 G2 Takeo", "take cover"),
        ("Foes: take cover", "G1 G2 Takeo", "take cover"),
        ("party run", "Ada Di", "run"),
        ("g1-g2 run", "G1 G2", "run"),
        ("g1, g2 run", "G1 G2", "run"),
        ("ada and di go left, fast", "Ada Di", "go left, fast"),
        ("di takeo is mine", "Di", "takeo is mine"),
        ("tak goes left", "Takeo", "goes left"),
    ],
)
def test_those_named_declare_whoever_is_due(game, line, who, intent):
    game.run(f"declare {line}")
    assert intents(game) == dict.fromkeys(who.split(), intent)


@pytest.mark.parametrize("slip", ["fose", "partty", "takoe"])
def test_a_slip_for_a_name_is_refused(game, slip):
    assert "Did you mean" in game.refuses(f"declare {slip} run")


def test_declarations_are_listed_in_order_and_in_full(game):
    text = game.run(f"declare ada {LONG}", "declare foes run", "declare")["text"]
    assert text.splitlines() == [
        "Foes (QR7)",
        "  Foes: run",
        "Party (QR1), still to declare: Di",
        f"  Ada: {LONG}",
    ]


def test_undo_steps_back_and_a_new_turn_starts_afresh(game):
    game.run("declare run", "declare fire", "undo")
    assert game.run("declare")["declares_next"] == ["Ada"]
    game.run(*["next"] * 5)
    assert intents(game) == {}


def test_the_key_serves_whoever_is_named_or_due(new_table):
    table = new_table("1986", sample=True)
    table.type("3i12\n")
    assert "Foes to declare" in table.type("s")
    assert "Ines Calder to declare" in table.type("foes take cover\ns")
    table.type("shoot s1\n")
    declared = [part(table, name).intent for name in ("s1", "s4", "ines", "teo")]
    assert declared == ["take cover", "take cover", "shoot s1", ""]


def test_the_combat_tab_shows_a_long_declaration_in_full(new_table):
    table = new_table("1986", sample=True)
    screen = table.type(f"3i12\nstake cover\ns{LONG}\nj")
    pane = screen[screen.index("Declared") :].replace("│", " ")
    assert f"Foes: take cover Ines Calder: {LONG}" in " ".join(pane.split())
    assert "next: Teo Marlow" in pane
    screen = table.type("kwaim\n")
    assert "out of the shuttle" in screen
    assert "Foes: take cover" not in screen
