"""Rosters as people lay them out."""

import pytest

from tests.exchange.helpers import ROSTER, load, sheets


def test_a_roster(game):
    assert load(game, ROSTER)["names"] == ["Åsa Núñez", "Night Watch", "Purser"]
    sheet = game.run("show asa")
    assert (sheet["kind"], sheet["attributes"]["CO"], sheet["notes"]) == ("pc", 11, "Ex-coastguard")
    assert sheet["skills"]["Firearms"] == {"score": 17, "bef": 5}
    assert sheet["skills"]["Charm"] == {"score": 9, "bef": 3}
    game.run("undo")
    assert not game.campaign.characters


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (ROSTER, "cp1252"),
        (ROSTER, "utf-16"),
        (ROSTER.replace("\n", "\r\n"), "utf-8-sig"),
        (ROSTER.replace(",", ";").replace("Cold;", "Cold,"), "utf-8"),
        (ROSTER.replace(",", "\t").replace("Cold\t", "Cold,"), "utf-8"),
        ("Our cast, by name\n\n" + ROSTER.replace("\n", "\n,,,\n\n"), "utf-8"),
        (
            ROSTER.replace("name,kind,ST", " NAME , Type,Strength").replace(",pc,", ", PC ,"),
            "utf-8",
        ),
        (ROSTER.replace(",17,", ",17.0,").replace(",13,", ",1.3E+01,"), "utf-8"),
        (ROSTER + "Total,,25,28,29,13,\n", "utf-8"),
    ],
)
def test_a_roster_as_people_save_it(new_game, text, encoding):
    clean, other = new_game(), new_game()
    load(clean, ROSTER)
    load(other, text, encoding=encoding)
    assert sheets(other) == sheets(clean)


def test_unknown_columns_are_listed(game):
    text = load(game, "name,Piloting,Player,Age\nAsa,14,Kim,31\n")["text"]
    assert "took Piloting as new skills" in text
    assert "ignored Player and Age" in text
    assert game.run("odds asa piloting")["sc"] == 70


@pytest.mark.parametrize(
    "text",
    [
        "Name,ST,WP\nEva,8,7\n,,\nName,WP,ST\nIvo,11,10\n",
        "Name,ST,WP\nEva,8,7\n\nDock hands\nCharacter,WP,ST\nIvo,11,10\n",
        "Name,ST\nEva,8\nIvo,10\n\nName,WP\nIvo,11\nEva,7\n",
        "Name,ST,WP,,Name,WP,ST\nEva,8,7,,Ivo,11,10\n",
        "Name,Eva,Ivo\nST,8,10\nWP,7,11\n",
        "Our cast\n;Eva;Ivo\nStrength;8;10\nWill;7;11\n",
        ",ST,WP\nEva,8,7\nIvo,10,11\n",
        "Name,Str,Will Power\nEva,8,7\nIvo,10,11\n",
        "Name,Strength (ST),W.P.\nEva,8,7\nIvo,10,11\n",
        "[Second act]\nName,ST,WP\nEva,8,7\nIvo,10,11\n",
        "Name,Character,ST,WP\nKim,Eva,8,7\nLee,Ivo,10,11\n",
        "Name,Character,ST,WP\nEva,shy,8,7\nIvo,loud,10,11\n",
        "Name,ST,WP\nVillains\nEva,8,7\nTotal,8,7\nIvo,10,11\nLast saved: Monday\n",
        "Name,ST,WP\nEva,8,7\nIvo,10,11\n\nName,Damage,Cost\nSpear,5,20\n",
    ],
)
def test_any_layout_gives_the_same_two_characters(game, text):
    load(game, text)
    assert {each.name: (each.attributes, each.skills) for each in sheets(game)} == {
        "Eva": ({"ST": 8, "WP": 7}, {}),
        "Ivo": ({"ST": 10, "WP": 11}, {}),
    }


