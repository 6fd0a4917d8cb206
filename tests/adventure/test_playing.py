"""Running, telling, ticking and rolling, and the marks that these leave."""

import pytest

from foresight_tui.commands.registry import commands_for
from foresight_tui.rules.ruleset import RULE_SETS


def public(game):
    return game.run("recap players")["text"]


def test_opening_a_page_changes_nothing(vault, game):
    before = game.state, game.desk.store.undo
    vault.page("> Rain.\n\n`roll 2d6`\n\n```foresight\nadd Zed\n```")
    game.run("pages rain", "previously")
    assert (game.state, game.desk.store.undo) == before


def test_a_line_takes_a_die_and_modifiers_before_its_purpose(vault, game):
    vault.page("`task 17x4 for the grate`")
    assert game.run("odds play 1 -2")["sc"] == 34
    result = game.run("play 1 -2 =30")
    assert (result["roll"], result["sc"]) == (30, 34) and "for the grate" in result["text"]
    assert game.run("amend =90")["success"] is False
    assert vault.done == [1]


def test_an_earlier_roll_is_amended_past_all_that_was_played_since(vault, game):
    table = "| d6 | x |\n|-|-|\n| 1-6 | y |"
    vault.page(f"`task 17x4`\n\n> Rain.\n\n- [ ] Flour.\n\n{table}\n\n`count teo ammo 6`")
    entry = game.run("play 1 =30", "log 1")["entries"][0]["id"]
    game.run("play 2", "play 3", "play 4", "play 5")
    assert game.run(f"amend entry={entry} =99")["success"] is False
    assert vault.done == [1, 2, 3, 4, 5]


def test_a_block_is_one_undo(vault, game):
    vault.page("```foresight\nadd Zed\ntask zed search =5\ntask stealth\nclock +1h\n```")
    before = game.state
    game.run("play 1")
    assert [roll.task.name for roll in game.rolls] == ["Zed", "Zed"] and vault.done == [1]
    after = game.state
    game.run("undo")
    assert game.state == before and vault.done == []
    game.run("redo")
    assert game.state == after


def test_a_block_is_all_or_nothing(vault, game):
    vault.page("```foresight\nadd Zed\ntell Hello.\ntask nobody search\n```")
    assert "task nobody search" in game.refuses("play 1")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_note_runs_no_command_that_can_reach_past_the_game(new_game, tmp_path, rules):
    game = new_game(rules)
    beyond = [c.name for c in commands_for(RULE_SETS[rules]).values() if c.scope != "game"]
    assert {"import", "export", "restore", "recap", "adventure", "play", "new"} <= set(beyond)
    lines = [form for name in beyond for form in (f"{name} x.csv", f":{name.upper()}", name[:-1])]
    lines = [line for line in lines if line not in commands_for(RULE_SETS[rules])]
    blocks = (f"`{line}`\n\n```foresight\nnote hi\n{line}\n```\n" for line in lines)
    (tmp_path / "Page.md").write_text("\n".join(blocks))
    page = game.run(f"adventure {tmp_path}", "page page")
    assert page["actions"] == [] and len(page["playables"]) == len(lines)
    for number in range(1, len(lines) + 1):
        game.refuses(f"play {number}")


def test_a_quote_is_told_under_the_names_that_the_players_know(vault, game):
    game.run('alias quill "the clerk"')
    vault.page('> [[Quill]] looks up.\n\n> "Ask Quill about it," she says.')
    assert "looks up" not in public(game)
    assert game.desk.preview("play 1").data["told"] == "the clerk looks up."
    game.run("play 1", "play 2")
    assert "the clerk looks up." in public(game) and "Quill" not in public(game)


def test_clues_and_tables_tell_the_players_nothing(vault, game):
    before = public(game)
    vault.page("- [ ] A boot.\n\n| d6 | who |\n|-|-|\n| 1-6 | a spy |")
    game.run("play 1", "play 2")
    assert public(game) == before
    assert game.log[-2] == "Found: A boot." and game.log[-1].endswith("a spy")


def test_previously_lists_the_clues_left_on_the_open_page(vault, game):
    path = vault.write("Mill", "- [ ] Flour. `roll 2d6`\n- [x] A boot.\n- [ ] A knife.\n")
    written = path.read_bytes()
    vault.write("Attic", "- [ ] Dust.")
    assert game.run("page mill", "previously")["clues"] == ["Flour.", "A knife."]
    game.run("play 1", "play 3")
    game.restart()
    assert game.run("previously")["clues"] == ["A boot.", "A knife."]
    assert "A knife." in game.run("previously")["text"] and path.read_bytes() == written


