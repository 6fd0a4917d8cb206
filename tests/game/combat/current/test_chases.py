"""Amy rolls Cars at SC 60 (limits 6, 15, 30, 60), and Bo at SC 40 (limits 4, 10, 20, 40)."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from foresight_tui.campaign.chases import hold_on
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.players_table import players_table
from foresight_tui.campaign.track import Ride, Track
from foresight_tui.commands.desk import perform
from foresight_tui.commands.registry import find
from tests.tables import modifiers

PEOPLE = ("add Amy pc Cars=12 ST=12", "add Bo Cars=8 ST=8")
AMY = {1: 6, 2: 15, 3: 30, 4: 60, 7: 61, 10: 70}
BO = {1: 4, 2: 10, 3: 20, 4: 40, 7: 41, 10: 50}


@pytest.fixture
def pair(new_game):
    game = new_game()
    game.run(*PEOPLE)
    return game


@pytest.fixture
def road(pair):
    pair.run("chase amy vs bo")
    return pair


def seconds_a_round(game):
    before, round_ = game.campaign.scene.clock, game.campaign.fight.round
    while game.run("next")["round"] == round_:
        pass
    return game.campaign.scene.clock - before


def public(game):
    return [(e.public, e.story) for e in game.campaign.all(Entry).values() if e.public or e.story]


def test_a_bare_name_chases_a_starter_template(new_game):
    game = new_game()
    started = game.run("chase amy vs thug range=3")
    assert (started["range"], started["outcome"], started["round"]) == (3, None, 1)
    # Untrained, 9 × 3 = 27: a QR3 against a QR10 is three steps.
    moved = game.run("manoeuvre amy cars =10 vs t1 cars =90")
    assert (moved["range"], moved["outcome"]) == (1, None)
    moved = game.run("maneuver amy cars =10 vs t1 cars =90")
    assert (moved["range"], moved["outcome"]) == (0, "caught")


@pytest.mark.parametrize(
    ("amy", "bo", "range_"),
    [(3, 3, 3), (7, 10, 3), (3, 10, 1), (4, 3, 4), (2, 4, 2), (1, 4, 1), (4, 10, 2), (7, 2, 5)],
)
def test_the_winner_moves_the_range_whoever_is_the_mover(road, amy, bo, range_):
    assert road.run(f"manoeuvre amy cars ={AMY[amy]} vs bo cars ={BO[bo]}")["range"] == range_
    assert (
        road.run("undo", f"manoeuvre bo cars ={BO[bo]} vs amy cars ={AMY[amy]}")["range"] == range_
    )


def test_a_catch_shortens_the_round_and_a_break_lengthens_it(road):
    assert seconds_a_round(road) == 30
    assert road.run("range 1", "manoeuvre amy cars =1 vs bo cars =50")["outcome"] == "caught"
    assert seconds_a_round(road) == 4
    away = road.run("manoeuvre bo =20 vs amy =60")
    assert (away["range"], "already caught" in away["text"]) == (1, True)
    assert seconds_a_round(road) == 30
    assert road.run("range 5", "manoeuvre bo =1 vs amy =70")["outcome"] == "escaped"


def test_a_fight_becomes_a_chase_and_a_fight_again(pair):
    pair.run("fight amy vs bo", "leave bo fled")
    fight = pair.campaign.fight.id
    assert sorted(pair.run("chase amy vs bo")["order"]) == ["Amy", "Bo"]
    assert (pair.campaign.fight.id, seconds_a_round(pair)) == (fight, 30)
    pair.run("range none")
    assert seconds_a_round(pair) == 4
    assert "no chase on" in pair.refuses("manoeuvre amy")


@pytest.mark.parametrize(
    ("words", "amy", "bo"),
    [
        ("", {"Accelerate": 1}, {"Accelerate": -1}),
        ("pull away", {"Accelerate": 1}, {"Accelerate": -1}),
        ("quick turn", {"Turn": -2}, {}),
        ("double back no:turn", {}, {}),
        ("flat out", {"Redline": 3}, {}),
        ("force", {}, {}),
        ("raise the stakes=2", {"stakes": -2}, {"stakes": -2}),
        ("turn stakes=1", {"Turn": -2, "stakes": -1}, {"stakes": -1}),
    ],
)
def test_each_vehicle_adds_its_own_rating(road, words, amy, bo):
    road.run("add Coupe machine accelerate=+1 turn=-2 redline=3", "drive amy coupe")
    result = road.run("drive bo van accelerate=-1", f"manoeuvre amy {words}")
    assert (modifiers(result["first"]), modifiers(result["second"])) == (amy, bo)
    assert [roll.task.ability for roll in road.rolls[-2:]] == ["Cars", "Cars"]


def test_a_hit_goes_to_the_vehicle_or_the_driver_and_both_slow_them(pair):
    pair.run("chase amy vs bo in van")
    # A QR1 at DC 19 less 3 armour is 16 ÷ 2 ÷ scale 4 = 2 wounds.
    pair.run("attack amy vs v1 pistol 20x5 dc=19 =1", "attack amy vs bo pistol 20x5 dc=2 =1 pain=1")
    assert (pair["v1"].wounds, pair["bo"].wounds) == (2, 1)
    assert modifiers(pair.run("odds manoeuvre bo")) == {"wounds": -1, "vehicle damage": -2}
    assert "V1" in pair.run("end")["text"]
    assert not pair.campaign.all(Track) and not pair.campaign.all(Ride)


def test_a_vehicle_is_never_the_start_of_a_persons_name(pair):
    pair.run("add Coupeland", 'chase amy in "Coupe" vs bo in coupe')
    assert [pair.campaign.characters[r.vehicle].name for r in pair.campaign.all(Ride).values()] == [
        "Coupe",
        "C1",
    ]


def test_only_a_vehicle_has_mishaps(pair):
    pair.run("chase amy on bike vs bo")
    assert pair.run("manoeuvre amy =90 vs bo =90")["mishaps"] == ["Amy"]
    assert [roll.task.ability for roll in pair.rolls[-2:]] == ["Bikes", "Athletics"]


def test_flat_out_takes_the_whole_turn(road):
    assert "already taken" not in road.run("manoeuvre amy", "attack amy vs bo secondary")["text"]
    road.run("undo", "undo", "manoeuvre amy flat out")
    assert "already taken" in road.run("attack amy vs bo secondary")["text"]


def test_abilities_and_bare_scores_are_remembered(road):
    road.run("manoeuvre amy cars =60 vs 14x5 =70")
    again = road.run("manoeuvre amy")
    assert (again["first"]["sc"], again["second"]["sc"]) == (60, 70)


def test_amending_either_die_moves_the_range_afresh(road):
    road.run("manoeuvre amy cars =30 vs bo cars =40")
    assert road.run("amend =1")["range"] == 1
    assert road.run("amend who=bo =1")["range"] == 3
    assert road.run("amend vs =10")["range"] == 2
    assert modifiers(road.run("amend stakes=1")["second"]) == {"stakes": -1}
    assert road.run("range 3", "repeat =61 vs =1")["range"] == 5


def test_a_group_shares_a_range_until_it_splits(pair):
    pair.run("chase amy bo vs thug 2 range=4", "join thug side=foes")
    assert pair.run("manoeuvre bo cars =20 vs t3 12x5 =60")["range"] == 3
    assert pair.run("chase bo vs t2")["range"] == 3
    assert pair.run("manoeuvre t2 12x5 =30 vs =40")["range"] == 4
    assert pair.run("range")["text"].splitlines() == [
        "Chase · Amy after T1 and T3: range 3.",
        "Chase · Bo after T2: range 4.",
    ]
    assert "opposite ends" in pair.refuses("manoeuvre amy vs t2")
    assert "Which chase" in pair.refuses("range 2")
    assert pair.run("range t3 -1")["range"] == 2
    pair.run("leave t1 down", "manoeuvre amy")
    assert pair.rolls[-1].task.name == "T3"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("chase amy", "Who chases whom"),
        ("chase amy vs amy", "both ends"),
        ("chase amy vs bo range=7", "0 to 6"),
        ("chase amy in vs bo", "In what"),
        ("manoeuvre amy turn flat out", "more than one"),
        ("manoeuvre amy stakes", "stakes=2"),
        ("manoeuvre amy vs amy", "opposite ends"),
        ("manoeuvre amy wibble", "wibble"),
        ("manoeuvre zed", "zed"),
        ("range 9", "0 to 6"),
        ("drive amy amy", "own vehicle"),
        ("grapple amy vs amy", "Whom"),
        ("manoeuvre amy vs t9", "nobody called"),
        ("control amy 1", "no grapple"),
    ],
)
def test_refusals(road, line, reason):
    assert reason in road.refuses(line)


@pytest.mark.parametrize("rules", ["1986", "decisive"])
def test_the_other_rule_sets_have_none(new_game, rules):
    assert "has no “chase”" in new_game(rules).refuses("chase amy vs bo")


def test_a_grapple_moves_one_step_and_hampers_the_one_held(pair):
    held = pair.run("grapple amy =1 vs bo =50")
    assert (held["control"], held["held"], held["hold"]) == (1, "Bo", "partly restrained")
    held = pair.run("grapple bo =41 vs amy =60")
    assert (held["control"], held["hold"], modifiers(held)) == (2, "restrained", {"held": -1})
    assert modifiers(pair.run("odds bo search")) == {"held": -2}
    assert modifiers(pair.run("odds amy search")) == {}
    assert pair.run(*["manoeuvre amy =1 vs =99"] * 2)["control"] == 3
    assert pair.run("control bo 2")["control"] == -2
    assert modifiers(pair.run("odds amy search")) == {"held": -2}
    assert modifiers(pair.run("leave bo down", "odds amy search")) == {}
    assert modifiers(pair.run("join bo", "control none", "odds amy search")) == {}


def test_a_seat_reckons_with_the_holds_that_it_has_seen(road):
    road.run(
        "control bo vs amy 1", "control bo 3 secret", "join thug hidden", "control t1 vs amy 2"
    )
    amy = road["amy"].id
    assert hold_on(road.campaign, amy).value == -5
    assert hold_on(players_table(road.campaign, amy), amy).value == -1


def test_a_grapple_needs_no_preparation(new_game):
    game = new_game()
    assert game.run("odds grapple amy vs thug")["second"]["sc"] == 55
    assert game.run("grapple amy =1 vs thug melee =99")["held"] == "T1"


def test_two_failures_are_counted_as_holding(road):
    """Equal QRs are 6·4 + 9·6 + 15·10 + 30·20 in 10,000, and two failures 40·60."""
    odds = road.run("odds maneuver amy cars vs bo cars")["odds"]
    gain = 6 * 96 + 9 * 90 + 15 * 80 + 30 * 60
    expected = {"gain": gain, "hold": 828 + 2400, "lose": 10_000 - gain - 3228}
    assert {way: Fraction(chance) * 10_000 for way, chance in odds.items()} == expected


@pytest.mark.parametrize(
    ("setup", "mover", "rival", "key", "start", "way"),
    [
        ("drive amy van turn=2", "manoeuvre amy turn", "bo cars -1", "range", 3, -1),
        ("set bo wounds=1", "manoeuvre bo cars stakes=1", "amy 19x7", "range", 3, 1),
        ("control amy vs bo 1", "grapple amy", "bo", "control", 1, 1),
    ],
)
def test_the_odds_agree_with_every_pair_of_real_dice(road, setup, mover, rival, key, start, way):
    road.run(setup)

    def played(first, second):
        play = road.desk.new_play()
        perform(play, *find(f"{mover} ={first} vs {rival} ={second}", road.campaign.rules))
        return play.data

    # Faces with one QR play alike, so one pair of them stands for all.
    firsts, seconds = {}, {}
    for face in range(1, 101):
        data = played(face, face)
        firsts.setdefault(data["first"]["qr"], []).append(face)
        seconds.setdefault(data["second"]["qr"], []).append(face)
    counted = Counter()
    for mine in firsts.values():
        for theirs in seconds.values():
            counted[(played(mine[-1], theirs[0])[key] - start) * way] += len(mine) * len(theirs)
    odds = road.run(f"odds {mover} vs {rival}")
    assert {int(n): Fraction(c) * 10_000 for n, c in odds["steps"].items()} == counted
    assert Fraction(odds["odds"]["gain"]) * 10_000 == counted[1] + counted[2]


def test_a_pc_who_is_the_rival_is_asked_for_their_die(new_table):
    table = new_table()
    table.run(*PEOPLE, "chase bo vs amy", "answer", "manoeuvre bo cars =20 vs amy cars")
    assert table.run("range")["range"] == 3
    table.restart()
    assert Fraction(table.run("odds answer")["odds"]["lose"]) == Fraction(15, 100)
    assert table.run("answer 60")["range"] == 2
    assert table.run("amend who=amy =15")["range"] == 4
    assert not table.campaign.owed


def test_the_players_get_the_range_and_their_own_die(road):
    road.run("drive bo van accelerate=2", "manoeuvre amy cars =30 vs bo cars =56")
    assert [text for text, _ in public(road)[-4:]] == [
        "Chase · Amy after Bo: range 3.",
        "Aboard V1: Bo.",
        "Amy · Cars · rolled 30",
        "Amy races Bo, and gains a step: range 2.",
    ]
    road.run("manoeuvre amy =1 vs =100")
    assert public(road)[-1][1] == "Amy caught up with Bo."


def test_secrets_change_nothing_for_the_players(new_game):
    plain, secretive = new_game(), new_game()
    plain.run(*PEOPLE, "chase amy vs bo", "manoeuvre amy cars =30 vs bo cars =41")
    secretive.run(
        *PEOPLE,
        "chase amy vs bo",
        "join thug hidden",
        "drive t1 van",
        "manoeuvre t1 12x5 =1 vs amy =30",
        "manoeuvre bo cars =41 vs amy cars =60 secret",
        "range +1 secret",
        "chase t1 vs amy",
        "grapple t1 =99 vs amy =1",
        "control none",
    )
    assert "range public" in secretive.run("manoeuvre amy cars =30 vs bo cars =41")["text"]
    assert public(plain) == public(secretive)
    secretive.run("range amy bo public")
    assert public(secretive)[-1][0] == "Chase · Amy after Bo: range 4."


@pytest.mark.parametrize("seed", range(3))
def test_any_chase_stays_on_its_track_and_undoes(pair, seed):
    random, start = Random(seed), pair.state
    steps = len(pair.desk.store.undo)
    pair.run("chase amy in van vs bo thug on horse")
    lines = ["manoeuvre amy", "manoeuvre bo turn", "manoeuvre t1", "grapple amy vs bo", "next"]
    for line in random.choices(lines, k=40):
        before = pair.run("range")["range"]
        pair.run(line)
        after = pair.run("range")["range"]
        assert 0 <= after <= 6 and abs(after - before) <= 2
    pair.restart()
    pair.run(*["undo"] * (len(pair.desk.store.undo) - steps))
    assert pair.state == start


@pytest.mark.parametrize(
    ("control", "line", "defends"),
    [
        (2, "amy vs bo knife", True),
        (3, "amy vs bo knife", False),
        (3, "amy vs bo knife dodge", True),
        (3, "bo vs amy knife", True),
    ],
)
def test_someone_held_helpless_makes_no_defence_unless_it_is_named(pair, control, line, defends):
    pair.run("grapple amy =1 vs bo =50", f"control amy {control}")
    title = pair.run(f"odds attack {line}")["text"].splitlines()[0]
    assert ("parry" in title or "dodge" in title) == defends