def test_people_whose_names_look_like_headings_are_still_rows(game):
    assert load(game, "name,ST\nWill,8\nPer,9\n\nNan\n")["names"] == ["Will", "Per", "Nan"]
    assert load(game, "name,Piloting\nWill,12\n")["names"] == ["Will"]
    assert load(game, "name,Will,Per\nST,5,6\nEN,7,8\n")["names"] == ["Will", "Per"]
    assert game["per"].attributes == {"ST": 6, "EN": 8}


def test_a_shortened_skill_is_the_books_and_a_speciality_is_new(game):
    load(game, "name,Athl,Sleight-of-hand,Firearms skill,Theory (Law)\nEva,11,12,13,14\n")
    assert {name: skill.score for name, skill in game["eva"].skills.items()} == {
        "Athletics": 11,
        "Sleight of Hand": 12,
        "Firearms": 13,
        "Theory (Law)": 14,
    }


def test_every_cell_that_is_not_used_is_listed(game):
    text = load(game, "Second act\nname,,ST,Player\nEva,red,8,Kim\n,,,ask Lee\nTotal,,8\n")["text"]
    for unused in ("row 1 “Second act”", "column B", "Player", "row 4 “ask Lee”", "row 5 “Total”"):
        assert unused in text


def test_an_odd_word_is_kept_in_the_notes_and_listed(game):
    text = load(game, "Name,Type,Weapon,Notes\nEva,Pirate,knife; Luger 08,Tall\nIvo,Player,,\n")[
        "text"
    ]
    eva = game["eva"]
    assert (eva.kind, eva.notes) == ("npc", "Tall\nType: Pirate\nWeapon: Luger 08")
    assert ([weapon.name for weapon in eva.weapons], game["ivo"].kind) == (["Knife"], "pc")
    assert "Eva's Type: Pirate and Eva's Weapon: Luger 08" in text


def test_a_short_utf8_roster_keeps_its_minus_sign(game):
    text = load(game, "name,gear\nEva,anvil −2; sack –1; owes Pia -90\n")["text"]
    assert {t.name: t.value for t in game["eva"].traits} == {
        "anvil": -2,
        "sack": -1,
        "owes Pia -90": 0,
    }
    assert "assumed" not in text


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1250"])
def test_the_reply_says_which_encoding_it_assumed(game, encoding):
    assert "assumed Windows-1252" in load(game, "name\nRenée\n", encoding=encoding)["text"]


def test_an_old_macs_roster_is_known_by_its_line_ends(game):
    assert load(game, "name\rRenée\r", encoding="mac-roman")["names"] == ["Renée"]


def test_markdown_tables_are_read_without_their_markup(game):
    text = load(
        game,
        "# Cast\n\nSome prose.\n| Name | ST | Notes |\n|---|--:|:-:|\n"
        "| **Eva** | 8 | a \\| b<br>c |\n| [[Ivo]] | 10 | x | stray |\n\n"
        "```\n| Name |\n|---|\n| Code |\n```\n\n"
        "> Name | Melee\n> --- | ---\n> [Uma](uma.md) | 12\n",
        "cast.md",
    )
    assert text["names"] == ["Eva", "Ivo", "Uma"]
    assert (game["eva"].notes, game["uma"].skills["Melee"].score) == ("a | b\nc", 12)
    assert "ignored “stray” in row 7" in text["text"]


@pytest.mark.parametrize("gap", [",", "\t", ";"])
def test_a_typed_cell_may_start_with_a_nickname_in_quotes(game, gap):
    rows = [["Name", "ST", "Notes"], ['"Big" Jo', "8", '"Lucky" to his friends']]
    rows += [["Al", "9", '"Cold, ""bored""; wet"']]
    load(game, "\n".join(gap.join(row) for row in rows))
    assert [(each.name, each.notes) for each in sheets(game)] == [
        ('"Big" Jo', '"Lucky" to his friends'),
        ("Al", 'Cold, "bored"; wet'),
    ]
