"""No word of a recap's line becomes a file unless it plainly names one."""

from pathlib import Path

import pytest

from tests.storage.helpers import files_in


def test_a_bare_number_is_a_session(game):
    game.run("session start", "note first", "session start", "note second")
    assert game.run("recap gm 1") == game.run("recap gm session 1")
    game.run("recap gm 2 two.md")
    assert "second" in Path("two.md").read_text()
    assert "first" not in Path("two.md").read_text()
    assert not Path("1").exists()


@pytest.mark.parametrize(
    "words",
    [
        "1",
        "1 2",
        "all",
        "sesion",
        "-1",
        "session=1",
        "a.txt",
        "to a.md",
        "a.md b.md",
        "new/",
        "replace",
    ],
)
def test_any_other_word_is_refused_and_writes_nothing(game, tmp_path, words):
    before = files_in(tmp_path)
    assert game.refuses(f"recap gm {words}")
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("name", ["night.md", "NIGHT.MD", "./night", "./1", "first night.md"])
def test_a_file_is_named_by_its_ending_or_a_slash(game, name):
    assert game.run(f'recap gm "{name}"')["text"] == Path(name).read_text()
