"""The `forecast` line."""

import os
from contextlib import suppress
from random import Random

import pytest

from foresight_tui.errors import Refusal
from tests.fuzzing import random_line


@pytest.fixture
def game(new_game):
    return new_game(sample=True)


def test_it_gives_the_contracts_keys(game):
    result = game.run("forecast runs=200")
    assert result["runs"] == 200
    assert sum(result["wins"].values()) + result["undecided"] == pytest.approx(1)
    assert list(result["wins"]) == ["Party", "Foes"]
    assert len(result["fighters"]) == 10
    assert all(0 <= each["dead"] <= each["down"] <= 1 for each in result["fighters"].values())
    assert result["error"] == pytest.approx(1.96 * 0.5 / 200**0.5, rel=0.02)
    assert "It assumes" in result["text"]
    assert max(map(len, result["text"].splitlines())) <= 76


def test_it_changes_nothing_and_uses_none_of_the_games_dice(new_game):
    plain, curious = new_game(sample=True), new_game(sample=True)
    saved = curious.desk.store.path.read_bytes()
    curious.run("forecast +guard 2 -teo party ready runs=5", "forecast hound runs=2")
    assert (curious.desk.store.path.read_bytes(), curious.state) == (saved, plain.state)
    assert curious.run("init", "forecast +thug runs=5", "roll 9d100") == plain.run(
        "init", "roll 9d100"
    )


def test_it_repeats_under_a_seed(new_game):
    first, same, other = (new_game(sample=True, seed=n).run("forecast runs=30") for n in (1, 1, 2))
    assert first == same != other


@pytest.mark.parametrize(
    ("words", "party", "foes"),
    [
        ("+guard 2", 4, 8),
        ("+2 guards", 4, 8),
        ("+guard", 4, 7),
        ("+quill", 4, 7),
        ("+guard 2 side=party", 6, 6),
        ("-teo", 3, 6),
        ('-"Teo Marlow" -s1-s3 +thug', 3, 4),
        ("-smuggler 2", 4, 4),
        ("smuggler 9", 4, 9),
        ("guard 3", 4, 3),
        ("vs guard 3 -noor", 3, 3),
        ("ines teo vs thug 2 hound party surprised", 2, 3),
    ],
)
def test_who_takes_part(game, words, party, foes):
    sides = [each["side"] for each in game.run(f"forecast {words} runs=1")["fighters"].values()]
    assert (sides.count("Party"), sides.count("Foes")) == (party, foes)


def test_a_what_if_is_the_same_as_making_the_change(game):
    asked = game.run("forecast +guard 2 -teo party surprised runs=40")
    made = game.run("join guard 2", "leave teo", "aware party surprised", "forecast runs=40")
    assert (asked["wins"], asked["fighters"]) == (made["wins"], made["fighters"])


def test_surprise_takes_a_fight_just_begun_back_to_its_start(game):
    game.run("end", "fight ines vs guard")
    assert "1" not in game.run("forecast party surprised foes surprised runs=300")["spread"]


@pytest.mark.parametrize("words", ["soldier", "vs soldier", "party vs soldier"])
def test_a_template_is_tried_in_growing_numbers(game, words):
    rows = game.run(f"forecast {words} runs=60")["against"]
    assert [len(row["fighters"]) for row in rows] == [4 + row["number"] for row in rows]
    assert rows[0]["wins"]["Party"] > 0.5 > 0.05 > rows[-1]["wins"]["Party"]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("runs=1000001", "1,000,000"),
        ("runs=0", "plays 1 to"),
        ("-nobody", "nobody called"),
        ("+gaurd 2", "nobody called"),
        ("-quill", "not in this fight"),
        ("-smuggler 7", "6 Smugglers"),
        ("-foes", "two sides"),
        ("van", "unarmed machine"),
        pytest.param("+thug 500 " * 300, "at most 1,000", id="a horde"),
        ("teo", "What about"),
        ("surprised", "means nothing"),
        ("+", "needs a name"),
        ("range=far", "metres"),
        ("flee=0", "whole number"),
        ("colour=red", "means nothing"),
    ],
)
def test_refusals(game, words, reason):
    assert reason in game.refuses(f"forecast {words}")


def test_it_needs_a_fight_and_a_foresight_edition(new_game):
    assert "no fight" in new_game().refuses("forecast")
    assert "has no" in new_game("decisive").refuses("forecast")


@pytest.mark.parametrize("rules", ["current", "1986"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("FORESIGHT_FUZZ", "1"))))
def test_any_words_in_any_state_of_play_give_chances_or_a_refusal(new_game, rules, seed):
    game, random = new_game(rules, sample=True), Random(seed)
    game.desk.asks = True
    game.run("init")
    pieces = """+guard -teo -s1 + - 2 vs party foes smuggler van ines surprised ambush focused 30m
    range=-2 range=melee flee=1 flee=50% side=x "" 1d3""".split()
    for _ in range(25):
        for line in (*(random_line(random, game.campaign.rules) for _ in range(8)), "next"):
            with suppress(Refusal):
                game.run(line)
        words = " ".join(random.choices(pieces, k=random.choice([0, 0, 1, 2, 4])))
        before = game.state
        with suppress(Refusal):
            result = game.run(f"forecast {words} runs=1")
            assert sum(result["wins"].values()) + result["undecided"] == 1
        assert game.state == before