@pytest.mark.parametrize(
    ("die", "rows", "typed", "row"),
    [
        ("d6", ["1–3", "4 - 5", "6"], "=5", 1),
        ("1D6", ["1, 2", "3 to 4", "5+"], "6", 2),
        ("Roll (2d6)", ["≤4", "5-9", "10 or more"], "=6,5", 2),
        ("2d6+1", ["3-12", "13"], "=6,6", 1),
        ("d%", ["01-95", "96-00"], "=00", 1),
        ("d100", ["00-09", "10-99"], "=100", 0),
        ("d10", ["1-8", "9-0"], "=0", 1),
        ("d66", ["11-36", "41-66"], "=41", 1),
        ("**d4**", ["", "", "", ""], "=3", 2),
        ("`d6`", ["1", "2-6"], "=1", 0),
    ],
)
def test_a_table_is_read_as_gms_write_them(vault, game, die, rows, typed, row):
    body = "".join(f"| {cell} | row {n} |\n" for n, cell in enumerate(rows))
    vault.page(f"| {die} | what |\n|-|-|\n{body}")
    assert game.run(f"play 1 {typed}")["result"] == f"row {row}"


def test_a_tables_odds_are_counted_and_its_roll_is_amended(vault, game):
    vault.page("| 2d6 | sky |\n|-|-|\n| 2-6 | rain |\n| 7 | fog |\n| 8-11 | sun |")
    odds = "42% rain · 17% fog · 39% sun · 3% no row has that"
    assert game.desk.preview("play 1").lines == [odds]
    assert game.run("play 1 =1,2")["result"] == "rain"
    assert game.run("amend =3,4")["result"] == "fog"
    assert 2 <= game.run("repeat")["total"] <= 12 and len(game.state["Mark"]) == 1
    assert "D6 shows 1 to 6" in game.refuses("play 1 =7,1")
    assert "each die" in game.refuses("play 1 =7")


def test_a_table_that_cannot_be_read_says_which_row(vault, game):
    vault.page("| d6 | x |\n|-|-|\n| 1-3 | a |\n| else | b |")
    assert "“else”" in game.refuses("play 1")


TWINS = "## Hall\n\nListen: `roll 2d6`\n\n## Cellar\n\nListen: `roll 2d6`\n\nDamp.\n"


@pytest.mark.parametrize(
    ("edited", "marked"),
    [
        (f"# New\n\n> Words.\n\n{TWINS}", [3]),
        (f"## Porch\n\nListen: `roll 2d6`\n\n{TWINS}", [3]),
        (TWINS.replace("Cellar", "Crypt"), [2]),
        (TWINS.replace("Listen", "Hark"), [2]),
        (TWINS.replace("Cellar\n", "Cellar\n\nFirst `roll 2d6`\n"), [3]),
        ("## Cellar\n\nListen: `roll 2d6`\n\nDamp.\n\n## Hall\n\nListen: `roll 2d6`\n", [1]),
        ("## Cellar\n\nListen: `roll 2d6`\n", [1]),
        ("## Hall\n\nListen: `roll 2d6`\n", []),
        (TWINS.replace("2d6", "3d6"), []),
    ],
)
def test_a_mark_stays_with_its_own_line_through_edits(vault, game, edited, marked):
    vault.page(TWINS)
    game.run("play 2")
    vault.write("Page", edited)
    assert vault.done == marked


def test_sections_that_are_all_alike_have_their_own_marks(vault, game):
    vault.page("## Watch\n\n`roll 2d6`\n\nDawn.\n\n" * 4)
    game.run("play 3")
    assert vault.done == [3]


def test_a_clue_stays_found_when_the_roll_beside_it_is_changed(vault, game):
    vault.page("- [ ] Flour. `roll 2d6`")
    game.run("play 1")
    vault.write("Page", "Intro.\n\n* [ ] **Flour.**  `roll 3d6`")
    assert vault.done == [1]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_all_of_each_sample_adventure_plays(new_game, rules):
    game = new_game(rules, sample=True)
    names = game.run("pages")["pages"]
    for name in reversed(names):
        page = game.run(f"page {name}")
        assert set(page["links"]) == set(names) or page["links"] == names[:1]
        for number in range(1, len(page["playables"]) + 1):
            game.run(f"play {number}")
        assert all(each["done"] for each in game.run("page")["playables"])
    assert game.campaign.fight and game.run("previously")["clues"] == []
