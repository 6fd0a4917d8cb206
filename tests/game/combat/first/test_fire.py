"""Shots: range, modifiers, ammunition, jams and bursts."""

from fractions import Fraction

import pytest

from tests.game.combat.first.helpers import lines_of, outcomes
from tests.tables import modifiers

FIRE = {
    "braced": 1, "off hand": -2, "unseen": 1, "moving": -1, "moved 5m": -2, "moved 10m": -3,
    "moved 20m": -4, "evading": -4, "immobile": 2, "tiny": -6, "very small": -4, "small": -2,
    "large": 1, "very large": 2, "prone": -3, "kneeling": -1, "half cover": -2,
    "three-quarter cover": -4,
}  # fmt: skip


MELEE = {
    "powerful": -2, "two weapons": -1, "three weapons": -2, "off hand": -2, "just moved": -2,
    "attacker kneeling": -2, "attacker prone": -4, "kneeling": 1, "prone": 2, "behind": 2,
    "defenceless": 2, "strange technique": -1, "tiny": -4, "very small": -2, "small": -1,
    "very large": 1, "lethal": -1,
}  # fmt: skip


@pytest.mark.parametrize(("location", "wounds", "pain_ease"), [(5, 0, 4), (10, 3, 1)])
def test_the_constructed_shot(game, location, wounds, pain_ease):
    shot = game.run("set cy armour=vest", f"attack cy pistol 10m =40 location={location} pain=1")
    assert modifiers(shot) == {"SL Pistol": 1, "short range": 1, "unaimed": -2}
    assert (shot["ef"], shot["sc"], shot["qr"], shot["wounds"]) == (5, 110, 3, wounds)
    assert "DC 7" in shot["text"]
    assert game.rolls[-1].sc == 20 * pain_ease


def test_the_exact_odds_of_the_constructed_shot(game):
    # QR1–4 come up 11, 11, 33 and 44 times in 100. The vest has half the D10, the limbs 4 faces
    # and the head 1. By QR they take 1 1 S S, 4 3 2 1, and 5 4 3 2.
    game.run("set cy armour=vest")
    tenths = {
        "miss": 10,
        "graze": 77 * 5,
        "1w": 22 * 5 + 44 * 4,
        "2w": 33 * 4 + 44,
        "3w": 11 * 4 + 33,
        "4w": 11 * 4 + 11,
        "5w": 11,
    }
    assert outcomes(game, "cy pistol 10m") == {k: Fraction(n, 10) for k, n in tenths.items()}


def test_the_exact_odds_count_a_held_parry(game):
    # SC 100 gives QR1–4 10, 10, 30 and 49 times. At EF = QR + 1, a PCS of 10 parries
    # 10, 15, 20 and 25 times in 100.
    game.run("hold bo parry")
    odds = outcomes(game, "bo dagger close")
    assert odds["blocked"] == Fraction(10 * 10 + 10 * 15 + 30 * 20 + 49 * 25, 100)
    assert (odds["miss"], sum(odds.values())) == (1, 100)


@pytest.mark.parametrize(
    ("shot", "expected", "dc"),
    [
        ("pistol 3m", {"short range": 1, "within 3m": 1}, 7),
        ("pistol 12m", {"short range": 1}, 7),
        ("pistol 24m", {}, 6),
        ("pistol 25m", {"distance": -1}, 6),
        ("pistol 50m", {"long range": -1, "distance": -1}, 5),
        ("pistol 61m", {"long range": -1, "distance": -2}, 5),
        ("pistol 10m no:short", {}, 6),
        ("carbine 3m", {"short range": 1, "within 3m": -1}, 10),
        ("carbine 49m", {}, 9),
        ("carbine 100m", {"distance": -1}, 9),
        ("carbine 101m", {"distance": -2}, 9),
        ("carbine 201m", {"long range": -1, "distance": -3}, 8),
        ("carbine 60m one", {"one hand": -2, "distance": -2}, 9),
        ("dagger thrown 4m", {}, 4),
        ("dagger thrown 5m", {"long range": -1}, 3),
    ],
)
def test_range_from_a_typed_distance(game, shot, expected, dc):
    odds = game.run(f"odds attack cy {shot} aimed")
    assert {k: v for k, v in modifiers(odds).items() if k != "SL Pistol"} == expected
    assert f"DC {dc} " in odds["text"]


