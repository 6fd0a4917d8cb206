"""The campaign as one player may know it."""

from foresight_tui.campaign.chases import tracks_in_play
from foresight_tui.campaign.players_table import players_table


def known_to_amy(game):
    return {
        each.name: each for each in players_table(game.campaign, game["amy"].id).characters.values()
    }


def test_a_hidden_pc_is_not_there(game):
    game.run("add Amy pc", "add Bo pc", "add Cy pc hidden")
    assert set(known_to_amy(game)) == {"Amy", "Bo"}


def test_sharing_an_npc_gives_their_numbers_and_not_their_story(game):
    game.run("add Amy pc", "add Thug ST=13 about=spy background=palace notes=liar")
    game.run("fight amy vs thug", "share thug")
    thug = known_to_amy(game)["Thug"]
    assert thug.attributes["ST"] == 13
    assert (thug.about, thug.background, thug.notes) == ("", "", "")


def test_a_chase_is_as_they_were_told(game):
    game.run("add Amy pc", "add Thug", "add Spy hidden", "chase amy vs thug spy", "range 1 secret")
    (chase,) = tracks_in_play(players_table(game.campaign, game["amy"].id))
    assert (chase.position, chase.second) == (3, (game["thug"].id,))
