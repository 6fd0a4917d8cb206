"""Choosing the folder, finding pages in it, and never leaving it."""

import os

import pytest

from foresight_tui.adventure import folder


def test_the_folder_is_kept_and_undone(vault, game):
    vault.write("Mill", "Flour.")
    game.restart()
    assert game.run("pages")["pages"] == ["Mill"]
    assert "Low Water" in game.run("adventure none")["pages"]
    assert game.run("undo", "pages")["pages"] == ["Mill"]
    assert game.run("undo", 'adventure "my vault"')["pages"] == ["Mill"]


def test_a_wrong_folder_is_refused(vault, game):
    assert "no folder" in game.refuses("adventure nowhere")
    assert "is a file" in game.refuses(f"adventure {vault.write('Mill', '')}")


def test_a_folder_that_has_gone_says_so(vault, game):
    vault.folder.rmdir()
    assert "cannot be read" in game.refuses("page")
    assert game.run("previously")["clues"] == []


def test_pages_are_listed_in_order_without_hidden_ones(vault, game):
    for name in ("Scene 10", "a/Deep", "scene 2", ".obsidian/x", ".trash/Old", "Zed"):
        vault.write(name, "")
    (vault.folder / "map.png").write_bytes(b"")
    assert game.run("pages")["pages"] == ["scene 2", "Scene 10", "Zed", "a/Deep"]


@pytest.mark.parametrize(
    "typed",
    [
        "people/Zoë Marsh.md",
        "zoe marsh",
        "mar",
        '"Zoë Marsh"',
        "[[Zoë Marsh]]",
        "the ferrywoman",
        "zoe#her boat",
        "zoe#boat",
    ],
)
def test_a_page_is_found_by_any_of_its_names(vault, game, typed):
    vault.write("people/Zoe\u0308 Marsh", "# The Ferrywoman\n\n## Her boat")
    vault.write("Other", "")
    assert game.run(f"page {typed}")["page"] == "people/Zoë Marsh"


def test_namesakes_are_told_apart(vault, game):
    vault.write("a/Inn", "")
    vault.write("b/Inn", "")
    assert "a/Inn or b/Inn" in game.refuses("page inn")
    assert vault.page("[[Inn]]", "b/Street")["links"] == ["b/Inn"]


@pytest.mark.parametrize(
    "link",
    [
        "[[The Inn]]",
        "[[the inn#Cellar|there]]",
        "[[town/The Inn.md]]",
        "![[The Inn]]",
        "[x](../town/The%20Inn.md#cellar)",
        "[x](<../town/The Inn.md>)",
        "[x](/town/The%20Inn)",
        "[x][inn]\n\n" + "Words.\n\n" * 500 + "[inn]: ../town/The%20Inn.md",
        "| a |\n|-|\n| [[The Inn|there]] |",
        "| a |\n|-|\n| [[The Inn\\|there]] |",
    ],
    ids=lambda link: link[:30],
)
def test_links_go_to_pages(vault, link):
    vault.write("town/The Inn", "## Cellar")
    assert vault.page(link, "roads/North")["links"] == ["town/The Inn"]


def test_nothing_leads_out_of_the_folder(vault, game, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "Diary.md").write_text("private")
    (vault.folder / "Linked.md").symlink_to(outside / "Diary.md")
    (vault.folder / "door").symlink_to(outside)
    (vault.folder / "loop").symlink_to(vault.folder)
    os.mkfifo(vault.folder / "Pipe.md")
    ways = ["../outside/Diary.md", f"{outside}/Diary.md", "door/Diary.md", "Linked.md"]
    links = " ".join(f"[[{way}]] [x]({way}) [x](file://{way})" for way in ways)
    assert vault.page(links)["links"] == []
    assert game.run("pages")["pages"] == ["Page"] and game.run("pages private")["hits"] == []
    for way in ways:
        assert "private" not in game.refuses(f"page {way}")


def test_the_limits(vault, game, monkeypatch):
    vault.write("Big", "word " * (2**21 // 5 + 1))
    assert "2 MB" in game.refuses("page big")
    assert "2 MB" in game.run("pages word")["text"]
    vault.write("Picture", b"\x89PNG\0\0")
    assert "not text" in game.refuses("page picture")
    monkeypatch.setattr(folder, "MOST_FILES", 2)
    game.run(f"adventure {vault.folder}", "adventure none")
    vault.write("more/Third", "")
    assert "more than 2 files" in game.refuses(f"adventure {vault.folder}")
    game.run("undo")
    assert "more than 2 files" in game.refuses("page big")


def test_search_finds_names_then_lines_then_pages(vault, game):
    vault.write("Café Noir", "Shut.")
    vault.write("Street", "Rain.\n\nThe CAFE is noir.\nA café.")
    vault.write("Wrapped", "Past the café\nnoir and on.")
    hits = [(hit["page"], hit["line"]) for hit in game.run("pages cafe noir")["hits"]]
    assert hits == [("Café Noir", 1), ("Street", 3), ("Wrapped", 1)]


def test_a_new_sample_never_replaces_a_page(game):
    page = game.folder / "notes" / "Low Water.md"
    page.write_text("Mine.")
    game.run("new game sample replace")
    assert page.read_text() == "Mine."