@pytest.mark.parametrize("shot", ["pistol 62m", "dagger thrown 11m"])
def test_nothing_hits_beyond_long_range(game, shot):
    assert outcomes(game, f"cy {shot} +20") == {"miss": 100}


def test_the_distance_is_remembered_for_that_target_only(game):
    assert "No distance" in game.run("odds attack cy")["text"]
    assert "At 40 m, as before" in game.run("attack cy 40m =100", "odds attack cy")["text"]
    game.run("do aim bo")
    assert "long range" not in lines_of(game, "bo")


@pytest.mark.parametrize(("weapon", "table"), [("carbine aimed", FIRE), ("fist", MELEE)])
def test_every_modifier_can_be_named(game, weapon, table):
    for name, value in table.items():
        assert lines_of(game, f"cy {weapon} {name}") == {name: value}


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        (["do aim cy"], {}),
        (["do aim"], {}),
        (["do aim bo"], {"unaimed": -2}),
        (["do aim cy turn"], {"unaimed": -2, "unsteady": -2}),
        (["do move aim"], {"unsteady": -2}),
        (["do move recover aim"], {}),
        (["do drop recover aim"], {"braced": 1}),
        (["do aim cy", "do bead"], {"bead": 3}),
        (["do aim bo", "do bead"], {"unaimed": -2}),
        (["attack cy carbine =100"], {"unaimed": -2, "recoil": -1}),
        (["attack cy carbine dc=0 =59"], {"recoil": -1}),
        (["do aim", "attack cy carbine =100"], {"recoil": -1}),
        (["do aim", "attack bo carbine =100"], {"unaimed": -2, "recoil": -1}),
        (["do aim", "attack cy carbine burst =100"], {"recoil": -2}),
        (["attack cy carbine =100", "do recover"], {"unaimed": -2}),
        (["do cy move 6m", "do aim"], {"moved 5m": -2}),
        (["next", "next", "do evade move", "next", "do aim"], {"evading": -4}),
        (["do cy drop kneeling", "do aim"], {"kneeling": -1}),
        (["set cy stunned=yes", "do aim"], {"immobile": 2}),
    ],
)
def test_what_carries_over_to_a_shot(game, before, expected):
    game.run(*before)
    assert lines_of(game, "ada vs cy carbine") == expected


def test_only_the_worst_motion_counts_and_nothing_counts_twice(game):
    game.run("do cy move")
    assert game.run("odds attack cy carbine evading unaimed")["ef"] == 0.25  # 5 − 4 − 2


def test_ammunition_runs_out_and_is_reloaded(game):
    game.run("attack cy carbine =100", "attack cy burst =100", "attack cy burst =100")
    assert game["ada"].weapons[1].fired == 21
    text = game.run("attack cy burst =100")["text"]
    assert "9 rounds left" in text
    assert "is empty" in text
    game.run("end", "reload ada carbine")
    assert game["ada"].weapons[1].fired == 0


@pytest.mark.parametrize(
    ("shot", "jams"),
    [("=97", False), ("=98", True), ("=100", False), ("burst =94", False), ("burst =95", True)],
)
def test_a_roll_from_the_jam_number_to_99_jams(game, shot, jams):
    game.run(f"attack cy carbine {shot}")
    assert game["ada"].weapons[1].jammed == jams


def test_a_jamming_shot_can_hit_and_clearing_needs_an_unmodified_qr3(game):
    assert game.run("attack cy pistol 10m =99")["success"]
    game.run("set ada wounds=2", "end")
    assert "still jammed" in game.run("unjam ada =56")["text"]
    game.run("unjam ada =55")
    assert not game["ada"].weapons[0].jammed


