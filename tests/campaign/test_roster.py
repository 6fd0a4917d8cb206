from foresight_tui.campaign.roster import Roster


def test_live_odds_list_the_characters_once_and_not_for_each_key(new_game, monkeypatch):
    game, listings, listed = new_game(sample=True), [], Roster.of
    game.restart()
    monkeypatch.setattr(Roster, "of", lambda everyone: listings.append(1) or listed(everyone))
    for line in ("task 17x4", "task 17x4-2", "task ines search"):
        assert game.desk.preview(line)
    assert len(listings) == 1
