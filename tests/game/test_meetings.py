"""Meetings and wilderness encounters. Expected values are worked out from the rules."""

from fractions import Fraction
from random import Random

import pytest

from foresight_tui.game.meetings import odds as reading
from tests.tables import modifiers

both_editions = pytest.mark.parametrize("rules", ["current", "1986"])
# Against SC 80 these give QR1, 2, 3, 4, 7 and 10 in both editions.
DICE = (8, 16, 40, 80, 81, 90)
TABLE = {
    "hostile": (0, -1, -2, "H", "H", "H"),
    "unfriendly": (1, 0, -1, -2, "H", "H"),
    "neutral": (2, 1, 0, -1, -2, "H"),
    "friendly": ("S", 2, 1, 0, -1, -3),
    "attracted": ("S", "S", 2, 1, 0, -2),
}
# Each column's Appearances, then its Confidence and Seduction modifiers.
APPEARANCE = [
    ((1,), -3, -6),
    ((2,), -2, -5),
    ((3, 4), -2, -4),
    ((5,), -1, -3),
    ((6, 7), -1, -2),
    ((8,), 0, -1),
    ((9, 10, 11), 0, 0),
    ((12, 13), 0, 1),
    ((14,), 1, 2),
    ((15,), 1, 3),
    ((16,), 2, 4),
]


def cast(game, rules="current"):
    """Amy charms at SC 80, reads at SC 60 and persuades at SC 60. Voss resists with a 10."""
    amy = "Charm=16x5 PC=12" if rules == "current" else "Charisma=16x5 Empathy=12x5"
    voss = "PC=10" if rules == "current" else "Empathy=10x5"
    game.run(f"add Amy pc Confidence=12x5 {amy}", f"add Voss WP=10 {voss}")
    return game


@pytest.fixture
def pair(game):
    return cast(game)


@both_editions
@pytest.mark.parametrize("demeanour", TABLE)
def test_every_cell_of_the_charisma_table(new_game, rules, demeanour):
    game = new_game(rules)
    results = [game.run(f"meet {demeanour} 16x5 ={die}") for die in DICE]
    assert [result["qr"] for result in results] == [1, 2, 3, 4, 7, 10]
    assert tuple(result["result"] for result in results) == TABLE[demeanour]


@pytest.mark.parametrize(("column", "confidence", "seduction"), APPEARANCE)
def test_every_appearance_column(pair, column, confidence, seduction):
    for appearance in column:
        pair.run(f"set amy AP={appearance}")
        met, asked = pair.run("meet voss amy attraction again =1"), pair.run("persuade")
        assert modifiers(met).get("Appearance", 0) == confidence
        assert modifiers(asked).get("Appearance", 0) == confidence
        opening = pair.run("begin seduction amy", "step")
        assert modifiers(opening).get("Appearance", 0) == seduction


def test_appearance_counts_for_charisma_only_with_attraction_and_for_persuasion_always(pair):
    assert pair.run("set amy AP=16", "meet voss amy =40")["sc"] == 80
    assert pair.run("persuade")["sc"] == 12 * 7
    assert pair.run("meet voss amy attraction again")["sc"] == 16 * 7


@both_editions
def test_the_first_read_needs_qr3(new_game, rules):
    game = cast(new_game(rules), rules)
    assert "Voss is hard to read." in game.run("approach voss amy hostile", "read =31")["text"]
    assert "Tell the players: Voss is hostile." in game.run("read again =30")["text"]


@both_editions
@pytest.mark.parametrize(
    ("die", "told"),
    [(30, "could be persuaded, at −1."), (31, "could be persuaded."), (61, "is hard to read.")],
)
def test_the_second_read_gives_the_number_on_qr3(new_game, rules, die, told):
    game = cast(new_game(rules), rules)
    assert game.run("meet voss amy =80", f"read ={die}")["text"].endswith(f"Voss {told}")


@both_editions
@pytest.mark.parametrize(
    ("dice", "complies"),
    # SC 48 after the −1. A 24 is QR3, so Voss has SC 30 and resists up to 15.
    [("=24 resist=16", True), ("=24 resist=15", False), ("=49", False)],
)
def test_persuasion(new_game, rules, dice, complies):
    result = cast(new_game(rules), rules).run("meet voss amy =80", f"persuade {dice}")
    assert (result["sc"], result["complies"]) == (48, complies)


@pytest.mark.parametrize(("resist", "answer"), [(26, "agrees"), (25, "wavers"), (5, "will not")])
def test_opposed_persuasion_is_charm_against_willpower(pair, resist, answer):
    result = pair.run("meet voss amy =40", f"persuade opposed =40 resist={resist}")
    assert result["sc"] == 80
    assert f"Voss {answer}" in result["text"]


def test_an_s_is_one_favour_with_no_roll(pair):
    assert pair.run("meet voss amy friendly =1", "persuade")["complies"]
    assert len(pair.rolls) == 1
    assert not pair.run("persuade again =99")["complies"]


def test_a_new_demeanour_rereads_the_table_and_takes_back_the_favour(pair):
    assert pair.run("meet voss amy friendly =1", "attitude hostile", "meet")["result"] == 0
    assert not reading.in_play(pair.campaign).favour


def test_a_false_friend_promises_and_does_nothing(pair):
    result = pair.run("meet voss amy =90", "attitude feign", "persuade")
    assert "Voss agrees" in result["text"]
    assert not result["complies"]


def test_coming_back_never_rerolls(pair):
    pair.run("add Bo pc", "meet voss amy =16", "read =1", "persuade =99", "meet voss bo =90")
    rolls = pair.rolls
    pair.restart()
    assert pair.run("meet amy voss")["result"] == 1
    assert not pair.run("read", "persuade")["complies"]
    assert pair.rolls == rolls


