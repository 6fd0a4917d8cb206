"""The manual is true: its examples run, and its generated pages are current."""

import re

import pytest

from docs.generate import DOCS, pages
from foresight_tui.commands.registry import commands_for
from foresight_tui.rules.ruleset import RULE_SETS

PAGES = sorted([DOCS.parent / "README.md", *DOCS.glob("*.md")])
BLOCKS = [
    pytest.param(kind, rules, text, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, (kind, rules, text) in enumerate(
        re.findall(r"```(foresight|keys) (\w+)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    )
]
EXAMPLES = [
    pytest.param(name, command.examples, id=f"{name}-{command.name}")
    for name, rules in RULE_SETS.items()
    for command in commands_for(rules).values()
    if command.examples
]


@pytest.mark.parametrize(("rules", "lines"), EXAMPLES)
def test_a_commands_examples(new_game, rules, lines):
    game = new_game(rules, sample=True)
    assert all(game.run(line)["text"] for line in lines)


@pytest.mark.parametrize(("kind", "rules", "text"), BLOCKS)
def test_a_pages_examples(new_game, new_table, kind, rules, text):
    """In a block of keys, each line is keys, then two spaces, then what they do."""
    game = (new_table if kind == "keys" else new_game)(rules, sample=True)
    for line in text.splitlines():
        if kind == "keys":
            game.type(line.split("  ")[0].replace("⏎", "\r"))
            assert (game.board.prompt, game.board.message[1]) != (None, "bad"), line
            assert not (game.board.prompt and game.board.prompt.error), line
        else:
            assert game.run(line)["text"], line


def test_the_generated_pages_are_current():
    assert {path: path.read_text("utf-8") for path in pages()} == pages()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