def test_a_burst_is_one_hit_at_its_own_dc(game):
    assert game.run("attack cy carbine burst =30 location=5")["wounds"] == 4  # DC 11 at QR3


@pytest.mark.parametrize(("extra", "hits"), [(50, 3), (51, 2)])
def test_a_five_round_area_burst_on_qr4(game, extra, hits):
    game.run("weapon ada carbine burst=5/11/2/95", "do bo drop kneeling")
    dice = f"=30 extra={extra} random=6,6,6 location=5,5,5 pain=1,1,1"
    burst = game.run(f"attack cy carbine area=3 also=bo {dice}")
    assert modifiers(burst) == {"kneeling": -1, "area of 3": -2}
    assert (burst["qr"], burst["hits"]) == (4, hits)
    assert (game["cy"].wounds, game["bo"].wounds) == (2 * (hits - 1), 2)  # DC 9 at QR4 is 2


def test_a_double_dc_hits_again_at_a_random_qr(game):
    game.run("weapon ada pistol double=yes")
    assert game.run("attack cy =80 random=1 location=5,5 pain=1")["wounds"] == 1 + 3


@pytest.mark.parametrize(
    ("before", "said", "motion"),
    [
        (["do cy move 12m", "set cy stunned=yes"], "", {"moved 10m": -3}),
        (["do cy move 12m", "set cy wounds=4"], "", {"moved 10m": -3}),
        (["set cy stunned=yes"], "moved 12m", {"moved 10m": -3}),
        (["set cy stunned=yes"], "moved 2m", {"moving": -1}),
        (["do cy move 12m", "set cy stunned=yes", "next", "next =99"], "", {"immobile": 2}),
        (["do cy move 12m", "set cy wounds=4", "next", "next"], "", {"immobile": 2}),
    ],
)
def test_a_stunned_target_is_immobile_only_if_nothing_worse_applies(game, before, said, motion):
    game.run(*before)
    assert lines_of(game, f"ada vs cy carbine aimed {said}") == motion


@pytest.mark.parametrize(
    ("between", "second", "kept"),
    [
        ([], "cy", {"distance": -1, "half cover": -2, "small": -2, "kneeling": -1}),
        ([], "cy sl rifle 49m", {"half cover": -2, "small": -2, "kneeling": -1, "short range": 1}),
        ([], "cy 49m three large prone", {"three-quarter cover": -4, "large": 1, "prone": -3}),
        ([], "bo", {}),
        (["attack cy no:cover no:kneeling =100"], "cy", {"distance": -1, "small": -2}),
        (["do cy drop"], "cy 49m", {"half cover": -2, "small": -2, "prone": -3}),
        (["do cy move"], "cy 49m", {"moving": -1, "small": -2, "kneeling": -1}),
        (["attack cy dagger =99", "do recover"], "cy carbine", {}),
    ],
)
def test_what_was_said_of_a_target_is_kept_for_the_next_shot(game, between, second, kept):
    game.run("attack cy carbine 60m half cover small kneeling =100", *between)
    lines = lines_of(game, f"{second} aimed")
    assert {name: n for name, n in lines.items() if name not in ("recoil", "SL Rifle")} == kept


@pytest.mark.parametrize(("cover", "name"), [("half cover", "half cover"), ("-3cover", "cover")])
def test_what_is_kept_is_shown_before_and_after_the_shot(game, cover, name):
    game.run(f"attack cy 40m {cover} =100")
    for line in ("odds attack cy", "attack cy =100"):
        assert f"At 40 m, {name}, as before." in game.run(line)["text"]


@pytest.mark.parametrize(
    ("counter", "attack", "left"),
    [("daggers", "dagger thrown", 11), ("daggers", "dagger", 12), ("grenades", "grenade", 11),
     ("submachinegun", "submachinegun", 6)],
)  # fmt: skip
def test_a_counter_named_for_the_weapon_runs_down(game, counter, attack, left):
    game.run(f"count ada {counter} 12", f"attack cy {attack} =97")
    assert list(game["ada"].counters.values()) == [left]