def test_amending_the_charisma_roll_moves_the_cell_and_undo_moves_it_back(pair):
    assert pair.run("meet voss amy =71", "amend -1")["result"] == -2
    assert pair.run("undo", "meet")["result"] == -1


def test_players_learn_only_what_they_are_told_and_under_the_alias(pair):
    pair.run('set voss alias="the courier"', "meet voss amy =80", "persuade =24 resist=99")
    recap = pair.run("recap players")["text"]
    assert "The courier agrees" in recap
    assert not any(secret in recap for secret in ("Voss", "QR", "48", "neutral"))


def test_wounds_from_a_fight_count_in_the_next_meeting(pair):
    pair.run("fight amy voss", "set amy wounds=3", "end")
    assert pair.run("meet voss amy")["sc"] == 16 * 2


def test_a_meeting_outlives_a_rename_and_a_deletion(table):
    cast(table).run("meet voss amy =40", "rename voss Vane")
    assert "Amy meets Vane" in table.type("4")
    table.run("remove vane")
    assert table.run("persuade =1 resist=99")["complies"]
    assert "Amy meets" in table.screen


def test_the_best_spokesperson_speaks_unless_another_is_named(pair):
    assert "Amy · meets Voss" in pair.run("add Abe pc", "meet voss")["text"]


def test_bad_meetings_are_refused(pair):
    assert "Meet whom" in pair.refuses("meet")
    assert "Nobody is being met" in pair.refuses("persuade")
    assert "Did you mean Voss" in pair.refuses("meet vosss amy")
    assert "takes two" in pair.refuses("meet voss voss")


@pytest.mark.parametrize(("rules", "divisor"), [("current", 4), ("1986", 5)])
def test_the_chance_of_a_favour_agrees_with_simulation(new_game, rules, divisor):
    game, random = cast(new_game(rules), rules), Random(5)
    game.run("approach voss amy")

    def quality(sc):
        die = random.randint(1, 100)
        if die > sc:
            return 10 if die % 10 == 0 else 7
        return 1 + sum(die > sc // part for part in (10, divisor, 2))

    def granted():
        cell = TABLE["neutral"][(1, 2, 3, 4, 7, 10).index(quality(80))]
        if cell == "H":
            return False
        confidence = quality(12 * (5 + cell))
        return confidence <= 4 and quality(10 * confidence) > 3

    exact = reading.favour_chance(game.campaign, reading.in_play(game.campaign))
    assert abs(Fraction(sum(granted() for _ in range(20_000)), 20_000) - exact) < 0.012


@pytest.mark.parametrize("size", [(80, 23), (60, 16), (120, 40)])
def test_the_tab_marks_the_cell_and_keeps_truth_and_telling_apart(table, size):
    cast(table).board.size = size
    table.type("4c=80\nr=31\n")
    assert table.row("▸Neutral").split("Neutral")[1].split()[:4] == ["+2", "+1", "0", "[−1]"]
    assert "Neutral; can be persuaded at −1" in table.row("True ")
    assert "Voss could be persuaded." in table.row("Tell Voss")


def wild(game, rules):
    """Amy has the better Scan and Bo the worse Stealth, both at SC 50, as are the wolf's."""
    eyes = "PC={}" if rules == "current" else "Scan={}x5"
    game.run(
        f"add Amy pc {eyes.format(10)} Stealth=16x5",
        f"add Bo pc {eyes.format(4)} Stealth=10x5",
        f"add Wolf {eyes.format(10)} Stealth=10x5",
    )
    return game


@both_editions
@pytest.mark.parametrize(
    ("line", "totals", "result"),
    [
        ("vs wolf ambush scan=25,25 stealth=25,25", [6, 2], "Foes: surprise, at 30 m or 500 m"),
        ("vs wolf scan=5,50 stealth=25,25", [4, 7], "surprise at 500 m, or the initiative at 30 m"),
        ("cautious vs wolf scan=25,25 stealth=25,25 terrain=0", [4, 6], "of 50 m or 2000 m"),
        ("vs wolf scan=25,50 stealth=25,25 range=25 terrain=9", [6, 7], "meet at 10 m"),
        ("vs wolf scan=25,50 stealth=25,25 range=26 terrain=4", [6, 7], "meet at 125 m"),
    ],
)
def test_an_encounter(new_game, rules, line, totals, result):
    game = wild(new_game(rules), rules)
    encounter = game.run(f"encounter party {line}")
    assert encounter["totals"] == totals
    assert result in encounter["text"]
    assert [roll.task.name for roll in game.rolls[:2]] == ["Amy", "Bo"]


@both_editions
def test_an_encounter_leads_into_a_fight_or_a_meeting(new_game, rules):
    game = wild(new_game(rules), rules)
    game.run("encounter party vs wolf ambush scan=25,25 stealth=25,25")
    assert [side.awareness for side in game.campaign.fight.sides] == ["surprised", "lying in wait"]
    game.run("aware party ready", "init")
    assert game.campaign.fight.round == 1
    assert "Wolf is neutral to Amy" in game.run("undo", "end", "approach wolf amy")["text"]


def test_an_encounter_needs_two_different_sides(pair):
    assert "two sides" in pair.refuses("encounter amy")
    assert "both sides" in pair.refuses("encounter party vs amy")


def test_lifters_add_capacity_and_not_strength(game):
    game.run("add Amy pc ST=9", "add Bo pc ST=13")
    assert game.run("lift party")["kg"] == 8 + 16
