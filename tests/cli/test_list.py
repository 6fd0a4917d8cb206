"""`foresight list`."""

from tests.storage.helpers import foresight


def test_the_list_starts_with_the_folder_that_the_saves_are_in(game):
    assert foresight(game, "list").stdout.splitlines() == [
        f"Saved in {game.saves.folder}",
        "* game  (current, 0 characters)",
    ]


def test_the_list_says_why_a_campaign_cannot_be_opened(game):
    backup = game.run("backup")["name"]
    game.desk.store.path.write_text("")
    listed = foresight(game, "list").stdout
    assert "campaign.json is empty" in listed
    assert backup in listed
