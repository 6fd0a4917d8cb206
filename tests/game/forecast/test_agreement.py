"""A forecast agrees with the same fights played through the ordinary actions."""

import os
from math import sqrt
from statistics import fmean, pvariance

import pytest

from tests.game.forecast.ordinary import ordinary_fights

PLAYED = 250 * int(os.environ.get("FORESIGHT_FUZZ", "1"))
FORECAST = 12 * PLAYED
# Some 200 figures are compared, so a change of dice alone fails one time in a thousand or so.
SIGMAS = 4.6

TODAY = [
    "add Amy pc EN=11 WP=12 Melee=16 Athletics=12 Firearms=15 Initiative=14 armour=vest",
    "add Bob pc EN=9 Melee=13 Athletics=15 Firearms=12",
    "add Raider template EN=10 Melee=14 Athletics=10 Firearms=13 armour=leathers",
]
FIRST = [
    "add Amy pc ST=13 AG=13 PC=13 Melee_Weapons=22 Handguns=16 Pain_Resistance=16 armour=vest",
    "add Bob pc ST=13 AG=10 Melee_Weapons=20 Handguns=13 Longarms=14 Fatigue=4 Pain_Resistance=12",
    "add Raider template ST=14 AG=11 Melee_Weapons=20 Handguns=14 Pain_Resistance=14",
    "scene LT NL UR",
    "set amy LT=3",
]


def armed(amy, bob, raider):
    return [f"set amy weapon={amy}", f"set bob weapon={bob}", f"set raider weapon={raider}"]


FIGHTS = {
    "melee": ("current", [*armed("sword", "sword", "sword"), "prepare party vs raider 2"]),
    "gunfire": ("current", [*armed("pistol", "rifle", "rifle"), "prepare party vs raider 2"]),
    "ambush": (
        "current",
        [*armed("rifle", "rifle", "sword"), "prepare party surprised vs raider 2 ambush"],
    ),
    "house rules and pins": (
        "current",
        [
            *armed("rifle", "sword", "shotgun"),
            "house reroll-initiative=off death=5",
            "pin -1 dark",
            "prepare party ready vs raider 2",
        ],
    ),
    "in progress": (
        "current",
        [
            *armed("rifle", "sword", "rifle"),
            "fight party vs raider 3",
            *["next"] * 6,
            "set r1 wounds=2 stunned",
            "set r2 wounds=1 shaken",
            "set bob wounds=1",
            "effect r3 dazzled 1 -4",
            "effect amy drugged 2 +3",
            "effect smoke 8s -3",
        ],
    ),
    "three sides": (
        "current",
        [*armed("rifle", "rifle", "rifle"), "prepare amy vs bob vs raider 2"],
    ),
    "1986 melee": ("1986", [*armed("dagger", "dagger", "dagger"), "prepare party vs raider"]),
    "1986 gunfire": ("1986", [*armed("pistol", "carbine", "pistol"), "prepare party vs raider 2"]),
    "1986 ambush": (
        "1986",
        [*armed("pistol", "pistol", "dagger"), "prepare party surprised vs raider 2 ambush"],
    ),
    "1986 in progress": (
        "1986",
        [
            *armed("pistol", "carbine", "pistol"),
            "fight party vs raider 2",
            *["attack amy vs r1 =98"] * 16,
            *["next"] * 5,
            "set r1 wounds=1 unconscious",
            "set bob wounds=1 stunned",
            "do r2 drop prone",
        ],
    ),
}


def figures_of(result):
    figures = {"rounds": sum(int(round_) * share for round_, share in result["spread"].items())}
    figures |= {f"{side} wins": chance for side, chance in result["wins"].items()}
    for name, fate in result["fighters"].items():
        figures |= {f"{name} {key}": fate[key] for key in ("down", "dead", "wounds")}
    return figures


def check_agreement(game, words="", metres=None):
    forecast = figures_of(game.run(f"forecast runs={FORECAST} {words}"))
    played = ordinary_fights(game.campaign, PLAYED, metres)
    assert forecast.keys() == played.keys()
    apart = {}
    for name, values in played.items():
        expected = forecast[name]
        is_chance = isinstance(values[0], bool)
        variance = max(pvariance(map(float, values)), expected * (1 - expected) if is_chance else 0)
        # The last term allows for the skew of a rare event.
        allowed = SIGMAS * sqrt(variance * (1 / PLAYED + 1 / FORECAST)) + 3 / PLAYED
        if abs(fmean(values) - expected) > allowed:
            apart[name] = expected, fmean(values)
    assert apart == {}


@pytest.mark.parametrize("name", FIGHTS)
def test_a_forecast_agrees_with_ordinary_play(new_game, name):
    rules, lines = FIGHTS[name]
    game = new_game(rules)
    game.run(*(FIRST if rules == "1986" else TODAY), *lines)
    check_agreement(game)


def test_it_agrees_at_a_range(new_game):
    game = new_game("1986")
    game.run(*FIRST, *armed("pistol", "carbine", "pistol"), "prepare bob vs raider")
    check_agreement(game, "range=40m", metres=40)


@pytest.mark.parametrize(
    "lines",
    [
        ["fight party startled vs raider"],
        ["prepare party vs raider", "init amy=50 bob=50", "attack r1 vs amy =1"],
    ],
    ids=["initiative", "defence"],
)
def test_it_agrees_while_a_players_die_is_awaited(new_game, lines):
    game = new_game()
    game.desk.asks = True
    game.run(*TODAY, *armed("sword", "sword", "sword"), *lines)
    assert game.campaign.owed
    check_agreement(game)
